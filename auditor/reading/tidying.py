"""Rearranges a post's lines so that each can be read by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.thread import Line

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_DICE_HEADING = re.compile(r"\b\d?d\d+(?=\)?\s*$)|^die \d$", re.IGNORECASE)  # "3d6", "Roll (d6)", "Die 2"


def tidied(lines: Sequence[Line]) -> list[Line]:
    return list(_label_table_cells([_without_invisibles(line) for line in lines]))


def _without_invisibles(line: Line) -> Line:
    if not _INVISIBLE.search(line.text):
        return line

    def moved(position: int) -> int:
        return position - len(_INVISIBLE.findall(line.text, 0, position))

    return replace(
        line,
        text=_INVISIBLE.sub("", line.text),
        rolls=tuple(replace(placed, start=moved(placed.start), end=moved(placed.end)) for placed in line.rolls),
        struck=tuple((moved(start), moved(end)) for start, end in line.struck),
    )


def _label_table_cells(lines: list[Line]) -> Iterator[Line]:
    """Puts the headings of a table's columns beside the figures under them."""
    headings: list[str] = []
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        cells = line.text.split("\t")
        if len(cells) != len(headings):
            headings = []
        if headings and not (line.rolls or line.struck):
            yield replace(line, text="\t".join(f"{top}: {cell}" for top, cell in zip(headings, cells, strict=True)))
        elif not headings and _heads_columns(cells, following.text.split("\t")):
            headings = cells
        else:
            yield line


def _heads_columns(cells: list[str], below: list[str]) -> bool:
    def has_digit(text: str) -> bool:
        return any(map(str.isdigit, text))

    has_figure = any(has_digit(_DICE_HEADING.sub("", cell)) for cell in cells)
    if len(cells) < 2 or len(cells) != len(below) or has_figure:
        return False
    # In two columns the labels usually run down the side.
    return has_digit(below[0]) if len(cells) == 2 else any(map(has_digit, below))
