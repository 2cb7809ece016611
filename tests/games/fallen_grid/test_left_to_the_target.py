"""What an attacker leaves out of the dice, or puts in by mistake, is never the target's fault."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, fallen_grid, opening, ranger, serious, strike, waits

DEADLY = "title: [Life or Death] The toll bridge"
TWO_HITS = f"Ada: {strike(75, 6)} / {strike(80, 4)}"
POWERED_UP = ranger("Ada", 70, bp=1300), ranger("Bram", 30), "Ada: Bonus: Power Up / BP 1625 (Base 1300)", waits("Bram")


@pytest.mark.parametrize("start", [POWERED_UP, (opening({"bp": 1600}),)])
@pytest.mark.parametrize("remark", ["Edge 1: add +2 damage to each hit, it isn't in the rolls.", "Bonus: none"])
def test_the_target_may_add_edge_that_the_rolls_lack(start, remark):
    posts = DEADLY, *start, f"{TWO_HITS} / {remark}"
    assert_passes(fallen_grid(*posts, "Bram: HP 36/50"))
    assert_found(fallen_grid(*posts, "Bram: HP 43/50"), "FG-53")


def test_leaving_edge_out_once_settles_no_reading():
    with_edge = f"Ada: {strike(75, 6, modifier=3)}", "Bram: HP 34/50"
    assert_passes(fallen_grid(*POWERED_UP, TWO_HITS, "Bram: HP 40/50", *with_edge))


@pytest.mark.parametrize("remark", ["Remember the +2 per hit from my ring!", "OOC: those get 2 extra from my sword"])
def test_damage_that_the_attacker_asks_for_is_only_a_question(remark):
    posts = DEADLY, opening(), f"{TWO_HITS} / {remark}"
    assert_found(fallen_grid(*posts, "Bram: HP 36/50"), "FG-53", verdict=Verdict.QUESTION)
    assert_found(fallen_grid(*posts, "Bram: HP 33/50"), "FG-53")


def test_a_damage_roll_that_may_replace_another_accuses_nobody():
    again = f"Ada: {strike(75, 9)} / Oops, ignore this one: [1d8+1: 5]"
    found = serious(fallen_grid(DEADLY, opening(), again, "Bram: HP 41/50"))
    assert [(one.author, one.verdict) for one in found] == [("Ada", Verdict.QUESTION)]
