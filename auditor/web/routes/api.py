"""The JSON API: submit, poll, fetch the report."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from auditor.errors import RequestError
from auditor.jobs.table import Job
from auditor.reporting.formats import Format
from auditor.sources.options import Limits
from auditor.thread import Page
from auditor.web.desk import TheDesk, TheVisitor
from auditor.web.intake import checked_link, submit
from auditor.web.routes.lookup import TheCase, TheJob
from auditor.web.routes.threads import report_file

router = APIRouter(prefix="/api/v1")


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: str | None = None
    text: str | None = None
    pages: Annotated[list[str], Field(max_length=Limits().pages)] = []
    rules: str | None = None


@router.post("/audits", status_code=202)
def start(
    asked: Submission, request: Request, response: Response, desk: TheDesk, visitor: TheVisitor
) -> dict[str, object]:
    # A form on another site can send JSON as plain text, but not under JSON's own type.
    if request.headers.get("Content-Type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(400, "Send the request as application/json.")
    if sum(map(bool, (asked.url, asked.text, asked.pages))) != 1:
        raise RequestError("Give exactly one of url, text and pages.")
    pages = [Page(f"page {number}", html.encode(errors="replace")) for number, html in enumerate(asked.pages, 1)]
    text = checked_link(asked.url) if asked.url else asked.text or ""
    job = submit(desk, by=visitor.name, text=text, files=pages, rules=asked.rules)
    response.headers["Location"] = f"{router.prefix}/audits/{job.number}"
    return _state(job)


@router.get("/audits/{job}")
def poll(job: TheJob) -> dict[str, object]:
    return _state(job)


@router.get("/threads/{thread}/report")
def report(case: TheCase, kind: Annotated[Format, Query(alias="format")] = Format.JSON) -> Response:
    return report_file(case, kind)


def _state(job: Job) -> dict[str, object]:
    return {
        "id": job.number,
        "state": job.state,
        "pages_read": job.done,
        "pages": job.total,
        "error": job.error,
        "thread": job.thread,
        "report": f"{router.prefix}/threads/{job.thread}/report" if job.thread else None,
    }
