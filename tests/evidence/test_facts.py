from dataclasses import replace

import pytest

from auditor.thread import Line, Thread
from tests.evidence.builders import edit, faulting, findings, post, thread, verdicts

OPENER = post(1, "Wren", "HP: 40", (3, 3))
TURN = post(2, "Ash", "She staggers.\nHP: 26", (4, 2))  # made at minute 22
REPLY = post(3, "Wren", "HP: 38", (5, 1))  # made at minute 33
BEFORE_REPLY, AFTER_REPLY = thread(OPENER, TURN), thread(OPENER, TURN, REPLY)


def rewritten(body: str, minutes: float | None = None, editor: str | None = None) -> Thread:
    return thread(OPENER, edit(TURN, body, minutes, editor), REPLY)


def says(fight: Thread, words: str) -> bool:
    return any(words in line.text for line in fight.posts[1].lines)


def test_hp_rewritten_after_the_reply_is_changed() -> None:
    (finding,) = findings(AFTER_REPLY, rewritten("She fixed her gaze on him.\nHP: 32"))
    assert (finding.verdict, finding.rule, finding.favours, finding.gain) == ("changed", "FACT", "Ash", "6 on HP")
    assert finding.change
    assert (finding.change.before, finding.change.after, finding.change.replied) == ("HP: 26", "HP: 32", True)


def test_before_any_reply_anything_may_be_rewritten() -> None:
    corrected = edit(TURN, "HP: 32\nUses guard")
    assert verdicts(BEFORE_REPLY, thread(OPENER, corrected), thread(OPENER, corrected, REPLY)) == []


def test_a_free_rewrite_is_not_held_against_a_later_prose_edit() -> None:
    assert verdicts(BEFORE_REPLY, thread(OPENER, edit(TURN, "HP: 32")), rewritten("Ow.\nHP: 32", 90)) == []


@pytest.mark.parametrize(("stamp", "expected"), [(30, []), (40, [("question", "2")]), (None, [("note", "2")])])
def test_when_no_copy_shows_that_the_reply_came_first_nobody_is_accused(
    stamp: int | None, expected: list[tuple[str, str]]
) -> None:
    assert verdicts(BEFORE_REPLY, rewritten("HP: 32", stamp)) == expected


@pytest.mark.parametrize("body", ["ooc: good luck both", "Intro\nHP: 70"])
def test_chat_and_introductions_are_no_reply(body: str) -> None:
    other = post(3, "Wren", body)
    assert verdicts(thread(TURN, other), thread(edit(TURN, "HP: 32"), other)) == []


@pytest.mark.parametrize(
    "note", ["EDIT: forgot my heal", "(fixed, sorry!)", "oops, wrong number", "Correction - I can't count", "hp fixed"]
)
def test_an_announced_rewrite_is_a_note(note: str) -> None:
    assert verdicts(AFTER_REPLY, rewritten(f"HP: 32\n{note}")) == [("note", "2")]


def test_an_old_edit_note_covers_no_new_rewrite() -> None:
    assert verdicts(rewritten("HP: 26\nEDIT: typo"), rewritten("HP: 32\nEDIT: typo")) == [("changed", "2")]


def test_striking_the_old_figure_out_is_an_open_correction() -> None:
    struck = replace(TURN, lines=(Line("26 HP: 32", struck=((0, 2),)),))
    assert verdicts(AFTER_REPLY, thread(OPENER, struck, REPLY)) == [("note", "2")]


def test_a_rewrite_owned_up_to_in_a_later_post_is_a_note() -> None:
    later = thread(*rewritten("HP: 32").posts, post(4, "Ash", "ooc: fixed my hp up there"))
    assert verdicts(AFTER_REPLY, later) == [("note", "2")]


def test_putting_a_slip_right_is_a_note() -> None:
    referee = faulting(lambda fight: ["2"] if says(fight, "26") else [])
    assert verdicts(AFTER_REPLY, rewritten("HP: 32"), referee=referee) == [("note", "2")]


def test_staffs_edits_are_notes() -> None:
    assert verdicts(AFTER_REPLY, rewritten("HP: 32", 50, editor="Warden")) == [("note", "2")]
    assert verdicts(AFTER_REPLY, rewritten("HP: 32"), staff=("ash",)) == [("note", "2")]


@pytest.mark.parametrize("body", ["She reels.\nHP: 26", "health is twenty-six", "HP: 26\nRound two\nHP: 11"])
def test_prose_an_unreadable_figure_and_an_appended_round_are_nothing(body: str) -> None:
    assert verdicts(AFTER_REPLY, rewritten(body)) == []


def test_an_unreadable_copy_in_between_hides_nothing() -> None:
    assert verdicts(AFTER_REPLY, rewritten("health fine"), rewritten("HP: 32")) == [("changed", "2")]


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        ("HP: 26", [("changed", "2")]),
        ("words tonight", [("question", "3")]),
        ("placeholder!\nHP: 26", [("question", "3")]),
        ("HP: 26, rp later", [("question", "3")]),
        ("HP: 26\nUses gaurd", [("question", "3")]),
    ],
)
def test_an_ability_may_be_added_only_to_a_placeholder_and_never_at_the_replys_cost(
    earlier: str, expected: list[tuple[str, str]]
) -> None:
    referee = faulting(lambda fight: ["3"] if says(fight, "guard") else [])  # the guard undoes the reply's hit
    assert verdicts(rewritten(earlier), rewritten("HP: 26\nUses guard"), referee=referee) == expected


def test_an_added_ability_that_affects_no_reply_is_a_question() -> None:
    assert verdicts(rewritten("HP: 26"), rewritten("HP: 26\nUses guard")) == [("question", "2")]


def test_bare_figures_that_get_their_story_later_were_a_placeholder() -> None:
    story = "She set her feet in the wet sand and let the wave break over her shield."
    assert verdicts(rewritten("HP: 26"), rewritten(f"{story}\nHP: 26\nUses guard")) == []


def test_a_withdrawn_ability_is_a_question() -> None:
    assert verdicts(rewritten("HP: 26\nUses guard"), rewritten("HP: 26")) == [("question", "2")]


def test_several_rewrites_in_one_post_are_one_finding() -> None:
    (finding,) = findings(rewritten("HP: 26\nDefense: 45"), rewritten("HP: 32\nDefense: 60"))
    assert finding.gain == "6 on HP, 15 on Defense"


def test_slips_that_only_follow_from_the_change_are_dropped_and_others_kept() -> None:
    referee = faulting(lambda fight: ["1", "2", "3"] if says(fight, "32") else ["1"])
    assert verdicts(AFTER_REPLY, rewritten("HP: 32"), referee=referee) == [("changed", "2"), ("error", "1")]


def test_an_open_correction_clears_the_reply_but_not_its_own_slip() -> None:
    referee = faulting(lambda fight: ["2", "3"] if says(fight, "32") else [])
    assert verdicts(AFTER_REPLY, rewritten("HP: 32\nEDIT: sums"), referee=referee) == [("error", "2"), ("note", "2")]


def test_a_slip_that_was_there_all_along_stays_an_error() -> None:
    assert verdicts(rewritten("words tonight"), AFTER_REPLY, referee=faulting(lambda _: ["3"])) == [("error", "3")]
