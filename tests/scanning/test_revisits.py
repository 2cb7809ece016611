from dataclasses import replace

import pytest

from auditor.demo.forum import Reply
from auditor.demo.skins import PAGE_SIZE
from auditor.review.decisions import Grade
from auditor.reviewing import standing
from auditor.scanning.runs import start_scan
from auditor.scanning.watches import change_watch
from tests.scanning.nights import (
    decide,
    demo,
    fetched,
    life_or_death,
    outcome,
    scan,
    spar,
    states,
    talk,
    time_passes,
    watch,
    work,
)


def arena(forum, *threads, **how):
    return forum.publish_board(1, "Arena", threads, **how)


def test_a_board_is_read_whole_once_and_after_that_only_its_fights(shared, forum):
    forum.publish_board(2, "Pit", [spar(2, posts=4)])
    rules = talk(4, "Rules", ["Be kind."])
    watch(shared, arena(forum, spar(1), talk(3), pinned=[rules], sub_boards=[2], page_size=1))
    first = scan(shared, forum)
    assert states(first) == {1: "read", 2: "read", 3: "skipped", 4: "skipped"}
    assert all(visit.new for visit in first.values())
    assert [bool(first[number].key) for number in (1, 2, 3, 4)] == [True, True, False, False]
    assert "roleplay" in first[3].reason
    assert "rules page" in first[4].reason
    assert scan(shared, forum) == {number: replace(visit, new=False) for number, visit in first.items()}
    assert set(fetched(forum)) == {1, 2}


@pytest.mark.parametrize("name", ["hivestuck-duel-two-slips", "hivestuck-mini-boss-honest"])
def test_a_board_on_gaia(workspace, forum, name):
    fight = demo(name, 1)
    watch(
        workspace, arena(forum, fight, replace(talk(2), platform=fight.platform), platform=fight.platform), rules=None
    )
    assert states(scan(workspace)) == states(scan(workspace, forum)) == {1: "read", 2: "skipped"}
    assert set(fetched(forum)) == {1}


def test_a_finished_fight_rests_once_long_quiet_and_an_open_one_never(workspace, forum):
    watch(workspace, arena(forum, spar(1), spar(2, posts=4)))
    scan(workspace)
    time_passes(workspace, days=13)
    assert states(scan(workspace)) == {1: "read", 2: "read"}
    time_passes(workspace, days=2)
    visits = scan(workspace, forum)
    assert (states(visits), set(fetched(forum))) == ({1: "resting", 2: "read"}, {2})
    assert "14 days" in visits[1].reason
    assert visits[1].key


def test_an_edit_starts_the_quiet_days_again_and_a_reply_wakes_a_resting_fight(workspace, forum):
    fight = spar(1)
    watch(workspace, arena(forum, fight))
    scan(workspace)
    time_passes(workspace, days=10)
    edited = replace(
        fight, posts=(replace(fight.posts[0], body=f"It rained.\n{fight.posts[0].body}"), *fight.posts[1:])
    )
    arena(forum, edited)
    for days, state in ((0, "read"), (10, "read"), (5, "resting")):
        time_passes(workspace, days=days)
        assert states(scan(workspace)) == {1: state}
    arena(forum, replace(edited, posts=(*edited.posts, talk(9).posts[0])))
    assert states(scan(workspace)) == {1: "read"}


def test_a_graded_fight_rests_until_something_is_posted_after_the_grade(shared, forum):
    watch(shared, arena(forum, spar(1, posts=4)))
    decide(shared, scan(shared)[1].key, Grade())
    assert (scan(shared, forum)[1].reason, fetched(forum)) == ("It is graded.", [])
    arena(forum, spar(1, posts=5))
    assert states(scan(shared)) == states(scan(shared)) == {1: "read"}


def test_a_thread_watched_by_itself_is_never_skipped_and_is_looked_at_weekly_at_rest(workspace, forum):
    watch(workspace, arena(forum, talk(1)))
    watch(workspace, forum.publish(talk(1)))
    for days, state in ((0, "read"), (10, "read"), (5, "resting"), (2, "read"), (1, "resting")):
        time_passes(workspace, days=days)
        assert states(scan(workspace)) == {1: state}


def test_a_set_up_is_copied_at_once_and_is_a_new_fight_from_its_first_turn(workspace, forum):
    watch(workspace, arena(forum, spar(1, posts=1)))
    first = scan(workspace)[1]
    assert (first.state, len(workspace.store.copies(first.key))) == ("skipped", 1)
    assert (states(scan(workspace, forum)), fetched(forum)) == ({1: "skipped"}, [])
    arena(forum, spar(1, posts=4))
    later = scan(workspace)[1]
    assert (later.state, later.new, later.reason) == ("read", True, "")


