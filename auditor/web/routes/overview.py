"""The pages that span all threads: the queue, and the list."""

from enum import StrEnum
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from auditor.results import Verdict
from auditor.standing import Flag
from auditor.store.standings import last_standings
from auditor.web.desk import TheDesk
from auditor.web.pages import page
from auditor.web.paging import Paged

router = APIRouter()


class _Group(StrEnum):
    """The queue's headings, in order."""

    CHANGED = "Changed evidence"
    UPSET = "Altered results"
    DEATH = "A life is at stake"
    ERROR = "Errors"
    QUESTION = "Questions"


@router.get("/queue")
def queue(request: Request, desk: TheDesk, at: Annotated[int, Query(ge=1)] = 1) -> Response:
    standings = last_standings(desk.store)
    flags = [(flag, thread) for thread in standings.values() for flag in thread.flags if flag.waiting]
    flags.sort(key=lambda pair: (list(_Group).index(_group(pair[0])), pair[0].urgency))
    paged = Paged.of(flags, at)
    groups = {group: list(pairs) for group, pairs in groupby(paged.items, lambda pair: _group(pair[0]))}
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


def _group(flag: Flag) -> _Group:
    if flag.verdict is Verdict.CHANGED:
        return _Group.CHANGED
    if flag.upset or flag.death:
        return _Group.UPSET if flag.upset else _Group.DEATH
    return _Group.ERROR if flag.verdict is Verdict.ERROR else _Group.QUESTION
