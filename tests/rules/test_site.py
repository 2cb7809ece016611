"""What a site supplies changes the ruling, and only where it should."""

import pytest

from auditor.results import Origin, Verdict
from auditor.site import Site
from tests.rules.battles import (
    assert_found,
    assert_passes,
    fallen_grid,
    hivestuck,
    opening,
    ranger,
    strike,
    told,
    troll,
    waits,
)

MIRA, BRAM = troll("Mira"), troll("Bram")
UNDECLARED = "Mira: HP 40/40", BRAM, "Mira [2d6: 6 2]: Hits for 5."
LANCE = "{}: Arc Lance [1d100+20: 35], damage [{}+1: 9]"
PLAIN_LANCE = f"Ada: {LANCE.format('Standard', '2d8')}"


def sheet(weapon, since):
    return f'sheet: Mira, since = {since}, age = "adult", weapon = "{weapon}"'


def test_a_sheet_settles_a_bonus_that_the_thread_leaves_open():
    assert_passes(hivestuck(*UNDECLARED))
    assert_passes(hivestuck(sheet("masterwork", "2024-01-01"), *UNDECLARED))
    assert_found(hivestuck(sheet("starter", "2024-01-01"), *UNDECLARED), "HS-29")


def test_the_sheet_in_force_is_the_last_one_from_before_the_fight():
    old = sheet("starter", "2023-01-01")
    assert_passes(hivestuck(old, sheet("masterwork", "2024-03-01"), *UNDECLARED))
    assert_found(hivestuck(old, sheet("masterwork", "2024-03-02"), *UNDECLARED), "HS-29")


def test_a_sheet_from_after_the_fight_is_not_held_against_it():
    assert_passes(hivestuck(sheet("starter", "2024-06-01"), *UNDECLARED))


def test_a_sheet_of_another_players_namesake_is_not_used():
    assert_passes(hivestuck(sheet("starter", "2024-01-01") + ', account = "Cleo"', *UNDECLARED))


def test_a_figure_says_whether_it_came_from_the_sheet():
    def origins(*parts):
        return {term.origin for term in hivestuck(*parts).encounters[0].actions[0].working.terms}

    assert origins(*UNDECLARED) == {Origin.DICE, Origin.INFERRED}
    assert origins(sheet("masterwork", "2024-01-01"), *UNDECLARED) == {Origin.DICE, Origin.SHEET}


def test_a_sheet_that_lists_no_abilities_forbids_none():
    battle = MIRA, BRAM, "Mira [1d6: 3]: Novice offensive A hits for 4."
    assert_passes(hivestuck('sheet: Mira, age = "teen"', *battle))
    assert_found(hivestuck("sheet: Mira, abilities = []", *battle), "HS-48")


def test_a_count_of_battles_may_name_only_the_powers_family_as_the_example_settings_do():
    battle = MIRA, BRAM, "Mira [1d6: 3]: Adept offensive A hits for 4."
    assert_passes(hivestuck('sheet: Mira, abilities = ["offensive A"], battles = { offensive = 7 }', *battle))
    assert_found(hivestuck('sheet: Mira, abilities = ["offensive A"], battles = { offensive = 4 }', *battle), "HS-56")


def test_an_opening_above_the_sheet_is_a_question():
    battle = ranger("Ada", 70), ranger("Bram", 30, hp=60), waits("Ada", "Bram")
    assert_passes(fallen_grid("sheet: Bram, stats = { hp = 60 }", *battle))
    assert_found(fallen_grid("sheet: Bram, stats = { hp = 50 }", *battle), "FG-04", verdict=Verdict.QUESTION, post=2)


def test_a_table_gives_a_techniques_dice():
    assert_passes(fallen_grid(opening(), PLAIN_LANCE))
    assert_passes(fallen_grid('table: Arc Lance, dice = "2d8"', opening(), PLAIN_LANCE))
    assert_found(fallen_grid('table: Arc Lance, dice = "2d6"', opening(), PLAIN_LANCE), "FG-46")


def test_a_table_gives_a_techniques_cost():
    battle = opening({"more": "Morphing Pool 100"}), f"{PLAIN_LANCE} / Morphing Pool 94"
    assert_passes(fallen_grid("table: Arc Lance, cost = 6", *battle))
    assert_found(fallen_grid("table: Arc Lance, cost = 15", *battle), "FG-32", verdict=Verdict.QUESTION)


@pytest.mark.parametrize("action", ["bonus", "either"])
def test_a_table_gives_a_techniques_action(action):
    battle = opening(), f"Ada: {LANCE.format('Bonus', '2d8')}"
    assert_passes(fallen_grid(f'table: Arc Lance, action = "{action}"', *battle))
    assert_found(fallen_grid('table: Arc Lance, action = "standard"', *battle), "FG-26")


