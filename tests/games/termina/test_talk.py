"""Recaps, forecasts, rules and story hold figures too, and none of them accuses anyone."""

import pytest

from auditor.results import Verdict
from tests.games.termina.fights import DUEL, SIEGE, VOLLEY, termina, warden
from tests.rules.battles import assert_found, assert_passes, serious

WOUND = "Ada: 4, 4, 3 = 11 vs ES 6. Hit Roll 4. Clash die 3, wound."
REPLY = warden("Bram: 1, 2, 4 = 7 vs ES 8. Miss.")
SHOT = "Bram fires at Ada: 5, miss."


def errors(*parts):
    return [found.message for found in termina(*parts).findings if found.verdict is Verdict.ERROR]


def next_attack(score):
    return warden(f"Ada: 1, 1, 1 = 3 vs ES {score}. Miss.")


@pytest.mark.parametrize("apart", [" / ", "\nWarden: "])
@pytest.mark.parametrize(
    "talk",
    [
        "Bram was ES 6, now 4.",
        "Bram ES 6 >> 4",
        "Ada/Bram ES: 8/4",
        "Before: Bram ES 6, Ada ES 8 / After: Bram ES 4, Ada ES 8",
        "Another wound and Bram is at ES 3.",
        "Bram gets ES 6 back after the fight.",
        "Bram is at 5 paces.",
    ],
)
def test_talk_of_an_es_is_cleared_by_the_next_attack(talk, apart):
    assert not errors(DUEL, warden(WOUND) + apart + talk)
    assert not serious(termina(DUEL, warden(WOUND) + apart + talk, REPLY, next_attack(4)))


def test_a_wrong_es_in_story_is_an_error_once_play_goes_on_from_it():
    wounded = warden(WOUND, "Bram staggers off at ES 5.")
    assert_found(termina(DUEL, wounded), "TM-37", verdict=Verdict.QUESTION)
    assert_found(termina(DUEL, wounded, REPLY, next_attack(5)), "TM-37", post=3)


@pytest.mark.parametrize("talk", ["Had Bram rolled 1, 2, 3 that's a miss.", "Calling it: Ada rolls 6, 6, 6, fatal."])
def test_a_player_may_imagine_dice(talk):
    assert not errors(DUEL, warden(WOUND), f"Ada: {talk}")


@pytest.mark.parametrize(
    "count",
    [
        "Ada has 3 turns to go.",
        "Turns left: Ada 3",
        "Turns taken: Ada 1",
        "Ada is 1/2 way there.",
        "Ada: 25/100 yards",
        "A knockdown costs Ada 2 turns.",
        "With a horse Ada needs 2 turns, but she walks.",
    ],
)
def test_other_counts_are_not_the_length_of_the_approach(count):
    assert not errors(SIEGE, warden("Turn 1", count, SHOT))


@pytest.mark.parametrize(
    "setup",
    [
        "I'm running one. / Ada, human, on foot, a bomb.",
        "Ada, human, on foot, a bomb. No running skill. / Her brother is the runner.",
        "Ada, human, on foot, a bomb. / Cleo, human, skilled runner, a bomb.",
    ],
)
def test_a_walker_is_not_made_a_runner(setup):
    field = "staff: Warden\nWarden: Siege of the mill wall. Flat and dry."
    assert not serious(termina(field, f"Ada: {setup}", warden("Cleo needs 3 turns. Ada needs 4 turns.")))


@pytest.mark.parametrize("count", ["Ada is 1/1 on luck.", "Ada would have needed 1 turn last time."])
def test_other_counts_are_not_the_length_of_a_retreat(count):
    assert not errors(SIEGE, VOLLEY, warden("Turn 2", SHOT), "Ada: Ada retreats.", warden(count))


def test_a_remark_on_a_weapon_enters_nobody():
    audit = termina(DUEL, warden("Welcome, both! Yes, a level 2 axe adds that much.", WOUND), REPLY)
    assert_passes(audit)
    assert not any("Welcome" in meaning for post in audit.posts for meaning, _ in post.read)
