"""How players shorten a name."""

import re

from auditor.reading.lines import words_of

SHORTEST_NICKNAME = 3  # letters


def is_short_for(word: str, name: str) -> bool:
    """As "vess" is for "vessik", and "ollie" for "ollowe"."""
    stems = {word, re.sub(r"(?:ie|y)$", "", word), re.sub(r"(.)\1(?:ie|y)$", r"\1", word)}
    return any(len(stem) >= SHORTEST_NICKNAME and name.startswith(stem) for stem in stems)


def same_name(one: str, other: str) -> bool:
    """One may leave off the surname."""
    shorter, longer = sorted((words_of(one), words_of(other)), key=len)
    return bool(shorter) and shorter == longer[: len(shorter)]
