"""Leaves a host alone, for the rest of a scan, once it has refused us or seems to be down."""

from sqlmodel import Session

from auditor.errors import AuditorError
from auditor.sources.addresses import site_of
from auditor.sources.errors import HostDownError, HostRefusesError
from auditor.store.tables.scans import HostRow

MOST_FAILURES = 3  # threads or boards in a row, each of which was asked for more than once


def why_leave(session: Session, url: str) -> str | None:
    host = session.get(HostRow, site_of(url))
    if host and host.refusal:
        return f"It was not asked for, because the forum had refused us. {host.refusal}"
    if host and host.failures >= MOST_FAILURES:
        return (
            f"It was not asked for, because {host.site} had failed {host.failures} times in a row. See if it is down."
        )
    return None


def note_answer(session: Session, url: str, error: AuditorError | None) -> None:
    """A thread that is missing or closed is an answer too, and says nothing against its host."""
    host = session.get(HostRow, site_of(url)) or HostRow(site=site_of(url))
    host.failures = host.failures + 1 if isinstance(error, HostDownError) else 0
    if isinstance(error, HostRefusesError):
        host.refusal = str(error)
    session.add(host)
