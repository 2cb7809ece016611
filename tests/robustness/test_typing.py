"""A fight is judged the same however its players dress up their letters."""

from dataclasses import replace
from functools import cache

import pytest

from auditor.demo.threads import load_fixture
from auditor.games.fallen_grid.reading.naming import key_of
from auditor.reading.lettering import in_ordinary_letters, ordinary
from auditor.reading.lines import masked
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import InlineRoll, Line, Roll
from tests.labelled import THREADS
from tests.robustness.restyling import COPIED, SEEDS, TYPED, audit_of, gist, retyped


@cache
def clean(name):
    fixture = load_fixture(THREADS / f"{name}.toml")
    return fixture, gist(audit_of(fixture))


@pytest.mark.parametrize("style", TYPED)
@pytest.mark.parametrize("name", SEEDS)
def test_a_style_of_typing_changes_no_result(name, style):
    fixture, expected = clean(name)
    assert expected["findings"]
    assert gist(audit_of(retyped(fixture, TYPED[style]))) == expected


def test_the_game_is_recognised_in_a_fancy_font():
    fixture, _ = clean(SEEDS[0])
    assert audit_of(retyped(replace(fixture, rules=None), TYPED["underlined"])).rules == fixture.rules


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("𝓥𝓮𝔁 ʜᴘ: 𝟙𝟚", "Vex hp: 12"),
        ("🅷🅿️ ⑫/⓴", "HP 12/20"),
        ("ᴴᴾ ²⁰ ⒜⑴", "HP 20 a1"),
        ("HP 20¹", "HP 20 1"),
        ("❶5 damage", "1 5 damage"),
        ("1️⃣2️⃣ ➖ 🔟", "12 - 10"),
        ("Zoe\u0301 ﬁres", "Zoé fires"),
        ("1½… ❤️ Łoś 火 🇬🇧", "1½… ❤️ Łoś 火 🇬🇧"),
    ],
)
def test_lettering(typed, meant):
    assert ordinary(typed) == meant


def test_a_crossed_out_font_strikes_its_words_and_rolls_keep_their_place():
    roll, before = Roll(1, 6, total=4), "HP 1̶2̶ ⑭ "
    line = in_ordinary_letters(Line(f"{before}{roll}", (InlineRoll(len(before), len(before) + len(str(roll)), roll),)))
    assert [line.text[start:end] for start, end in line.struck] == ["12"]
    assert line.text[line.rolls[0].start : line.rolls[0].end] == str(roll)


@pytest.mark.parametrize(("typed", "meant"), [("bp 2.500.", "bp 2,500."), ("1.250.000", "1,250,000")])
def test_dots_may_part_thousands(typed, meant):
    assert masked(Line(typed)) == meant


@pytest.mark.parametrize("typed", ["x1.125", "x 1.125", "0.125", "12.500%", "33.333", "2343.750", "1.5"])
def test_a_decimal_stays_one(typed):
    assert masked(Line(typed)) == typed


def test_the_settings_may_be_typed_as_the_posts_are():
    assert key_of("𝐃𝐫𝐚𝐠𝐨𝐧’𝐬\xa0LANCE") == key_of("Dragon's Lance") == "dragon's lance"
    assert load_vocabulary("hivestuck", {"hp": ["ᴠɪɢᴏᴜʀ"]}).terms["vigour",].terminal == "HP"


def test_spaces_may_part_thousands_on_both_sides_of_a_slash():
    fixture, expected = clean("fallen-grid/bus-depot")
    assert gist(audit_of(retyped(fixture, TYPED["thin thousands"]))) == expected


def test_a_bots_minus_may_have_become_a_dash():
    fixture, expected = clean("helluva/group-therapy")
    assert gist(audit_of(fixture, COPIED["all en dashes"])) == expected
