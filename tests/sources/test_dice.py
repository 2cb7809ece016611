import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.errors import SettingsError
from auditor.site import Dice
from auditor.sources.platforms.gaia import header_roll
from auditor.thread import Roll
from tests.sources.samples import lines_of, lines_of_markup, texts


def rolls_in(markup, dice=None):
    return [placed.roll for line in lines_of_markup(markup, dice) for placed in line.rolls]


def box(value, rest=""):
    return f'<span class="vdice-box"><span class="vdice-value">{value}</span>{rest}</span>'


@pytest.mark.parametrize(
    ("markup", "roll"),
    [
        (box(112, "<i>1d100+25</i>"), Roll(1, 100, 25, 112)),
        (box("87<i>1d100</i>"), Roll(1, 100, 0, 87)),
        (box(9, "<i>d8 + 3 - 1</i>"), Roll(1, 8, 2, 9)),
        (box(-1, "<i>1d4-2</i>"), Roll(1, 4, -2, -1)),
        (box(41, "<i>1-60</i>"), Roll(1, 60, 0, 41)),
        (box(7, "<i>5-10</i>"), Roll(1, 6, 4, 7)),
        (box(9, "<i>1d8+1d6</i>"), Roll(None, None, 0, 9)),
        (box(9), Roll(None, None, 0, 9)),
        (box("<img src=six.png>", "<i>1d6</i>"), Roll(1, 6)),
        (box("", "<i>Ab3|x_9Z1d20+1</i>"), Roll(1, 20, 1, fingerprint="Ab3|x_9Z")),
        (box("4aB|x_9Z1d20"), Roll(1, 20, fingerprint="4aB|x_9Z")),
        (box("1d20"), Roll(1, 20)),
        (box("Rolling", "<i>dicebox 1d20</i>"), Roll(1, 20)),
    ],
)
def test_a_plugin_box_is_one_roll(markup, roll):
    assert rolls_in(markup) == [roll]


def test_a_modifier_beside_the_box_stays_text():
    assert texts(lines_of_markup(f"Hit: {box(87, '<i>1d100</i>')}+25")) == ["Hit: [1d100: 87]+25"]


@pytest.mark.parametrize(("expression", "total"), [("1d20+5", 12), ("5-10", 7), ("1d8+1d6-2", 5)])
def test_a_site_can_name_its_own_box_and_say_that_it_shows_the_bare_die(expression, total):
    markup = f"<div data-die><em>7</em> {expression}</div>"
    assert [roll.total for roll in rolls_in(markup, Dice("div[data-die]", "em", "die"))] == [total]


def test_a_class_alone_finds_the_boxes_that_a_longer_selector_finds():
    markup = (
        f'<i class="vdice-boxes">3</i>{box(87, "<i>1d100</i>")}<b class="x vdice-box"><b class=vdice-value>2</b></b>'
    )
    rolls = [Roll(1, 100, 0, 87), Roll(None, None, 0, 2)]
    assert rolls_in(markup) == rolls_in(markup, Dice("div .vdice-box", ".vdice-box > .vdice-value")) == rolls


def test_a_mistyped_selector_is_named():
    with pytest.raises(SettingsError, match="not a CSS selector"):
        rolls_in("text", Dice(box="..box"))


def test_raw_and_rendered_copies_agree_on_expression_and_order():
    body = "Hit [roll=1d100+25]{}[/roll] for[roll=2d8+1]{}[/roll]\n[quote][roll=1d100]{}[/roll][/quote]HP: 20"
    raw, rendered = lines_of(body.format("?Ab3x_Y9z", "?", "?")), lines_of(body.format(50, 7, 3))
    assert texts(raw) == ["Hit [1d100+25: ?] for[2d8+1: ?]", "[1d100: ?]", "HP: 20"]
    assert texts(rendered) == ["Hit [1d100+25: 75] for[2d8+1: 8]", "[1d100: 3]", "HP: 20"]
    assert raw[0].rolls[0].roll == Roll(1, 100, 25, fingerprint="Ab3x_Y9z")


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("Hit: aB3dEf121d100+251d100+25", ["Hit: [1d100+25: ?]"]),
        ("<b>aB3dEf12</b><i>1d8</i> HP: 201d8", ["[1d8: ?] HP: 20"]),
        ("aB3dEf121-60<br>zzzzzzzz1d8<br>1-60·1d8", ["[1d60: ?]", "[1d8: ?]"]),
        (f"{box(3, '<i>1d8</i>')} HP: 20<span>1d8</span>", ["[1d8: 3] HP: 20"]),
        ("aB3dEf121d8+1 gH4iJk561d8+1<br>1d8·1d8+1", ["[1d8: ?]+1 [1d8+1: ?]"]),
        ("<span>aB3dEf121d8</span> and no list", ["[1d8: ?] and no list"]),
        ("<b>FireBall1d6</b> does 1d6", ["FireBall1d6 does 1d6"]),
        ("Strength1d20, so I roll 1d20", ["Strength1d20, so I roll 1d20"]),
        ("The score is 3-2", ["The score is 3-2"]),
    ],
)
def test_the_closing_list_tells_a_servers_roll_from_typed_text(markup, expected):
    assert texts(lines_of_markup(markup)) == expected


@pytest.mark.parametrize(
    ("header", "roll"),
    [
        ("a 1 b rolled 3 4-sided dice: 1, 3, 1 Total: 5 (3-12)", Roll(3, 4, 0, 5, (1, 3, 1))),
        ("x rolled 1 6-sided dice:6Total: 6 (1-6)", Roll(1, 6, 0, 6, (6,))),
        ("x generated a random number between 1 and 30 ... 24!", Roll(1, 30, 0, 24, (24,))),
        ("x generated a random number between 11 and 20 ... 14!", Roll(1, 10, 10, 14)),
        ("x rolled 2 6-sided dice: (pictures)", Roll(None, None)),
    ],
)
def test_gaias_headers(header, roll):
    assert header_roll(header) == roll


EXPRESSIONS = st.sampled_from(["1d100", "1d100+25", "1d8", "1d8+1", "11d8", "2d6-1", "1-60"])
BETWEEN = st.sampled_from(["", " ", "\n", " HP: 20", " for", " 3-", " 5+"])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.tuples(EXPRESSIONS, BETWEEN), min_size=1, max_size=4))
def test_raw_and_rendered_copies_always_have_the_same_expressions(parts):
    body = "".join(f"[roll={expression}]{{0}}[/roll]{after}" for expression, after in parts)
    raw, rendered = (lines_of(body.format(result)) for result in ("?", 1))
    assert [re.sub(r": \d+\]", ": ?]", text) for text in texts(rendered)] == texts(raw)
