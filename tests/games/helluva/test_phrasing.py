"""Kinds of phrasing: what is read, and what must not be taken for a figure."""

import pytest

from tests.games.helluva.fights import ADA, BRAM, CASUAL_BRAM, audit, conditions, raised, rolls

TALLIES = [
    "Min {} / Maj 2",
    "{}min/2maj",
    "Minors: {}, Majors: 2",
    "Minor {}/8",
    "min 8 -> {}",
    "Min from 8 to {}",
    "That's a minor {} min 2 maj",
    "Min/Maj {}/2",
    "one minor. hp {}/2",
    "{} minors left",
    "a Minor, so he is down to {}",
    "HP: {} Min, 2 Maj",
    "17 vs 5 minor. {} Min. 2 Maj.",
    "injury table 9 Min {}/Maj 2",
    "[table][tr][td]Min[/td][td]{}[/td][/tr][/table]",
]


@pytest.mark.parametrize("tally", TALLIES)
def test_a_tally_is_read_and_held_to_the_round(tally):
    fight = ADA, BRAM, rolls(15, 3)
    assert conditions(*fight, f"Bram: {tally.format(7)}")[1] == "Min 7, Maj 2"
    assert raised(*fight, f"Bram: {tally.format(5)}") == ["error HH-30"]


@pytest.mark.parametrize(
    "remark",
    [
        "brb 5 min",
        "give me 10 mins",
        "17 is a Minor, right? Min 7",
        "takes 1 minor",
        "-1 Min",
        "Min 8 - 1",
        "hp 9/10",
        "hp 7/8",
        "hp 2/2 for the big ones",
        "one more like that and he'd be on Min 3",
        "a minor at 12 apart",
        "Minors taken: 1/8",
        "Min 7, and you're on Min 9",
        "Min 7 Maj 2 | Ada Min 9 Maj 3",
        "17 - 5 = 12, so a minor",
        "15 vs 3 on the dice, 17 vs 5 with mods",
        "if only that were a nat 20",
        "minor 8, the face cut",
        "he is 6 foot 2 of pure rage, and it's 3 vs 1 with the dogs",
        "no majors at least. 7/8",
    ],
)
def test_an_honest_remark_is_no_slip(remark):
    assert raised(ADA, BRAM, rolls(15, 3), f"Bram: {remark}", rolls(8, 9, first="Bram"), "Bram: Min 7") == []


PROFILES = [
    "Ada Vex ~ pvp ~ hellborn ~ 6'1 ~ 0 wins / +1 hellborn +2 powers = +3 / {} min 2 maj",
    "Name: Ada Vex / Type: PvP / Hellborn, 6 ft 1 / Wins: none / Mod: +3 (hellborn +1, powers +2) / Min: {} / Maj: 2",
    "Ada Vex (PvP), a winless Hellborn, six foot one. Powers (+2) and Hellborn (+1) make +3. Minor {}, Major 2.",
    "ada vex is pvp, hellborn, 6'1, no wins, modifier 3. Min 4 base + 1 hellborn + 1 height + 2 mod = {}. Maj 2",
    "Ada Vex | PvP | Hellborn | 6'1 | no wins / Modifier: +1 hellborn, +2 powers = +3 / Min {} (4 + 1 + 1 + 2), Maj 2",
    "Ada Vex, PvP, Hellborn, 6'1, no wins. +3. Min {}, Maj 2",
    "Ada Vex swaggers in, PvP, Hellborn, 6'1, no wins. +3. Min {}, Maj 2",
]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_profile_is_read_and_held_to_the_formula(profile):
    rest = BRAM, rolls(8, 9, modifiers=(3, 2))
    assert audit(f"Ada: {profile.format(8)}", *rest).encounters[0].fighters[0].name == "Ada Vex"
    assert raised(f"Ada: {profile.format(8)}", *rest) == []
    assert [found[:10] for found in raised(f"Ada: {profile.format(13)}", *rest)] == ["error HH-5"]


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        ("Raging, so +4", 4),
        ("raging +4", 4),
        ("+4 with rage", 4),
        ("She has her cleaver out (lethal, see history), +2", 4),
        ("drunk -1, raging +2, net +3", 3),
        ("raged on Monday: -3. Rolling at -1", -1),
        ("raged yesterday, so minus three", -1),
        ("raged last week, and that has worn off", 2),
        ("sneak +1 for round 1, so +3 then +2", 3),
        ("lethal weapon +2 and rage +2 for a total of +6", 6),
        ("she has a cursed hat, +1 per the event", 3),
        ("unarmed and blunt +2 would be nice", 2),
    ],
)
def test_a_temporary_modifier_is_allowed(words, modifier):
    assert raised(ADA, f"Ada: {words}", BRAM, rolls(8, 9, modifiers=(modifier, 2))) == []


@pytest.mark.parametrize("words", ["Raged yesterday, so -3, rolling at -1", "Raged two days ago."])
def test_a_declared_rage_has_to_be_paid_for(words):
    assert raised(f"{ADA}. {words}", BRAM, rolls(8, 9)) == ["error HH-50"]


UNLABELLED = ("", "")
MISLEADING = {
    "a counter fought as a round": (
        rolls(3, 15),
        "Bram: He takes the counter.",
        rolls(8, 9, first="Bram"),
        rolls(8, 9, first="Bram"),
    ),
    "an escape in the story": (
        rolls(8, 9),
        "Bram: He tries to escape her grip.",
        rolls(12, 9, first="Bram", labels=UNLABELLED),
        "Ada: She can't get away from the smell.",
    ),
    "the winner unhurt": (rolls(15, 3), "Ada: no injury for me lol"),
    "a taunt with a height": ("Ada: he's a 3'0 imp at heart, +1 for the insult", rolls(8, 9)),
    "stats under every post": (
        rolls(15, 3),
        "Ada: PvP | Min 9 | Maj 3",
        "Bram: PvP | Min 7 | Maj 2",
        rolls(8, 9, first="Bram"),
    ),
}


@pytest.mark.parametrize("posts", MISLEADING.values(), ids=MISLEADING)
def test_misleading_words_accuse_nobody(posts):
    assert raised(ADA, BRAM, *posts) == []
    assert len(audit(ADA, BRAM, *posts).encounters) == 1


@pytest.mark.parametrize(("total", "found"), [("HP 9/10", []), ("HP 10/10", ["error HH-11"])])
def test_total_hp_stands_for_the_minors_in_a_casual_fight(total, found):
    assert raised(ADA, CASUAL_BRAM, rolls(15, 3), f"Bram: {total}") == found


@pytest.mark.parametrize(("tally", "found"), [("hp 7/2", []), ("hp 5/2", ["error HH-30"]), ("hp 2/2", ["error HH-30"])])
def test_a_profile_may_give_both_pools_as_hp(tally, found):
    assert raised(ADA, BRAM.replace("Min 8, Maj 2", "hp 8/2"), rolls(15, 3), f"Bram: {tally}") == found


def test_typed_dice_are_replayed_and_said_to_be_typed():
    typed = ADA, BRAM, "Ada: Attack: rolled 15 + 2 = 17", "Bram: Defend 1d20+2: 3+2 = 5", "Bram: Min 8"
    assert raised(*typed) == ["error HH-11"]
    assert any("typed" in limit for limit in audit(*typed).limits)
