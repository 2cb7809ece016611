"""Lines and posts far beyond anything in real play, which are listed and not read."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from auditor.reading.lines import ROLL_MARK
from auditor.thread import Line

LONGEST_LINE = 10_000  # characters
MOST_FIGURES_IN_A_LINE = 200
MOST_BRACKETS_IN_A_LINE = 200
MOST_MARKS_IN_A_LINE = 1_000
LONGEST_POST = 100_000  # characters
MOST_LINES_IN_A_POST = 1_000
MOST_FIGURES_IN_A_POST = 1_000


class Excess(NamedTuple):
    reason: str
    hides_figures: bool  # ordinary ones, on which later sums may rest


REST_OF_POST = Excess("The post is far longer than any turn, so it was not read from this line on.", True)

_SHOWN = 120  # characters
_LETTERS_AND_SPACES = f"{ascii_lowercase} ".encode()
_FIGURE = re.compile(r"\d+")
_COUNTED = (
    (_FIGURE, MOST_FIGURES_IN_A_LINE, "figures"),
    (re.compile(r"[(\[{]"), MOST_BRACKETS_IN_A_LINE, "brackets"),
    (re.compile(r"[^\w ]"), MOST_MARKS_IN_A_LINE, "marks and symbols"),
)
_ABSURD = re.compile(r"\d(?:(?P<number>(?:[,.]?\d){15})|(?P<dice>d(?!1000\b)\d{4}|\d{5}d\d)|(?:\^|\*\*\d+\*\*)\d)")
_ABSURDITIES = {"number": "a number of over 15 digits", "dice": "dice far beyond any game's", None: "a power"}
_NUMERAL = re.compile(rf"\d[\d,.d^*]*|{ROLL_MARK}")


def excess_of(plain: str) -> Excess | None:
    if not (what := _too_much(plain)):
        return None
    hides_figures = any(not _ABSURD.search(numeral[0]) for numeral in _NUMERAL.finditer(plain))
    return Excess(f"This line has {what}, so it was not read.", hides_figures)


def _too_much(plain: str) -> str | None:
    if len(plain) > LONGEST_LINE:
        return f"over {LONGEST_LINE:,} characters"
    signs = plain.encode(errors="replace").translate(None, _LETTERS_AND_SPACES)  # few in any story
    for pattern, most, things in _COUNTED:
        if len(signs) > most and len(pattern.findall(plain)) > most:
            return f"over {most:,} {things}"
    absurd = _ABSURD.search(plain)
    return _ABSURDITIES[absurd.lastgroup] if absurd else None


def lines_that_fit(lines: Sequence[Line]) -> int:
    """How many of a post's lines are read. One that is past a limit by itself uses up no more than that limit."""
    if (
        len(lines) <= MOST_LINES_IN_A_POST
        and sum((len(line.text) + 1) // 2 for line in lines) <= MOST_FIGURES_IN_A_POST
    ):
        return len(lines)
    characters = figures = 0
    for count, line in enumerate(lines):
        characters += min(len(line.text), LONGEST_LINE)
        figures += min(len(_FIGURE.findall(line.text, 0, LONGEST_LINE)), MOST_FIGURES_IN_A_LINE)
        if count == MOST_LINES_IN_A_POST or characters > LONGEST_POST or figures > MOST_FIGURES_IN_A_POST:
            return count
    return len(lines)


def start_of(line: Line) -> Line:
    """Enough of it to find it by."""
    return Line(line.text if len(line.text) <= _SHOWN else f"{line.text[:_SHOWN]}…")
