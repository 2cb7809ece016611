"""Jobs from submission to their end. Each function is one transaction, so any number of workers can share them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlmodel import Session, col, delete, func, or_, select, update

from auditor.jobs.presence import is_present
from auditor.store import Store
from auditor.store.tables.jobs import JobFileRow, JobRow
from auditor.thread import Page

LEASE = timedelta(seconds=30)  # of silence, after which even a worker that is still there has lost its job
MOST_ATTEMPTS = 3
KEPT_FOR = timedelta(days=7)
GAVE_UP = f"It was cut off {MOST_ATTEMPTS} times before its end. If nobody stopped the auditor, please report this."


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNENDED = (State.QUEUED, State.RUNNING)


@dataclass(frozen=True, slots=True)
class Job:
    number: int
    kind: str
    lane: str | None  # jobs that share one run in order, one at a time
    payload: Mapping[str, Any]
    state: State
    created_at: datetime
    done: int
    total: int | None
    thread: int | None  # the stored thread that it ended on
    error: str | None

    @property
    def ended(self) -> bool:
        return self.state not in UNENDED


def add_job(
    session: Session, kind: str, payload: Mapping[str, Any], *, lane: str | None = None, files: Sequence[Page] = ()
) -> Job:
    """In the caller's transaction. It starts at the next sweep, or sooner if the caller tells the queue."""
    now = datetime.now(UTC)
    # Overdue from the start, so that a sweep picks it up if nobody tells the queue.
    row = JobRow(
        kind=kind, lane=lane, payload=json.dumps(payload), state=State.QUEUED, created_at=now, touched_at=now - LEASE
    )
    session.add(row)
    session.flush()
    for position, file in enumerate(files):
        session.add(JobFileRow(job_id=row.id or 0, position=position, address=file.address, content=file.content))
    return _job(row)


def get_job(store: Store, number: int) -> Job | None:
    with store.session(writing=False) as session:
        row = session.get(JobRow, number)
        return _job(row) if row else None


def latest_jobs(store: Store, kind: str, most: int) -> list[Job]:
    query = select(JobRow).where(JobRow.kind == kind).order_by(col(JobRow.id).desc()).limit(most)
    with store.session(writing=False) as session:
        return list(map(_job, session.exec(query)))


def files_of(store: Store, number: int) -> list[Page]:
    query = select(JobFileRow).where(JobFileRow.job_id == number).order_by(col(JobFileRow.position))
    with store.session(writing=False) as session:
        return [Page(row.address, row.content) for row in session.exec(query)]


def claim(store: Store, number: int, worker: str) -> Job | None:
    """None when it has been taken, or must wait its turn. The queue may deliver a number twice."""
    with store.session(writing=True) as session:
        row = session.get(JobRow, number)
        if row is None or row.state != State.QUEUED or (row.lane and _head_of(session, row.lane) is not row):
            return None
        row.state, row.worker, row.touched_at = State.RUNNING, worker, datetime.now(UTC)
        row.attempts += 1
        return _job(row)


def note_progress(store: Store, number: int, done: int, total: int | None) -> None:
    with store.session(writing=True) as session:
        session.exec(update(JobRow).where(col(JobRow.id) == number).values(done=done, total=total))


def end(store: Store, number: int, worker: str, *, thread: int | None = None, error: str | None = None) -> Job | None:
    """Returns the job that is next in its lane. A failed job keeps its files, so that it can be tried again."""
    with store.session(writing=True) as session:
        row = session.get(JobRow, number)
        if row is None or (row.state, row.worker) != (State.RUNNING, worker):
            return None  # it was given up for dead, and is another's now
        row.state, row.thread_id, row.error = State.FAILED if error else State.DONE, thread, error
        row.touched_at = datetime.now(UTC)
        if not error:
            session.exec(delete(JobFileRow).where(col(JobFileRow.job_id) == number))
        following = _head_of(session, row.lane) if row.lane else None
        return _job(following) if following else None


