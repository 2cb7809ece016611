"""From the settings and the options of a command to the way a thread is read."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.errors import SettingsError

if TYPE_CHECKING:
    from auditor.settings import Settings
    from auditor.site import Site
    from auditor.sources import ReadOptions


def site_for(settings: "Settings", host: str | None, staff: list[str] | None, dice_bots: list[str] | None) -> "Site":
    """What the settings say of a forum, with the accounts named on the command line."""
    from auditor.games import checked_site

    site = checked_site(settings.site_at(host), host)
    return replace(site, staff=(*site.staff, *(staff or ())), dice_bots=(*site.dice_bots, *(dice_bots or ())))


@contextmanager
def read_options(
    settings: "Settings", site: "Site", *, delay: float | None, cookies: Path | None, render: bool
) -> Iterator["ReadOptions"]:
    """Options win over settings. On a terminal, a progress bar shows until the block ends."""
    from auditor.sources import ReadOptions

    check_delay(delay)
    pause = settings.delay if delay is None else delay
    with progress_bar("Reading pages") as progress:
        yield ReadOptions(pause, cookies or settings.cookies, render or site.render, site.dice, progress)


def check_delay(delay: float | None) -> None:
    from auditor.settings import LONGEST_DELAY

    if delay is not None and not 0 <= delay <= LONGEST_DELAY:
        raise SettingsError(f"--delay must be from 0 to {LONGEST_DELAY} seconds, such as --delay 2")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int | None], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = (label, BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
