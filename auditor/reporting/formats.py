"""The kinds of report."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.results import Audit


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"
    BBCODE = "bbcode"

    @classmethod
    def of_file(cls, path: Path | None) -> "Format":
        return SUFFIXES.get(path.suffix.lower(), cls.TEXT) if path else cls.TEXT


SUFFIXES = {
    ".json": Format.JSON,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".bbcode": Format.BBCODE,
    ".bb": Format.BBCODE,
}
WRITERS = {Format.TEXT: "terminal", Format.JSON: "json_report", Format.HTML: "html_report", Format.BBCODE: "bbcode"}


def render(audit: "Audit", report_format: Format, *, on_desk: bool = False) -> str:
    """`on_desk` is for readers who have no command line. JSON is for programs, and is the same everywhere."""
    from auditor.reporting.outline import outline

    # A writer is imported only when asked for, as Jinja and rich are slow to load.
    writer = import_module(f"auditor.reporting.{WRITERS[report_format]}")
    report: str = writer.render(audit if report_format is Format.JSON else outline(audit, on_desk=on_desk))
    return report
