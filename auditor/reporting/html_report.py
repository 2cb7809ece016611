"""The report as one HTML file, which loads nothing and runs nothing."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor import bundled
from auditor.reporting import chart
from auditor.reporting.fights import standing
from auditor.reporting.findings import ORIGINS
from auditor.reporting.outline import outline
from auditor.reporting.plain import one_line
from auditor.reporting.summary import CHECKS
from auditor.results import Audit


def render(audit: Audit) -> str:
    page = environment().get_template("report.html").render(report=outline(audit))
    # Character references survive a shell that redirects output in another code page.
    return page.encode("ascii", "xmlcharrefreplace").decode()


@cache
def environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(bundled.folder("reports")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(chart=chart, checks=CHECKS, standing=standing, origins=ORIGINS)
    return environment


def _shown(value: object) -> object:
    return value if isinstance(value, Markup) else one_line(str(value))
