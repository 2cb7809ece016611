"""A roll in a draft reads as the forum's own would."""

import pytest

from auditor.site import Dice
from auditor.sources.bbcode import PROBOARDS, to_html, to_text
from auditor.sources.body.lines import read_lines
from auditor.sources.document import Body, parse


def rolls(bbcode):
    lines = read_lines(Body((parse(f"<div>{to_html(bbcode, PROBOARDS)}</div>")[0],)), Dice())
    return [placed.roll for line in lines for placed in line.rolls]


@pytest.mark.parametrize(
    ("expression", "total"),
    [("1d20", 7), ("1d20 + 5 - 1", 11), ("1d8+1d6", 7), ("1d8+12d6+2", 9), ("1-20", 7), ("1-20+3", 10)],
)
def test_only_the_modifiers_are_added_to_the_dice(expression, total):
    assert [roll.total for roll in rolls(f"[roll={expression}]7[/roll]")] == [total]


@pytest.mark.parametrize("typed", ["[roll=1d6]{}[/roll]", "[roll=1d6+{}]3[/roll]"])
def test_an_endless_number_is_only_text(typed):
    bbcode = typed.format("9" * 5000)
    assert (rolls(bbcode), to_text(bbcode)) == ([], bbcode)
