"""Damage that an undeclared weapon allows, and a later post that has the figure without it."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import hivestuck, hp, mini_boss, troll

HIT = "Mira: Teen. HP 20/20", troll("Bram"), "Mira [2d6: 6 4]: Hits for 6."
STORY = (
    "The damage to the cart could wait, and supper felt a very long way off, though 4 lanterns still swayed beside "
    "the bench and the neighbours had long since closed their blinds."
)


@pytest.mark.parametrize(
    "remark",
    [
        "Mira: oops, that should be 4",
        "Mira: Sorry! / Damage: 4",
        "Mira: Correction, Bram takes 4.",
        "Bram: ((wait, that is 4 damage))",
    ],
)
def test_a_figure_that_is_plainly_put_right_is_a_note(remark):
    audit = hivestuck(*HIT, remark, "Bram [2d6: 1 1]: Misses. HP 16/20")
    assert [(found.verdict, found.author) for found in audit.findings] == [(Verdict.NOTE, "Mira")]


@pytest.mark.parametrize("left", [14, 16])
@pytest.mark.parametrize(
    "remark",
    [f"Mira: {STORY}", f"Mira: {STORY} / Arrows: 4", "Mira: ((sorry for the wait, 4 exams this week))"],
)
def test_a_figure_in_a_remark_about_something_else_withdraws_nothing(remark, left):
    audit = hivestuck(*HIT, remark, f"Bram [2d6: 1 1]: Misses. HP {left}/20")
    assert audit.findings == ()
    assert hp(audit, "Bram") == left


def test_a_correction_after_another_attack_is_about_that_attack():
    audit = hivestuck(*HIT, "Bram [2d6: 5 4]: Hits for 3. HP 14/20", "Bram: oops, that should be 4 damage")
    assert [found.author for found in audit.findings] == ["Bram"]


def test_the_next_enemys_table_withdraws_nothing():
    kill = "Mira [2d6: 6 4]: Hits for 6. HP 20/20"
    assert hivestuck(HIT[0], mini_boss(hp=6), kill, f"{mini_boss()} / {STORY}").findings == ()
