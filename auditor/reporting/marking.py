"""A post's words, cut into the runs that are highlighted and those that are not."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from auditor.results import Excerpt

CONTEXT = 90  # characters kept on each side of the words read


class Run(NamedTuple):
    text: str
    marked: bool


Marked = tuple[Run, ...]


def mark_excerpts(excerpts: Iterable[Excerpt]) -> tuple[Marked, ...]:
    """Each line once, however many of its words were read."""
    read: dict[str, set[int]] = {}
    for excerpt in excerpts:
        read.setdefault(excerpt.line, set()).update(range(excerpt.start, excerpt.end))
    lines = (_runs((letter, index in places) for index, letter in enumerate(line)) for line, places in read.items())
    return tuple(_trim(line) for line in lines if line)


def mark_differences(before: str, after: str) -> tuple[Marked, Marked]:
    old, new = (re.findall(r"\w+|\W", text.replace("\n", " / ")) for text in (before, after))
    blocks = SequenceMatcher(a=old, b=new).get_matching_blocks()

    def mark(words: list[str], side: int) -> Marked:
        same = {block[side] + offset for block in blocks for offset in range(block.size)}
        return _runs((word, index not in same) for index, word in enumerate(words))

    return mark(old, 0), mark(new, 1)


def _runs(pieces: Iterable[tuple[str, bool]]) -> Marked:
    groups = groupby(pieces, key=lambda piece: piece[1])
    return tuple(Run("".join(text for text, _ in group).replace("\t", " | "), marked) for marked, group in groups)


def _trim(line: Marked) -> Marked:
    """A roll can sit in a paragraph of prose, which would bury it."""
    runs = list(line)
    if not runs[-1].marked and len(runs[-1].text) > CONTEXT:
        runs[-1] = Run(runs[-1].text[:CONTEXT].rsplit(" ", 1)[0] + " …", False)
    if len(runs) > 1 and not runs[0].marked and len(runs[0].text) > CONTEXT:
        runs[0] = Run("… " + runs[0].text[-CONTEXT:].split(" ", 1)[-1], False)
    return tuple(runs)
