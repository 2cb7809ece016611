"""Each thread's standing as last worked out, so that a list of threads replays none of them."""

import json
from contextlib import suppress
from dataclasses import asdict
from functools import cache

from pydantic import TypeAdapter, ValidationError
from sqlmodel import col, select

from auditor.standing import Standing
from auditor.store.store import Store
from auditor.store.tables.columns import storable
from auditor.store.tables.copies import ThreadRow
from auditor.store.tables.reviews import StandingRow


def put_standing(store: Store, standing: Standing, basis: str) -> None:
    content = storable(json.dumps(asdict(standing), default=str, ensure_ascii=False))
    with store.session(writing=True) as session:
        if session.get(ThreadRow, standing.number):  # it may have been forgotten meanwhile
            session.merge(StandingRow(thread_id=standing.number, basis=basis, content=content))


def get_standing(store: Store, thread: int, basis: str) -> Standing | None:
    with store.session(writing=False) as session:
        row = session.get(StandingRow, thread)
        return _loaded(row) if row and row.basis == basis else None


def last_standings(store: Store) -> dict[int, Standing]:
    with store.session(writing=False) as session:
        rows = session.exec(select(StandingRow).order_by(col(StandingRow.thread_id)))
        return {standing.number: standing for standing in map(_loaded, rows) if standing}


def _loaded(row: StandingRow) -> Standing | None:
    with suppress(ValidationError):  # another release's, which is worked out again
        return _adapter().validate_json(row.content)
    return None


@cache
def _adapter() -> TypeAdapter[Standing]:
    return TypeAdapter(Standing)
