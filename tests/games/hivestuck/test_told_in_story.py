"""Agility A and its breach told in the story, and figures in remarks that are of no turn."""

import pytest

from auditor.results import Verdict
from tests.script import audit_script

GUARDED = """
Mira: Teen, starter weapon. HP 20/20
Bram: Teen, starter weapon. Power: novice agility A. HP 20/20
Mira [2d6: 1 1]: Misses.
Bram [2d6: 1 2]: {guard} / Misses. HP 20/20
Mira [2d6: 3 5]: {attack} / HP 20/20
Bram [2d6: 1 2]: Misses. HP 15/20
"""
STORY = "The crowd by the fence roars as the dust rises over the old yard and the lamps swing in the wind."
EXCHANGE = """
Mira: Teen, 20/20 HP
Bram [2d6: 5 3]: Bram is an adult with 40/40 HP. / 4 damage
Mira [2d6: 4 5]: She kicks him. / {remark}
Bram [2d6: 1 1]: Misses. / HP: 35/40
"""


def errors(script):
    return [found.rule for found in audit_script(script, "hivestuck").findings if found.verdict is Verdict.ERROR]


@pytest.mark.parametrize(
    "words", ["Using agility A, so she needs a 4 next time.", "He pops agility A and she will need a 4 to touch him."]
)
def test_a_guard_that_the_story_spells_out_holds(words):
    assert errors(GUARDED.format(guard=f"{STORY} {words}", attack="Hits for 5.")) == ["HS-67"]


@pytest.mark.parametrize(
    "words", ["If he uses agility A, she needs a 4 next time.", "Not using agility A, or she would need a 4 next."]
)
def test_a_guard_that_is_only_thought_of_does_not(words):
    assert not errors(GUARDED.format(guard=f"{STORY} {words}", attack="Hits for 5."))


def test_a_hit_through_a_guard_may_be_told_in_the_story():
    guard = "Uses agility A."
    assert errors(GUARDED.format(guard=guard, attack=f"{STORY} That is a hit for 5.")) == ["HS-67"]
    assert not errors(GUARDED.format(guard=guard, attack=f"{STORY} It was nearly a hit for 5."))


@pytest.mark.parametrize(
    "remark", ["18 HP to go!", "19 HP to chip away", "4 damage on average", "Best damage: 6", "Old stats: 6 damage"]
)
def test_a_remark_is_not_taken_for_the_turn(remark):
    assert not errors(EXCHANGE.format(remark=remark))
