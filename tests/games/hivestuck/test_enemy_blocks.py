"""An enemy's pasted block."""

import pytest

from auditor.games.hivestuck.enemy import read_block
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import Line, Post

ROWS = [f"If you rolled a {face}, take {6 - face} dmg." for face in range(1, 7)]


def block(*texts):
    lines = [Line(text.strip("*"), bold=text.startswith("*")) for text in texts]
    return read_block(Reader(load_vocabulary("hivestuck")).post(Post("1", "someone"), 1, lines))


@pytest.mark.parametrize(
    ("heading", "name", "start"),
    [
        (["Rust Crab", "MINIBOSS STARTING HP: 25/25"], "Rust Crab", 25),
        (["*RUST CRAB*", "It clicks at you.", "80 HP"], "Rust Crab", 80),
        (["*Rust Crab | HP: 60/60 | ROUND 1*"], "Rust Crab", 60),
        (["*Rust Crab (base 45 HP)*", "Runt: -5 HP", "STARTING HP: 40"], "Rust Crab", 40),
        (["1. Rust Crab", "2. Spiky (take +1)", "*MINIBOSS STARTING HP: 30/30*"], None, 30),
        (["Creature: Rust Crab, base HP 30"], "Rust Crab", 30),
        (["Rust Crab", "STARTING HP: 60 (2 users x 30)"], "Rust Crab", 60),
    ],
)
def test_the_heading_gives_the_name_and_the_starting_hp(heading, name, start):
    found = block(*heading, *ROWS)
    assert (found.name, found.starting_hp[0]) == (name, start)


@pytest.mark.parametrize("formula", ["(total users fighting x 25)", "25 per troll", "25 x the number of players"])
def test_hp_may_depend_on_how_many_fight(formula):
    found = block("Rust Crab", f"STARTING HP: {formula}", *ROWS)
    assert (found.hp_per_fighter, found.starting_hp) == (25, ())


@pytest.mark.parametrize(
    "rows",
    [
        ["1: take 5 dmg", "2: take 3 dmg", "3: take 3 dmg", "4: take 1 dmg", "5: take 1 dmg", "6: nothing"],
        [
            "If you rolled a 1, its 8 legs trample you. Take 5 dmg.",
            "If you rolled a 2 or 3, you take 3 damage.",
            "If you rolled a 4-5, take 1 dmg.",
            "If you rolled a 6, it ignores you.",
        ],
    ],
)
def test_rows_may_be_numbered_or_shared(rows):
    assert [row.taken for row in block("Rust Crab", *rows).rows.values()] == [5, 3, 3, 1, 1, 0]


@pytest.mark.parametrize(
    ("effect", "doubles", "extra", "lasting"),
    [
        ("Your attack this turn does double damage.", True, 0, False),
        ("Deal 2 extra damage.", False, 2, False),
        ("You are dazed until your next turn.", False, 0, True),
    ],
)
def test_a_row_may_do_more_than_damage(effect, doubles, extra, lasting):
    row = block("Rust Crab", *ROWS[:5], f"If you rolled a 6, take 1 dmg. {effect}").rows[6]
    assert (row.taken, row.doubles, row.extra_dealt, row.lasting) == (1, doubles, extra, lasting)


def test_one_row_quoted_in_a_turn_is_no_block():
    assert block(ROWS[1], "HP: 16/20") is None
