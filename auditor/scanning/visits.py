"""The job that reads one thread of a scan."""

from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import Session

from auditor.errors import AuditorError, explained
from auditor.jobs.table import Job
from auditor.scanning.hosts import note_answer, why_leave
from auditor.scanning.members import rename_thread, watches_over
from auditor.scanning.reading import Errand, Reader, Reading
from auditor.scanning.runs import advance, as_run_asks
from auditor.scanning.sorting import Sort, in_doubt
from auditor.store.tables.scans import MetRow, RunRow
from auditor.workspace import Workspace


@dataclass(frozen=True)
class _Answer:
    reading: Reading | None
    error: AuditorError | None  # beside a reading, the host's refusal part of the way through


def visit_thread(workspace: Workspace, job: Job) -> None:
    store, scan = workspace.store, workspace.settings().scan
    with store.session(writing=False) as session:
        met, run = _awaiting(session, job), session.get(RunRow, job.payload["run"])
        errand = _errand(session, met, job) if met else None
        left = why_leave(session, errand.url) if errand else None
    answer = _read(as_run_asks(workspace, run), errand) if errand and run and not left else None
    with store.session(writing=True) as session:
        if errand and answer:
            note_answer(session, errand.url, answer.error)
        if run and (met := _awaiting(session, job)):  # it may have been forgotten or unwatched meanwhile
            met.job = None
            if answer and answer.reading:
                _record(rename_thread(session, met, answer.reading.key), answer.reading, run)
            else:
                met.state, met.reason = ("failed", str(answer.error)) if answer else ("left", left or "")
        advance(session, scan)


def _awaiting(session: Session, job: Job) -> MetRow | None:
    met = session.get(MetRow, job.payload["thread"])
    return met if met and met.job == job.number else None


def _errand(session: Session, met: MetRow, job: Job) -> Errand | None:
    watches = watches_over(session, met)
    if not watches:
        return None
    # A link that came from the desk is only ever followed under the desk's guard.
    reader, member = min(watches, key=lambda pair: pair[0].from_desk)
    return Errand(
        url=member.url,
        from_desk=reader.from_desk,
        rules=next((watch.rules for watch, _ in watches if watch.rules), None),
        is_fight=met.sort == Sort.FIGHT or watches[0][0].kind == "thread",
        pinned=job.payload["pinned"],
        plain_pages=met.pages if met.sort == Sort.PLAIN else 0,
    )


def _read(workspace: Workspace, errand: Errand) -> _Answer:
    reader = None
    try:
        reader = Reader(workspace, errand)
        return _Answer(reader.read(), reader.refusal)
    except Exception as error:
        return _Answer(None, (reader and reader.refusal) or explained(error))


def _record(met: MetRow, reading: Reading, run: RunRow) -> None:
    now, fight = datetime.now(UTC), reading.sort is Sort.FIGHT
    graver = met.sort != Sort.FIGHT if fight else in_doubt(reading.remark) and not in_doubt(met.remark)
    met.new = (met.run == run.id and met.new) or met.sort is None or graver
    met.run, met.job, met.asked_at = run.id, None, run.started_at
    met.state, met.reason = "read" if fight else "skipped", reading.remark
    met.title, met.sort, met.remark, met.pages = reading.title, reading.sort, reading.remark, reading.pages
    met.open, met.high_stakes, met.read_at, met.due = reading.open, reading.high_stakes, now, not reading.complete
    if reading.complete and reading.posts_hash != met.posts_hash:
        met.posts_hash, met.changed_at = reading.posts_hash, now
