"""Abilities as players describe them, and telling a use from an inventory."""

import pytest

from auditor.games.hivestuck.descriptions import described
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import Line
from tests.rules.battles import assert_found, assert_passes, hivestuck, troll


def kit(text):
    line = Reader(load_vocabulary("hivestuck")).line(Line(text))
    return [(str(ability), ability.trinket) for ability, _ in described(line)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Expert Agility Style B Artifact", [("Expert Agility B", True)]),
        ("Adept Trinket Defensive style A", [("Adept Defensive A", True)]),
        ("Garter, Support Type B (novice)", [("Garter (Novice Support B)", None)]),
        ("Flicker (adept agility A power)", [("Flicker (Adept Agility A)", False)]),
        ("nov def B trinket (Tin Lid)", [("Tin Lid (Novice Defensive B)", True)]),
        ("Power: Uppercut, Adept Offensive Style B - double damage", [("Uppercut (Adept Offensive B)", False)]),
        ("Trinkets: novice off A, adept sup B", [("Novice Offensive A", True), ("Adept Support B", True)]),
        ("She knocks it off a shelf.", []),
    ],
)
def test_a_description_gives_the_name_tier_and_source(text, expected):
    assert kit(text) == expected


def three_blocked_hits(*words):
    """Bram has one block. Each reply carries its words, and only the first keeps the HP that the hit should take."""
    posts = [troll("Mira"), "Bram: Teen, starter weapon. Tin Lid (novice defensive B trinket). HP 20/20"]
    for said, hp in zip(words, (20, 17, 14), strict=True):
        posts += ["Mira [2d6: 4 3]: Hits for 3.", f"Bram [2d6: 1 1]: Misses. HP {hp}/20 / {said}"]
    return hivestuck(*posts)


@pytest.mark.parametrize(
    "counters",
    [
        ("used 1 times",) * 3,
        ("0/1",) * 3,
        ("1/1",) * 3,
        ("(0)",) * 3,
        ("(1) (cannot use)",) * 3,
    ],
)
def test_an_ability_that_every_footer_lists_is_used_only_when_the_hp_shows_it(counters):
    footers = [f"Tin Lid (novice defensive B trinket) nullify a hit, 1x per battle {one}" for one in counters]
    assert_passes(three_blocked_hits(f"Tin Lid blocks that. / {footers[0]}", *footers[1:]))


@pytest.mark.parametrize("later", ["No Tin Lid left.", "((wish I could use Tin Lid again))", "Tin Lid: spent"])
def test_speaking_of_a_spent_ability_is_not_using_it(later):
    assert_passes(three_blocked_hits("Uses Tin Lid.", later, later))


@pytest.mark.parametrize("again", ["Uses Tin Lid.", "Tin Lid blocks it", "pops the trinket", "def B!"])
def test_a_second_use_is_seen_however_it_is_put(again):
    audit = hivestuck(
        troll("Mira"),
        "Bram: Teen, starter weapon. Tin Lid (novice defensive B trinket). HP 20/20",
        "Mira [2d6: 4 3]: Hits for 3.",
        "Bram [2d6: 1 1]: Uses Tin Lid. Misses. HP 20/20",
        "Mira [2d6: 4 5]: Hits for 5.",
        f"Bram [2d6: 2 1]: {again} / Misses. HP 20/20",
    )
    assert_found(audit, "HS-55")


@pytest.mark.parametrize(
    "text", ["her power is tin skin which is novice defensive A", "Power is tin skin, novice def A"]
)
def test_a_name_without_capitals_may_follow_the_word_power(text):
    assert [name for name, _ in kit(text)] == ["tin skin (Novice Defensive A)"]
