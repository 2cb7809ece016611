"""Which of the threads met before a scan reads again. An edit bumps no thread, so a listing can only ever wake one."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Literal

from sqlmodel import Session, col, select

from auditor.reporting.plain import count
from auditor.review.decisions import Grade
from auditor.scanning.sorting import Sort
from auditor.store.tables.copies import CopyRow, ThreadRow
from auditor.store.tables.reviews import DecisionRow
from auditor.store.tables.scans import MetRow

UNSEEN_FOR = timedelta(days=6, hours=12)  # so that a nightly scan looks once a week


class Sight(Enum):
    """What a scan can tell of a thread without reading it."""

    REPLIES = auto()  # a listing shows whether it has new ones
    NOTHING = auto()  # it is watched by itself, or its listing gives no count and no date
    GONE = auto()  # its board no longer lists it
    UNSURE = auto()  # its board was not listed whole


Pass = tuple[Literal["resting", "skipped"], str]


def reason_to_pass(met: MetRow, sight: Sight, *, graded: bool, quiet_days: int, now: datetime) -> Pass | None:
    """None when it is to be read."""
    quiet, days = timedelta(days=quiet_days), count(quiet_days, "day")
    if met.read_at is None or met.sort is None:
        return None
    if sight is Sight.GONE and met.state in ("failed", "resting") and met.due and now - met.read_at > quiet:
        return "resting", f"Its board no longer lists it, and it could not be read for {days}. Watch it to try again."
    if met.due or (sight is Sight.NOTHING and now - met.read_at > UNSEEN_FOR):
        return None
    is_quiet = now - met.changed_at > quiet
    if met.sort != Sort.FIGHT:
        may_have_begun = met.sort == Sort.SET_UP and sight is Sight.GONE and not is_quiet
        return None if may_have_begun else ("skipped", met.remark)
    if graded:
        return "resting", "It is graded."
    if is_quiet and not met.open:
        return "resting", f"No fight in it is known to be open, and it has not changed for {days}."
    return None


def graded_versions(session: Session) -> set[tuple[str, str]]:
    """Each thread's key with the hash of its posts as graded. A grade does not cover what is posted after it."""
    copy = (col(CopyRow.thread_id) == DecisionRow.thread_id) & (col(CopyRow.number) == DecisionRow.copy_number)
    query = (
        select(ThreadRow.key, CopyRow.posts_hash)
        .select_from(DecisionRow)
        .join(CopyRow, copy)
        .join(ThreadRow, col(ThreadRow.id) == DecisionRow.thread_id)
        .where(DecisionRow.kind == Grade.kind, col(DecisionRow.undone_at).is_(None))
    )
    return {(key, digest) for key, digest in session.exec(query)}
