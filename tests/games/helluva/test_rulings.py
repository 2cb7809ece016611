"""The rulebook's own sums, the checklist's vectors, each reading with its pin, and what is never flagged."""

import pytest

from auditor.games.helluva import GAME
from auditor.results import Check, Stakes
from tests.games.helluva.fights import ADA, BRAM, CASUAL_BRAM, audit, escape, pin, raised, rolls

CHAMPION = (
    "Ada: Ada Vex, PvP, Hellborn, 7'4, 6 wins. Hellborn +1, unarmed +1, blunt +1, experience +1, powers +2, "
    "Royal Guard +2 = +8. "
)
STRONG = "Ada: Ada Vex, PvP, modifier +8. Min 19, Maj 5"
OPEN = f"{ADA}\n{BRAM}"
WITH_CASUAL = f"{ADA}\n{CASUAL_BRAM}"


def alone(profile, modifier):
    return f"Ada: Ada Vex, PvP, {profile}\n{BRAM}\n{rolls(8, 9, modifiers=(modifier, 2))}"


@pytest.mark.parametrize("pools", ["Min 19, Maj 5", "HP 23 (Min 19, Maj 4)"])
@pytest.mark.parametrize("modifier", [8, 9, 11, 13])
def test_the_champion_passes_as_printed_or_as_recomputed_with_any_wins_bonus(pools, modifier):
    assert raised(CHAMPION + pools, BRAM, rolls(3, 14, modifiers=(modifier, 2))) == []


@pytest.mark.parametrize(("attack", "defence"), [(14, 3), (16, 4)])
def test_a_gap_above_ten_costs_a_minor(attack, defence):
    assert raised(OPEN, rolls(attack, defence), "Bram: Min 7, Maj 2") == []
    assert raised(OPEN, rolls(attack, defence), "Bram: Min 8, Maj 2") == ["error HH-11"]


@pytest.mark.parametrize(("pools", "found"), [("Min 19, Maj 3", []), ("Min 19, Maj 5", ["error HH-08"])])
def test_a_natural_20_beats_a_higher_total(pools, found):
    weak = "Bram: Bram Oke, PvP, modifier -2. Min 4, Maj 1"
    assert raised(STRONG, weak, rolls(20, 19, first="Bram", modifiers=(-2, 8)), f"Ada: {pools}") == found


@pytest.mark.parametrize(("pools", "found"), [("Min 7", []), ("Min 6", []), ("Maj 1", ["error HH-25"])])
def test_a_natural_20_against_a_casual_is_one_minor_or_two(pools, found):
    assert raised(WITH_CASUAL, rolls(20, 15), f"Bram: {pools}") == found


def test_a_winner_takes_a_minor_for_a_natural_1():
    assert raised(STRONG, BRAM, rolls(1, 3, modifiers=(8, 2)), "Ada: 9 vs 5, a hit. Min 18, Maj 5") == []


@pytest.mark.parametrize(
    ("pursuer", "result", "winners"),
    [(5, "He gets away. Min 8", ("Ada Vex",)), (16, "He gets away. Min 7", ("Ada Vex",)), (17, "No escape. Min 7", ())],
)
def test_an_escape_has_three_results(pursuer, result, winners):
    script = OPEN, rolls(9, 9), escape(6, pursuer), f"Bram: {result}"
    assert raised(*script) == []
    assert audit(*script).encounters[0].winners == winners


def test_an_imp_of_four_feet_has_two_minors():
    assert raised(alone("Imp, 4'0, no wins. Modifier -2. Min 2, Maj 1", -2)) == []


CONCUSSED = f"{OPEN}\n{rolls(15, 3)}\nBram: [1d12: 12] A concussion. Min 7\n{rolls(8, 9, first='Bram')}"
WORST_ONLY = pin("injury_stacking", "worst")
SNEAKING = alone("modifier +2. Min 8, Maj 2. Sneak attack +1, so +3", 3)

