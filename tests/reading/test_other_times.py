"""Figures and moves that belong to a plan, an earlier turn, another fight or the player's own life."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, fallen_grid, hivestuck, opening, strike, troll

DEADLY = "title: [Life or Death] The weir"
THREE_STRIKES = f"{strike(30, 4)} / {strike(30, 4)} / {strike(30, 4, action='Bonus')}"
GEAR = "Bram: Adult, starter weapon. Tin Lid (novice defensive B), Uppercut (novice offensive B). HP 40/40"
DUEL = troll("Ada", "Adult"), GEAR, "Ada [2d6: 4 5]: Hits for 6. HP 40/40"
SECOND_HIT = "Bram [2d6: 5 2]: Hits for 3. HP 34/40", "Ada [2d6: 4 6]: Hits for 7. HP 37/40"


def errors(audit):
    return [found.message for found in audit.findings if found.verdict is Verdict.ERROR]


def in_both_games(remark):
    """Bram takes a hit, and gives no HP but for the remark."""
    return (
        fallen_grid(DEADLY, opening(), f"Ada: {strike(75, 7)}", f"Bram: {strike(30, 4)} / {remark}"),
        hivestuck(*DUEL, f"Bram [2d6: 5 2]: Hits for 3. / {remark}"),
    )


@pytest.mark.parametrize(
    "remark",
    [
        "In our last fight I ended on 12 HP.",
        "Two posts ago I was at 40 HP",
        "Once I drop to 15 HP the gloves come off",
        "Unless you miss, I'm at 22 HP",
        "OOC: first to 10 HP loses",
    ],
)
def test_hp_of_another_time_is_not_this_turns(remark):
    for audit in in_both_games(remark):
        assert_passes(audit)


@pytest.mark.parametrize("remark", ["At 10 HP he goes berserk.", "A crit puts me at 20 HP", "OOC: away 12/20 for work"])
def test_a_far_off_figure_among_ordinary_words_is_no_error(remark):
    assert not any(map(errors, in_both_games(remark)))


@pytest.mark.parametrize(
    "words", ["Last turn hurt, but now I'm at {} HP", "HP {}, slow in my other thread too", "(( that puts him at {} ))"]
)
def test_a_slip_beside_talk_of_another_time_is_still_found(words):
    assert_found(hivestuck(*DUEL, f"Bram [2d6: 5 2]: Hits for 3. / {words.format(35)}"), "HS-33", "HS-29")


@pytest.mark.parametrize(
    "remark",
    [
        "I'll use my bonus action on Power Up next turn",
        "OOC: is Deflect a bonus action?",
        "Last turn I used a Standard action on Strike",
        "Reminder: Power Up is a Bonus action",
        "Standard action next round: Power Up",
        "I could spend my Bonus action on Deflect",
    ],
)
def test_an_action_that_is_only_talked_about_is_not_taken(remark):
    assert_passes(fallen_grid(opening(), f"Ada: {THREE_STRIKES} / {remark}"))


def test_an_action_in_a_sentence_still_counts():
    assert_found(fallen_grid(opening(), f"Ada: {THREE_STRIKES} / I use my bonus action on Power Up."), "FG-22")


@pytest.mark.parametrize(
    "remark",
    [
        "Tin Lid (1 left), Uppercut (2 left)",
        "Uppercut: when activated, doubles damage",
        "Used Uppercut on Vex yesterday, 13 damage",
        "Uppercut next turn",
    ],
)
def test_a_reminder_spends_no_ability(remark):
    later = "Ada [2d6: 4 6]: Hits for 7. HP 37/40", "Bram [2d6: 1 1]: Uses Tin Lid. Misses. HP 34/40"
    assert_passes(hivestuck(*DUEL, f"Bram [2d6: 5 2]: Hits for 3. / {remark}", *later))


@pytest.mark.parametrize(
    "words",
    [
        "Hits for 5. Took 13.",
        "Hits for 5. Took 6 and 7",
        "Hits for 5. HP 40, 34, 27",
        "HP 27/40 / Total damage dealt: 8",
        "HP 27/40 / I did 3 damage last turn",
        "HP 27/40 / Damage: 4, 5 with my bonus",
    ],
)
def test_a_recap_of_damage_is_no_error(words):
    assert not errors(hivestuck(*DUEL, *SECOND_HIT, f"Bram [2d6: 5 4]: {words}"))


def test_staffs_recap_of_an_earlier_round_sets_nobodys_hp():
    posts = *SECOND_HIT, "Bram [2d6: 1 1]: Misses. HP 27/40", "Mule: After round 1 it was Bram 34 HP"
    assert_passes(hivestuck("staff: Mule", *DUEL, *posts, "Ada [2d6: 1 1]: Misses.", "Bram [2d6: 1 1]: HP 27/40"))


@pytest.mark.parametrize(
    "remark",
    [
        "Bonus action next turn will be Power Up",
        "I keep forgetting Deflect takes my bonus action",
        "NEXT TURN / Standard: Strike / Bonus: Power Up",
    ],
)
def test_an_action_that_nothing_declares_is_no_error(remark):
    assert not errors(fallen_grid(opening(), f"Ada: {THREE_STRIKES} / {remark}"))


@pytest.mark.parametrize(
    "words",
    [
        "Hits for 5. / At the docks I finished at 25 HP",
        "HP 27/40 / Personal best 13 damage",
        "HP 27/40 / 32 damage to go",
    ],
)
def test_a_figure_in_a_remark_by_a_terse_player_is_no_error(words):
    assert not errors(hivestuck(*DUEL, *SECOND_HIT, f"Bram [2d6: 5 4]: {words}"))
