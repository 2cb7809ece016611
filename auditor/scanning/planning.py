"""Decides what a scan reads, and makes a job of each reading in its host's lane."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, select, update

from auditor.jobs.table import add_job
from auditor.scanning.members import enrol
from auditor.scanning.revisits import Sight, graded_versions, reason_to_pass
from auditor.settings.shape import Scan
from auditor.sources.addresses import site_of
from auditor.store.tables.scans import HostRow, MemberRow, MetRow, RunRow, WatchRow

BOARD_JOB, THREAD_JOB, DIGEST_JOB = "scan-board", "scan-thread", "scan-digests"
_EARLY = timedelta(minutes=1)  # or a timer with the same interval would find every other look not quite due


@dataclass(frozen=True)
class Sighted:
    met: MetRow
    url: str
    sight: Sight = Sight.NOTHING
    pinned: bool = False


def plan_whole(session: Session, run: RunRow, scan: Scan) -> None:
    """Boards come first in each lane. Their threads join it as they are listed."""
    session.exec(delete(HostRow))
    watches = session.exec(select(WatchRow).order_by(col(WatchRow.id))).all()
    # What was refused last time goes last, so that one closed board does not keep the scan from all the others.
    for watch in sorted(watches, key=lambda watch: bool(watch.problem) and not watch.left):
        watch.run = run.id
        if watch.kind == "board":
            watch.job = add_job(session, BOARD_JOB, {"run": run.id, "watch": watch.id}, lane=site_of(watch.url)).number
    own = (watch for watch in watches if watch.kind == "thread")
    sighted = [Sighted(enrol(session, watch, watch.key, watch.url, run.started_at), watch.url) for watch in own]
    plan_threads(session, run, sighted, scan)


def plan_extra(session: Session, run: RunRow, fights: Iterable[Sighted]) -> None:
    session.exec(update(HostRow).values(failures=0))  # a refusal stands until the next whole scan
    for fight in fights:
        _queue(session, run, fight)


def plan_threads(session: Session, run: RunRow, threads: Iterable[Sighted], scan: Scan) -> None:
    graded = graded_versions(session)
    for one in sorted(threads, key=lambda one: one.met.state == "failed"):
        met = one.met
        if met.run == run.id and met.asked_at == run.started_at:
            continue  # under another watch
        is_graded = (met.key, met.posts_hash) in graded
        passed = reason_to_pass(met, one.sight, graded=is_graded, quiet_days=scan.quiet_days, now=run.started_at)
        if passed:
            met.run, met.new, (met.state, met.reason) = run.id, False, passed
        else:
            _queue(session, run, one)


def close_fights(session: Session, scan: Scan, now: datetime) -> list[Sighted]:
    """The closely watched fights whose interval has passed."""
    own = (col(WatchRow.kind) == "thread") & col(WatchRow.every_minutes).is_not(None)
    query = (
        select(MetRow, MemberRow, WatchRow)
        .select_from(MemberRow)
        .join(MetRow)
        .join(WatchRow)
        .where(own | (col(MetRow.open) & col(MetRow.high_stakes) & (col(MetRow.state) != "resting")))
    )
    graded = graded_versions(session)
    refusing = set(session.exec(select(HostRow.site).where(col(HostRow.refusal).is_not(None))))
    due = {}
    for met, member, watch in session.exec(query):
        minutes = watch.every_minutes or scan.every_minutes
        wanted = (watch.kind == "thread" and watch.every_minutes) or (met.key, met.posts_hash) not in graded
        waited = minutes and (met.asked_at is None or abs(now - met.asked_at) >= timedelta(minutes=minutes) - _EARLY)
        if wanted and waited and site_of(member.url) not in refusing:
            due[met.id] = Sighted(met, member.url)
    return list(due.values())


def _queue(session: Session, run: RunRow, one: Sighted) -> None:
    met, payload = one.met, {"run": run.id, "thread": one.met.id, "pinned": one.pinned}
    met.job = add_job(session, THREAD_JOB, payload, lane=site_of(one.url)).number
    met.run, met.asked_at, met.due, met.new = run.id, run.started_at, True, False
