"""Whether capitals mark the names in a piece of writing."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache

from auditor.reading.bots import is_command
from auditor.reading.lines import WORD
from auditor.thread import Line

_CAPITALISED = re.compile(r"[A-ZÀ-Þ][a-zß-ÿ]")
_NOT_TYPED = re.compile(r"https?://\S+|@\S+", re.IGNORECASE)
_LONGEST_HEADING = 20  # letters


class Case(IntEnum):  # quicker to hash than an Enum
    MIXED = auto()
    UPPER = auto()
    LOWER = auto()


def case_of(lines: Sequence[Line]) -> Case:
    """Mixed if any word is capitalised. The "HP" or "1d8" of one who otherwise keeps to one case does not count."""
    if any(_CAPITALISED.search(line.text) and _CAPITALISED.search(_typed(line)) for line in lines):
        return Case.MIXED
    text = "".join(map(_typed, lines))
    return Case.UPPER if sum(map(str.isupper, text)) > sum(map(str.islower, text)) else Case.LOWER


def _typed(line: Line) -> str:
    return "" if is_command(line) else _NOT_TYPED.sub("", line.text)


@lru_cache(maxsize=256)
def in_one_case(text: str) -> bool:
    """Typed without capitals, or in nothing else and too long for a heading."""
    letters = "".join(word for word in WORD.findall(text) if word != "d")  # as in 1d20
    return letters.islower() or (letters.isupper() and len(letters) > _LONGEST_HEADING)
