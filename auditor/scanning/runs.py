"""Starting scans, and moving them on. One is under way at a time, and any other waits for it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from sqlmodel import Session, col, func, or_, select

from auditor.jobs import table
from auditor.scanning.planning import DIGEST_JOB, close_fights, plan_extra, plan_whole
from auditor.scanning.schedule import is_due, missed_nights
from auditor.settings.shape import Scan
from auditor.store import Store
from auditor.store.tables.jobs import JobRow
from auditor.store.tables.scans import MetRow, RunRow, WatchRow
from auditor.workspace import Workspace

FRESH_FOR = timedelta(hours=4)  # what an older scan read cannot pass for what a new one would


class Phase(StrEnum):
    WAITING = "waiting"
    READING = "reading"
    REPORTING = "reporting"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Tally:
    """Holds no word of any thread."""

    counts: Mapping[str, int] = field(default_factory=dict)  # of threads, by the state of their visit
    boards: int = 0  # that were not listed whole
    sent: int = 0  # digests
    unsent: int = 0
    delivery_problems: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Run:
    number: int
    extra: bool
    started_at: datetime
    ended_at: datetime | None
    missed: tuple[datetime, ...]
    tally: Tally  # so far, while it is under way
    to_read: int  # threads that still wait
    error: str | None  # why its digests were not written

    @property
    def under_way(self) -> bool:
        return self.ended_at is None

    @property
    def counts(self) -> Mapping[str, int]:
        return self.tally.counts


def start_scan(workspace: Workspace) -> int:
    """Joins the scan under way if that covers every watch and is fresh. The reading is left to the workers."""
    scan = workspace.settings().scan
    with workspace.store.session(writing=True) as session:
        now = datetime.now(UTC)
        whole = next((run for run in reversed(_unended(session)) if not run.extra), None)
        run = whole if whole and _serves(session, whole, now) else _add_whole(session, scan, now, on_schedule=False)
        for one in _unended(session):
            one.delay = one.delay if workspace.delay is None else workspace.delay
        advance(session, scan)
        return run.id or 0


def start_close_look(workspace: Workspace) -> int | None:
    """An extra scan, if any closely watched fight is due. Any scan under way does instead."""
    scan = workspace.settings().scan
    with workspace.store.session(writing=True) as session:
        now = datetime.now(UTC)
        if unended := _unended(session):
            return unended[-1].id
        fights = close_fights(session, scan, now)
        if not fights:
            return None
        run = RunRow(extra=True, phase=Phase.READING, started_at=now, delay=workspace.delay)
        session.add(run)
        session.flush()
        plan_extra(session, run, fights)
        return run.id


def keep_schedule(workspace: Workspace) -> None:
    """A worker's chore. However many workers do it, a night is scanned once."""
    scan = workspace.settings().scan
    with workspace.store.session(writing=True) as session:
        now = datetime.now(UTC)
        waiting = any(run.phase == Phase.WAITING for run in _unended(session))
        if not waiting and is_due(session, scan, now):
            _add_whole(session, scan, now, on_schedule=True)
        advance(session, scan)


def tend_scans(workspace: Workspace) -> None:
    """Moves a scan past a job that was given up."""
    scan = workspace.settings().scan
    with workspace.store.session(writing=True) as session:
        advance(session, scan)


def advance(session: Session, scan: Scan) -> None:
    """In the transaction that ends a step, so that no kill can come between that step and the next."""
    for run in _unended(session):
        if run.phase == Phase.WAITING:
            run.phase, run.started_at = Phase.READING, datetime.now(UTC)
            plan_whole(session, run, scan)
        if run.phase == Phase.READING and not _still_reading(session):
            _fail_the_rest(session)
            run.phase, run.job = Phase.REPORTING, table.add_job(session, DIGEST_JOB, {"run": run.id}).number
        if run.phase == Phase.REPORTING and (error := table.why_over(session, run.job)):
            run.phase, run.ended_at, run.error = Phase.ENDED, datetime.now(UTC), error
            run.tally = json.dumps({"counts": counts_so_far(session, run)})
        if run.phase != Phase.ENDED:
            return


def as_run_asks(workspace: Workspace, run: RunRow) -> Workspace:
    """The --delay of `auditor scan` holds in whichever worker does the reading."""
    return workspace if run.delay is None else replace(workspace, delay=run.delay)


def get_run(store: Store, number: int) -> Run | None:
    with store.session(writing=False) as session:
        row = session.get(RunRow, number)
        return _run(session, row) if row else None


def recent_runs(store: Store, most: int) -> list[Run]:
    """The newest first."""
    with store.session(writing=False) as session:
        rows = session.exec(select(RunRow).order_by(col(RunRow.id).desc()).limit(most)).all()
        return [_run(session, row) for row in rows]


def counts_so_far(session: Session, run: RunRow) -> dict[str, int]:
    query = select(MetRow.state, func.count()).where(MetRow.run == run.id, col(MetRow.job).is_(None))
    return {state: number for state, number in session.exec(query.group_by(col(MetRow.state))) if state}


def missed_by(run: RunRow) -> tuple[datetime, ...]:
    return tuple(map(datetime.fromisoformat, json.loads(run.missed)))


def _add_whole(session: Session, scan: Scan, now: datetime, *, on_schedule: bool) -> RunRow:
    missed = [night.isoformat() for night in missed_nights(session, scan, now, on_schedule=on_schedule)]
    run = RunRow(phase=Phase.WAITING, started_at=now, missed=json.dumps(missed))
    session.add(run)
    session.flush()
    return run


def _serves(session: Session, run: RunRow, now: datetime) -> bool:
    left_out = select(WatchRow.id).where(or_(col(WatchRow.run).is_(None), col(WatchRow.run) != run.id))
    return run.phase == Phase.WAITING or (abs(now - run.started_at) < FRESH_FOR and not session.exec(left_out).first())


def _unended(session: Session) -> Sequence[RunRow]:
    return session.exec(select(RunRow).where(col(RunRow.ended_at).is_(None)).order_by(col(RunRow.id))).all()


def _still_reading(session: Session) -> bool:
    alive = col(JobRow.state).in_(table.UNENDED)
    threads = select(MetRow.id).join(JobRow, col(JobRow.id) == MetRow.job).where(alive).limit(1)
    boards = select(WatchRow.id).join(JobRow, col(JobRow.id) == WatchRow.job).where(alive).limit(1)
    return bool(session.exec(threads).first() or session.exec(boards).first())


def _fail_the_rest(session: Session) -> None:
    for met in session.exec(select(MetRow).where(col(MetRow.job).is_not(None))).all():
        met.state, met.reason, met.job = "failed", table.why_over(session, met.job) or "", None
    for watch in session.exec(select(WatchRow).where(col(WatchRow.job).is_not(None))).all():
        watch.problem, watch.left, watch.job = table.why_over(session, watch.job) or "", False, None


def _run(session: Session, row: RunRow) -> Run:
    tally = Tally(**json.loads(row.tally)) if row.ended_at else Tally(counts_so_far(session, row))
    waiting = select(func.count()).where(MetRow.run == row.id, col(MetRow.job).is_not(None))
    to_read = 0 if row.ended_at else session.exec(waiting).one()
    return Run(row.id or 0, row.extra, row.started_at, row.ended_at, missed_by(row), tally, to_read, row.error)
