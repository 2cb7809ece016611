"""Watches, and the scans that read them."""

import re
from datetime import UTC, datetime
from typing import Any

from fastapi import APIRouter, Request, Response

from auditor.delivery.recipients import is_address
from auditor.errors import RequestError, SourceError
from auditor.scanning import watches
from auditor.scanning.runs import recent_runs, start_scan
from auditor.scanning.schedule import next_scan_at
from auditor.scanning.summary import STATES
from auditor.settings.shape import CLOSE_MINUTES
from auditor.store.standings import last_standings
from auditor.web.desk import Desk, TheDesk, TheVisitor
from auditor.web.forms import Form, Posted
from auditor.web.intake import checked_game
from auditor.web.pages import page, see
from auditor.web.routes.lookup import Number

RECENT_SCANS = 7
HEADINGS = {
    "failed": "Could not be read",
    "left": "Not asked for",
    "read": "Read",
    "resting": "Resting",
    "skipped": "Skipped",
}

router = APIRouter()


@router.get("/watches")
def overview(request: Request, desk: TheDesk, url: str = "") -> Response:
    return _overview(request, desk, {"url": url})


@router.post("/watches")
def add(request: Request, desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    try:
        watch = watches.add_watch(desk.workspace, form.line("url"), **_choices(form), by=visitor.name, from_desk=True)
    except (RequestError, SourceError) as error:
        typed = {name: form.text(name) for name in ("url", "rules", "overseers", "minutes")}
        return _overview(request, desk, typed, str(error))
    return see(f"/watches#watch-{watch.number}")


@router.get("/watches/{number}")
def one(request: Request, desk: TheDesk, number: Number) -> Response:
    watch, visits = watches.get_watch(desk.store, number), watches.threads_of(desk.store, number)
    groups = {heading: [visit for visit in visits if visit.state == state] for state, heading in HEADINGS.items()}
    typed = {"rules": watch.rules, "overseers": ", ".join(watch.overseers), "minutes": watch.every_minutes or ""}
    standings = {standing.key: standing for standing in last_standings(desk.store).values()}
    return page(request, "watch", watch=watch, groups=groups, typed=typed, standings=standings, minutes=CLOSE_MINUTES)


@router.post("/watches/{number}")
def change(desk: TheDesk, number: Number, form: Posted) -> Response:
    watches.change_watch(desk.workspace, number, **_choices(form))
    return see(f"/watches#watch-{number}")


@router.post("/watches/{number}/remove")
def remove(desk: TheDesk, number: Number, _form: Posted) -> Response:
    watches.remove_watch(desk.store, number)
    return see("/watches")


@router.post("/scans")
def scan_now(desk: TheDesk, _form: Posted) -> Response:
    start_scan(desk.workspace)
    return see("/watches#scans")


@router.get("/scans")
def scans(request: Request, desk: TheDesk) -> Response:
    """Polled while one is under way. When it ends, the whole page is out of date."""
    runs = recent_runs(desk.store, RECENT_SCANS)
    if "HX-Request" not in request.headers:
        return see("/watches#scans")
    if not any(run.under_way for run in runs):
        return Response(headers={"HX-Refresh": "true"})
    return page(request, "scans", runs=runs, states=STATES)


def _choices(form: Form) -> dict[str, Any]:
    return {
        "rules": checked_game(form.text("rules")),
        "overseers": [name for name in re.split(r"[\s,;]+", form.line("overseers")) if name],
        "every_minutes": form.number("minutes") if form.line("minutes") else None,
    }


def _overview(request: Request, desk: Desk, typed: dict[str, str], problem: str = "") -> Response:
    settings, watched = desk.workspace.settings(), watches.list_watches(desk.store)
    return page(
        request,
        "watches",
        400 if problem else 200,
        typed=typed,
        problem=problem,
        watches=watched,
        runs=recent_runs(desk.store, RECENT_SCANS),
        states=STATES,
        due=next_scan_at(settings.scan, datetime.now(UTC)),
        lacks_mail=not settings.mail and any(is_address(name) for watch in watched for name in watch.overseers),
        minutes=CLOSE_MINUTES,
    )
