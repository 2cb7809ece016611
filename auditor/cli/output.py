"""Getting a report to the screen or into a file."""

import errno
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

from auditor.errors import SettingsError
from auditor.reporting.formats import Format, render
from auditor.reporting.plain import one_line
from auditor.whole_files import write_whole

if TYPE_CHECKING:
    from rich.console import RenderableType

    from auditor.results import Audit

EXIT_CODES = {"clean": 0, "findings": 1, "incomplete": 3}


def deliver(audit: "Audit", report_format: Format | None, output: Path | None) -> NoReturn:
    """Write the report, and exit with the code of its status."""
    chosen = report_format or Format.of_file(output)
    if output:
        from auditor.reporting.summary import summarise

        write_file(output, render(audit, chosen))
        tell(f"{summarise(audit).headline}. The report is in {output}")
    elif chosen is Format.TEXT:
        from auditor.reporting.terminal import report

        show(report(audit))
    else:
        write_utf8(render(audit, chosen))
    raise typer.Exit(EXIT_CODES[audit.status])


def check_output(output: Path | None, sources: Sequence[str] = ()) -> None:
    """Refuse a place for the report before the thread is read, which can take minutes."""
    if output is None:
        return
    if output.is_dir():
        raise SettingsError(f"{output} is a folder. Give --output a file's name, such as {output / 'report.html'}")
    if not output.parent.is_dir():
        raise SettingsError(f"There is no folder {output.parent}. Make it first, or give --output another place.")
    if any(Path(source).absolute() == output.absolute() for source in sources):
        raise SettingsError(f"The report would overwrite the saved page {output}. Give --output another name.")


def write_file(path: Path, text: str) -> None:
    try:
        write_whole(path, text)
    except OSError as error:
        advice = "Free some space" if error.errno in (errno.ENOSPC, errno.EFBIG) else "Close it"
        raise SettingsError(f"Cannot write {path}: {error.strerror}. {advice}, or choose another place.") from error


def write_utf8(text: str) -> None:
    """To standard output, for a document that is redirected or pasted and so must lose no letter."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def show(*blocks: "RenderableType") -> None:
    """Print to standard output. Square brackets and colons in the text mean nothing to it."""
    from auditor.reporting.screen import console

    screen = console()
    for block in blocks:
        screen.print(block)


def log_warnings() -> None:
    """For a command that keeps running: what goes wrong in the background is told on standard error."""
    import logging
    import os

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("auditor").setLevel(logging.DEBUG if os.environ.get("AUDITOR_DEBUG") else logging.WARNING)


def tell(message: str) -> None:
    """One line on standard error, which leaves standard output to the report."""
    print(one_line(message), file=sys.stderr)
