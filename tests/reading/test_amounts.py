import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.games import GAMES
from auditor.reading.excess import LONGEST_LINE
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import InlineRoll, Line, Roll


def read(text, game="hivestuck", **line):
    return Reader(load_vocabulary(game)).line(Line(text, **line))


def figures(text):
    return [(amount.value, amount.out_of) for amount in read(text).whole.amounts]


def rolls(line):
    return [token.dice for token in line.tokens if token.type == "ROLL"]


@pytest.mark.parametrize(
    ("text", "value", "out_of"),
    [
        ("HP: 13/20", 13, 20),
        ("HP: 13 of 20", 13, 20),
        ("HP: 13 out of 20", 13, 20),
        ("HP-13", 13, None),
        ("HP: 20 (before) - 7 (her hit) = 13/20", 13, 20),
        ("Damage 4 (rolled) +2 -> 6", 6, None),
        ("at -3 HP", -3, None),
        ("at \N{MINUS SIGN}3 HP", -3, None),
        ("HP 64-9 = 55", 55, None),
        ("HP 20 -> 13/20", 13, 20),
        ("HP 17 (+2)(+1) = Total HP: 20/20", 20, 20),
        ("Armour: 40 +25-5 (60)", 60, None),
        ("Damage: 9 (6 + 3)", 9, None),
        ("Damage: (4 + 1) x 2 = 10", 10, None),
        ("12 + 5 - 2 DR = 15", 15, None),
        ("12 less 2 leaves 10", 10, None),
        ("power 12,400", 12400, None),
        ("power 1 350", 1350, None),
        ("down to twenty-one", 21, None),
        ("seven damage", 7, None),
        ("ＨＰ：１３", 13, None),
    ],
)
def test_a_sum_is_read_as_its_result(text, value, out_of):
    assert figures(text) == [(value, out_of)]


@pytest.mark.parametrize(
    ("text", "worked"),
    [("4 x 2 + 3 = 12", 11), ("(4 + 3) x 2 = 14", 14), ("9 + 5 - 2 DR = 10", 12), ("50 * 1.1 = 55", 55)],
)
def test_a_sum_is_worked_out_exactly_whatever_result_is_written(text, worked):
    assert read(text).whole.amounts[0].worked == worked


def test_a_dash_with_room_round_it_parts_two_figures():
    assert figures("HP 14 - 5 damage") == [(14, None), (5, None)]


@pytest.mark.parametrize(
    "text", ["She drew 2 daggers.", "He stood 5 foot 9 in boots.", "They ran 3 days and 2 nights."]
)
def test_a_number_in_the_story_is_no_roll_and_no_bookkeeping(text):
    line = read(text)
    assert not any(token.dice for token in line.tokens)
    assert not line.mechanical


@pytest.mark.parametrize("text", ["1d100+25: 87+25 = 112", "1d100+25: 112", "112 1d100+25", "1121d100+25"])
def test_typed_dice_are_read_and_known_for_typed(text):
    (dice,) = rolls(read(text, "fallen-grid"))
    assert (dice.roll.dice, dice.roll.natural, dice.roll.total, dice.forum) == ("1d100", 87, 112, False)


@pytest.mark.parametrize(
    ("after", "added", "written"),
    [("", 0, None), (" +30", 30, None), (" (+30)", 30, None), (" plus my +30 bonus = 87", 30, 87)],
)
def test_a_modifier_may_follow_the_forums_roll(after, added, written):
    roll = Roll(1, 100, total=57)
    line = read(f"Strike {roll}{after}", "fallen-grid", rolls=(InlineRoll(7, 7 + len(str(roll)), roll),))
    assert [(dice.roll, dice.forum, dice.added, dice.written) for dice in rolls(line)] == [(roll, True, added, written)]


def test_a_claim_points_at_the_words_as_they_were_written():
    (claim,) = read("Ouch! 𝐇𝐞𝐚𝐥𝐭𝐡: 9/20, alas").whole.claims("hp")
    assert claim.excerpt.words == "𝐇𝐞𝐚𝐥𝐭𝐡: 9/20"


def test_struck_out_words_and_dialogue_are_not_read():
    assert [claim.amount.value for claim in read("HP 12 HP 9", struck=((0, 5),)).claims] == [9]
    assert not read('"I will deal you 50 damage, worm."').claims


def test_a_label_keeps_its_own_figure_in_a_row_with_an_unknown_one():
    claims = read("luck +3 def 50 dmg +1", "fallen-grid").whole.claims("stat")
    assert [claim.text for claim in claims] == ["def 50", "dmg +1"]


@pytest.mark.parametrize("text", ["HP " + "9" * 6000, "HP 5 " + "(" * LONGEST_LINE, "HP? roughly, say, 9ish"])
def test_mechanics_that_cannot_be_read_are_marked_and_not_dropped(text):
    assert read(text).unread


def test_a_site_can_add_its_own_label():
    line = Reader(load_vocabulary("hivestuck", {"hp": ["grit"]})).line(Line("Grit: 9"))
    assert [(claim.kind, claim.amount.value) for claim in line.claims] == [("hp", 9)]


PIECES = [
    "HP",
    "dmg",
    "0",
    "7",
    "20",
    "1,000",
    ".5",
    "1d8",
    "d0",
    "2d6",
    "+",
    "-",
    "x",
    "*",
    "/",
    "=",
    "->",
    "%",
    "(",
    ")",
    "[",
    "]",
    ":",
    ",",
    ".",
    "|",
    "of",
    "for",
    "to",
    "at",
    "no",
    "takes",
    "less",
    "\t",
    "²",
    "İ",
]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.sampled_from(sorted(GAMES)), st.lists(st.sampled_from([*PIECES, " ", " "]) | st.characters(), max_size=25))
def test_any_line_can_be_read_and_its_claims_lie_in_order_within_it(game, pieces):
    text = "".join(pieces)
    edges = [edge for claim in read(text, game).claims for edge in (claim.start, claim.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
