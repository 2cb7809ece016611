"""What is read in one post, however it is laid out."""

from fractions import Fraction

import pytest

from auditor.games.fallen_grid.reading.actions import read_actions
from auditor.games.fallen_grid.reading.layout import lay_out
from auditor.games.fallen_grid.reading.stats import read_stats
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import Line, Post

AIM, HURT = "1d100+20: 41+20 = 61", "1d8+1: 4+1 = 5"


def layout(text):
    lines = tuple(map(Line, text.split("\n")))
    post = Reader(load_vocabulary("fallen-grid")).post(Post("1", "Ada", lines), 1, lines)
    return lay_out(post, introduction=False)


def deeds(text):
    return [action for action in read_actions(layout(text), {}) if not action.idle]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HP: 31/48\nDefense: 55\nDR: 2", {"hp": 31, "defense": 55, "dr": 2}),
        ("31/48 hp, 55 def, 2 dr", {"hp": 31, "defense": 55, "dr": 2}),
        ("HP 31|Def 55|DR 2", {"hp": 31, "defense": 55, "dr": 2}),
        ("Health - 31 out of 48\nDR - -2", {"hp": 31, "dr": 2}),
        ("HP [31/48] MP [12/60]", {"hp": 31, "pool": 12}),
        ("HP: 48-17 = 31", {"hp": 31}),
        ("Defense: 45 +20-10 (55)", {"defense": 55}),
        ("Hit Points: 31/48 (4/4 Temp)", {"hp": 31, "temp": 4}),
        ("Melee Acc. +35 | Def. 55 | Dmg. Mod. +2", {"melee": 35, "defense": 55, "damage_mod": 2}),
        ("Status - health 31, pool 12, power 900.", {"hp": 31, "pool": 12, "bp": 900}),
        ("Accuracy - 1d100+35 (Fighting) / 1d100+5 (Energy Power)", {"melee": 35, "ranged": 5}),
        ("Acc: +5 ranged, +35 melee", {"melee": 35, "ranged": 5}),
        ("To hit: +35 up close, +5 at range", {"melee": 35, "ranged": 5}),
        ("Melee/Ranged: +35/+5", {"melee": 35, "ranged": 5}),
        ("BP: 1,125 (base 900)", {"bp": 1125, "base_bp": 900}),
        ("BP 900 base -> 1125 current", {"bp": 1125, "base_bp": 900}),
        ("Protection: Defense 55, DR 2", {"defense": 55, "dr": 2}),
        ("Vitality (HP): 31/48", {"hp": 31}),
        ("31 HP, 12 MP; Defense 55; +2 damage", {"hp": 31, "pool": 12, "defense": 55, "damage_mod": 2}),
        ("Trait: Thick Hide gives +2 DR", {}),
        ("Damage: 8 + 7 - 1 = 14", {}),
    ],
)
def test_stats(text, expected):
    stats, _ = read_stats(layout(text).stat_block, "Ada")
    assert {name: stated.value for name, stated in stats.items()} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bonus Action: Power Up", [("bonus", "Power Up")]),
        ("B: power up, 10 mp", [("bonus", "Power Up")]),
        ("B.A. | Tin Wall, 6 MP, grants 5 temp HP", [("bonus", "Tin Wall")]),
        ("Second bonus: Tin Wall", [("bonus", "Tin Wall")]),
        ("For her bonus action she raises Tin Wall.", [("bonus", "Tin Wall")]),
        ("At-Will: Tin Wall", [("at_will", "Tin Wall")]),
        (f"SA1: Strike {AIM}, {HURT} | SA2: Strike {AIM}, {HURT}", [("standard", "Strike")] * 2),
        (f"Standard 1: Strike\nTo hit {AIM}\nDamage {HURT}", [("standard", "Strike")]),
        (f"Standard: Mallet, melee, Standard Action only, 1d8, {AIM}, {HURT}", [("standard", "Mallet")]),
        (f"trading my bonus for standard 3: Mallet {AIM}, {HURT}", [("standard", "Mallet")]),
        ("Standard Actions: none\nBonus Action: --\nAt-Will: N/A", []),
        ("Tin Wall (trait)\nActivation: Bonus Action\nEffect: +2 DR", []),
        ("No bonus action, and 45 pool remains.", []),
        (f"Standard II: Strike {AIM}, {HURT}", [("standard", "Strike")]),
        ("Bonus: catching her breath", []),
        ("Item: Grey Scarf (+1 bonus damage, used 0 times)", []),
    ],
)
def test_actions(text, expected):
    assert [(action.part.slot, action.name) for action in deeds(text)] == expected


@pytest.mark.parametrize(
    ("words", "field", "expected"),
    [
        ("costs 12 MP", "costs", (12,)),
        ("12 MP, so 11", "costs", (12, 11)),
        ("9 Pool, costs 5 HP", "costs", (9,)),
        ("9 Pool, costs 5 HP", "hp_cost", 5),
        ("heals 6 HP", "heal", 6),
        ("gain 8 temp HP", "temp", 8),
        ("+10 Defense for 2 turns", "boosts", {"defense": 10}),
        ("+10 Defense for 2 turns", "turns", 2),
        ("+3 damage on my next attack", "turns", 1),
        ("40% less damage", "percent_off", 40),
        ("blocks 4 damage", "flat_off", 4),
        ("transformation, x2 Base BP", "bp_factor", 2),
        ("+10% BP", "bp_factor", Fraction(11, 10)),
        ("+2 DR, once per battle", "limit", 1),
        ("+2 DR, 1/3 uses", "limit", 3),
        ("grants an extra Standard action", "extra_action", True),
        ("+2 DR, doubled at night, +7 on a Tuesday", "unclear", True),
    ],
)
def test_effects(words, field, expected):
    [action] = deeds(f"Bonus: Tin Wall ({words})")
    assert getattr(action.effect, field) == expected


def test_a_second_use_in_one_post_has_the_terms_of_the_first():
    text = f"Standard: Mallet (1d8, 7 MP) {AIM}, {HURT}\nStandard: Mallet {AIM}, {HURT}"
    assert [action.effect.costs for action in deeds(text)] == [(7,), (7,)]


@pytest.mark.parametrize("typed", ["1d100+20: 41+20 = 61", "1d100+20 = 61", "1d100+20 -> 61"])
def test_typed_dice_give_their_die_and_total(typed):
    [[die]] = [action.dice for action in deeds(f"Standard: Strike {typed}")]
    assert (die.natural, die.total, die.dice.forum) == (41, 61, False)


@pytest.mark.parametrize("note", ["EDIT: that needs +5", "ETA - that needs +5", "(Correction: that needs +5)"])
def test_a_note_is_no_part_of_the_action_above_it(note):
    laid_out = layout(f"Standard: Strike {AIM}\n{note}")
    assert (len(laid_out.notes), [len(part.spans) for part in laid_out.parts]) == (1, [1])
