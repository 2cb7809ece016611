import io

import pytest

from auditor.reporting.screen import ShortRows, console, grid, indented


def shown(block):
    screen = io.StringIO()
    console(screen).print(block)
    return [line.rstrip() for line in screen.getvalue().splitlines()]


@pytest.mark.parametrize(
    "rows",
    [
        [("Mira", "moth", "3 of 20 HP"), ("Bartholomew", "b", "0 of 20 HP")],
        [("月光", "[/quote]", "9 HP"), ("Ada", "\x1b[2Jred\nline", "1 HP")],
        [("Mira " * 30, "moth", "3 HP")],
        [],
    ],
)
def test_short_rows_look_like_the_grid_that_they_stand_for(rows):
    assert shown(ShortRows(rows)) == shown(indented(grid(rows)))
