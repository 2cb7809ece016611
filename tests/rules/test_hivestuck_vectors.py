"""The rulebook's worked examples (V) and some harder sums (X), each with its right figure and a wrong one."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, boss, hivestuck, hp, mini_boss, troll

BRAM = troll("Bram", "Adult")
COOK = mini_boss(60, (5, 3, 3, 2, 1, 1))
CADET = troll("Mira", "Teen", "military", "novice agility B")
FIRST_ROUND = "Mira [2d6: 2 6]: Takes 3 and deals 7. HP 17/20"
TRINKETS = """
    Mira [1d6: 1]: Her novice offensive A trinket hits.
    Bram [2d6: 1 1]: Misses.
    Mira [1d6: 2]: Her adept offensive A trinket hits.
    Bram [2d6: 2 1]: Misses.
    Mira [2d6: 1 2]: Her adept offensive B trinket misses."""


def soldier(power=None):
    return troll("Mira", "Adult", "military", power)


def ruling(*parts, right, wrong, rules, verdict=Verdict.ERROR):
    """`{}` in the battle stands for the figure in dispute."""
    assert_passes(hivestuck(*(part.format(right) for part in parts)))
    assert_found(hivestuck(*(part.format(wrong) for part in parts)), *rules, verdict=verdict)


def test_v1_an_adult_with_a_military_weapon_hits_on_a_3_and_adds_2():
    ruling(soldier(), BRAM, "Mira [2d6: 3 2]: Hits for {}.", right=4, wrong=2, rules=["HS-29"])


def test_v2_a_3_misses_a_troll_under_novice_agility_a():
    guard = "Bram [2d6: 1 1]: Misses. Uses agility A."
    battle = soldier(), troll("Bram", "Adult", power="novice agility A"), guard, "Mira [2d6: 3 2]: {}."
    ruling(*battle, right="Misses", wrong="Hits for 4", rules=["HS-67"])


@pytest.mark.parametrize(("age", "right", "wrong"), [("Teen", 7, 8), ("Adult", 8, 7)])
def test_v3_a_new_round_attack_deals_the_second_die_and_the_bonus_of_that_age(age, right, wrong):
    battle = COOK, troll("Mira", age, "military"), "Mira [2d6: 2 6]: Takes 3 and deals {}."
    ruling(*battle, right=right, wrong=wrong, rules=["HS-82", "HS-29", "HS-23"])


def test_v3_a_dodge_of_2_costs_what_the_second_row_says():
    ruling(COOK, CADET, "Mira [2d6: 2 6]: Deals 7. HP {}/20", right=17, wrong=19, rules=["HS-81"])


def test_v4_one_hit_of_agility_b_deals_its_die_and_the_weapon_bonus():
    battle = COOK, CADET, FIRST_ROUND, "Mira [4d6: 3 1 4 2]: Bonus attack: agility B deals {}."
    ruling(*battle, right=5, wrong=8, rules=["HS-68", "HS-69"])


def test_v4_dropping_that_bonus_as_the_rulebook_does_is_a_note_at_most():
    assert_passes(hivestuck(COOK, CADET, FIRST_ROUND, "Mira [4d6: 3 1 4 2]: Bonus attack: agility B deals 4."))


def test_v5_defensive_b_stops_all_5_of_a_dodge_and_defensive_a_does_not():
    turn = "Mira [2d6: 1 3]: Uses defensive {}, takes 0 and deals 3. HP 20/20"
    assert_passes(hivestuck(COOK, troll("Mira", power="novice defensive B"), turn.format("B")))
    assert_found(hivestuck(COOK, troll("Mira", power="expert defensive A"), turn.format("A")), "HS-65", "HS-81")


@pytest.mark.parametrize(("dealt", "left"), [(5, 45), (4, 46)], ids=["by the rules", "by the rulebook's example"])
def test_v6_the_mini_boss_of_two_players_starts_at_60_and_loses_every_hit(dealt, left):
    battle = (
        mini_boss("30 x the number of players", (5, 3, 3, 2, 1, 1)),
        CADET,
        troll("Bram", power="novice defensive B"),
        FIRST_ROUND,
        f"Mira [4d6: 3 1 4 2]: Bonus attack: agility B deals {dealt}.",
        "Bram [2d6: 1 3]: Uses defensive B, takes 0 and deals 3. / Rust Crab HP {}",
    )
    ruling(*battle, right=left, wrong=41, rules=["HS-90"])


@pytest.mark.parametrize(("tier", "battles", "dealt"), [("Adept", 7, 6), ("Expert", 17, 7)])
def test_v7_a_power_is_adept_after_7_battles_and_expert_after_17(tier, battles, dealt):
    sheet = 'sheet: Mira, abilities = ["offensive A"], battles = {{ "offensive A" = {} }}'
    battle = sheet, soldier(), BRAM, f"Mira [1d6: 3]: {tier} offensive A hits for {dealt}."
    ruling(*battle, right=battles, wrong=battles - 1, rules=["HS-56"])


def test_v8_an_adult_may_use_four_different_trinkets_and_a_teen_may_not_use_three():
    fourth = "Bram [2d6: 2 2]: Misses.\nMira [4d6: 1 1 3 3]: Her novice agility B trinket misses twice."
    assert_passes(hivestuck(soldier(), BRAM, TRINKETS, fourth))
    assert_found(hivestuck(troll("Mira"), BRAM, TRINKETS), "HS-75")


@pytest.mark.parametrize(("tier", "uses"), [("novice", 1), ("adept", 2)])
def test_v9_defensive_b_blocks_come_on_top_of_the_one_hit_that_a_lusus_takes(tier, uses):
    exchange = "Mira [2d6: 4 3]: Hits for 5.\nBram [2d6: 1 1]: {} Misses. HP 40/40"
    block = exchange.format("Uses defensive B.")
    battle = soldier(), troll("Bram", "Adult", power=f"{tier} defensive B"), exchange.format("His lusus takes the hit.")
    assert_passes(hivestuck(*battle, *[block] * uses))
    assert_found(hivestuck(*battle, *[block] * (uses + 1)), "HS-55")


def test_x1_offensive_b_doubles_the_die_and_not_the_bonus():
    battle = soldier("novice offensive B"), BRAM, "Mira [2d6: 3 4]: Offensive B hits for {}."
    ruling(*battle, right=10, wrong=12, rules=["HS-61"])


def test_x1_that_hit_takes_1_more_on_each_later_turn():
    exchanges = """
        Mira [2d6: 3 4]: Offensive B hits for 10.
        Bram [2d6: 1 1]: Misses. HP 30/40
        Mira [2d6: 1 2]: Misses.
        Bram [2d6: 2 1]: Misses. HP {}/40"""
    ruling(soldier("novice offensive B"), BRAM, exchanges, right=29, wrong=30, rules=["HS-62"])


def test_x2_offensive_b_misses_on_a_2():
    battle = soldier("novice offensive B"), BRAM, "Mira [2d6: 2 6]: Offensive B {}."
    ruling(*battle, right="misses", wrong="hits for 14", rules=["HS-28", "HS-61"])


def test_x2_a_missed_offensive_b_leaves_no_wound():
    exchanges = """
        Mira [2d6: 2 6]: Offensive B misses.
        Bram [2d6: 1 1]: Misses. HP 40/40
        Mira [2d6: 1 2]: Misses.
        Bram [2d6: 2 1]: Misses. HP {}/40"""
    battle = soldier("novice offensive B"), BRAM, exchanges
    ruling(*battle, right=40, wrong=39, rules=["HS-62", "HS-33"], verdict=Verdict.QUESTION)


def test_x3_novice_offensive_a_deals_the_die_and_1_and_the_bonus():
    battle = soldier("novice offensive A"), BRAM, "Mira [1d6: 4]: Offensive A hits for {}."
    ruling(*battle, right=7, wrong=8, rules=["HS-58"])


@pytest.mark.parametrize("maximum", [33, 35, 36])
def test_x3_offensive_a_may_lower_the_maximum_by_its_damage_or_its_die_with_or_without_the_tier(maximum):
    battle = soldier("novice offensive A"), BRAM, "Mira [1d6: 4]: Offensive A hits for 7."
    ruling(*battle, f"Bram [2d6: 1 1]: Misses. HP {{}}/{maximum}", right=33, wrong=31, rules=["HS-33", "HS-58"])


def test_x4_agility_b_lifts_a_2_to_a_hit_and_leaves_a_1_a_miss():
    battle = soldier("novice agility B"), BRAM, "Mira [4d6: 2 1 6 5]: Agility B deals {} damage."
    ruling(*battle, right=8, wrong=15, rules=["HS-68", "HS-69", "HS-28"])


@pytest.mark.parametrize("dealt", [10, 12], ids=["the die doubled", "everything doubled"])
def test_x5_a_table_that_doubles_damage_on_a_6_does_so_once(dealt):
    battle = boss(1000, (5, 3, 3, 2, 0, 0), " and deal double damage"), soldier()
    ruling(*battle, "Mira [2d6: 6 4]: Takes 0. Deals {} damage.", right=dealt, wrong=20, rules=["HS-93", "HS-82"])


@pytest.mark.parametrize(("face", "right", "wrong"), [(1, 10, 20), (2, 0, 10), (3, 0, 10), (4, 10, 20)])
def test_x6_second_wind_gives_a_teen_10_hp_on_a_1_or_a_4(face, right, wrong):
    battle = (
        troll("Mira", "Ancestor", "legendary", "novice agility B"),
        "Bram: Teen, starter weapon. Cleo is his moirail. HP 20/20",
        troll("Cleo"),
        "Mira [4d6: 5 5 6 6]: Agility B. Both hit Bram, for 22 damage.",
        f"Bram [1d4: {face}]: Rolls for second wind. HP {{}}/20",
    )
    ruling(*battle, right=right, wrong=wrong, rules=["HS-47"])


def test_x7_expert_defensive_a_against_3_damage_heals_nothing():
    exchanges = """
        Mira [2d6: 4 4]: Hits for 6.
        Bram [2d6: 1 1]: Misses. HP 34/40
        Mira [2d6: 4 1]: Hits for 3.
        Bram [2d6: 1 2]: Uses defensive A. Misses. HP {}/40"""
    battle = soldier(), troll("Bram", "Adult", power="expert defensive A"), exchanges
    ruling(*battle, right=34, wrong=35, rules=["HS-65"])


def test_a_wrong_figure_is_not_half_explained_by_a_defence_that_the_post_never_names():
    exchange = "Mira [2d6: 4 4]: Hits for 6.\nBram [2d6: 1 1]: Takes 6. Misses. HP 37/40"
    audit = hivestuck(soldier(), troll("Bram", "Adult", power="novice defensive A"), exchange)
    assert_found(audit, "HS-33")
    assert (hp(audit, "Bram"), audit.findings[0].working.total) == (37, 34)
