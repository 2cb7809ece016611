"""What the reading does to save time gives what the long way gives."""

import re

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from lark import Lark, UnexpectedCharacters

from auditor import bundled, referee
from auditor.demo.threads import as_thread, load_fixture
from auditor.games import GAMES
from auditor.reading import content, parsing
from auditor.reading.claims import ReadLine
from auditor.reading.content import Content, words_between
from auditor.reading.cues import LongText, pattern_for
from auditor.reading.lines import WORD, plain
from auditor.reading.reader import Reader
from auditor.reading.tokens import lex
from auditor.reading.vocabulary import Term, load_vocabulary
from auditor.thread import InlineRoll, Line, Post, Roll
from benchmarks.threads import long_thread
from tests.labelled import THREADS

LARK = Lark.open(str(bundled.folder("grammars") / "tokens.lark"), parser=None, lexer="basic")
PIECES = [*"0123456789 dx.,'\"#_+-=<>/:;!%*()[]{}|@&\t→»【】♥é", "hp", "1,000", "<<", ">>", "...", "vex's", "and so"]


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


def test_lines_that_differ_only_in_their_rolls_each_show_their_own():
    def line(total):
        roll = Roll(1, 8, total=total)
        return Line(f"Strike {roll} + 2 = 9", (InlineRoll(7, 7 + len(str(roll)), roll),))

    vocabulary = load_vocabulary("fallen-grid")
    reader = Reader(vocabulary)
    for source in map(line, (5, 7, 12)):
        assert reader.line(source).tokens == Reader(vocabulary).line(source).tokens


@pytest.mark.parametrize("game", GAMES)
def test_a_thread_whose_lines_are_kept_packed_is_audited_alike(game, monkeypatch):
    threads = [as_thread(load_fixture(path)) for path in sorted((THREADS / game).glob("*.toml"))[:4]]
    expected = [referee.audit_thread(thread, game) for thread in threads]
    monkeypatch.setattr(referee, "_MOST_KEPT_OPEN", 0)
    monkeypatch.setattr(content, "_KEPT_OPEN", 2)
    assert threads
    assert [referee.audit_thread(thread, game) for thread in threads] == expected


def test_a_thread_is_audited_alike_when_nothing_is_remembered_of_its_lines(monkeypatch):
    fixtures = [
        *map(load_fixture, sorted((THREADS / "fallen-grid").glob("*.toml"))[::4]),
        long_thread("fallen-grid", 90),
    ]
    threads = list(map(as_thread, fixtures))
    expected = [referee.audit_thread(thread, "fallen-grid") for thread in threads]
    monkeypatch.setattr(Content, "notes", property(lambda _content: {}))
    assert [referee.audit_thread(thread, "fallen-grid") for thread in threads] == expected


def test_lines_whose_dice_differ_share_nothing():
    reader = Reader(load_vocabulary("fallen-grid"))
    rolls = (Roll(1, 100, total=5), Roll(1, 100, total=7), Roll(1, 120, total=5))
    first, alike, other = (reader.line(Line(str(roll), (InlineRoll(0, len(str(roll)), roll),))) for roll in rolls)
    assert alike.content.notes is first.content.notes
    assert other.content.notes is not first.content.notes


def test_a_grammar_that_forgets_its_runs_still_finds_the_longest_phrase(monkeypatch):
    monkeypatch.setattr(parsing, "_RUNS_REMEMBERED", 2)
    sums = parsing.Grammar("amounts")
    for _ in range(2):
        phrase, length = sums.longest(["NUMBER", "PLUS", "NUMBER", "EQUALS", "NUMBER", "STOP"], 0)
        assert (phrase.data, length) == ("equation", 5)


def shown(post):
    return [(line.tokens, [(one.kind, one.text) for one in line.claims], line.mechanical) for line in post.lines]


NAMES = {word: Term("NAME", name) for word, name in [("vex", "Vex"), ("tarmol", "Vex"), ("oro", "Oro"), ("ten", "Ten")]}
WORDS = [
    "Vex",
    "Tarmol",
    "Oro's",
    "Ten",
    "the",
    "takes",
    "5",
    "+",
    "= 9",
    "dmg",
    "HP:",
    "14/20",
    "to",
    "from",
    ".",
    "(",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(["hivestuck", "fallen-grid", "termina"]), st.lists(st.sampled_from(WORDS), max_size=10))
def test_names_put_in_afterwards_give_what_a_reading_with_the_names_gives(game, words):
    vocabulary, post, lines = load_vocabulary(game), Post("1", "someone"), [Line(" ".join(words))] * 2
    unnamed = Reader(vocabulary).post(post, 1, lines)
    assert shown(Reader(vocabulary, NAMES).again(unnamed)) == shown(Reader(vocabulary, NAMES).post(post, 1, lines))


@pytest.mark.parametrize("game", GAMES)
def test_no_phrase_of_a_cue_is_hidden_by_the_hints(game):
    vocabulary = load_vocabulary(game)
    for cue, phrases in vocabulary.cue_phrases.items():
        for phrase in phrases:
            for text in (phrase.replace("*", ""), f"so {phrase.replace('*', 'ing').replace(' ', '-')}'s"):
                line = ReadLine(Line(text), Content(Line(text), text, []), vocabulary)
                assert line.whole.says(cue) == bool(vocabulary.cue(cue).search(text)), (cue, text)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["hp", "temp", "strik", "ing", " ", "-", "'", "1"]), max_size=12))
def test_a_whole_thread_is_searched_as_the_pattern_would_search_it(pieces):
    phrases, text = ["hp", "temp hp", "strik*", "*ing hp"], "".join(pieces)
    assert list(LongText(text).find_all(phrases)) == pattern_for(phrases).findall(text)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.lists(st.from_regex(r"[ab]{1,2}\*?([ -][ab]{1,2}\*?){0,2}", fullmatch=True), min_size=1, max_size=6),
    st.text("ab -'", max_size=14),
)
def test_phrases_that_share_their_beginning_are_found_as_if_each_were_tried_longest_first(phrases, text):
    spelled = (phrase.replace(" ", "[ -]+").replace("*", r"\w*") for phrase in sorted(phrases, key=len, reverse=True))
    assert pattern_for(phrases).findall(text) == re.findall(rf"(?<![\w'])(?:{'|'.join(spelled)})(?!\w)", text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("abs' 1_-é\t", max_size=14), st.integers(0, 4))
def test_the_words_of_a_stretch_are_those_that_the_pattern_finds(text, start):
    assert words_between(text, start, 12) == [word.removesuffix("'s") for word in WORD.findall(text, start, 12)]