def retry(store: Store, number: int) -> Job | None:
    with store.session(writing=True) as session:
        row = session.get(JobRow, number)
        if row and row.state == State.FAILED:
            row.state, row.error, row.attempts, row.done, row.total = State.QUEUED, None, 0, 0, None
        return _job(row) if row else None


def keep_alive(store: Store, worker: str, numbers: Sequence[int]) -> None:
    held = (col(JobRow.id).in_(numbers), col(JobRow.worker) == worker, col(JobRow.state) == State.RUNNING)
    with store.session(writing=True) as session:
        session.exec(update(JobRow).where(*held).values(touched_at=datetime.now(UTC)))


def hand_back(store: Store, worker: str) -> None:
    """For a worker that is told to stop: its jobs start again at once, and the attempt does not count."""
    held = (col(JobRow.worker) == worker, col(JobRow.state) == State.RUNNING)
    back = {"state": State.QUEUED, "touched_at": datetime.now(UTC) - LEASE, "attempts": JobRow.attempts - 1}
    with store.session(writing=True) as session:
        session.exec(update(JobRow).where(*held).values(back))


def sweep(store: Store, *, queue_is_empty: bool = False) -> list[Job]:
    """The jobs that should be in the queue and may not be: huey loses one whose worker is killed."""
    with store.session(writing=False) as session:
        if not _overdue(store, session, queue_is_empty):  # as on most sweeps, which then take no lock
            return []
    with store.session(writing=True) as session:
        overdue = _overdue(store, session, queue_is_empty)
        for row in overdue:
            given_up = row.state == State.RUNNING and row.attempts >= MOST_ATTEMPTS
            row.state, row.error = (State.FAILED, GAVE_UP) if given_up else (State.QUEUED, None)
            row.touched_at = datetime.now(UTC)
        return [_job(row) for row in overdue if row.state == State.QUEUED]


def clear_old_jobs(store: Store) -> None:
    ended = col(JobRow.state).not_in(UNENDED)
    with store.session(writing=True) as session:
        session.exec(delete(JobRow).where(ended, col(JobRow.touched_at) < datetime.now(UTC) - KEPT_FOR))


def clear_ended(session: Session, kinds: Sequence[str]) -> None:
    session.exec(delete(JobRow).where(col(JobRow.kind).in_(kinds), col(JobRow.state).not_in(UNENDED)))


def why_over(session: Session, number: int | None) -> str | None:
    """For a job whose work has not been recorded: None while it may yet be."""
    row = session.get(JobRow, number)
    return None if row and row.state in UNENDED else (row and row.error) or "Its job was lost. Scan again."


def _overdue(store: Store, session: Session, queue_is_empty: bool) -> list[JobRow]:
    def is_lost(row: JobRow) -> bool:
        if abs(datetime.now(UTC) - row.touched_at) >= LEASE:
            return True
        if row.state == State.QUEUED:
            return queue_is_empty
        return not is_present(store.database, session.connection(), row.worker or "0")

    unended = col(JobRow.state).in_(UNENDED)
    heads = select(func.min(JobRow.id)).where(unended).group_by(col(JobRow.lane))
    in_turn = or_(col(JobRow.lane).is_(None), col(JobRow.id).in_(heads))
    query = select(JobRow).where(unended, in_turn).order_by(col(JobRow.id))
    return list(filter(is_lost, session.exec(query).all()))


def _head_of(session: Session, lane: str) -> JobRow | None:
    query = select(JobRow).where(JobRow.lane == lane, col(JobRow.state).in_(UNENDED))
    return session.exec(query.order_by(col(JobRow.id)).limit(1)).first()


def _job(row: JobRow) -> Job:
    payload, state = json.loads(row.payload), State(row.state)
    return Job(
        row.id or 0, row.kind, row.lane, payload, state, row.created_at, row.done, row.total, row.thread_id, row.error
    )
