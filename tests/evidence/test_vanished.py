from dataclasses import replace

import pytest

from auditor.evidence import needs_second_fetch
from tests.evidence.builders import (
    GAP,
    LENIENT,
    by_position,
    copies,
    edit,
    faulting,
    findings,
    post,
    thread,
    verdicts,
    weigh,
)

ONE, MISS = post(1, "Wren", "HP: 20", (3, 3)), post(2, "Ash", "rolling", (1, 1))
REROLL, REPLY = post(3, "Ash", "HP: 17", (5, 6)), post(4, "Wren", "HP: 14", (2, 2))
CHAT = post(2, "Ash", "brb")
BEFORE, AFTER = thread(ONE, MISS), thread(ONE, REROLL, REPLY)


def test_a_vanished_roll_is_linked_to_its_reroll() -> None:
    (finding,) = findings(BEFORE, AFTER, AFTER)
    assert (finding.verdict, finding.rule, finding.post_id) == ("changed", "KEEP", "2")
    assert (finding.favours, finding.gain) == ("Ash", "9 on the dice")
    assert finding.change
    assert (finding.change.after, finding.change.related_post_id) == (None, "3")
    assert "no longer visible" in finding.message
    assert "delet" not in finding.message


def test_the_authors_next_turn_is_no_reroll() -> None:
    later = thread(ONE, REPLY, post(5, "Ash", "HP: 11", (6, 6)))
    (finding,) = findings(BEFORE, later, later)
    assert finding.change
    assert finding.change.related_post_id is None


def test_one_fetch_only_asks_and_calls_for_a_second() -> None:
    assert verdicts(BEFORE, AFTER) == [("question", "2")]
    assert needs_second_fetch(copies(BEFORE, AFTER))
    assert not needs_second_fetch(copies(BEFORE, AFTER, AFTER))
    assert not needs_second_fetch(copies(BEFORE, BEFORE))


def test_an_incomplete_copy_shows_no_deletion_and_washes_none_out() -> None:
    partial = thread(ONE, gaps=GAP)
    assert verdicts(BEFORE, partial, partial) == []
    assert not needs_second_fetch(copies(BEFORE, partial))
    assert verdicts(BEFORE, AFTER, AFTER, partial) == [("changed", "2")]


def test_a_post_that_comes_back_is_no_longer_missing() -> None:
    whole = thread(ONE, MISS, REROLL, REPLY)
    assert verdicts(BEFORE, AFTER, whole) == []
    assert verdicts(BEFORE, AFTER, AFTER, whole) == [("note", "2")]
    assert verdicts(BEFORE, AFTER, thread(ONE, replace(MISS, roll=REROLL.roll), REROLL, REPLY)) == [("changed", "2")]


def test_a_post_without_dice_matters_only_where_the_game_forbids_deleting() -> None:
    before, after = thread(ONE, CHAT), thread(ONE)
    assert verdicts(before, after, after) == [("changed", "2")]
    assert verdicts(before, after, after, rulebook=LENIENT) == [("note", "2")]
    assert verdicts(BEFORE, after, after, rulebook=LENIENT) == [("changed", "2")]


def test_tidying_a_double_post_is_a_note() -> None:
    after = thread(ONE, CHAT)
    assert verdicts(thread(ONE, CHAT, post(3, "Ash", "brb")), after, after) == [("note", "3")]


def test_a_lost_run_of_everyones_posts_is_one_question() -> None:
    (finding,) = findings(thread(ONE, MISS, REROLL, REPLY), thread(ONE), thread(ONE))
    assert (finding.verdict, finding.rule) == ("question", "EV-07")


def test_a_reply_to_the_vanished_post_is_not_faulted() -> None:
    referee = faulting(lambda fight: [] if len(fight.posts) == 3 else ["4"])
    after = thread(ONE, REPLY)
    assert verdicts(thread(ONE, MISS, REPLY), after, after, referee=referee) == [("changed", "2")]


@pytest.mark.parametrize("hours", [0, -8, 5.5])
def test_shifted_positions_blame_only_the_vanished_post(hours: float) -> None:
    after = by_position(ONE, REROLL, REPLY, hours=hours)
    (finding,) = findings(by_position(ONE, MISS, REROLL, REPLY), after, after)
    assert finding.verdict == "changed"
    assert finding.post_id not in {one.id for one in after.posts}
    assert finding.change
    assert finding.change.related_post_id == "2"


def test_without_ids_a_post_survives_a_rename_an_edit_and_a_new_zone_at_once() -> None:
    later = by_position(ONE, replace(edit(MISS, "The story."), author="Ashling"), REPLY, hours=3)
    assert verdicts(by_position(ONE, MISS), later, later) == []


def test_summer_time_may_shift_only_some_posts() -> None:
    later = thread(
        *by_position(ONE, MISS, REROLL, REPLY).posts[:2],
        *by_position(ONE, MISS, REROLL, edit(REPLY, "Ow.\nHP: 14"), hours=1).posts[2:],
    )
    assert verdicts(by_position(ONE, MISS, REROLL, REPLY), later, later) == []


def test_two_posts_of_one_minute_are_not_taken_for_each_other() -> None:
    bonus = replace(REROLL, posted_at=MISS.posted_at)
    assert verdicts(by_position(ONE, MISS), by_position(ONE, MISS, bonus)) == []
    assert verdicts(by_position(ONE, MISS, gaps=GAP), by_position(bonus, REPLY, gaps=GAP)) == []


def test_posts_with_no_id_and_no_time_are_still_followed() -> None:
    posts = [replace(one, posted_at=None) for one in (ONE, MISS, edit(MISS, "The story."), REPLY)]
    later = by_position(posts[0], *posts[2:])
    assert verdicts(by_position(*posts[:2]), later, later) == []


def test_saved_files_only_ask_and_say_why() -> None:
    (finding,) = findings(BEFORE, AFTER, AFTER, saved=(2, 3))
    assert finding.verdict == "question"
    assert "cannot be fetched again" in finding.message


def test_an_incomplete_copy_says_what_it_cannot_show() -> None:
    assert "cannot show whether any post" in weigh(copies(BEFORE, thread(ONE, gaps=GAP))).limits[0]
