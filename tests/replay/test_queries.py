"""What the docket and the bout answer for any game."""

from auditor.reading.claims import ReadPost
from auditor.reading.vocabulary import load_vocabulary
from auditor.replay.bout import Bout, Figure
from auditor.replay.docket import Docket
from auditor.replay.readings import Setting
from auditor.results import Origin, Sum
from tests.script import parse_script

ROUNDING = Setting("rounding", "Which way?", {"up": "up", "down": "down", "nearest": "to the nearest"})


def five_posts():
    script = parse_script("\n".join(["Ida: Hello."] * 5), "hivestuck")
    thread = script.audit().thread
    posts = [ReadPost(post, number, []) for number, post in enumerate(thread.posts, 1)]
    return Docket(thread, posts, {}, load_vocabulary("hivestuck"))


def half_of_seven(ask):
    return Figure(Sum().plus(3 if ask.reading(ROUNDING) == "down" else 4, "half", Origin.RULE))


def test_the_posts_round_a_post_leave_it_out_and_stop_at_the_ends_of_the_thread():
    docket = five_posts()
    first, second, third, fourth, fifth = docket.posts
    assert (docket.before(fourth, 2), docket.before(second, 3)) == ([second, third], [first])
    assert (docket.after(second, 2), docket.after(fourth, 3)) == ([third, fourth], [fifth])
    assert (docket.between(first, fourth), docket.between(first, second)) == ([second, third], [])


def test_asking_what_is_possible_settles_no_reading():
    docket = five_posts()
    bout = Bout(docket, docket.posts[0], ())
    assert bout.likeliest(half_of_seven).working.total == 4
    assert [one.working.total for one in bout.possible(half_of_seven)] == [4, 3, 4]
    assert bout.totals(half_of_seven) == [4, 3]
    assert bout.readings.fitting == {}
