"""The report as one HTML file, which loads nothing and runs nothing."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor import bundled
from auditor.reporting import chart
from auditor.reporting.fights import standing
from auditor.reporting.findings import ORIGINS
from auditor.reporting.outline import Outline
from auditor.reporting.plain import one_line
from auditor.reporting.summary import CHECKS


def render(report: Outline) -> str:
    page = environment().get_template("report.html").render(report=report)
    # Character references survive a shell that redirects output in another code page.
    return page.encode("ascii", "xmlcharrefreplace").decode()


@cache
def environment(*folders: Path) -> Environment:
    """Escapes all that it shows. Templates are looked for in `folders`, then among the report's."""
    made = Environment(
        loader=FileSystemLoader([*folders, bundled.folder("reports")]),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    made.globals.update(chart=chart, checks=CHECKS, standing=standing, origins=ORIGINS, inline_styles=True)
    return made


def _shown(value: object) -> object:
    return value if isinstance(value, Markup) else one_line(str(value))
