"""The job that ends a scan: it hands over what was met, and sends the digests."""

import json
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from sqlmodel import Session, col, delete, select

from auditor.delivery import send_waiting
from auditor.digests import write_digests
from auditor.errors import explained
from auditor.jobs.table import Job, clear_ended
from auditor.scanning.members import visits_of
from auditor.scanning.outcome import Outcome, Visit, Watched
from auditor.scanning.planning import BOARD_JOB, DIGEST_JOB, THREAD_JOB
from auditor.scanning.retention import remove_old_copies
from auditor.scanning.runs import Phase, Tally, advance, counts_so_far, missed_by
from auditor.scanning.watches import as_watch
from auditor.store.tables.scans import RunRow, WatchRow
from auditor.workspace import Workspace

KEPT_FOR = timedelta(days=366)
EXTRA_RUNS_KEPT = 5


def close_run(workspace: Workspace, job: Job) -> None:
    store, scan, error = workspace.store, workspace.settings().scan, None
    with store.session(writing=False) as session:
        run = session.get(RunRow, job.payload["run"])
        if run is None or run.phase != Phase.REPORTING:
            return
        outcome = outcome_of(session, run, job.created_at)
    try:
        write_digests(workspace, outcome)
    except Exception as failure:  # earlier digests may still be waiting
        error = str(explained(failure))
    delivery = send_waiting(workspace)
    if scan.keep_days and not outcome.extra:
        remove_old_copies(store, scan.keep_days, outcome.ended_at)
    with store.session(writing=True) as session:
        run = session.get_one(RunRow, outcome.run)
        watches = session.exec(select(WatchRow).where(WatchRow.run == run.id)).all()
        for watch in watches:
            watch.scanned_at = outcome.ended_at
        boards = sum(bool(watch.problem) for watch in watches)
        tally = Tally(counts_so_far(session, run), boards, delivery.sent, delivery.waiting, delivery.problems)
        run.phase, run.ended_at, run.error, run.tally = Phase.ENDED, datetime.now(UTC), error, json.dumps(asdict(tally))
        _tidy(session, outcome.ended_at)
        advance(session, scan)


def outcome_of(session: Session, run: RunRow, ended_at: datetime) -> Outcome:
    """Once the next scan has begun, its visits take the place of this one's."""
    number, watched = run.id or 0, []
    for row in session.exec(select(WatchRow).order_by(col(WatchRow.id))).all():
        watch, visits = as_watch(session, row), visits_of(session, row.id, number)
        taken_in = (row.run or 0) >= number
        if taken_in and row.problem:
            visits.insert(0, Visit("left" if row.left else "failed", watch.title, watch.url, reason=row.problem))
        if taken_in or visits:
            watched.append(Watched(watch.number, watch.title, watch.url, watch.overseers, tuple(visits)))
    return Outcome(number, run.started_at, ended_at, tuple(watched), missed_by(run), run.extra)


def _tidy(session: Session, now: datetime) -> None:
    clear_ended(session, (BOARD_JOB, THREAD_JOB, DIGEST_JOB))
    extra = select(RunRow.id).where(col(RunRow.extra)).order_by(col(RunRow.id).desc()).offset(EXTRA_RUNS_KEPT)
    session.exec(delete(RunRow).where(col(RunRow.id).in_(extra) | (col(RunRow.ended_at) < now - KEPT_FOR)))
