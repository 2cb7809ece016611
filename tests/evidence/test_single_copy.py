from dataclasses import replace

import pytest

from auditor.rules import load_rules
from auditor.thread import Quote
from tests.evidence.builders import edit, findings, post, thread, verdicts

ATTACK = post(1, "Ash", "kick <1d100=71>")
REPLY = post(2, "Wren", "jab <1d100=40>")


def test_a_quote_with_other_dice_is_a_question_on_the_quoted_post() -> None:
    (finding,) = findings(thread(ATTACK, post(2, "Wren", "Ash> kick <1d100=8>")))
    assert (finding.verdict, finding.rule, finding.post_id) == ("question", "EV-04", "1")


def test_a_linked_quote_needs_no_matching_words() -> None:
    reply = post(2, "Wren", "Ash> swings <1d100=8>")
    linked = replace(reply, lines=(replace(reply.lines[0], quotes=(Quote(1, "Ash", "1"),)),))
    assert verdicts(thread(ATTACK, linked)) == [("question", "1")]


@pytest.mark.parametrize(
    "body", ["Ash> kick <1d100=71>", "> kick <1d100=8>", "Someone> kick <1d100=8>", "Ash> in another thread <1d100=8>"]
)
def test_faithful_quotes_and_own_boxes_are_nothing(body: str) -> None:
    assert verdicts(thread(ATTACK, post(2, "Wren", body))) == []


def test_an_unstamped_post_is_not_doubted_on_the_word_of_an_edited_quote() -> None:
    assert verdicts(thread(ATTACK, edit(REPLY, "Ash> kick <1d100=8>", 30))) == [("note", "1")]


def test_a_quote_adds_nothing_to_a_proven_change() -> None:
    reply = post(2, "Wren", "Ash> kick <1d100=8>")
    assert verdicts(thread(edit(ATTACK, "kick <1d100=8>"), reply), thread(ATTACK, reply)) == [("changed", "1")]


def test_one_key_in_two_posts_is_a_question_unless_quoted() -> None:
    first = post(1, "Ash", "kick <1d100 Ab3x_Y9z>")
    assert verdicts(thread(first, post(3, "Ash", "kick <1d100 Ab3x_Y9z>"))) == [("question", "3")]
    assert verdicts(thread(first, post(2, "Wren", "> kick <1d100 Ab3x_Y9z>\nAsh> kick <1d100 Ab3x_Y9z>"))) == []


def test_dice_edited_after_the_reply_are_a_note_until_an_earlier_copy_vouches_for_them() -> None:
    late = thread(edit(ATTACK, "Story.\nkick <1d100=71>", 30), REPLY)
    assert verdicts(late) == verdicts(late, late) == [("note", "1")]
    assert verdicts(thread(ATTACK), late) == []
    assert verdicts(thread(edit(ATTACK, "kick <1d100=71>", 15), REPLY)) == []


def test_every_common_rule_has_its_examples() -> None:
    rules = load_rules("auditor.evidence").values()
    assert rules
    assert all(rule.good and rule.bad and rule.coverage == "checked" for rule in rules)
