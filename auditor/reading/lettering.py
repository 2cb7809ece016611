"""Fancy fonts, decorations and invisible characters → ordinary letters and digits, in the case that they were typed."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, groupby

from auditor.thread import Line

# Invisible characters and the accents that underline, cross out or put a key cap round whatever is before them.
_UNSEEN = re.compile("[\u00ad\u0300-\u036f\u0489\u180e\u200b-\u200f\u2060-\u2064\u20d0-\u20f0\ufeff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
_ACCENTS = re.compile("[\u0300-\u032f]")
_STRIKES = "\u0335\u0336\u0337\u0338"
_AS_A_PICTURE = "\ufe0e\ufe0f"
_LETTER_NAME = re.compile(r"(?:.*(?:CIRCLED|SQUARED|PARENTHESIZED) )?LATIN (?P<form>[A-Z ]+) (?P<letter>[A-Z])")
_NUMBER_NAME = re.compile("CIRCLED|PARENTHESIZED|SCRIPT|FULL STOP")
_ODD_ONES = {"ǫ": "q", "ғ": "f", "🔟": "10", "➕": "+", "➖": "-", "✖": "x", "⁻": "-", "₋": "-"}


def ordinary(text: str) -> str:
    return text if _is_ordinary(text) else "".join(_respelt(text))


def in_ordinary_letters(line: Line) -> Line:
    """Its rolls and struck-out stretches move with the text."""
    if _is_ordinary(line.text):
        return line
    pieces = _respelt(line.text)
    moved = [0, *accumulate(map(len, pieces))]
    return replace(
        line,
        text="".join(pieces),
        rolls=tuple(replace(placed, start=moved[placed.start], end=moved[placed.end]) for placed in line.rolls),
        struck=tuple((moved[start], moved[end]) for start, end in (*line.struck, *_crossed_out(line.text))),
    )


def _is_ordinary(text: str) -> bool:
    return text.isascii() or all(_character(character) == character for character in _NOT_ASCII.findall(text))


def _respelt(text: str) -> list[str]:
    """What each character becomes."""
    pieces = list(map(_character, text))
    for at in range(1, len(text)):
        before, character = text[at - 1], text[at]
        if _ACCENTS.match(character) and len(accented := unicodedata.normalize("NFC", before + character)) == 1:
            pieces[at - 1] = accented
        elif character in _AS_A_PICTURE and pieces[at - 1].isalnum():
            pieces[at] = ""
        elif pieces[at - 1].isdigit() and pieces[at].isdigit() and before.isdecimal() != character.isdecimal():
            pieces[at - 1] += " "  # a footnote's mark or a list's bullet is no part of the figure beside it
    return pieces


def _crossed_out(text: str) -> list[tuple[int, int]]:
    """The stretches in a font that puts a stroke through each character."""
    places = enumerate(at for at in range(1, len(text)) if text[at] in _STRIKES)
    runs = ([at for _, at in run] for _, run in groupby(places, lambda pair: pair[1] - 2 * pair[0]))
    return [(run[0] - 1, run[-1] + 1) for run in runs]


@lru_cache(maxsize=4096)
def _character(character: str) -> str:
    if character.isascii() or character in _ODD_ONES:
        return _ODD_ONES.get(character, character)
    if _UNSEEN.match(character):
        return ""
    name, category = unicodedata.name(character, ""), unicodedata.category(character)
    if category == "No" and _NUMBER_NAME.search(name):
        return f"{unicodedata.numeric(character):.0f}"
    letter = _LETTER_NAME.fullmatch(name)
    if letter and (category == "So" or letter["form"] == "LETTER SMALL CAPITAL"):
        return letter["letter"].lower() if "SMALL" in letter["form"] else letter["letter"]
    folded = unicodedata.normalize("NFKC", character)
    # Of the signs that stand for several, such as ½, ™ and …, only ligatures and Roman numerals are lettering.
    return folded if folded.isascii() and (len(folded) == 1 or category[0] == "L" or category == "Nl") else character
