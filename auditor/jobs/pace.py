"""One request to a site at a time, with a pause between them, across every process that shares the database."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlmodel import Session

from auditor.jobs.presence import Presence, is_present
from auditor.sources.web.pace import in_turn
from auditor.store import Store
from auditor.store.sqlite import Sqlite
from auditor.store.tables.scans import PaceRow

LONGEST_REQUEST = timedelta(minutes=3)  # past the fetcher's own limits, so its holder is frozen
POLL_SECONDS = 0.25


@contextmanager
def shared_turn(store: Store, site: str, delay: float) -> Iterator[None]:
    if not delay:  # there is no pause to keep
        with in_turn(site, delay):
            yield
        return
    with Presence(store.database) as presence:
        while wait := _take_turn(store, site, delay, presence.name):
            time.sleep(wait)
        try:
            yield
        finally:
            with store.session(writing=True) as session:
                row = session.get_one(PaceRow, site)
                if row.holder in (presence.name, None):
                    row.holder, row.at = None, _now(store, session)


def _take_turn(store: Store, site: str, delay: float, name: str) -> float:
    """Takes it and returns 0, or says how many seconds to wait before asking again."""
    with store.session(writing=True) as session:
        now, row = _now(store, session), session.get(PaceRow, site)
        if row is None:
            session.add(PaceRow(site=site, holder=name, at=now))
            return 0
        row.at = min(row.at, now)  # the clock may have been put back
        if row.holder:
            if now - row.at < LONGEST_REQUEST and is_present(store.database, session.connection(), row.holder):
                return min(delay, POLL_SECONDS)
            row.holder, row.at = None, now  # its request may have ended only just now
        wait = max(0, delay - (now - row.at).total_seconds())
        if not wait:
            row.holder, row.at = name, now
        return wait


def _now(store: Store, session: Session) -> datetime:
    """The server's clock, since its workers' clocks may differ."""
    if isinstance(store.database, Sqlite):
        return datetime.now(UTC)
    now: datetime = session.connection().exec_driver_sql("SELECT clock_timestamp()").scalar_one()
    return now.astimezone(UTC)
