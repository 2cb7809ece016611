"""The rulebook's worked examples (V) and some harder sums (X), each with its right figure and a wrong one."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, fallen_grid, opening, ranger, serious, strike, waits

# In a spar, a slip that hurts its maker may be holding back.
LIFE_OR_DEATH = "title: [Life or Death] The toll bridge"
THREE = ranger("Ada", 70), ranger("Bram", 72), ranger("Cleo", 16)
POWER_UP = "Bonus: Power Up / Current BP {}, Base BP {}"
RAM = "Ada: Standard: Ram (applies Bashing) [1d100+20: 75], damage [1d8+1: 6]"
BIG_HIT = "Ada: Standard: Star Fall (6d10) [1d100+20: 75], damage [6d10+1: 45]"
DEFLECTS = "Bram: Bonus (Reactive): Deflect, 30% less damage / HP {}/50"
HIT_OR_MISS = "FG-43", "FG-44", "FG-45", "FG-49", "FG-53"
EDGE = "FG-42", "FG-47", "FG-62", "FG-63", "FG-64", "FG-65", "FG-66"


def ruling(*parts, right, wrong, rules, verdict=Verdict.ERROR):
    """`{}` in the battle stands for the figure in dispute."""
    assert_passes(fallen_grid(LIFE_OR_DEATH, *(part.format(right) for part in parts)))
    assert_found(fallen_grid(LIFE_OR_DEATH, *(part.format(wrong) for part in parts)), *rules, verdict=verdict)


def test_a_fighter_whose_introduction_names_no_character_goes_by_the_account():
    assert [fighter.name for fighter in fallen_grid(opening()).encounters[0].fighters] == ["Ada", "Bram"]


def test_v1_starting_rolls_of_70_72_and_16_put_the_72_first_and_the_16_last():
    assert_passes(fallen_grid(*THREE, waits("Bram", "Ada", "Cleo", "Bram")))
    early = fallen_grid(*THREE, waits("Cleo", "Bram", "Ada"))
    assert [(found.rule, found.post_id) for found in serious(early)] == [("FG-10", "4")]


def test_v2_a_first_turn_that_is_given_away_goes_to_the_second_roller_only():
    declines = "Bram: (I give up the first turn.)"
    assert_passes(fallen_grid(*THREE, declines, waits("Ada", "Bram", "Cleo", "Ada")))
    early = fallen_grid(*THREE, declines, waits("Cleo", "Ada", "Bram"))
    assert [(found.rule, found.post_id) for found in serious(early)] == [("FG-10", "5")]


def test_v3_rapid_movement_lifts_a_defense_of_80_over_a_90_but_not_over_a_105():
    reply = "Bram: Bonus (Reactive): Rapid Movement, +25 Defense / HP 50/50"
    battle = opening(bram={"defense": 80}), f"Ada: {strike('{}', 6)}", reply
    ruling(*battle, right=90, wrong=105, rules=["FG-27", "FG-43"])


def test_v4_an_edit_note_that_adds_5_to_a_17_makes_it_22():
    attack = "Ada: Standard: Strike [1d100: 17], damage [1d8+1: 6] / EDIT: I left out my +5, so the 17 is {}."
    ruling(opening({"accuracy": 5}), attack, right=22, wrong=27, rules=["FG-38"])


def test_v4_the_target_answers_the_total_in_the_note():
    attack = "Ada: Standard: Strike [1d100: 17], damage [1d8+1: 6] / EDIT: I left out my +5, so the 17 is 22."
    battle = opening({"accuracy": 5}, {"defense": 20}), attack, "Bram: HP {}/50"
    ruling(*battle, right=44, wrong=50, rules=["FG-37", *HIT_OR_MISS])


def test_v5_a_36_misses_a_defense_of_45_though_its_damage_was_rolled():
    battle = opening({"accuracy": 25}, {"defense": 45}), f"Ada: {strike(36, 8, accuracy=25)}", "Bram: HP {}/50"
    ruling(*battle, right=50, wrong=42, rules=HIT_OR_MISS)


@pytest.mark.parametrize("wrong", [39, 45], ids=["taken as a critical hit", "the modifier left out"])
def test_v6_a_total_of_112_on_a_natural_87_is_a_plain_hit_for_6(wrong):
    battle = opening({"accuracy": 25}, {"defense": 45}), f"Ada: {strike(112, 6, accuracy=25)}", "Bram: HP {}/50"
    ruling(*battle, right=44, wrong=wrong, rules=["FG-47", "FG-48", *HIT_OR_MISS])


def test_v7_dr_4_leaves_4_of_8_damage():
    battle = opening(bram={"dr": 4}), f"Ada: {strike(75, 8)}", "Bram: HP {}/50"
    ruling(*battle, right=46, wrong=42, rules=["FG-50"])


def test_v8_dr_4_comes_off_three_hits_of_3_once():
    attacks = f"Ada: {strike(75, 3)} / {strike(62, 3)} / {strike(81, 3, action='Bonus')}"
    ruling(opening(bram={"dr": 4}), attacks, "Bram: HP {}/50", right=45, wrong=50, rules=["FG-50"])


def test_v9_power_up_takes_2265_to_2832():
    battle = ranger("Ada", 70, bp=2265), ranger("Bram", 30), f"Ada: {POWER_UP.format('{}', 2265)}"
    ruling(*battle, right=2832, wrong=2900, rules=["FG-60"])


@pytest.mark.parametrize("taken", [32, 31])
def test_v10_deflect_leaves_32_of_45_damage_or_31_as_the_rulebook_reasons(taken):
    ruling(opening(), BIG_HIT, DEFLECTS, right=50 - taken, wrong=25, rules=["FG-55", "FG-53", "FG-27", "FG-48"])


def test_v10_taking_only_the_13_that_the_rulebook_prints_is_a_question():
    assert_found(fallen_grid(opening(), BIG_HIT, DEFLECTS.format(37)), "FG-55", verdict=Verdict.QUESTION)


def test_v11_rushing_deals_1_when_10_damage_misses():
    rusher = {"modifier": 2, "more": "Trait: Rushing (a miss deals 15% of its damage)"}
    battle = opening(rusher), f"Ada: {strike(35, 10, modifier=2)} / Rushing applies on a miss.", "Bram: HP {}/50"
    ruling(*battle, right=49, wrong=50, rules=["FG-49", "FG-53", "FG-55"])


@pytest.mark.parametrize("regained", [1, 2], ids=["a debuff rounds down", "your own figures round up"])
def test_v12_a_regeneration_of_3_that_is_halved_gives_1_or_2_but_not_3(regained):
    battle = (
        opening({"more": "Morphing Pool 100 / Item: Sage Cloak (regenerates 3 Morphing Pool each turn)"}),
        "Ada: Standard: Arc Lance (costs 10 Morphing Pool) [1d100+20: 35], damage [2d8+1: 9] / Morphing Pool 90",
        "Bram: Standard: Hamstring (inflicts Crippled) [1d100+20: 75], damage [1d8+1: 6]",
        "Ada: Standard Actions: none / Ongoing Effects: Crippled (regeneration halved) / HP 44/50, Morphing Pool {}",
    )
    ruling(*battle, right=90 + regained, wrong=93, rules=["FG-32", "FG-55"], verdict=Verdict.QUESTION)


def test_v13_bashing_takes_a_base_of_1000_to_950():
    reply = "Bram: Damage taken: 6 from Ada / HP 44/50 / Bashed. Current BP {0}, Base BP {0}"
    ruling(opening(), RAM, reply, right=950, wrong=995, rules=["FG-60", "FG-61"])


def test_v13_power_up_takes_1000_to_1250():
    battle = ranger("Ada", 70), ranger("Bram", 30), f"Ada: {POWER_UP.format('{}', 1000)}"
    ruling(*battle, right=1250, wrong=1300, rules=["FG-60"])


@pytest.mark.parametrize("current", [1188, 1187], ids=["rounded up", "as the rulebook prints it"])
def test_v14_power_up_is_worked_out_again_from_a_bashed_base(current):
    battle = ranger("Ada", 70), ranger("Bram", 30), waits("Ada"), f"Bram: {POWER_UP.format(1250, 1000)}", RAM
    reply = "Bram: Damage taken: 6 from Ada / HP 44/50 / Bashed. Current BP {}, Base BP 950"
    ruling(*battle, reply, right=current, wrong=1200, rules=["FG-61", "FG-60"])


def test_x1_a_total_equal_to_defense_hits():
    battle = opening({"accuracy": 25}, {"defense": 45}), f"Ada: {strike(45, 6, accuracy=25)}", "Bram: HP {}/50"
    ruling(*battle, right=44, wrong=50, rules=["FG-43"])


@pytest.mark.parametrize(
    ("natural", "accuracy", "defense", "right", "wrong"),
    [(95, 25, 200, 39, 50), (94, 25, 45, 44, 39), (5, 60, 45, 50, 44)],
    ids=["95 is a critical hit", "94 is a plain hit", "5 misses"],
)
def test_x2_only_the_natural_roll_makes_a_critical(natural, accuracy, defense, right, wrong):
    attack = f"Ada: {strike(natural + accuracy, 6, accuracy=accuracy)}"
    battle = opening({"accuracy": accuracy}, {"defense": defense}), attack, "Bram: HP {}/50"
    ruling(*battle, right=right, wrong=wrong, rules=HIT_OR_MISS)


@pytest.mark.parametrize("wrong", [45, 49], ids=["once for all attackers", "spare DR carried over"])
def test_x3_dr_comes_off_each_attackers_total_and_stops_at_0(wrong):
    at_cleo = "Standard: Strike at Cleo [1d100+20: {}], damage [1d8+1: 3]"
    battle = ranger("Ada", 70), ranger("Bram", 50), ranger("Cleo", 30, dr=4), waits("Ada", "Bram", "Cleo")
    attacks = f"Ada: {at_cleo.format(75)} / {at_cleo.format(62)}", f"Bram: {at_cleo.format(81)}"
    ruling(*battle, *attacks, "Cleo: HP {}/50", right=48, wrong=wrong, rules=["FG-50", "FG-53"])


@pytest.mark.parametrize(
    ("bp", "accuracy", "damage"), [(1499, 0, 0), (1500, 0, 2), (2000, 5, 3), (2999, 5, 3), (3000, 10, 4), (4000, 15, 5)]
)
def test_x4_edge_rises_at_exactly_one_and_a_half_two_three_and_four_times_the_bp(bp, accuracy, damage):
    attack = f"Ada: {strike(75, 9, accuracy=20 + accuracy, modifier='{}')}"
    ruling(opening({"bp": bp}), attack, right=1 + damage, wrong=1 + damage + (1 if damage else 2), rules=EDGE)


def test_x5_a_critical_hit_with_edge_2_adds_both_before_dr():
    attack = f"Ada: {strike(121, 9, accuracy=25, modifier=4)}"
    ruling(opening({"bp": 2000}, {"dr": 1}), attack, "Bram: HP {}/50", right=37, wrong=42, rules=["FG-44"])


def test_x6_50_raised_by_a_tenth_is_exactly_55():
    pin = 'pin: bp_rounding, reading = "up", since = 2024-01-01'
    turn = "Ada: Bonus: Focus (+10% Current BP) / Current BP {}, Base BP 50"
    battle = pin, ranger("Ada", 70, bp=50), ranger("Bram", 30, bp=50), turn
    ruling(*battle, right=55, wrong=56, rules=["FG-56", "FG-60", "FG-55"])


def test_x6_deflect_leaves_exactly_63_of_90():
    attack = "Ada: Standard: Star Fall (12d10) [1d100+20: 75], damage [12d10+1: 90]"
    reply = "Bram: Bonus (Reactive): Deflect, 30% less damage / HP {}/100"
    ruling(opening(bram={"hp": 100}), attack, reply, right=37, wrong=38, rules=["FG-55", "FG-53", "FG-27", "FG-48"])
