"""A digest that has waited goes only to someone who still oversees its threads."""

import json
from collections import Counter
from dataclasses import replace

from sqlmodel import Session, col, select

from auditor.digests import table
from auditor.digests.facts import Part, Scan
from auditor.digests.table import State
from auditor.digests.told import take_back, told_to
from auditor.store.tables.copies import ThreadRow
from auditor.store.tables.digests import DigestPartRow, DigestRow
from auditor.store.tables.scans import MemberRow, MetRow, WatchRow

REMOVED = "its overseer no longer has any watch"


def withhold(session: Session, row: DigestRow) -> None:
    """Takes out what is no longer its overseer's, which they hear anew if they get it back."""
    number, watches = row.id or 0, _watches_of(session, row.overseer)
    if not watches:
        row.state, row.problem = State.DROPPED, REMOVED
        take_back(session, number)
        return
    theirs = {None, *_threads_in(session, watches)}
    lost = {position: part for position, part in table.parts_of(session, number).items() if part.thread not in theirs}
    if lost:
        for position in lost:
            session.delete(session.get_one(DigestPartRow, (number, position)))
        row.scan = table.as_json(_without(table.scan_of(row), list(lost.values())))
        take_back(session, number, {topic for topic in told_to(session, row.overseer) if topic[0] not in theirs})


def _watches_of(session: Session, overseer: str) -> list[int | None]:
    named = session.exec(select(WatchRow.id, WatchRow.overseers))
    return [watch for watch, names in named if overseer.casefold() in map(str.casefold, json.loads(names))]


def _threads_in(session: Session, watches: list[int | None]) -> list[int | None]:
    keys = select(MetRow.key).join(MemberRow).where(col(MemberRow.watch_id).in_(watches))
    return list(session.exec(select(ThreadRow.id).where(col(ThreadRow.key).in_(keys))))


def _without(scan: Scan, parts: list[Part]) -> Scan:
    states = Counter(part.state for part in parts)
    return replace(
        scan,
        read=scan.read - states["read"],
        incomplete=scan.incomplete - sum(not part.coverage.complete for part in parts if part.coverage),
        failed=scan.failed - states["failed"] - states["left"],
        resting=scan.resting - states["resting"],
        skipped=scan.skipped - states["skipped"],
        parts=scan.parts - len(parts),
    )
