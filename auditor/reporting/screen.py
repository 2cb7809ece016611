"""What everything shown on a terminal shares."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO

from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.table import Table
from rich.text import Text

from auditor.reporting.plain import one_line

WIDTH = 100


def console(file: IO[str] | None = None) -> Console:
    """Markup is off: rich would swallow [roll=1d100] and raise on [/quote]."""
    screen = Console(file=file, markup=False, emoji=False, highlight=False, force_terminal=False if file else None)
    screen.width = min(screen.width, WIDTH) if screen.is_terminal else WIDTH
    return screen


def text(words: str, style: str = "") -> Text:
    return Text(one_line(words), style)


def indented(block: RenderableType, columns: int = 2) -> RenderableType:
    return _Indented(block, columns)


@dataclass
class _Indented:
    """Rich's own `Padding` lays a block out twice, the first time only to measure it."""

    block: RenderableType
    columns: int

    def __rich_console__(self, screen: Console, options: ConsoleOptions) -> RenderResult:
        narrower = options.update_width(max(1, options.max_width - self.columns))
        for line in Segment.split_lines(screen.render(self.block, narrower)):
            if Segment.get_line_length(line):  # an empty block takes no line
                yield from (Segment(" " * self.columns), *line, Segment.line())


def grid(rows: Iterable[Iterable[str | Text]], headings: Iterable[str] = ()) -> Table:
    """Columns without rules. A long word is folded, never cut short."""
    table = Table(*headings, box=None, show_header=bool(headings), header_style="dim", pad_edge=False)
    for row in rows:
        table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    for column in table.columns:
        column.overflow = "fold"
    return table


@dataclass
class ShortRows:
    """An indented grid of plain cells, which spares rich its slow layout wherever the rows fit the screen."""

    rows: Sequence[Sequence[str]]

    def __rich_console__(self, _console: Console, options: ConsoleOptions) -> RenderResult:
        rows = [[one_line(cell) for cell in row] for row in self.rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if sum(widths) + 2 * len(widths) > options.max_width:
            yield indented(grid(self.rows))
            return
        for row in rows:
            yield Segment("".join(f"  {set_cell_size(*cell)}" for cell in zip(row, widths, strict=True)))
            yield Segment.line()
