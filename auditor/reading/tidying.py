"""Rearranges a post's lines so that each can be read by itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.reading.lettering import in_ordinary_letters
from auditor.thread import Line

_DICE_HEADING = re.compile(r"\b\d?d\d+(?=\)?\s*$)|^die \d$", re.IGNORECASE)  # "3d6", "Roll (d6)", "Die 2"


def tidied(lines: Sequence[Line]) -> list[Line]:
    ordinary = [in_ordinary_letters(line) for line in lines]
    return list(_label_table_cells(ordinary)) if any("\t" in line.text for line in ordinary) else ordinary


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

    if len(cells) < 2 or len(cells) != len(below) or any(has_digit(_DICE_HEADING.sub("", cell)) for cell in cells):
        return False
    # In two columns the labels usually run down the side.
    return has_digit(below[0]) if len(cells) == 2 else any(map(has_digit, below))
