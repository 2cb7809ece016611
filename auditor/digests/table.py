"""Storing digests, and reading them back."""

import json
import secrets
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from enum import StrEnum

from pydantic import TypeAdapter
from sqlmodel import Session, col, select

from auditor.digests.composing import compose
from auditor.digests.facts import Part, Scan
from auditor.digests.headlines import banners, subject
from auditor.digests.shape import Digest, Kind
from auditor.reporting.plain import moment
from auditor.store import Store
from auditor.store.tables.columns import LARGEST_NUMBER
from auditor.store.tables.digests import DigestPartRow, DigestRow

_SCAN, _PART = TypeAdapter(Scan), TypeAdapter(Part)


class State(StrEnum):
    WAITING = "waiting"
    REFUSED = "refused"  # it waits too, but trying again is of no use until a person has changed something
    SENT = "sent"
    UNNEEDED = "unneeded"
    UNADDRESSED = "unaddressed"
    DROPPED = "dropped"


IN_OUTBOX = (State.WAITING, State.REFUSED)


@dataclass(frozen=True, slots=True)
class Listed:
    number: int
    run: int
    overseer: str  # empty for the watches that have none
    subject: str
    at: datetime
    kind: Kind
    state: State
    sent_at: datetime | None
    problem: str | None

    @property
    def delivery(self) -> str:
        if self.sent_at:
            return f"Sent {moment(self.sent_at)}."
        return {
            State.WAITING: f"Waiting. {self.problem}" if self.problem else "Waiting to be sent.",
            State.REFUSED: f"Refused, and kept. {self.problem}",
            State.UNNEEDED: f"Not sent: {'all clear' if self.kind is Kind.CLEAR else 'nothing new'}.",
            State.UNADDRESSED: "Not sent: these watches have no overseer.",
            State.DROPPED: f"Not sent: {self.problem or 'it was taken out of the outbox'}.",
        }[self.state]


def recent_digests(store: Store, most: int) -> list[Listed]:
    """The newest first."""
    with store.session(writing=False) as session:
        return list(map(listed, session.exec(select(DigestRow).order_by(col(DigestRow.id).desc()).limit(most))))


def listed_digest(store: Store, number: int) -> Listed | None:
    with store.session(writing=False) as session:
        row = row_of(session, number)
        return listed(row) if row else None


def get_digest(store: Store, number: int, desk: str | None = "") -> Digest | None:
    """Its links to the desk start with `desk`: bare paths by default, and no such links for None."""
    with store.session(writing=False) as session:
        row = row_of(session, number)
        if row is None:
            return None
        parts = list(parts_of(session, number).values())
    return compose(number, row.run, row.overseer, scan_of(row), parts, desk)


def listed(row: DigestRow) -> Listed:
    kind, state = Kind(row.kind), State(row.state)
    return Listed(
        row.id or 0, row.run, row.overseer, row.subject, row.written_at, kind, state, row.sent_at, row.problem
    )


def row_of(session: Session, number: int) -> DigestRow | None:
    return session.get(DigestRow, number) if 0 < number <= LARGEST_NUMBER else None


def number_of(session: Session, run: int, overseer: str) -> int | None:
    return session.exec(select(DigestRow.id).where(DigestRow.run == run, DigestRow.overseer == overseer)).first()


def scan_of(row: DigestRow) -> Scan:
    return _SCAN.validate_json(row.scan)


def parts_of(session: Session, number: int) -> dict[int, Part]:
    """By position."""
    query = select(DigestPartRow).where(DigestPartRow.digest_id == number).order_by(col(DigestPartRow.position))
    return {row.position: _PART.validate_json(row.content) for row in session.exec(query)}


def add_digest(session: Session, run: int, overseer: str, scan: Scan, parts: list[Part], state: State) -> int:
    row = DigestRow(
        run=run,
        overseer=overseer,
        written_at=datetime.now(UTC),
        kind="",
        subject="",
        scan=as_json(scan),
        token=secrets.token_hex(16),
        state=state,
    )
    set_heading(row, parts)
    session.add(row)
    session.flush()
    assert row.id is not None
    for position, part in enumerate(parts):
        session.add(DigestPartRow(digest_id=row.id, position=position, thread_id=part.thread, content=as_json(part)))
    return row.id


def set_heading(row: DigestRow, parts: list[Part]) -> None:
    """Kept in the row, so that a list of digests composes none of them."""
    scan = scan_of(row)
    heads = banners(scan, parts)
    row.kind, row.subject = heads[0].kind, subject(scan, heads)


def as_json(facts: Scan | Part) -> str:
    return json.dumps(asdict(facts), default=str, ensure_ascii=False)
