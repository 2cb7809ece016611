"""A post that may have been a turn keeps the next one from being called too early."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, fallen_grid, opening, ranger, strike, waits

INTRODUCED = ranger("Ada", 70), ranger("Bram", 30)
ATTACK = f"Ada: {strike(30, 4)}"


@pytest.mark.parametrize(
    "words",
    [
        "She took no action, Bonus or otherwise, and kept all 50 HP.",
        "Ada takes neither Standard, and is still on 50 HP.",
        "For now she spends no action, content with her 50 HP and a full pool.",
    ],
)
def test_a_turn_spent_on_nothing_is_read_in_a_sentence(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words}", waits("Bram"), ATTACK)
    assert_passes(audit)
    assert audit.posts[2].check.value in ("checked", "partial")


@pytest.mark.parametrize("words", ["Pool 100, and the rest as above", "(OOC: I'll pass)", "Defense 50, guard up"])
def test_an_attack_after_a_post_that_may_be_a_turn_is_only_a_question(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words}", waits("Bram"), ATTACK)
    assert_found(audit, "FG-12", verdict=Verdict.QUESTION)


def test_a_remark_is_no_first_turn():
    assert_found(fallen_grid(*INTRODUCED, "Ada: (OOC: lovely intro)", waits("Bram"), ATTACK), "FG-12")


def test_a_turn_may_be_passed_in_a_remark():
    audit = fallen_grid(opening(), ATTACK, "Bram: (OOC: skipping this one)", f"Ada: {strike(20, 3)}")
    assert Verdict.ERROR not in {found.verdict for found in audit.findings}
