"""Which threads belong to which watches. A thread has one row, however many watches have met it."""

import json
from datetime import datetime
from typing import cast

from sqlmodel import Session, col, select

from auditor.scanning.outcome import State, Visit
from auditor.scanning.sorting import in_doubt
from auditor.store.tables.copies import ThreadRow
from auditor.store.tables.scans import MemberRow, MetRow, WatchRow


def enrol(session: Session, watch: WatchRow, key: str, url: str, now: datetime) -> MetRow:
    """A thread that is new to the watch is due, so that the watch's overseers hear of it."""
    met = _met_by(session, key)
    if met is None:
        met = MetRow(key=key, changed_at=now)
        session.add(met)
        session.flush()
    if member := session.get(MemberRow, (watch.id, met.id)):
        member.url = url
    else:
        session.add(MemberRow(watch_id=watch.id or 0, met_id=met.id or 0, url=url))
        met.due = True
    return met


def members_of(session: Session, watch: int | None) -> list[tuple[MetRow, MemberRow]]:
    query = select(MetRow, MemberRow).join(MemberRow).where(MemberRow.watch_id == watch).order_by(col(MetRow.id))
    return [(met, member) for met, member in session.exec(query)]


def watches_over(session: Session, met: MetRow) -> list[tuple[WatchRow, MemberRow]]:
    """The thread's own watch first, then the oldest."""
    query = select(WatchRow, MemberRow).join(MemberRow).where(MemberRow.met_id == met.id)
    found = [(watch, member) for watch, member in session.exec(query)]
    return sorted(found, key=lambda pair: (pair[0].kind != "thread", pair[0].id))


def visits_of(session: Session, watch: int | None, since: int = 0) -> list[Visit]:
    """Each thread's last visit, if that was in scan `since` or a later one."""
    query = (
        select(MetRow, MemberRow.url, ThreadRow.key)
        .join(MemberRow)
        .outerjoin(ThreadRow, col(ThreadRow.key) == MetRow.key)
        .where(MemberRow.watch_id == watch, col(MetRow.state).is_not(None), col(MetRow.run) >= since)
        .order_by(col(MetRow.id))
    )
    return [
        Visit(cast(State, met.state), met.title or url, url, stored, met.reason, met.new, in_doubt(met.reason))
        for met, url, stored in session.exec(query)
    ]


def rename_thread(session: Session, met: MetRow, key: str) -> MetRow:
    """A link to a post, or to a forum's other address, tells its thread only once it has been followed."""
    if met.key == key:
        return met
    own = session.exec(select(WatchRow).where(WatchRow.key == met.key)).first()
    same = _met_by(session, key)
    if same is None:
        met.key = key
    else:
        for watch, member in watches_over(session, met):
            enrol(session, watch, key, member.url, met.changed_at)
        session.flush()
        session.delete(met)
    if own:
        rename_watch(session, own, key)
    return same or met


def rename_watch(session: Session, watch: WatchRow, key: str) -> WatchRow:
    """If it turns out to be watched already, the two become one."""
    same = session.exec(select(WatchRow).where(WatchRow.key == key)).first()
    if same is None or same is watch:
        watch.key = key
        return watch
    add_to_watch(same, watch.rules, json.loads(watch.overseers), watch.every_minutes)
    session.flush()
    session.delete(watch)
    return same


def add_to_watch(watch: WatchRow, rules: str | None, overseers: list[str], every_minutes: int | None) -> None:
    watch.rules, watch.every_minutes = rules or watch.rules, every_minutes or watch.every_minutes
    named: dict[str, str] = {}
    for name in [*json.loads(watch.overseers), *overseers]:
        named.setdefault(name.casefold(), name)
    watch.overseers = json.dumps(list(named.values()))


def drop_unwatched(session: Session) -> None:
    for met in session.exec(select(MetRow).where(col(MetRow.id).not_in(select(MemberRow.met_id)))).all():
        session.delete(met)


def _met_by(session: Session, key: str) -> MetRow | None:
    return session.exec(select(MetRow).where(MetRow.key == key)).first()
