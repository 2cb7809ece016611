"""What everything shown on a terminal shares."""

from collections.abc import Iterable
from typing import IO

from rich.console import Console, RenderableType
from rich.padding import Padding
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


def indented(block: RenderableType, columns: int = 2) -> Padding:
    return Padding(block, (0, 0, 0, columns), expand=False)


def grid(rows: Iterable[Iterable[str | Text]], headings: Iterable[str] = ()) -> Table:
    """Columns without rules. A long word is folded, never cut short."""
    table = Table(*headings, box=None, show_header=bool(headings), header_style="dim", pad_edge=False)
    for row in rows:
        table.add_row(*(text(cell) if isinstance(cell, str) else cell for cell in row))
    for column in table.columns:
        column.overflow = "fold"
    return table