# A fight that the first reading allows, and that the second does not.
READINGS = [
    ("gap_threshold", "11", "10", f"{OPEN}\n{rolls(14, 4)}\nBram: Min 8"),
    ("plain_hit_injures", "minor", "no", f"{OPEN}\n{rolls(9, 6)}\nBram: Min 7"),
    ("major_basis", "total", "die", f"{OPEN}\n{rolls(17, 12)}\nBram: Maj 1"),
    ("major_needs_win", "winner", "attacker", f"{OPEN}\n{rolls(12, 17)}\nAda: Min 9, Maj 2"),
    ("injury_stacking", "add", "worst", f"{OPEN}\n{rolls(17, 3)}\nBram: Min 7, Maj 1"),
    ("over_23", "24", "23", f"{STRONG}\n{BRAM}\n{rolls(15, 15, modifiers=(8, 2))}\nBram: Min 8, Maj 2"),
    ("over_23_injury", "minor", "major", f"{STRONG}\n{BRAM}\n{rolls(16, 15, modifiers=(8, 2))}\nBram: Min 7, Maj 2"),
    ("double_nat20", "both", "tie", f"{OPEN}\n{rolls(20, 20)}\nBram: Maj 0"),
    ("defender_nat20", "majors", "blocks", f"{OPEN}\n{rolls(15, 20)}\nAda: Maj 1"),
    ("nat1_loses", "yes", "no", f"{STRONG}\n{BRAM}\n{rolls(2, 1, first='Bram', modifiers=(2, 8))}\nAda: Min 17"),
    ("counter", "extra", "gap", f"{OPEN}\n{rolls(3, 15)}\nAda: He counters, too. Min 7"),
    ("defeat", "both", "either", f"{OPEN}\n{rolls(20, 15)}\nBram: Maj 0\n{rolls(8, 9, first='Bram')}"),
    (
        "minor_overflow",
        "yes",
        "no",
        f"{ADA}\nBram: Bram Oke, PvP, modifier +2. Min 1, Maj 2\n{rolls(14, 1)}\nBram: Min 0, Maj 1",
    ),
    ("casual_major", "minor", "one", f"{WORST_ONLY}\n{WITH_CASUAL}\n{rolls(20, 15)}\nBram: Min 6"),
    ("wins_bonus", "each", "flat", alone("4 wins, modifier +2. Min 8, Maj 2", 5)),
    ("hp_modifier_basis", "temporary", "profile", alone("sinner, 5'0, no wins, mod +2. Rage +2, so +4. Min 8", 4)),
    ("hp_negative_modifier", "yes", "no", alone("sinner, 5'0, no wins, mod -2. Min 2, Maj 1", -2)),
    ("imp_is_hellborn", "yes", "no", alone("Imp, 4'0, no wins, mod -1. Min 3, Maj 2", -1)),
    ("hound_hp", "yes", "no", alone("Hellhound, 5'0, no wins, mod +1. Min 5, Maj 2", 1)),
    ("midfight_modifiers", "next-fight", "next-round", CONCUSSED),
    ("sneak_duration", "whole-fight", "first-round", f"{SNEAKING}\n{rolls(8, 9, first='Bram', modifiers=(2, 3))}"),
    ("rage_start", "any-time", "start", f"{OPEN}\n{rolls(8, 9)}\nBram: Rage +2, so +4"),
    ("flee_specials", "yes", "no", f"{OPEN}\n{rolls(9, 9)}\n{escape(12, 20)}\nBram: Maj 0"),
    ("carry_injuries", "persist", "refill", alone("Hellborn, 5'0, no wins, mod +1. Min 3, Maj 2", 1)),
]


def test_every_setting_has_a_fight_that_turns_on_it():
    assert [case[0] for case in READINGS] == [setting.key for setting in GAME.settings]


