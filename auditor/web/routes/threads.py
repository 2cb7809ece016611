"""One thread: its report, its posts, its roster and its record."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.exceptions import HTTPException

from auditor.games import GAMES
from auditor.reporting.bbcode import ruling
from auditor.reporting.findings import cards
from auditor.reporting.formats import Format, render
from auditor.reporting.outline import outline
from auditor.reporting.posts import PostLinks
from auditor.results import Force, Verdict
from auditor.review.decisions import Cast, PinReading
from auditor.review.record import ROLES
from auditor.store.decisions import decisions_on
from auditor.web.desk import TheDesk
from auditor.web.pages import download, page
from auditor.web.paging import Paged
from auditor.web.post_views import shown_posts
from auditor.web.routes.lookup import Number, TheCase

DOWNLOADS = {
    Format.HTML: ("html", "text/html"),
    Format.JSON: ("json", "application/json"),
    Format.TEXT: ("txt", "text/plain"),
    Format.BBCODE: ("bbcode.txt", "text/plain"),
}

router = APIRouter(prefix="/threads/{thread}")


@router.get("")
def report(request: Request, case: TheCase) -> Response:
    audit = case.audit
    told = outline(replace(audit, record=()), on_desk=True)  # the record has a page of its own
    every = cards([*audit.findings, *audit.dismissed], PostLinks(audit))
    return page(
        request,
        "report",
        case=case,
        report=told,
        findings=[(card, ruling(card, told.title, told.url)) for card in every if card.verdict is not Verdict.NOTE],
        grade=next((one for one in audit.record if one.kind == "grade" and one.force is Force.STANDS), None),
    )


@router.get("/download")
def report_file(case: TheCase, kind: Annotated[Format, Query(alias="format")] = Format.HTML) -> Response:
    ending, media_type = DOWNLOADS[kind]
    content = render(case.audit, kind, on_desk=True).encode(errors="replace")
    return download(content, f"thread-{case.thread.number}-report.{ending}", media_type)


@router.get("/posts")
def posts(request: Request, case: TheCase, at: Annotated[int, Query(ge=1)] = 1) -> Response:
    paged = Paged.of(case.audit.posts, at)
    return page(request, "posts", case=case, paged=paged, posts=shown_posts(case.audit, paged.items))


@router.get("/posts/{number}")
def correct(request: Request, case: TheCase, number: Number) -> Response:
    results = case.audit.posts[number - 1 : number]
    if not results:
        raise HTTPException(404, f"This thread has no post {number}. Open it from Posts.")
    standing = [one for one in case.audit.record if one.force is Force.STANDS and one.post_id == results[0].post.id]
    corrections = [one for one in standing if one.kind not in ("confirm", "dismiss")]
    return page(request, "correct", case=case, post=shown_posts(case.audit, results)[0], corrections=corrections)


@router.get("/roster")
def roster(request: Request, case: TheCase, desk: TheDesk) -> Response:
    audit = case.audit
    standing = {one.number: one for one in audit.record if one.force is Force.STANDS and not one.borrowed}
    decisions = [one for one in decisions_on(desk.store, case.thread.key) if one.number in standing]
    settings = GAMES[audit.rules].settings if audit.rules else ()
    met = {one.setting: one for one in audit.readings}
    return page(
        request,
        "roster",
        case=case,
        roles=ROLES,
        bots={post.account for post in audit.thread.posts if post.bot},
        participants={one.account: one for one in audit.roster},
        cast={one.act.account: (one.act, standing[one.number]) for one in decisions if isinstance(one.act, Cast)},
        pins={one.act.setting: (one.act, standing[one.number]) for one in decisions if isinstance(one.act, PinReading)},
        settings=sorted(settings, key=lambda setting: setting.key not in met),
        met=met,
    )


@router.get("/record")
def record(request: Request, case: TheCase) -> Response:
    return page(request, "record", case=case, links=PostLinks(case.audit))
