"""What the reading does to save time gives what the long way gives."""

from hypothesis import given, reject, settings
from hypothesis import strategies as st
from lark import Lark, UnexpectedCharacters

from auditor import bundled
from auditor.reading import parsing
from auditor.reading.lines import plain
from auditor.reading.reader import Reader
from auditor.reading.tokens import lex
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import InlineRoll, Line, Roll

LARK = Lark.open(str(bundled.folder("grammars") / "tokens.lark"), parser=None, lexer="basic")
PIECES = [*"0123456789 dx.,'\"#_+-=<>/:;!%*()[]{}|@&\t→»【】♥é", "hp", "1,000", "<<", ">>", "...", "vex's"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_a_line_is_lexed_as_lark_would_lex_it(pieces):
    text = plain("".join(pieces))
    try:
        expected = [(token.type, str(token), token.start_pos, token.end_pos) for token in LARK.lex(text)]
    except UnexpectedCharacters:
        reject()
    assert [(token.type, token.text, token.start, token.end) for token in lex(text)] == expected


def test_a_character_that_fits_no_terminal_is_stepped_over():
    assert [token.text for token in lex("20 ->> 16")] == ["20", "->", "16"]


def test_a_repeated_line_is_read_alike_and_has_claims_of_its_own():
    reader = Reader(load_vocabulary("hivestuck"))
    first, second = (reader.line(Line("HP: 14/20 | 3 dmg")) for _ in range(2))
    assert [(one.kind, one.text, one.tokens) for one in second.claims] == [
        (one.kind, one.text, one.tokens) for one in first.claims
    ]
    assert second.mechanical
    assert [claim.line for claim in second.claims] == [second, second]
    assert second is not first


def test_equal_rolls_in_equal_lines_stay_apart():
    reader = Reader(load_vocabulary("fallen-grid"))
    for roll in (Roll(1, 8, total=5), Roll(1, 8, total=5)):
        [token] = reader.line(Line(str(roll), (InlineRoll(0, len(str(roll)), roll),))).tokens
        assert token.dice.roll is roll


def test_a_grammar_that_forgets_its_runs_still_finds_the_longest_phrase(monkeypatch):
    monkeypatch.setattr(parsing, "_RUNS_REMEMBERED", 2)
    sums = parsing.Grammar("amounts")
    for _ in range(2):
        phrase, length = sums.longest(["NUMBER", "PLUS", "NUMBER", "EQUALS", "NUMBER", "STOP"], 0)
        assert (phrase.data, length) == ("equation", 5)
