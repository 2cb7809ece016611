"""From a scan's outcome to its digests."""

from collections import Counter
from dataclasses import replace
from functools import cache, partial

from sqlmodel import select

from auditor.digests import table, told
from auditor.digests.facts import Part, Scan, worth_sending
from auditor.digests.keeping import clear_old_digests, remove_stale_pages, save_digest
from auditor.digests.news import Known, Memory, dismissals
from auditor.digests.table import State
from auditor.errors import explained
from auditor.reporting.plain import web_link
from auditor.reporting.provenance import product
from auditor.review.decisions import PinReading
from auditor.reviewing import standing
from auditor.scanning.outcome import Outcome, Visit, Watched, distinct_visits
from auditor.settings import Settings
from auditor.site import Pin
from auditor.store import Store
from auditor.store.decisions import decisions_on
from auditor.store.tables.copies import ThreadRow
from auditor.workspace import Workspace

NOBODY = ""

Look = tuple[Part, Known | None]


def write_digests(workspace: Workspace, outcome: Outcome) -> None:
    """Safe to repeat for one run. Nothing is sent here: see `auditor.delivery.send_waiting`."""
    store, settings = workspace.store, workspace.settings()
    look = cache(partial(_look, store, settings))
    shares: dict[str, list[Watched]] = {}
    for watch in outcome.watches:
        for overseer in dict.fromkeys(watch.overseers or (NOBODY,)):
            shares.setdefault(overseer, []).append(watch)
    for overseer, watches in shares.items():
        scan = Scan(
            outcome.started_at,
            outcome.ended_at,
            len(watches),
            missed=outcome.missed,
            extra=outcome.extra,
            all_clear=bool(settings.mail and settings.mail.all_clear),
            product=product(),
            zone_name=settings.scan.zone,
        )
        if number := _write(store, outcome.run, overseer, scan, list(map(look, distinct_visits(watches)))):
            save_digest(workspace, number)
    clear_old_digests(workspace)
    remove_stale_pages(store, workspace.data)


def _write(store: Store, run: int, overseer: str, scan: Scan, looks: list[Look]) -> int | None:
    with store.session(writing=True) as session:
        if written := table.number_of(session, run, overseer):
            return written
        stored = {None, *session.exec(select(ThreadRow.id))}  # one may have been forgotten meanwhile
        memory = Memory(told.told_to(session, overseer))
        every = [memory.fill(part, known) if known else part for part, known in looks if part.thread in stored]
        parts = [part for part in every if _has_something_to_say(part)]
        states = Counter(part.state for part in every)
        scan = replace(
            scan,
            read=states["read"],
            incomplete=sum(not part.coverage.complete for part in parts if part.coverage),
            failed=states["failed"] + states["left"],
            resting=states["resting"],
            skipped=states["skipped"],
            parts=len(parts),
        )
        wanted = worth_sending(scan, parts)
        if scan.extra and not (wanted or scan.failed or scan.incomplete):
            return None  # these come by the hour, and would bury the nights' digests
        state = State.UNADDRESSED if overseer == NOBODY else State.WAITING if wanted else State.UNNEEDED
        number = table.add_digest(session, run, overseer, scan, parts, state)
        told.note_told(session, overseer, number, memory.added)
        return number


def _has_something_to_say(part: Part) -> bool:
    return part.state not in ("resting", "skipped") or bool(part.new or part.items or part.earlier or part.result)


def _look(store: Store, settings: Settings, visit: Visit) -> Look:
    in_doubt = visit.new and visit.in_doubt
    part = Part(visit.state, visit.title, web_link(visit.url), visit.reason, visit.new, in_doubt=in_doubt)
    thread = store.thread(visit.key) if visit.key else None
    if thread is None:
        lost = Part("failed", "A forgotten thread", None, "Its copies were removed while the scan ran.")
        return lost if visit.state == "read" else part, None
    part = replace(part, thread=thread.number)
    try:
        now = standing(store, thread.key)
    except Exception as error:  # one thread must not cost every overseer their digest
        reason = f"{visit.reason} It could not be audited. {explained(error)}"
        return replace(part, state="failed", reason=reason.strip()), None
    part = replace(part, title=now.title or part.title, url=now.url or part.url)
    decisions = decisions_on(store, thread.key)
    pinned_here = (one.act for one in decisions if isinstance(one.act, PinReading) and not one.undone_at)
    pins: list[Pin | PinReading] = [*settings.site_at(now.url).pins, *pinned_here]
    pinned = {pin.setting for pin in pins if pin.game == now.rules}
    return part, Known(now, thread.first_copied_at, dismissals(decisions), pinned)
