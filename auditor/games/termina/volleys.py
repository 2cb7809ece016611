"""An Overseer's post in a Battle as lines, with a table of shots spelled out as if it were written in sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from auditor.games.termina.items import Item, first_of, of_kind

Cells = list[list[Item]]


@dataclass(frozen=True)
class Columns:
    """What a table's heading says of the rows below it."""

    count: int
    turn: int | None
    roll: int
    shooter: int | Item | None  # a column, or the name in "Bram shoots"
    target: int | None


def battle_lines(items: Sequence[Item]) -> list[list[Item]]:
    lines: list[list[Item]] = []
    columns: Columns | None = None
    for _, group in groupby(items, lambda item: id(item.span.line)):
        line = list(group)
        cells = _cells(line)
        if heading := _columns(cells):
            columns = heading
        elif columns and len(cells) == columns.count:
            lines += filter(None, _spelled_out(columns, cells))
        elif lines and line[0].kind in ("area", "ROLLS", "hit_roll", "SUCCESS", "MISS"):
            lines[-1] += line  # it carries on the shot above it
        else:
            lines.append(line)
    return lines


def _cells(line: Sequence[Item]) -> Cells:
    cells: Cells = [[]]
    for item in line:
        if item.kind == "BAR":
            cells.append([])
        else:
            cells[-1].append(item)
    return cells


def _columns(cells: Cells) -> Columns | None:
    def headed(*kinds: str) -> int | None:
        return next((at for at, cell in enumerate(cells) if of_kind(cell, *kinds)), None)

    roll, fires = headed("ROLLS"), headed("FIRES")
    if roll is None or len(cells) < 3 or headed("AMOUNT", "dice", "turn", "MISS") is not None:
        return None
    if fires is not None and fires != roll and (name := first_of(cells[fires], "NAME")):
        return Columns(len(cells), headed("TURN"), roll, name, fires)
    shooter = next((at for at, cell in enumerate(cells) if cell and cell[0].span.says("shooter")), None)
    return None if shooter is None else Columns(len(cells), headed("TURN"), roll, shooter, headed("TARGET"))


def _spelled_out(columns: Columns, cells: Cells) -> Iterator[list[Item]]:
    """The turn, each cell of news, and then the shot."""
    if columns.turn is not None:
        yield [replace(item, kind="turn") for item in of_kind(cells[columns.turn], "AMOUNT", "turn")[:1]]
    taken = (columns.turn, columns.shooter, columns.target)
    yield from (cell for at, cell in enumerate(cells[: columns.roll]) if at not in taken)
    shooter = first_of(cells[columns.shooter], "NAME") if isinstance(columns.shooter, int) else columns.shooter
    target = [] if columns.target is None else of_kind(cells[columns.target], "NAME")[:1]
    later = [(at, cell) for at, cell in enumerate(cells) if at >= columns.roll and at not in taken]
    result = [item for at, cell in later if not of_kind(cell, "progress", "ARRIVES") for item in cell]
    if shooter and result:
        start = (target or result)[0].span
        shot = [replace(shooter, span=start), replace(shooter, kind="FIRES", span=start), *target, *result]
        yield [replace(item, sentence=0) for item in shot]
