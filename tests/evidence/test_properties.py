from dataclasses import replace
from datetime import timedelta

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditor.thread import Line, Post, Thread
from tests.evidence.builders import by_position, edit, findings, post, thread

QUICK = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
Turn = tuple[str, int, list[tuple[str, int]]]  # author, HP, labelled dice

# Few values, so that posts and dice are often alike and can be confused.
dice = st.lists(st.tuples(st.sampled_from(["jab", "kick"]), st.integers(1, 4)), max_size=3)
fights = st.lists(st.tuples(st.sampled_from(["Ash", "Wren", "Moss"]), st.integers(1, 2), dice), min_size=1, max_size=6)
prose = st.sampled_from(
    ["", "She fixed her gaze on the 3 lamps.", "EDIT: that is +5", "[/quote] 🎲", "extra <1d100=2>"]
)
spaces = st.sampled_from([" ", "   ", "\t", "\xa0"])
zones = st.none() | st.sampled_from([0, -8, 5.75, 13])  # None: the posts have lasting ids


def body(turn: Turn, space: str = " ") -> list[str]:
    return [*(f"{label}{space}<1d100+5={die}>" for label, die in turn[2]), f"{space}HP: {turn[1]}"]


def posts_of(fight: list[Turn]) -> list[Post]:
    return [post(number, turn[0], "\n".join(body(turn))) for number, turn in enumerate(fight, 1)]


def shown(posts: list[Post], zone: float | None) -> Thread:
    return thread(*posts) if zone is None else by_position(*posts, hours=zone)


def restyled(fight: list[Turn], data: st.DataObject) -> list[Post]:
    """With new prose, spacing, line order, emphasis, names and edit stamps."""
    suffix, posts = data.draw(st.sampled_from(["", " the Second"])), []
    for original, turn in zip(posts_of(fight), fight, strict=True):
        lines = data.draw(st.permutations([*body(turn, data.draw(spaces)), data.draw(prose)]))
        new = edit(replace(original, author=original.author + suffix), "\n".join(filter(None, lines)), 500)
        posts.append(replace(new, lines=tuple(replace(line, bold=True) for line in new.lines)))
    return posts


@QUICK
@given(fights, zones, st.data())
def test_cosmetic_changes_never_give_a_finding(fight: list[Turn], zone: float | None, data: st.DataObject) -> None:
    later = shown([*restyled(fight, data), post(9, "Newcomer", "jab <1d100+5=1>")], zone)
    assert findings(shown(posts_of(fight), zone and 0), later, later) == ()


@QUICK
@given(fights.filter(lambda fight: any(turn[2] for turn in fight)), zones, st.data())
def test_any_changed_die_gives_one_finding(fight: list[Turn], zone: float | None, data: st.DataObject) -> None:
    at = data.draw(st.sampled_from([at for at, turn in enumerate(fight) if turn[2]]))
    author, hp, rolls = fight[at]
    which = data.draw(st.integers(0, len(rolls) - 1))
    label, die = rolls[which]
    altered = [*rolls[:which], (label, data.draw(st.integers(1, 100).filter(die.__ne__))), *rolls[which + 1 :]]
    posts = restyled([*fight[:at], (author, hp, altered), *fight[at + 1 :]], data)
    # An added roll with the old number would make this a change of label, which has its own tests.
    posts[at] = replace(posts[at], lines=tuple(line for line in posts[at].lines if "extra" not in line.text))
    found = findings(shown(posts_of(fight), zone and 0), shown(posts, zone))
    assert [(finding.verdict, finding.post_id) for finding in found] == [("changed", str(at + 1))]


@QUICK
@given(
    st.lists(
        st.tuples(st.sampled_from(["Ash", "Wren"]), st.integers(1, 2), st.integers(0, 90)), min_size=2, max_size=8
    ),
    zones,
    st.data(),
)
def test_any_removed_roll_gives_one_finding(
    turns: list[tuple[str, int, int]], zone: float | None, data: st.DataObject
) -> None:
    posts: list[Post] = []
    for number, (author, face, wait) in enumerate(turns, 1):
        new = replace(post(number, author, faces=(face, 1)), lines=(Line(f"Turn {number}"),))
        previous = posts[-1].posted_at if posts else new.posted_at
        posts.append(replace(new, posted_at=previous and previous + timedelta(minutes=wait)))
    gone = data.draw(st.sampled_from(posts))
    later = shown([one for one in posts if one is not gone], zone)
    (finding,) = findings(shown(posts, zone and 0), later, later)
    assert (finding.verdict, finding.author) == ("changed", gone.author)
    assert finding.post_id not in {one.id for one in later.posts}
