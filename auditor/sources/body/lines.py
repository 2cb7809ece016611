"""A post's body → its lines."""

import re
from collections.abc import Iterable
from functools import lru_cache

from auditor.site import Dice
from auditor.sources.body.dice_boxes import read_boxes
from auditor.sources.body.pieces import Mark, Piece, Style, flatten
from auditor.sources.body.unrolled import find_unrolled
from auditor.sources.document import Body
from auditor.sources.text import visible
from auditor.thread import InlineRoll, Line, Roll

_Run = list[Piece]  # the makings of one line
_Cell = list[_Run]
_SPACE = re.compile(r"\s+")

_shared_line = lru_cache(maxsize=2048)(Line)  # players paste their stats from post to post


def read_lines(body: Body, dice: Dice | None = None) -> tuple[Line, ...]:
    """`dice` is None on a platform that has no dice inside a body."""
    pieces = flatten(body, read_boxes(body, dice) if dice else {})
    return tuple(map(_line, _runs(find_unrolled(pieces) if dice else pieces)))


def _runs(pieces: Iterable[Piece]) -> list[_Run]:
    rows: list[list[_Cell]] = [[[[]]]]  # the open rows; the body itself is a row of one cell
    for piece in pieces:
        if type(piece.content) is not Mark:  # `isinstance` is slow for an enum
            rows[-1][-1][-1].append(piece)
        elif piece.content is Mark.ROW:
            rows.append([[[]]])
        elif piece.content is Mark.ROW_END:
            row = rows.pop()
            rows[-1][-1] += [*_row(row), []]
        elif piece.content is Mark.CELL and len(rows) > 1:
            rows[-1].append([[]])
        else:
            rows[-1][-1].append([])
    return _filled(rows[0][0])


def _row(row: list[_Cell]) -> list[_Run]:
    """One line with tabs; but a table that only frames paragraphs or quotes keeps its lines."""
    stray, *cells = map(_filled, row)
    runs = [run for cell in cells for run in cell]
    if any(len(cell) > 1 for cell in cells) or len({next(filter(_shows, run)).style.quotes for run in runs}) != 1:
        return stray + runs
    tab = Piece(Mark.CELL, runs[0][0].style)
    return [*stray, [piece for cell in cells for piece in (tab, *(cell[0] if cell else ()))][1:]]


def _shows(piece: Piece) -> bool:
    content = piece.content
    if not isinstance(content, str):
        return isinstance(content, Roll)
    return bool(visible(content).strip())


def _filled(runs: list[_Run]) -> list[_Run]:
    return [run for run in runs if run and any(map(_shows, run))]


def _single_spaced(text: str) -> str:
    return text if text.isprintable() and "  " not in text else _SPACE.sub(" ", visible(text))


def _line(run: _Run) -> Line:
    text = ""
    rolls: list[InlineRoll] = []
    struck: list[tuple[int, int]] = []
    styles: list[Style] = []  # of the pieces that show
    for piece in run:
        content, style, start = piece.content, piece.style, len(text)
        if type(content) is Mark:
            text = text.rstrip(" ") + "\t"
            continue
        words = _single_spaced(str(content))
        text += words.lstrip() if text[-1:] in ("", " ", "\t") else words
        if isinstance(content, Roll):
            rolls.append(InlineRoll(start, len(text), content))
        if not words.strip():
            continue
        styles.append(style)
        if style.struck:
            joins = struck and not text[struck[-1][1] : start].strip()
            struck.append((struck.pop()[0] if joins else len(text) - len(words.lstrip()), len(text.rstrip())))
    first, bold = styles[0], any(style.bold for style in styles)
    make = Line if rolls else _shared_line
    return make(text.rstrip(" "), tuple(rolls), tuple(struck), first.quotes, first.spoiler, bold, first.centred)
