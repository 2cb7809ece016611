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


@pytest.mark.parametrize(
    "tag", ['quote author="Odd One"', 'quote timestamp="1" author="Odd One" source="/post/4"', "quote author=Odd One"]
)
def test_a_quote_may_name_its_author_as_the_quote_button_does(tag):
    assert to_text(f"[{tag}]HP 9[/quote]").split("\n") == ["", "Odd One said:", "HP 9", ""]


def test_each_item_of_a_list_is_a_line():
    assert to_text("[ul][li]HP 9[/li][li]DR 1[/li][/ul]").split("\n") == ["", "HP 9", "DR 1"]
