"""The bookmarklet, and the pages that it brings.

A forum's page can only post a message to the desk's own page. That page shows what came and from where, and nothing
is kept until the signed-in user confirms it.
"""

import json
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response

from auditor.errors import RequestError
from auditor.jobs.audits import add_audit
from auditor.sources.addresses import site_of
from auditor.web import collecting
from auditor.web.desk import Desk, TheDesk, TheVisitor
from auditor.web.forms import Form, Posted
from auditor.web.intake import checked_game
from auditor.web.pages import page, see

BOOKMARKLET = Path(__file__).parents[1] / "bookmarklet.js"

router = APIRouter()


@router.get("/browser")
def browser(request: Request, desk: TheDesk, visitor: TheVisitor) -> Response:
    origin = desk.origin or str(request.base_url).rstrip("/")
    collections = collecting.collections_of(desk.store, visitor.name)
    return page(request, "browser", bookmarklet=bookmarklet(origin), collections=collections)


@router.get("/collect")
def receive(request: Request) -> Response:
    return page(request, "collect")


@router.post("/collect/preview")
def preview(request: Request, desk: TheDesk, form: Posted) -> Response:
    sent = _sent(desk, form)
    rolls = [roll for post in sent.thread.posts for roll in post.rolls]
    blank = sum(roll.total is None for roll in rolls)
    return page(request, "collect-preview", sent=sent, site=site_of(sent.page.address), rolls=len(rolls), blank=blank)


@router.post("/collect")
def confirm(desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    collecting.add_page(desk.store, visitor.name, _sent(desk, form))
    return see("/browser")


@router.post("/collect/audit")
def audit(desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    key, rules = form.text("key"), checked_game(form.text("rules"))
    pages = collecting.pages_of(desk.store, visitor.name, key)
    if not pages:
        raise RequestError("Those pages are no longer waiting. Send them again with the bookmark.")
    job = add_audit(desk.store, by=visitor.name, game=rules, files=pages, name=form.line("title"))
    collecting.discard(desk.store, visitor.name, key)
    desk.offer(job)
    return see(f"/audits/{job.number}")


@router.post("/collect/discard")
def discard(desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    collecting.discard(desk.store, visitor.name, form.text("key"))
    return see("/browser")


def bookmarklet(origin: str) -> str:
    lines = (line.strip() for line in BOOKMARKLET.read_text(encoding="utf-8").splitlines())
    script = " ".join(line for line in lines if line and not line.startswith("//"))
    return f"javascript:{quote(script.replace('DESK_ORIGIN', json.dumps(origin)), safe='(),;=:/')}"


def _sent(desk: Desk, form: Form) -> collecting.Sent:
    content = b"".join(file.content for file in form.files("page")[:1])
    return collecting.examine(desk.workspace, form.line("address") if content else "", content)
