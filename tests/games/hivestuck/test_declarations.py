"""Ways of declaring an age or an ability, and of counting its uses."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, hivestuck, hp, mini_boss, troll

MIRA, CLEO = troll("Mira"), troll("Cleo")
HIT = "Mira [2d6: 4 5]: Hits for 5."
TOUGH = "Bram: Teen, starter weapon. Bark Skin (novice defensive A power). HP 20/20"
NIMBLE = "Bram: Teen, starter weapon. Flicker (adept agility A power). HP 20/20"


@pytest.mark.parametrize(
    "remark",
    [
        "first use of def A, two to go",
        "Bark Skin used. 2 remaining.",
        "Bark Skin is at 2 now",
        "def A down to 2",
        "uses: 2 left",
        "he's down to 2 uses",
    ],
)
def test_a_count_of_uses_is_not_hp(remark):
    turn = f"Bram [2d6: 4 2]: He toughens up with Bark Skin and hits for 2. / ooc: {remark}"
    assert_passes(
        hivestuck(MIRA, TOUGH, HIT, turn, "Mira [2d6: 1 1]: Misses. HP 18/20", "Bram [2d6: 1 1]: Misses. HP 17/20")
    )


def test_a_small_bare_figure_far_below_the_hp_is_only_asked_about():
    audit = hivestuck(MIRA, TOUGH, HIT, "Bram [2d6: 4 2]: Hits for 2. / ooc: 2 left")
    assert_found(audit, "HS-33", verdict=Verdict.QUESTION)


def test_a_power_may_be_called_a_thing():
    bram = "Bram: ooc: teen, starter weapon, 20 hp. His power is the bark skin thing (defensive A, still novice)."
    assert_passes(hivestuck(MIRA, bram, HIT, "Bram [2d6: 4 2]: The bark skin held, leaving 17 hp. He hits for 2."))


@pytest.mark.parametrize("line", ["activates Flicker", "Flicker used", "Bram pops Flicker"])
def test_a_line_that_only_declares_an_ability_is_a_use(line):
    audit = hivestuck(MIRA, NIMBLE, f"Bram [2d6: 1 1]: {line} / Misses. HP 20/20", HIT)
    assert_found(audit, "HS-67")


@pytest.mark.parametrize("words", ["Flicker OFF", "Flicker wore off", "Flicker in reserve", "should have used Flicker"])
def test_other_talk_of_agility_a_raises_no_threshold(words):
    assert_passes(hivestuck(MIRA, NIMBLE, f"Bram [2d6: 1 1]: Miss | HP 20/20 | {words}", HIT))


@pytest.mark.parametrize(
    ("attack", "verdict"),
    [("Bram is closest. Snip, 4 damage to him!", Verdict.ERROR), ("Snip, 4 damage!", Verdict.QUESTION)],
)
def test_in_a_group_the_hp_shows_that_a_hit_had_to_beat_agility_a(attack, verdict):
    audit = hivestuck(
        MIRA,
        NIMBLE,
        CLEO,
        "Mira [2d6: 4 1]: Hits Bram for 1.",
        "Cleo [2d6: 4 1]: Hits Bram for 1.",
        "Bram [2d6: 4 1]: Hits Cleo for 1. HP 18/20. Flicker on, next attack at him needs a 5",
        f"Mira [2d6: 4 4]: {attack}",
        "Cleo [2d6: 1 1]: Misses Mira. HP 19/20",
        "Bram [2d6: 1 1]: Misses Cleo. HP 14/20",
    )
    assert_found(audit, "HS-67", verdict=verdict, post=7)


@pytest.mark.parametrize(("words", "bram"), [("Everybody's an adult.", 40), ("Both of mine are adults.", None)])
def test_an_age_may_be_given_for_everybody(words, bram):
    audit = hivestuck(f"Mira: Mira stretched. / (( {words} ))", "Mira [2d6: 1 1]: Misses.", "Bram [2d6: 1 1]: Misses.")
    assert (hp(audit, "Mira"), hp(audit, "Bram")) == (40, bram)


@pytest.mark.parametrize("words", ["6 -> Mira", "6 pts to Mira", "6 back at you"])
def test_a_figure_aimed_at_the_target_is_damage(words):
    assert_found(hivestuck(MIRA, troll("Bram"), HIT, f"Bram [2d6: 4 2]: HP 15/20 | {words}"), "HS-29")


@pytest.mark.parametrize("words", ["Military surplus jacket", "Legendary temper", "Lost her masterwork axe"])
def test_a_grade_of_something_else_gives_no_bonus(words):
    assert_passes(hivestuck(f"Mira: Mira stretched. / Teen. {words}, plain knife. HP 20/20", troll("Bram"), HIT))


@pytest.mark.parametrize(("damage", "rules"), [(2, []), (4, ["HS-55"])])
def test_only_the_damage_shows_that_a_spent_offensive_b_is_used_again(damage, rules):
    audit = hivestuck(
        "Mira: Mira stretched. / Teen, starter weapon. Uppercut (novice offensive B power). HP 20/20",
        troll("Bram"),
        "Mira [2d6: 4 3]: Uses Uppercut for 6.",
        "Bram [2d6: 1 1]: Misses. HP 14/20",
        f"Mira [2d6: 4 2]: {damage} dmg | Uppercut (used)",
    )
    assert [found.rule for found in audit.findings] == rules


def test_a_heal_may_be_only_a_name_and_a_patient():
    medic = "Cleo: Teen, starter weapon. Tonic (adept support A trinket). HP 20/20"
    hurt = ["Mira [2d6: 4 6]: Hits Bram for 6.", "Bram [2d6: 1 1]: Misses Mira. HP 14/20"]
    after = ["Mira [2d6: 4 2]: Hits Bram for 2.", "Bram [2d6: 1 2]: Misses Mira. HP 18/20"]
    assert_passes(hivestuck(MIRA, troll("Bram"), medic, *hurt, "Cleo: Tonic on Bram, then", *after))


def test_an_enemy_is_named_without_its_label_and_may_follow_its_hp():
    audit = hivestuck(mini_boss(60), MIRA, "Mira [2d6: 3 5]: Deals 5; 17 hp; 52 hp left on the crab")
    assert_found(audit, "HS-90")
    assert audit.encounters[0].fighters[-1].name == "Rust Crab"
