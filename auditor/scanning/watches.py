"""Adding, changing and listing watches. None of this uses the network."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from sqlmodel import Session, col, or_, select

from auditor.delivery import check_recipient
from auditor.errors import RequestError
from auditor.games import game_named
from auditor.scanning.members import add_to_watch, drop_unwatched, enrol, members_of, visits_of
from auditor.scanning.outcome import Visit
from auditor.settings.shape import CLOSE_MINUTES
from auditor.sources.addresses import as_link, board_at, kind_of, site_of, thread_key
from auditor.store import Store
from auditor.store.tables.columns import LARGEST_NUMBER
from auditor.store.tables.scans import MetRow, WatchRow
from auditor.workspace import Workspace

LONGEST_LINK = 1000


@dataclass(frozen=True, slots=True)
class Watch:
    number: int
    url: str
    kind: Literal["thread", "board"]
    title: str  # its link, until a scan has read it
    rules: str | None
    overseers: tuple[str, ...]
    every_minutes: int | None
    added_by: str
    scanned_at: datetime | None
    problem: str  # why the last scan could not list all of its board


def add_watch(
    workspace: Workspace,
    url: str,
    *,
    rules: str | None,
    overseers: Sequence[str],
    every_minutes: int | None = None,
    by: str,
    from_desk: bool,
) -> Watch:
    """What is watched already gains the overseers, and takes the game and the interval if they are given."""
    link = as_link(url) if len(url) <= LONGEST_LINK else None
    kind = kind_of(link) if link else None
    if not link or not kind:
        raise RequestError(
            "This is not a link to a ProBoards or Gaia thread or board. Open it in a browser, and copy its address."
        )
    rules, names = _checked(workspace, rules, overseers, every_minutes)
    key, now = _key_of(link), datetime.now(UTC)
    with workspace.store.session(writing=True) as session:
        known = session.exec(select(WatchRow).where(or_(col(WatchRow.key) == key, col(WatchRow.url) == link))).first()
        row = known or WatchRow(key=key, url=link, kind=kind, from_desk=from_desk, added_by=by, added_at=now)
        session.add(row)
        session.flush()
        _set_rules(session, row, rules or row.rules)
        add_to_watch(row, rules, names, every_minutes)
        if kind == "thread":
            enrol(session, row, row.key, row.url, now)
        return as_watch(session, row)


def change_watch(
    workspace: Workspace, number: int, *, rules: str | None, overseers: Sequence[str], every_minutes: int | None
) -> Watch:
    """Each of the three takes the place of what the watch had."""
    rules, names = _checked(workspace, rules, overseers, every_minutes)
    with workspace.store.session(writing=True) as session:
        row = _numbered(session, number)
        _set_rules(session, row, rules)
        row.overseers, row.every_minutes = "[]", None
        add_to_watch(row, rules, names, every_minutes)
        return as_watch(session, row)


def get_watch(store: Store, number: int) -> Watch:
    with store.session(writing=False) as session:
        return as_watch(session, _numbered(session, number))


def find_watch(store: Store, name: str) -> Watch:
    """By its number or by any link to it."""
    link, number = as_link(name), name.strip().removeprefix("#")
    with store.session(writing=False) as session:
        for row in session.exec(select(WatchRow)).all():
            if (row.url == link or row.key == _key_of(link)) if link else number == str(row.id):
                return as_watch(session, row)
    raise RequestError(f"No watch is {name!r}. Give its link, or its number in: auditor watch list")


def list_watches(store: Store) -> list[Watch]:
    with store.session(writing=False) as session:
        return [as_watch(session, row) for row in session.exec(select(WatchRow).order_by(col(WatchRow.id))).all()]


def remove_watch(store: Store, number: int) -> None:
    """The stored copies stay."""
    with store.session(writing=True) as session:
        session.delete(_numbered(session, number))
        session.flush()
        drop_unwatched(session)


def threads_of(store: Store, watch_number: int) -> list[Visit]:
    """What last became of each thread that the watch has met."""
    with store.session(writing=False) as session:
        return visits_of(session, _numbered(session, watch_number).id)


def as_watch(session: Session, row: WatchRow) -> Watch:
    board = row.kind == "board"
    title = row.title if board else session.exec(select(MetRow.title).where(MetRow.key == row.key)).first()
    return Watch(
        number=row.id or 0,
        url=row.url,
        kind="board" if board else "thread",
        title=title or row.url,
        rules=row.rules,
        overseers=tuple(json.loads(row.overseers)),
        every_minutes=row.every_minutes,
        added_by=row.added_by,
        scanned_at=row.scanned_at,
        problem=row.problem,
    )


def _checked(
    workspace: Workspace, rules: str | None, overseers: Sequence[str], every_minutes: int | None
) -> tuple[str | None, list[str]]:
    if every_minutes is not None and every_minutes not in CLOSE_MINUTES:
        raise RequestError(f"The interval must be from {CLOSE_MINUTES[0]} to {CLOSE_MINUTES[-1]} minutes, such as 30.")
    settings = workspace.settings()
    return game_named(rules).name if rules else None, [check_recipient(name, settings) for name in overseers]


def _set_rules(session: Session, row: WatchRow, rules: str | None) -> None:
    """By another game's rules, what was skipped may be a fight."""
    if rules != row.rules:
        row.rules = rules
        for met, _ in members_of(session, row.id):
            met.due, met.pages = True, 0


def _key_of(link: str) -> str:
    board = board_at(link) if kind_of(link) == "board" else None
    return f"{board.layout}:{site_of(link)}/board-{board.id}" if board else thread_key(link) or link


def _numbered(session: Session, number: int) -> WatchRow:
    row = session.get(WatchRow, number) if 0 < number <= LARGEST_NUMBER else None
    if row is None:
        raise RequestError(f"There is no watch {number}. It may have been removed: look at the list of watches again.")
    return row
