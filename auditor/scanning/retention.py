"""Removes the copies of threads that have long been at rest. Many players are minors."""

from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select

from auditor.store import Store
from auditor.store.standings import last_standings
from auditor.store.tables.copies import CopyRow, ThreadRow
from auditor.store.tables.scans import MetRow


def remove_old_copies(store: Store, keep_days: int, now: datetime) -> None:
    """Unlike a forgotten thread, such a one stays met, or the next scan would copy it afresh."""
    settled = {number for number, standing in last_standings(store).items() if not standing.waiting}
    last_copied = select(func.max(CopyRow.taken_at)).where(CopyRow.thread_id == ThreadRow.id).scalar_subquery()
    query = (
        select(MetRow, ThreadRow.id)
        .join(ThreadRow, col(ThreadRow.key) == MetRow.key)
        .where(col(MetRow.state).in_(["resting", "skipped"]), last_copied < now - timedelta(days=keep_days))
    )
    with store.session(writing=True) as session:
        old = [(met, number) for met, number in session.exec(query) if number in settled]
        for met, number in old:
            met.open = False  # its grade goes with its copies
            session.exec(delete(ThreadRow).where(col(ThreadRow.id) == number))
    if old:
        store.database.erase_deleted()
