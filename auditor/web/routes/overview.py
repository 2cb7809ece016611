"""The pages that span all threads: the queue, and the list."""

from collections import defaultdict
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from auditor.results import Verdict
from auditor.standing import Flag, Standing
from auditor.store.standings import last_standings
from auditor.web.desk import TheDesk
from auditor.web.pages import page
from auditor.web.paging import Paged

router = APIRouter()


@router.get("/queue")
def queue(request: Request, desk: TheDesk, at: Annotated[int, Query(ge=1)] = 1) -> Response:
    standings = last_standings(desk.store)
    flags = [(flag, thread) for thread in standings.values() for flag in thread.waiting]
    paged = Paged.of(sorted(flags, key=lambda pair: _place(pair[0])), at)
    groups: dict[str, list[tuple[Flag, Standing]]] = defaultdict(list)
    for flag, thread in paged.items:
        groups[_heading(flag)].append((flag, thread))
    ungraded = [one for one in standings.values() if not one.graded]
    return page(
        request,
        "queue",
        paged=paged,
        groups=groups,
        threads=len(standings),
        unreviewed=[one for one in desk.store.threads() if one.number not in standings],
        incomplete=[one for one in ungraded if one.status == "incomplete" or one.unchecked or not one.complete],
        to_grade=[one for one in ungraded if one.finished],
    )


@router.get("/threads")
def threads(request: Request, desk: TheDesk, find: str = "", at: Annotated[int, Query(ge=1)] = 1) -> Response:
    stored = sorted(desk.store.threads(), key=lambda one: one.last_copied_at, reverse=True)
    matching = [one for one in stored if find.strip().casefold() in f"{one.title} {one.url or ''}".casefold()]
    return page(request, "threads", paged=Paged.of(matching, at), standings=last_standings(desk.store), find=find)


def _place(flag: Flag) -> tuple[bool, bool, tuple[int, bool, bool]]:
    return flag.verdict is not Verdict.CHANGED, not flag.upset, flag.urgency


def _heading(flag: Flag) -> str:
    if flag.verdict is Verdict.CHANGED:
        return "Changed evidence"
    if flag.upset or flag.death:
        return "Altered results" if flag.upset else "A life is at stake"
    return "Errors" if flag.verdict is Verdict.ERROR else "Questions"
