"""From a template to a response. Everything shown is escaped, so forum text is never markup."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from auditor.games import GAMES
from auditor.reporting import html_report
from auditor.reporting.advice import for_desk
from auditor.reporting.findings import VERDICTS, signed
from auditor.reporting.plain import UNSAFE, count, join, moment, web_link
from auditor.reporting.sections import fate


def page(request: Request, template: str, status: int = 200, **context: object) -> Response:
    visitor = getattr(request.state, "visitor", None)
    html = _environment().get_template(f"desk-{template}.html").render(visitor=visitor, **context)
    return HTMLResponse(html, status)


def download(content: bytes, name: str, media_type: str) -> Response:
    return Response(content, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=media_type)


def see(path: str) -> Response:
    return RedirectResponse(path, 303)


def own_path(wanted: str, otherwise: str = "/") -> str:
    """Where a form asks to go next, if that is on this desk."""
    return wanted if re.fullmatch(r"/(?!/)[\w/?=&#%.+-]*", wanted, re.ASCII) else otherwise


@cache
def _environment() -> Environment:
    environment = html_report.environment(Path(__file__).with_name("templates"))
    environment.globals.update(inline_styles=False, games=GAMES, verdicts=VERDICTS, count=count, advise=for_desk)
    environment.filters.update(moment=moment, listed=join, signed_by=signed, fate=fate, web_link=web_link, typed=_typed)
    return environment


def _typed(text: str) -> Markup:
    """For a box that is typed in, where line breaks and tabs must survive."""
    return escape(UNSAFE.sub("", text))
