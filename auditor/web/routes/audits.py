"""The box that takes a thread, and the wait for its report."""

from fastapi import APIRouter, Request, Response

from auditor.errors import RequestError, SourceError
from auditor.jobs import audits
from auditor.jobs.table import State, latest_jobs, retry
from auditor.sources import link_kind
from auditor.store.standings import last_standings
from auditor.web.desk import Desk, TheDesk, TheVisitor
from auditor.web.forms import Posted
from auditor.web.guard import LARGEST_UPLOAD
from auditor.web.intake import submit
from auditor.web.pages import page, see
from auditor.web.routes.lookup import TheCase, TheJob

RECENT = 8

router = APIRouter()


@router.get("/")
def home(request: Request, desk: TheDesk) -> Response:
    return _box(request, desk)


@router.post("/audits")
def start(request: Request, desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    text, rules = form.text("text"), form.text("rules")
    try:
        job = submit(desk, by=visitor.name, text=text, files=form.files("files"), rules=rules)
    except (RequestError, SourceError) as error:
        return _box(request, desk, text=text, rules=rules, problem=str(error))
    return see(f"/audits/{job.number}")


@router.get("/audits/{job}")
def progress(request: Request, job: TheJob) -> Response:
    polled = "HX-Request" in request.headers
    if job.state is State.DONE:
        return Response(headers={"HX-Redirect": f"/threads/{job.thread}"}) if polled else see(f"/threads/{job.thread}")
    if polled and job.ended:
        return Response(headers={"HX-Refresh": "true"})
    link = job.payload["link"]
    return page(request, "progress" if polled else "job", job=job, board=bool(link) and link_kind(link) == "board")


@router.post("/audits/{job}/again")
def try_again(job: TheJob, desk: TheDesk, _form: Posted) -> Response:
    desk.offer(retry(desk.store, job.number) or job)
    return see(f"/audits/{job.number}")


@router.post("/threads/{thread}/again")
def read_again(case: TheCase, desk: TheDesk, visitor: TheVisitor, _form: Posted) -> Response:
    if not case.audit.thread.url or case.audit.thread.transcript:
        raise RequestError("This thread has no link to read again. Paste its newer text, or drop its newer pages.")
    rules = desk.store.copies(case.thread.key)[-1].rules
    job = audits.add_audit(desk.store, by=visitor.name, rules=rules, link=case.audit.thread.url, name=case.thread.title)
    desk.offer(job)
    return see(f"/audits/{job.number}")


def _box(request: Request, desk: Desk, text: str = "", rules: str = "", problem: str = "") -> Response:
    standings = last_standings(desk.store)
    return page(
        request,
        "audit",
        400 if problem else 200,
        text=text,
        rules=rules,
        problem=problem,
        jobs=latest_jobs(desk.store, audits.KIND, RECENT),
        standings=standings,
        waiting=sum(len(one.waiting) for one in standings.values()),
        examples=desk.examples,
        largest=LARGEST_UPLOAD,
    )