def test_only_the_end_of_long_roleplay_is_read_again_until_a_fight_breaks_out(workspace, forum):
    def chat(posts):
        return talk(1, bodies=["They talked on."] * posts)

    watch(workspace, arena(forum, chat(4 * PAGE_SIZE)))
    scan(workspace)
    arena(forum, chat(4 * PAGE_SIZE + 1))
    assert states(scan(workspace, forum)) == {1: "skipped"}
    assert [request.path[-6:] for request in forum.requests if "/thread/" in request.path] == ["page=4", "page=5"]
    posts = (*chat(4 * PAGE_SIZE + 1).posts, *spar(2).posts)
    arena(forum, replace(chat(1), posts=posts))
    visit = scan(workspace)[1]
    assert (visit.state, standing(workspace.store, visit.key).posts) == ("read", len(posts))


def test_roleplay_that_shrinks_or_fails_part_way_is_not_taken_on_trust(workspace, forum):
    long = talk(1, bodies=["They talked on."] * 3 * PAGE_SIZE)
    watch(workspace, arena(forum, long))
    link = forum.publish(long).removeprefix(forum.origin)
    forum.replies[f"{link}?page=2"] = Reply(status=404)
    assert "may hold a fight" in scan(workspace)[1].reason
    forum.replies.clear()
    assert states(scan(workspace)) == {1: "skipped"}
    arena(forum, spar(1, title=long.title))
    assert states(scan(workspace)) == {1: "read"}


def test_a_fight_whose_turns_are_all_removed_is_not_skipped(workspace, forum):
    watch(workspace, arena(forum, spar(1)))
    scan(workspace)
    arena(forum, talk(1, bodies=["Nothing happened here."]))
    visit = scan(workspace)[1]
    assert visit.state == "read"
    assert standing(workspace.store, visit.key).waiting


def test_a_moved_fight_is_followed_and_moved_roleplay_is_let_go(shared, forum):
    watch(shared, arena(forum, life_or_death(1), talk(2), spar(3, posts=1), later=False))
    scan(shared)
    arena(forum)
    forum.publish(life_or_death(1))
    forum.publish(spar(3))
    visits = scan(shared)
    assert states(visits) == {1: "read", 3: "read"}
    assert "FG-34" in [flag.rule for flag in standing(shared.store, visits[1].key).waiting]


def test_a_deleted_fight_is_reported_for_the_quiet_days_and_then_let_rest(workspace, forum):
    fight = spar(1, posts=4)
    watch(workspace, arena(forum, fight))
    scan(workspace)
    arena(forum)
    forum.replies[forum.publish(fight).removeprefix(forum.origin)] = Reply(status=404)
    for days, state in ((1, "failed"), (10, "failed"), (5, "resting"), (1, "resting")):
        time_passes(workspace, days=days)
        assert states(scan(workspace)) == {1: state}
    forum.replies.clear()
    arena(forum, fight)
    assert states(scan(workspace)) == {1: "read"}


def test_a_thread_under_three_watches_is_fetched_once_for_all_of_them(shared, forum):
    watch(shared, forum.publish_board(2, "Pit", [spar(1, posts=4)]), ["ada@example.org"], rules=None)
    watch(shared, arena(forum, sub_boards=[2]), ["bo@example.org"], rules="hivestuck")
    watch(shared, forum.publish(spar(1, posts=4)), ["cy@example.org"])
    number = start_scan(shared)
    work(shared)
    watches = outcome(shared, number).watches
    assert [(len(one.overseers), [visit.state for visit in one.visits]) for one in watches] == [(1, ["read"])] * 3
    assert fetched(forum) == [1]
    assert standing(shared.store, watches[0].visits[0].key).rules == "fallen-grid"


def test_another_game_has_what_was_skipped_read_again(workspace, forum):
    number = watch(workspace, arena(forum, talk(1))).number
    scan(workspace)
    change_watch(workspace, number, rules="termina", overseers=(), every_minutes=None)
    scan(workspace, forum)
    assert fetched(forum) == [1]


def test_old_copies_go_only_when_the_settings_say_so_and_are_not_taken_again(shared, forum):
    watch(shared, arena(forum, spar(1), spar(2, posts=4), spar(3, posts=4), life_or_death(4)))
    decide(shared, scan(shared)[2].key, Grade())

    def with_copies():
        return [number for number, visit in scan(shared, forum).items() if visit.key]

    time_passes(shared, days=80)
    assert with_copies() == [1, 2, 3, 4]
    with (shared.data / "auditor.toml").open("a") as settings:
        settings.write("[scan]\nkeep_days = 90\n")
    assert with_copies() == [1, 2, 3, 4]
    time_passes(shared, days=20)
    assert with_copies() == with_copies() == [3, 4]  # one is open, and one has a finding that waits
    assert fetched(forum) == [3]
