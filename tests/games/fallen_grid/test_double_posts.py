"""A turn that is spread over two posts, or sent twice."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, fallen_grid, opening, strike

HIT = "title: [Life or Death] The weir", opening(), f"Ada: {strike(75, 7)}"
TURN = f"Bram: Damage taken: 7 / {strike(70, 4)} / HP 43/50"
REPLY = f"Ada: {strike(30, 4)} / HP 46/50"


@pytest.mark.parametrize(
    "more", ["He wiped his mouth and waited. / HP 43/50, Defense 50", "Bonus action was a Strike", "At-Will: taunt"]
)
def test_a_postscript_is_no_second_turn(more):
    assert_passes(fallen_grid(*HIT, TURN, f"Bram: {more}", REPLY))


@pytest.mark.parametrize("first", ["He reeled. / Damage taken: 7 / HP 43/50", "Tally: Bram 50 HP, Ada 50 HP"])
def test_a_post_before_the_dice_is_no_turn_of_its_own(first):
    assert_passes(fallen_grid(*HIT, f"Bram: {first}", TURN, REPLY))


def test_a_post_that_is_sent_twice_is_only_a_question():
    assert_found(fallen_grid(*HIT, TURN, TURN, REPLY), "FG-10", verdict=Verdict.QUESTION, post=7)


def test_a_target_may_ignore_an_attack_that_is_out_of_turn():
    assert_found(fallen_grid(*HIT, TURN, f"Bram: {strike(90, 9)}", REPLY), "FG-10", post=7)
