import pytest

from auditor.reading.nicknames import is_short_for
from auditor.reading.quotations import own_lines
from auditor.reading.tidying import tidied
from auditor.thread import Line, Post, Quote
from tests.script import audit_script

TURN = "Odd swings the anchor round twice and lets it go. HP 14/20, 6 damage"


def kept(*lines):
    posts = [Post("1", "Odd", (Line(TURN),)), Post("2", "Pia", lines)]
    return [line.text for line in list(own_lines(posts))[1]]


@pytest.mark.parametrize("box", [Quote(1, "Odd"), Quote(1, "Someone renamed", "1"), Quote(1), Quote(1, "his troll")])
def test_a_quote_of_someone_else_is_left_out(box):
    assert kept(Line("HP 9"), Line(TURN, quotes=(box,))) == ["HP 9"]


@pytest.mark.parametrize("box", [Quote(1), Quote(1, "Stats"), Quote(1, "Pia")])
def test_a_box_round_ones_own_stats_is_kept(box):
    assert kept(Line("She ducks."), Line("HP 9", quotes=(box,))) == ["She ducks.", "HP 9"]


def test_a_short_box_that_happens_to_match_the_opponents_is_kept():
    assert kept(Line("She ducks."), Line("HP 14/20", quotes=(Quote(1),))) == ["She ducks.", "HP 14/20"]


@pytest.mark.parametrize(
    "line",
    [
        Line("HP 14/20", quotes=(Quote(1),)),
        Line("odd swings [...] HP 14/20", quotes=(Quote(1),)),
        Line("> HP 14/20, 6 damage"),
        Line("HP 13", quotes=(Quote(1, "Originally posted by Odd"),)),
    ],
)
def test_a_short_quotation_is_left_out_by_one_who_boxes_nothing_of_their_own(line):
    reply = Post("3", "Pia", (Line("She ducks."), line))
    posts = [Post("1", "Pia", (Line("HP 9"),)), Post("2", "Odd", (Line(TURN),)), reply]
    assert list(own_lines(posts))[-1] == [Line("She ducks.")]


def test_a_quotation_inside_ones_own_box_is_left_out():
    assert kept(Line("HP 9", quotes=(Quote(1),)), Line("HP 3", quotes=(Quote(1), Quote(2, "Odd")))) == ["HP 9"]


def test_the_headings_of_a_table_go_beside_their_figures():
    assert tidied([Line("HP\tPool\tDR"), Line("60\t90\t1")]) == [Line("HP: 60\tPool: 90\tDR: 1")]


def test_a_table_with_its_labels_down_the_side_is_left_as_it_is():
    table = [Line("Action\tnone"), Line("HP\t60")]
    assert tidied(table) == table


def test_invisible_characters_are_dropped_and_spans_move_with_them():
    assert tidied([Line("H\u200bP 1\u200b2 9", struck=((4, 7),))]) == [Line("HP 12 9", struck=((3, 5),))]


@pytest.mark.parametrize(
    ("word", "name", "is_short"),
    [("cass", "cassiel", True), ("cassie", "cassiel", True), ("tommy", "tomas", True), ("ca", "cassiel", False)],
)
def test_a_name_may_be_shortened(word, name, is_short):
    assert is_short_for(word, name) is is_short


def test_characters_are_named_from_the_story_and_not_from_a_footer():
    footer = "Iron Boots (none) / teen, starter weapon"
    audit = audit_script(
        f"""
        kettle [2d6: 4 3]: Nobody had warned Oddrun Vale about the stairs. / {footer} / HP 20, 3 damage
        moss [2d6: 5 2]: pia kicks him down the rest of them / (pia is a teen, starter weapon) hp 17, 2 damage
        kettle [2d6: 1 3]: Odd lay still for a while. / {footer} / HP 18, miss
        """,
        "hivestuck",
    )
    assert [(one.account, one.characters) for one in audit.roster] == [("kettle", ("Oddrun Vale",)), ("moss", ("Pia",))]