@pytest.mark.parametrize(("setting", "allows", "forbids", "script"), READINGS, ids=[case[0] for case in READINGS])
def test_a_pin_binds_and_an_open_point_gives_no_error(setting, allows, forbids, script):
    assert not [found for found in raised(script) if found.startswith("error")]
    assert raised(pin(setting, allows), script) == []
    assert len(raised(pin(setting, forbids), script)) == 1


def test_a_fight_that_changes_its_reading_is_asked_about():
    script = OPEN, rolls(17, 12), "Bram: Min 8, Maj 1", rolls(17, 12, first="Bram"), "Ada: Min 9, Maj 3"
    assert raised(*script) == ["question ALL-01"]


NEVER_FLAGGED = {
    "a re-themed injury": (rolls(15, 3), "Bram: [1d12: 7] A cut, which I'll make a burn. Min 7"),
    "a hit that costs nothing": (rolls(12, 9), "Bram: (14 vs 11, hit, no injury)"),
    "a declined counter": (rolls(3, 15), "Bram: (He passes on the counter.)", "Ada: Still Min 9"),
    "a tie rolled again": (rolls(9, 9), rolls(12, 9)),
    "both falling": (rolls(20, 9), "Bram: Maj 0. Dead. [1d4: 3]"),
    "mercy": (rolls(12, 9), "Ada: (Sparing him.)"),
    "the defender rolling first": (rolls(12, 9), rolls(8, 9, labels=("Defend", "Attack"))),
    "modifiers added by hand": (rolls(15, 3, modifiers=(0, 0)), "Bram: 3+2=5 vs 17. Min 7"),
    "a bystander's stats": (rolls(12, 9), "Cy: mine is PvP, mod +6, Min 14 Maj 3, and I'd roll [1d20+6: 26]"),
    "staff's adjustment": (
        rolls(12, 9),
        "staff: Mod",
        "Mod: Bram gets +1.",
        rolls(8, 9, first="Bram", modifiers=(3, 2)),
    ),
    "a slip put right": (rolls(15, 3), "Bram: Min 8", "Bram: oops, Min 7"),
    "a roll for who starts": (rolls(4, 9, modifiers=(0, 0), labels=("Initiative",) * 2), rolls(9, 8, first="Bram")),
}


@pytest.mark.parametrize("posts", NEVER_FLAGGED.values(), ids=NEVER_FLAGGED)
def test_what_is_never_flagged(posts):
    assert raised(OPEN, *posts) == []


def test_an_approved_sheet_outranks_the_formula():
    sheet = "sheet: Ada Vex, stats = { min = 12, maj = 3 }"
    assert raised(sheet, ADA.replace("Min 9", "Min 12"), BRAM, rolls(8, 9)) == []


def test_one_wrong_tally_is_one_finding_and_the_corrected_ledger_keeps_the_difference():
    script = OPEN, rolls(15, 3), "Bram: Min 8", rolls(8, 9, first="Bram"), rolls(15, 3), "Bram: Min 7"
    assert raised(*script) == ["error HH-11"]
    bram = audit(*script).encounters[0].fighters[1]
    assert (bram.hp, bram.corrected_hp) == (9, 8)


def test_a_wrong_last_injury_leaves_the_fight_open():
    assert audit(OPEN, rolls(9, 6), "Bram: Maj 0").encounters[0].stakes is Stakes.FIGHT_GOES_ON


def test_a_tally_after_an_injury_that_was_never_tallied_is_only_asked_about():
    script = OPEN, rolls(15, 3), "Bram: 💗 8", rolls(8, 9, first="Bram"), rolls(15, 3), "Bram: Min 7"
    assert [found.split()[0] for found in raised(*script)] == ["question"]


def test_a_roll_without_a_known_modifier_is_not_called_checked():
    assert {result.check for result in audit(rolls(9, 8), rolls(9, 8, first="Bram")).posts} == {Check.PARTIAL}
