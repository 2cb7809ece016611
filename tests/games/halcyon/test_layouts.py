"""One battle of three rounds in many layouts: each must be followed, and a forgotten Advantage found in each."""

import pytest

from tests.games.halcyon.scraps import MATCH_UP, battle
from tests.rules.battles import serious
from tests.script import audit_script

KEYS = ("a", "a_raw", "a_net", "a_x", "a_hit", "a_gain", "a_hp", "b", "b_raw", "b_hit", "b_gain", "b_hp")
FIRST = (5, 9, 5, "", 5, "Advantage", 17, 4, 6, 3, "", 25)
SECOND = (3, 7, 3, " x2", 6, "", 17, 1, 3, 0, "Vulnerable", 19)
THIRD = (4, 8, 4, " x2", 8, "", 15, 3, 5, 2, "", 11)
SLIPPED = (3, 7, 3, "", 3, "", 17, 1, 3, 0, "Vulnerable", 22)

LAYOUTS = {
    "a row for each cat": (
        "Round {n} / Cat | Roll | Bonus | Mit | Damage | HP | Status"
        " / Ashfur | {a} | +4 | 4 | {a_hit} | {a_hp} | {a_gain}"
        " / Briarpelt | {b} | +2 | 3 | {b_hit} | {b_hp} | {b_gain}"
    ),
    "damage taken in a row": (
        "Round {n} / Name | HP before | d5 | Damage taken | HP after"
        " / Ashfur | {a_was} | {a} | {b_hit} | {a_hp} / Briarpelt | {b_was} | {b} | {a_hit} | {b_hp}"
    ),
    "a column for each cat": (
        "Round {n} | Ashfur | Briarpelt / Roll | {a} | {b} / Total | {a_raw} | {b_raw}"
        " / Damage dealt | {a_hit} | {b_hit} / HP | {a_hp} | {b_hp}"
    ),
    "a row for each round": (
        "Round | Ash roll | Ash dmg | Briar roll | Briar dmg | Ash HP | Briar HP"
        " / {n} | {a} | {a_hit} | {b} | {b_hit} | {a_hp} | {b_hp}"
    ),
    "attacker and defender": (
        "Round {n} / Attacker | Defender | Die | Damage | Defender HP"
        " / Ashfur | Briarpelt | {a} | {a_hit} | {b_hp} / Briarpelt | Ashfur | {b} | {b_hit} | {a_hp}"
    ),
    "a line for each cat": (
        "Round {n} / Ashfur: roll {a}, dealt {a_hit}, took {b_hit}, hp {a_hp} {a_gain}"
        " / Briarpelt: roll {b}, dealt {b_hit}, took {a_hit}, hp {b_hp} {b_gain}"
    ),
    "a line for each round": "R{n}: Ashfur/Briarpelt rolls {a}/{b}, damage {a_hit}/{b_hit}, HP {a_hp}/{b_hp}",
    "shorthand": (
        "rnd {n} / #1 Ash r{a} +4 -4 = {a_net}{a_x} = {a_hit},"
        " Briar r{b} +2 -3 = {b_hit} >> Ash {a_hp}hp Briar {b_hp}hp"
    ),
    "arrows": (
        "Round {n} / Ashfur [{a}] → {a_raw} → {a_hit} → Briarpelt {b_was} → {b_hp}"
        " / Briarpelt [{b}] → {b_raw} → {b_hit} → Ashfur {a_was} → {a_hp}"
    ),
    "pictures": (
        "Round {n} / Ashfur 🎲{a} ⚔️{a_raw} 🛡️4 💥{a_hit} ❤️{a_hp} {a_gain}"
        " / Briarpelt 🎲{b} ⚔️{b_raw} 🛡️3 💥{b_hit} ❤️{b_hp} {b_gain}"
    ),
    "prose": (
        "For round {n} the dice gave Ashfur a {a} and Briarpelt a {b}. That means Briarpelt takes {a_hit} and Ashfur"
        " takes {b_hit}, leaving Ashfur on {a_hp} and Briarpelt on {b_hp}."
    ),
    "respectively": (
        "Round {n}. Ashfur and Briarpelt roll {a} and {b}, dealing {a_hit} and {b_hit} respectively."
        " Ashfur has {a_hp} HP, Briarpelt has {b_hp} HP."
    ),
    "a ruled table": (
        "Round {n} / | Cat | Roll | Raw | Dealt | HP | / |---|---|---|---|---| / | Ashfur | {a} | {a_raw} | {a_hit} |"
        " {a_hp}/20 | / | Briarpelt | {b} | {b_raw} | {b_hit} | {b_hp}/30 |"
    ),
    "plain damage that is taken": (
        "Round {n} / Cat | Roll | Damage | HP / Ashfur | {a} | {b_hit} | {a_hp} / Briarpelt | {b} | {a_hit} | {b_hp}"
    ),
    "plain HP that is the target's": (
        "Round {n} / Cat | Roll | Damage | HP / Ashfur | {a} | {a_hit} | {b_hp} / Briarpelt | {b} | {b_hit} | {a_hp}"
    ),
    "a multiplier column": (
        "Round {n} / Cat | Roll | Dealt | Multiplier | Result / Ashfur | {a} | {a_net} | {a_x} | {a_hit} / Briarpelt "
        "| {b} | {b_hit} | - | {b_hit} / Ashfur {a_hp}, Briarpelt {b_hp}"
    ),
    "figures set against each other": (
        "Round {n}: Ashfur vs Briarpelt / Rolls: {a} vs {b} / Damage: {a_hit} vs {b_hit} / HP: {a_hp} vs {b_hp}"
    ),
    "figures in pairs under two names": (
        "Round {n} (Ashfur/Briarpelt) / Rolls: {a}/{b} / Damage: {a_hit}/{b_hit} / HP: {a_hp}/{b_hp}"
    ),
    "a roll against mitigation": (
        "Round {n} / Ashfur attacks Briarpelt, rolls {a} vs 4 mitigation, {a_hit} damage / Briarpelt attacks Ashfur, "
        "rolls {b} vs 3 mitigation, {b_hit} damage / Ashfur {a_hp}, Briarpelt {b_hp}"
    ),
    "dice in a pair and damage by name": (
        "Round {n}: Ashfur and Briarpelt roll {a} and {b}. Ashfur deals {a_hit}, Briarpelt deals {b_hit}. HP "
        "{a_hp}/{b_hp}"
    ),
}


