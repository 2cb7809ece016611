"""A post's markup → its lines."""

import re
from collections.abc import Iterable

from bs4 import BeautifulSoup

from auditor.site import Dice
from auditor.sources.body.dice_boxes import read_boxes
from auditor.sources.body.pieces import Mark, Piece, flatten
from auditor.sources.body.unrolled import find_unrolled
from auditor.sources.text import visible
from auditor.thread import InlineRoll, Line, Roll

_Run = list[Piece]  # the makings of one line
_Cell = list[_Run]
_SPACE = re.compile(r"\s+")


def read_lines(markup: str, dice: Dice | None = None) -> tuple[Line, ...]:
    """`dice` is None on a platform that has no dice inside a body."""
    body = BeautifulSoup(markup, "html.parser")
    pieces = list(flatten(body, read_boxes(body, dice) if dice else {}))
    return tuple(map(_line, _runs(find_unrolled(pieces) if dice else pieces)))


def _runs(pieces: Iterable[Piece]) -> list[_Run]:
    rows: list[list[_Cell]] = [[[[]]]]  # the open rows; the body itself is a row of one cell
    for piece in pieces:
        if piece.content is Mark.ROW:
            rows.append([[[]]])
        elif piece.content is Mark.ROW_END:
            row = rows.pop()
            rows[-1][-1] += [*_row(row), []]
        elif piece.content is Mark.CELL and len(rows) > 1:
            rows[-1].append([[]])
        elif isinstance(piece.content, Mark):
            rows[-1][-1].append([])
        else:
            rows[-1][-1][-1].append(piece)
    return _filled(rows[0][0])


def _row(row: list[_Cell]) -> list[_Run]:
    """One line with tabs; but a table that only frames paragraphs or quotes keeps its lines."""
    stray, *cells = map(_filled, row)
    runs = [run for cell in cells for run in cell]
    if any(len(cell) > 1 for cell in cells) or len({_shown(run)[0].style.quotes for run in runs}) != 1:
        return stray + runs
    tab = Piece(Mark.CELL, runs[0][0].style)
    return [*stray, [piece for cell in cells for piece in (tab, *(cell[0] if cell else ()))][1:]]


def _shown(run: _Run) -> _Run:
    return [
        p for p in run if isinstance(p.content, Roll) or (isinstance(p.content, str) and visible(p.content).strip())
    ]


def _filled(runs: list[_Run]) -> list[_Run]:
    return [run for run in runs if run and _shown(run)]


def _line(run: _Run) -> Line:
    text = ""
    rolls: list[InlineRoll] = []
    struck: list[tuple[int, int]] = []
    for content, style in run:
        start = len(text)
        if isinstance(content, Mark):
            text = text.rstrip(" ") + "\t"
            continue
        words = _SPACE.sub(" ", visible(str(content)))
        text += words.lstrip() if text[-1:] in ("", " ", "\t") else words
        if isinstance(content, Roll):
            rolls.append(InlineRoll(start, len(text), content))
        if style.struck and words.strip():
            joins = struck and not text[struck[-1][1] : start].strip()
            struck.append((struck.pop()[0] if joins else len(text) - len(words.lstrip()), len(text.rstrip())))
    styles = [piece.style for piece in _shown(run)]
    return Line(
        text.rstrip(" "),
        tuple(rolls),
        tuple(struck),
        styles[0].quotes,
        spoiler=styles[0].spoiler,
        bold=any(style.bold for style in styles),
        centred=styles[0].centred,
    )
