"""Seeded and quick. `tests/robustness/fuzz` tries the same targets at length."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditor.errors import SettingsError
from auditor.reading.reader import Reader
from auditor.reading.tidying import tidied
from auditor.reading.vocabulary import load_vocabulary
from auditor.settings.files import example
from auditor.settings.syntax import parse
from auditor.settings.validation import validate
from auditor.thread import Line
from tests.robustness.fuzz.targets import LAYOUTS, TRANSCRIPTS, fight, read_file, replay, sample_files, with_texts
from tests.robustness.restyling import SEEDS, audit_of, retyped

SIGNS = [*"()[]{}+-=/*x%:,.|\t\"'!?→❤²½⑫\u0336\ufffc", "->", "...", "d", "1d6", "0d0", "2d100+5", "1,200", "0.5"]
NUMBERS = ["0", "1", "-1", "00", "7", "31", "99", "100", "999999999999999", "9" * 5000, "٣", "²", "1e9"]
TAGS = ["<", ">", "</div>", "<table>", "</tr>", "<!--", "<script>", "&#0;", "&#xD800;", "\0", "\n", "\r", '"', "{", "]"]


def seeded(examples):
    return settings(
        derandomize=True, database=None, deadline=None, max_examples=examples, suppress_health_check=list(HealthCheck)
    )


def mutated(random, text, extras):
    """A few of its numbers, words and signs are dropped, moved or replaced."""
    pieces = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
    for _ in range(random.randint(1, 6)):
        at, other = random.randrange(len(pieces)), random.randrange(len(pieces))
        numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()]
        if numbers and random.random() < 0.4:
            pieces[random.choice(numbers)] = random.choice(NUMBERS)
        else:
            choices = [[""], [random.choice(extras)], pieces[other : other + random.randint(1, 30)]]
            pieces[at : at + random.choice([0, 1, 1, 8])] = random.choice(choices)
    return "".join(pieces)


randoms = st.randoms(use_true_random=True)  # still seeded by hypothesis


@pytest.mark.parametrize("name", SEEDS)
@seeded(150)
@given(st.data())
def test_any_line_of_a_games_words_is_read_within_its_bounds(name, data):
    vocabulary = load_vocabulary(name.partition("/")[0])
    words = st.sampled_from([" ".join(phrase) for phrase in vocabulary.terms])
    piece = words | st.sampled_from(SIGNS) | st.sampled_from(NUMBERS) | st.text(max_size=3)
    text = data.draw(st.sampled_from([" ", ""])).join(data.draw(st.lists(piece, min_size=1, max_size=16)))
    line = Reader(vocabulary).line(tidied([Line(text)])[0])
    assert len(line.plain) == len(line.source.text)
    edges = [edge for claim in line.claims for edge in (claim.start, claim.end)]
    assert [0, *edges, len(line.plain)] == sorted([0, *edges, len(line.plain)])


@pytest.mark.parametrize("name", SEEDS)
@seeded(25)
@given(randoms)
def test_a_fight_with_mangled_posts_is_audited(name, random):
    fixture, thread = fight(name)
    for place in random.sample(range(len(thread.posts)), 3):
        text = "\n".join(line.text for line in thread.posts[place].lines)
        thread = with_texts(thread, place, mutated(random, text, SIGNS).split("\n"))
    replay(fixture, thread)


@pytest.mark.parametrize("platforms", [LAYOUTS, TRANSCRIPTS], ids=["pages", "transcripts"])
@seeded(250)
@given(randoms)
def test_a_mangled_file_gives_a_thread_or_a_refusal(platforms, random):
    text = mutated(random, random.choice(sample_files(platforms)).decode(), TAGS + SIGNS)
    content = text.encode(random.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")
    read_file(content[: random.choice([None, None, random.randrange(len(content))])])


@seeded(100)
@given(st.sampled_from([b"", b"<html>", b'{"', b"\xff\xfe", b"Content-Type: multipart/related\n"]), st.binary())
def test_any_bytes_are_refused_in_one_line(start, rest):
    assert read_file(start + rest) is None


@seeded(60)
@given(randoms)
def test_mangled_settings_are_read_or_refused_in_one_line(random):
    whole = re.sub(r"(?m)^#(?: .*\n|\n|(?=\S))", "", example())
    try:
        validate(parse(mutated(random, whole, SIGNS).encode()))
    except SettingsError as refusal:
        assert "\n" not in str(refusal)  # noqa: PT017


def test_a_page_that_the_parser_splits_in_two_is_refused():
    assert read_file(b'<html><p>a</p></ht\0ml><div id="guilds-topic-body"></div>') is None


def test_a_counter_that_follows_a_blow_of_another_battle():
    fixture, thread = fight("halcyon/dawn-patrol")
    texts = [*(line.text for line in thread.posts[3].lines), "Hazelstorm counters for 2"]
    assert len(replay(fixture, with_texts(thread, 3, texts)).encounters) == 2


def test_a_technique_whose_dice_have_no_sides():
    fixture = retyped(fight("fallen-grid/bandstand")[0], lambda text: text.replace("2d8", "2d0"))
    assert any("as the players declare them, where no table" in limit for limit in audit_of(fixture).limits)
