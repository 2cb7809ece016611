"""The digests that have still to be sent. Each function is one transaction."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlmodel import col, select

from auditor.delivery.failure import DeliveryError
from auditor.digests.shape import Topic
from auditor.digests.table import IN_OUTBOX, Listed, State, listed, row_of
from auditor.digests.told import take_back
from auditor.errors import RequestError
from auditor.store import Store
from auditor.store.tables.digests import DigestRow

FIRST_PAUSE, LONGEST_PAUSE = timedelta(minutes=2), timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class Pending:
    digest: Listed
    token: str
    next_try_at: datetime | None


def pending(store: Store) -> list[Pending]:
    """The oldest first."""
    query = select(DigestRow).where(col(DigestRow.state).in_(IN_OUTBOX)).order_by(col(DigestRow.id))
    with store.session(writing=False) as session:
        return [Pending(listed(row), row.token, row.next_try_at) for row in session.exec(query)]


def due(store: Store) -> list[Pending]:
    """All that wait for any recipient whose pause is over, so that theirs arrive in order."""
    waiting, now = [one for one in pending(store) if one.digest.state is State.WAITING], datetime.now(UTC)
    recipients = {one.digest.overseer for one in waiting if (one.next_try_at or now) <= now}
    return [one for one in waiting if one.digest.overseer in recipients]


def mark_sent(store: Store, number: int, untold: Collection[Topic]) -> None:
    with store.session(writing=True) as session:
        if row := row_of(session, number):
            row.state, row.sent_at, row.problem, row.next_try_at = State.SENT, datetime.now(UTC), None, None
            if untold:
                take_back(session, number, untold)


def mark_failed(store: Store, number: int, error: DeliveryError) -> None:
    with store.session(writing=True) as session:
        row = row_of(session, number)
        if row and row.state in IN_OUTBOX:
            row.state, row.problem = State.REFUSED if error.lasting else State.WAITING, str(error)
            row.next_try_at = datetime.now(UTC) + min(FIRST_PAUSE * 2 ** min(row.attempts, 10), LONGEST_PAUSE)
            row.attempts += 1


def drop(store: Store, number: int) -> None:
    """What it had to tell goes into its overseer's next digest, if there is one."""
    with store.session(writing=True) as session:
        row = row_of(session, number)
        if row is None or row.state not in IN_OUTBOX:
            raise RequestError(f"Digest {number} is not in the outbox. To see what is, run: auditor mail outbox")
        row.state, row.problem = State.DROPPED, None
        take_back(session, number)