def written(layout, *rounds):
    posts, was = [], {"a_was": 20, "b_was": 30}
    for number, figures in enumerate(rounds, 1):
        values = dict(zip(KEYS, figures, strict=True))
        posts.append("Mod: " + LAYOUTS[layout].format(n=number, **values, **was))
        was = {"a_was": values["a_hp"], "b_was": values["b_hp"]}
    match_up = MATCH_UP.removesuffix("20 HP") + "30 HP"
    return audit_script("\n".join(["staff: Mod", match_up, *posts]), "halcyon", None)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_honest_battle_is_followed(layout):
    audit = written(layout, FIRST, SECOND, THIRD)
    assert not serious(audit)
    assert [cat.hp for cat in audit.encounters[0].fighters] == [15, 11]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_forgotten_advantage_is_found(layout):
    assert [finding.rule for finding in serious(written(layout, FIRST, SLIPPED))] == ["HC-18"]


@pytest.mark.parametrize(("column", "cell"), [("Notes", "Counter for 2"), ("Counter", "2"), ("Notes", "hits back")])
def test_a_table_can_hold_a_counter(column, cell):
    rows = f"Cat | Roll | Dealt | HP | {column} / Ashfur | 5 | 5 | 20 | {cell} / Briarpelt | 1 | 0 | 13 | -"
    assert not serious(battle(f"Mod: Round 1 / {rows}"))


def test_hp_before_the_roll_column_may_be_as_the_round_began():
    rows = "Cat | HP | Roll | Damage / Ashfur | 20 | 2 | 2 / Briarpelt | 20 | 4 | 3"
    assert not serious(battle(f"Mod: Round 1 / {rows}"))
