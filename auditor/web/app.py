"""The site, put together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.responses import Response

from auditor import bundled
from auditor.web.desk import Desk
from auditor.web.guard import Guard
from auditor.web.problems import answer_for
from auditor.web.routes import (
    account,
    api,
    audits,
    collect,
    copies,
    decisions,
    digests,
    drafts,
    overview,
    threads,
    watches,
)

SUBJECTS = (audits, overview, threads, decisions, copies, drafts, collect, watches, digests, account, api)
REPORT_STYLES = ("theme.css", "report.css", "fight.css")


def create_app(desk: Desk) -> FastAPI:
    app = FastAPI(openapi_url=None)  # FastAPI's own pages of docs load from a CDN
    app.state.desk = desk
    app.add_middleware(Guard, desk=desk)
    for kind in (HTTPException, RequestValidationError):
        app.add_exception_handler(kind, answer_for)
    for subject in SUBJECTS:
        app.include_router(subject.router)
    app.get("/static/report.css")(_report_styles)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


def _report_styles() -> Response:
    sheets = ((bundled.folder("reports") / name).read_bytes() for name in REPORT_STYLES)
    return Response(b"".join(sheets), media_type="text/css")
