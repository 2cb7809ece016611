"""Honest rounds whose figures are easily given to the wrong blow or the wrong cat."""

import pytest

from auditor.results import Verdict
from tests.games.halcyon.scraps import battle, rolled
from tests.rules.battles import serious

FOUR = (
    "Mod: Ashfur: Skilled Strength, Trained Vitality, 20 HP"
    " / Briarpelt: Experienced Strength, Experienced Vitality, 10 HP"
    " / Cinder: Experienced Strength, Trained Vitality, 4 HP / Dapple: Experienced Strength, Trained Vitality, 10 HP"
    " / Ashfur vs Briarpelt / Cinder vs Dapple"
)
BLOWS = (
    "Mod: Round 1 / Ashfur rolls 3 for 3 damage / Briarpelt rolls 4 for 3 damage"
    " / Cinder rolls 4 for 3 damage / Dapple rolls 3 for 2 damage / "
)
FIRST = BLOWS + "Ashfur 17, Briarpelt 7, Cinder 2, Dapple 7"


def errors(audit):
    return [finding.rule for finding in audit.findings if finding.verdict is Verdict.ERROR]


@pytest.mark.parametrize(
    "blows",
    [
        "Briarpelt rolls 1 for 0 damage. That earns a Counter, good for 2. Ashfur then rolls a 5, dealing 5 damage. ",
        "Briarpelt rolls 1 for 0 damage / Counter: 2 / Ashfur rolls 5 for 5 damage / ",
        "Ashfur rolls 5 for 5 damage. Briarpelt rolls 1 for 0 damage, so Ashfur counters for 2, and ",
    ],
)
@pytest.mark.parametrize(
    "total", ["Briarpelt loses 7 altogether.", "Briarpelt has taken 7 damage, leaving 13 HP", "(5 + 2 = 7 damage)"]
)
def test_a_rounds_total_is_neither_the_hit_nor_the_counter(blows, total):
    assert not serious(battle(f"Mod: Round 1 / {blows}{total}", rolled(2, (3, 12), (4, 3), (17, 1))))


@pytest.mark.parametrize(
    "standing",
    [
        "Ashfur 17, Briarpelt 7, Cinder 2, Dapple 7 / Next up is Ashfur (17 HP) vs Dapple (7 HP).",
        "2 HP for Cinder, 7 HP for Dapple, 17 HP for Ashfur, 7 HP for Briarpelt",
    ],
)
def test_hp_goes_to_the_cat_named_with_it(standing):
    assert not serious(battle(BLOWS + standing, match_up=FOUR))


@pytest.mark.parametrize("standing", ["Cinder is on 2 HP and her sister is on 7 HP.", "Cinder 2 HP, the tabby 7 HP"])
def test_a_post_that_also_gives_the_right_hp_is_no_error(standing):
    second = "Mod: Round 2 / Cinder rolls 2 for 1 damage / Dapple rolls 2 for 1 damage / Cinder 1 HP, Dapple 6 HP"
    assert errors(battle(BLOWS + standing, second, match_up=FOUR)) == []


@pytest.mark.parametrize(
    "second",
    [
        "Ashfur rolls 3, Briarpelt takes 3 / Briarpelt rolls 4, Ashfur takes 3 / Dapple rolls 4, Ashfur takes 3"
        " / Cinder rolls 2, Dapple takes 1 / Ashfur 11, Briarpelt 4, Cinder 2, Dapple 6",
        "All change! / Ashfur rolls 4 for 5 damage / Dapple rolls 4 for 3 damage / Briarpelt rolls 2 for 1 damage"
        " / Cinder rolls 4 for 2 damage / Ashfur 14, Briarpelt 5, Cinder 1, Dapple 2",
    ],
)
def test_cats_who_turn_on_others_are_not_held_to_their_first_pairs(second):
    assert errors(battle(FIRST, f"Mod: Round 2 / {second}", match_up=FOUR)) == []


def test_a_fallen_cat_that_rolls_in_a_brawl_is_asked_about():
    second = "Mod: Round 2 / Dapple hits Cinder: rolls 4 for 3 damage. Cinder 0 HP"
    third = (
        "Mod: Round 3 / Cinder hits Ashfur: rolls 2 for 1 damage / Ashfur hits Dapple: rolls 2 for 3 damage"
        " / Dapple hits Cinder: rolls 2 for 1 damage"
    )
    assert [finding.rule for finding in serious(battle(FIRST, second, third, match_up=FOUR))] == ["HC-25"]


@pytest.mark.parametrize(
    "talk", ["Damage so far: Ashfur 3, Briarpelt 3", "Briarpelt 16, no, 17.", "Ashfur 17 HP (was 20 HP)"]
)
def test_other_figures_after_a_name_are_not_held_to_be_its_hp(talk):
    first = f"Mod: Round 1 / Ashfur rolls 3 for 3 damage. Briarpelt rolls 4 for 3 damage. {talk}"
    assert errors(battle(first, rolled(2, (2, 2), (2, 1), (16, 15)))) == []