def test_a_table_gives_a_techniques_uses():
    battle = opening(), PLAIN_LANCE, waits("Bram"), PLAIN_LANCE
    assert_passes(fallen_grid("table: Arc Lance, uses = 2", *battle))
    assert_found(fallen_grid("table: Arc Lance, uses = 1", *battle), "FG-30", verdict=Verdict.QUESTION)


def test_a_table_gives_a_techniques_range():
    battle = opening({"more": "Ranged Accuracy +8"}), PLAIN_LANCE
    assert_passes(fallen_grid('table: Arc Lance, range = "melee"', *battle))
    assert_found(fallen_grid('table: Arc Lance, range = "ranged"', *battle), "FG-42")


def test_a_passive_trait_in_the_table_gives_what_it_says_and_no_more():
    table = 'table: Heavy Hands, kind = "trait", action = "passive", effect = "+2 damage"'
    battle = table, opening({"more": "Trait: Heavy Hands"})
    assert_passes(fallen_grid(*battle, f"Ada: {strike(75, 9, modifier=3)}"))
    assert_found(fallen_grid(*battle, f"Ada: {strike(75, 13, modifier=11)}"), "FG-47")


def test_a_passive_trait_on_the_sheet_is_no_wrong_sum_though_the_thread_never_names_it():
    table = 'table: Heavy Hands, kind = "trait", action = "passive", effect = "+7 damage"'
    battle = opening(), f"Ada: {strike(75, 9, modifier=8)}"
    owned = fallen_grid(table, 'sheet: Ada, abilities = ["Heavy Hands"]', *battle)
    assert not told(found for found in owned.findings if found.rule == "FG-47")
    assert_found(fallen_grid(table, 'sheet: Bram, abilities = ["Heavy Hands"]', *battle), "FG-47")


def test_an_unknown_technique_is_listed_until_the_table_has_it():
    battle = opening(), f"Ada: {strike(75, 9)}", "Bram: Bonus: Mend / HP 47/50"
    assert [ability.name for ability in fallen_grid(*battle).unknown_abilities] == ["Mend"]
    known = fallen_grid('table: Mend, kind = "utility", effect = "heals 6 HP"', *battle)
    assert_passes(known)
    assert not known.unknown_abilities
    assert_found(fallen_grid('table: Mend, kind = "utility", effect = "heals 2 HP"', *battle), "FG-53")


def test_a_sites_own_word_for_hp_is_read():
    site = Site(labels={"hp": ("gumption",)})
    battle = MIRA, BRAM, "Mira [2d6: 4 5]: Hits for 5."
    assert_passes(hivestuck(*battle, "Bram [2d6: 1 1]: Misses. / Gumption: 15", site=site))
    assert_found(hivestuck(*battle, "Bram [2d6: 1 1]: Misses. / Gumption: 17", site=site), "HS-33")


@pytest.mark.parametrize(
    ("settings", "site"),
    [("", Site(nicknames={"Bram": ("Captain",)})), ('sheet: Bram, nicknames = ["Captain"]', None)],
    ids=["in the list of nicknames", "on the sheet"],
)
def test_a_nickname_says_who_was_hit(settings, site):
    battle = settings, MIRA, BRAM, troll("Cleo"), "Mira [2d6: 4 5]: Hits the Captain for 5."
    assert_passes(hivestuck(*battle, "Bram [2d6: 1 1]: Misses Mira. HP 15/20", site=site))
    assert_found(hivestuck(*battle, "Bram [2d6: 1 1]: Misses Mira. HP 20/20", site=site), "HS-33")


def test_only_staff_can_set_a_figure_by_a_ruling():
    battle = (
        MIRA,
        BRAM,
        "Mira [2d6: 4 5]: Hits for 5.",
        "Bram [2d6: 1 1]: Misses. HP 15/20",
        "Marshal: Staff ruling: that hit is void. Bram is at HP 20/20.",
        "Mira [2d6: 1 2]: Misses.",
        "Bram [2d6: 2 1]: Misses. HP 20/20",
    )
    assert_passes(hivestuck("staff: Marshal", *battle))
    assert_found(hivestuck(*battle), "HS-33", verdict=Verdict.QUESTION)


def test_staff_are_told_from_onlookers():
    audit = fallen_grid("staff: Marshal", opening(), "Marshal: I am overseeing.", "Cleo: Good luck, both!")
    roles = {one.account: one.role for one in audit.roster}
    assert roles == {"Ada": "fighter", "Bram": "fighter", "Marshal": "staff", "Cleo": "onlooker"}
