"""Keeping and undoing staff's decisions."""

import json
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import and_, or_
from sqlmodel import col, select

from auditor.errors import StoreError
from auditor.review.decisions import ACTS, Act, Decision, PinReading
from auditor.store.store import Store
from auditor.store.tables.columns import storable
from auditor.store.tables.copies import ThreadRow
from auditor.store.tables.reviews import DecisionRow


def add_decision(store: Store, thread: int, copy: int, act: Act, *, reason: str, by: str, at: datetime) -> None:
    fields = json.dumps(asdict(act))
    with store.session(writing=True) as session:
        session.add(
            DecisionRow(
                thread_id=thread, copy_number=copy, kind=act.kind, fields=fields, reason=reason, made_by=by, made_at=at
            )
        )


def undo_decision(store: Store, thread: int, number: int, *, by: str, at: datetime) -> None:
    with store.session(writing=True) as session:
        row = session.get(DecisionRow, number)
        if row is None or row.thread_id != thread:
            raise StoreError(f"This thread has no decision {number}. Open its record again.")
        if row.undone_at is None:
            row.undone_by, row.undone_at = by, at


def decisions_on(store: Store, key: str) -> list[Decision]:
    """The thread's own, and the readings pinned for its whole forum, oldest first."""
    key = storable(key)
    same_forum = col(ThreadRow.key).startswith(f"{key.rpartition('/')[0]}/", autoescape=True)
    query = (
        select(DecisionRow, ThreadRow.key)
        .join(ThreadRow)
        .where(or_(col(ThreadRow.key) == key, and_(same_forum, col(DecisionRow.kind) == PinReading.kind)))
        .order_by(col(DecisionRow.id))
    )
    with store.session(writing=False) as session:
        found = [(_decision(row, borrowed=made_on != key), made_on) for row, made_on in session.exec(query)]
    # On each other thread, only the last pin of a setting stands.
    standing = {(made_on, one.subject): one for one, made_on in found if one.borrowed and not one.undone_at}
    onward = [one for one in standing.values() if isinstance(one.act, PinReading) and one.act.onward]
    return [one for one, _ in found if not one.borrowed or one in onward]


def _decision(row: DecisionRow, *, borrowed: bool) -> Decision:
    act = ACTS[row.kind](**json.loads(row.fields))
    return Decision(
        row.id or 0, act, row.copy_number, row.reason, row.made_by, row.made_at, row.undone_by, row.undone_at, borrowed
    )
