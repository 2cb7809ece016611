"""Recaps, forecasts, rules and story hold figures too, and none of them accuses anyone."""

import pytest

from auditor.results import Verdict
from tests.games.halcyon.scraps import PLAIN, SECOND, battle, rolled
from tests.rules.battles import assert_found, assert_passes, serious

BLOWS = "Ashfur rolls 2 for 2 damage / Briarpelt rolls 2 for 1 damage"
TALLY = "HP: Ashfur 16, Briarpelt 15"
THIRD = rolled(3, (3, 3), (3, 2), (14, 12))
PLACES = [
    f"Mod: Round 2 / {BLOWS} / {{}}",
    f"Mod: Round 2 / {BLOWS} / {{}} / {TALLY}",
    f"Mod: Round 2 / {{}} / {BLOWS} / {TALLY}",
    f"Mod: {{}} / Round 2 / {BLOWS} / {TALLY}",
    f"{SECOND}\nMod: {{}}",
]
TALK = [
    "Last round Ashfur rolled 3 for 3 damage and Briarpelt rolled 4 for 3 damage.",
    "Ashfur began the fight with 20 HP.",
    "Say Ashfur rolls a 4, that's 4 damage.",
    "Briarpelt could be on 9 HP by next round.",
    "The fight ends at 0 HP.",
    "Calling it now: Ashfur 0, Briarpelt 7.",
    "Briarpelt is down to one good eye.",
    "Round 1: Ashfur rolls 3, 3 damage. Briarpelt rolls 4, 3 damage.",
    "Stopping point / Ashfur 5 HP / Briarpelt 6 HP",
    "Counters: Ashfur 0, Briarpelt 0",
    "Ashfur has the advantage of height.",
]


def errors(*posts):
    return [found.message for found in battle(*posts).findings if found.verdict is Verdict.ERROR]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("talk", TALK)
def test_talk_is_no_error_and_does_not_spoil_the_next_round(place, talk):
    assert not errors(PLAIN, place.format(talk), THIRD)


@pytest.mark.parametrize(
    "tally",
    [
        "16/20 Ashfur 15/20 Briarpelt",
        "Ashfur 17 >> 16 / Briarpelt 17 >> 15",
        "Cat | Before | After / Ashfur | 17 | 16 / Briarpelt | 17 | 15",
        "Ashfur has lost 4 HP and Briarpelt 5 HP.",
        "Ashfur drops 1 HP. / Briarpelt drops 2 HP.",
        "Ashfur - 1 HP / Briarpelt - 2 HP",
        "Ashfur 80% / Briarpelt 75%",
    ],
)
def test_a_tally_in_another_layout_is_cleared_by_the_next_round(tally):
    assert not errors(PLAIN, f"Mod: Round 2 / {BLOWS} / {tally}")
    assert not serious(battle(PLAIN, f"Mod: Round 2 / {BLOWS} / {tally}", THIRD))


def test_a_wrong_figure_in_story_is_an_error_once_play_goes_on_from_it():
    second = f"Mod: Round 2 / {BLOWS} / Ashfur 16 HP / Briarpelt limps off with 13 HP."
    assert_found(battle(PLAIN, second), "HC-14", verdict=Verdict.QUESTION)
    assert_found(battle(PLAIN, second, rolled(3, (3, 3), (3, 2), (14, 10))), "HC-14", post=3)


@pytest.mark.parametrize("talk", ["We stop when Ashfur reaches 5 HP.", "Anyone under 10 HP sees the medicine cat."])
def test_talk_before_the_first_round_changes_no_starting_hp(talk):
    assert_passes(battle(f"Mod: {talk}", PLAIN, SECOND))


@pytest.mark.parametrize(
    "first", ["Round 2 / Ashfur rolls 2 for 2 damage", "Round 2 / Ashfur rolls 2 / Briarpelt rolls 2", SECOND[5:]]
)
def test_a_round_that_is_posted_again_in_full_counts_once(first):
    assert not errors(PLAIN, f"Mod: {first}", f"Mod: {BLOWS} / {TALLY}", THIRD)


@pytest.mark.parametrize(
    "note", ["I had Briarpelt on 16 at first, fixed now", "typo, this said Briarpelt 16 HP", "fixed Briarpelt's 16 HP"]
)
def test_a_note_may_tell_the_figure_that_was_mended(note):
    assert not serious(battle(PLAIN, f"{SECOND} / EDIT: {note}", THIRD))
