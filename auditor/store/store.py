"""Adding, reading and forgetting copies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from sqlalchemy import ColumnElement, func, tuple_
from sqlmodel import Session, col, delete, select

from auditor.site import Site
from auditor.store.blobs import check_blob, get_blob, put_blob, put_pages
from auditor.store.database import Database
from auditor.store.formats import dump_site, load_site, load_thread, posts_hash, thread_in_pieces
from auditor.store.postgres import Postgres
from auditor.store.records import Neighbour, StoredCopy, StoredThread, Version
from auditor.store.schema import bring_up_to_date
from auditor.store.sqlite import Sqlite
from auditor.store.tables.copies import CopyRow, PageRow, ThreadRow
from auditor.store.tables.scans import MetRow
from auditor.thread import Capture, Page, Thread


@contextmanager
def open_store(data: Path, url: str | None = None) -> Iterator["Store"]:
    """The Postgres database at `url`, or else a SQLite file in the folder `data`; made or migrated as needed."""
    database = Postgres(url) if url else Sqlite(data)
    try:
        bring_up_to_date(database)
        yield Store(database)
    finally:
        database.engine.dispose()


class Store:
    """Each method is one transaction, and fails only with `StoreError`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def add(
        self,
        capture: Capture,
        *,
        started_at: datetime,
        taken_at: datetime,
        rules: str | None,
        site: Site,
        supplied_by: str | None = None,
    ) -> int:
        """Append a copy, and return its number."""
        posts = posts_hash(capture.thread)
        with self.session(writing=True) as session:
            thread_id = _enrol(session, capture.thread)
            in_thread = CopyRow.thread_id == thread_id
            number = session.exec(select(func.count()).where(in_thread)).one() + 1
            # Pages differ on every fetch in adverts and tokens, so they are kept only when the posts are new.
            # Saved files never stand in for pages from the forum itself, which are the better evidence.
            alike = select(CopyRow.pages_from).where(
                in_thread, CopyRow.posts_hash == posts, CopyRow.fetched == capture.fetched
            )
            pages_from = session.exec(alike).first() or number
            copy = CopyRow(
                thread_id=thread_id,
                number=number,
                started_at=started_at,
                taken_at=taken_at,
                fetched=capture.fetched,
                rules=rules,
                thread_hash=put_blob(session, thread_id, thread_in_pieces(capture.thread)),
                site_hash=put_blob(session, thread_id, [dump_site(site)]),
                posts_hash=posts,
                pages_from=pages_from,
                supplied_by=supplied_by,
            )
            session.add(copy)
            if pages_from == number:
                digests = put_pages(session, thread_id, capture.pages)
                session.add_all(
                    PageRow(thread_id=thread_id, copy_number=number, position=at, address=page.address, hash=digest)
                    for at, (page, digest) in enumerate(zip(capture.pages, digests, strict=True))
                )
        return number

    def threads(self) -> list[StoredThread]:
        return self._threads()

    def thread(self, name: int | str) -> StoredThread | None:
        """By its number or its key."""
        found = self._threads(col(ThreadRow.id) == name if isinstance(name, int) else col(ThreadRow.key) == name)
        return found[0] if found else None

    def _threads(self, *conditions: ColumnElement[bool]) -> list[StoredThread]:
        query = (
            select(ThreadRow, func.count(), func.min(CopyRow.taken_at), func.max(CopyRow.taken_at))
            .join(CopyRow)
            .where(*conditions)
            .group_by(col(ThreadRow.id))
            .order_by(col(ThreadRow.id))
        )
        with self.session(writing=False) as session:
            return [
                StoredThread(row.id or 0, row.key, row.title, row.url, copies, first, last)
                for row, copies, first, last in session.exec(query)
            ]

    def copies(self, key: str, at_hand: Mapping[int, Thread] | None = None) -> list[StoredCopy]:
        """In the order in which they were stored. `at_hand` has threads just added, by their copies' numbers."""
        with self.session(writing=False) as session:
            rows = _copy_rows(session, key)
            known = {row.thread_hash: at_hand[row.number] for row in rows if at_hand and row.number in at_hand}
            return _unpacked(session, rows, known)

    def versions(self, key: str) -> list[Version]:
        """One for each copy, none of which is unpacked."""
        with self.session(writing=False) as session:
            return [Version(row.thread_hash, row.site_hash, row.rules, row.fetched) for row in _copy_rows(session, key)]

    def neighbours(self, copy: StoredCopy) -> list[Neighbour]:
        """The same site's other threads, each as last stored before this copy. Later copies never change the list."""
        site, key = copy.thread.site_key, col(ThreadRow.key)
        latest = (
            select(CopyRow.thread_id, func.max(CopyRow.number))
            .join(ThreadRow)
            .where(key.startswith(site, autoescape=True), key != copy.thread.key, CopyRow.taken_at < copy.taken_at)
            .group_by(col(CopyRow.thread_id))
        )
        query = select(CopyRow).where(tuple_(col(CopyRow.thread_id), col(CopyRow.number)).in_(latest))
        with self.session(writing=False) as session:
            rows = session.exec(query.order_by(col(CopyRow.thread_id))).all()
        return [Neighbour((row.thread_hash, row.site_hash), row.rules, partial(self._unpack, row)) for row in rows]

    def _unpack(self, row: CopyRow) -> StoredCopy:
        with self.session(writing=False) as session:
            return _unpacked(session, [row], {})[0]

    def originals(self, thread: StoredThread, copy: StoredCopy) -> tuple[bytes, list[Page]]:
        """The very bytes behind a copy's hash, and its raw pages."""
        query = (
            select(PageRow)
            .where(PageRow.thread_id == thread.number, PageRow.copy_number == copy.pages_from)
            .order_by(col(PageRow.position))
        )
        with self.session(writing=False) as session:
            pages = [Page(row.address, get_blob(session, thread.number, row.hash)) for row in session.exec(query).all()]
            return get_blob(session, thread.number, copy.hash), pages

    def forget(self, thread: StoredThread) -> None:
        with self.session(writing=True) as session:
            session.exec(delete(ThreadRow).where(col(ThreadRow.id) == thread.number))
            session.exec(delete(MetRow).where(col(MetRow.key) == thread.key))
        self.database.erase_deleted()

    @contextmanager
    def session(self, *, writing: bool) -> Iterator[Session]:
        with (
            self.database.transaction(writing=writing) as connection,
            Session(connection, expire_on_commit=False) as session,
        ):
            yield session
            session.commit()  # only flushes: the transaction belongs to the connection


def _copy_rows(session: Session, key: str) -> Sequence[CopyRow]:
    query = select(CopyRow).join(ThreadRow).where(ThreadRow.key == key).order_by(col(CopyRow.number))
    return session.exec(query).all()


def _unpacked(session: Session, rows: Iterable[CopyRow], known: Mapping[str, Thread]) -> list[StoredCopy]:
    @cache  # most copies of a watched thread are alike
    def thread_of(thread_id: int, digest: str) -> Thread:
        if digest not in known:
            return load_thread(get_blob(session, thread_id, digest))
        check_blob(session, thread_id, digest)
        return known[digest]

    site_of = cache(lambda thread_id, digest: load_site(get_blob(session, thread_id, digest)))
    return [
        StoredCopy(
            number=row.number,
            thread=thread_of(row.thread_id, row.thread_hash),
            started_at=row.started_at,
            taken_at=row.taken_at,
            fetched=row.fetched,
            rules=row.rules,
            site=site_of(row.thread_id, row.site_hash),
            hash=row.thread_hash,
            pages_from=row.pages_from,
            supplied_by=row.supplied_by,
        )
        for row in rows
    ]


def _enrol(session: Session, thread: Thread) -> int:
    """The thread's number. Its title and link follow the newest copy, since they serve only to find it."""
    known = session.exec(select(ThreadRow).where(ThreadRow.key == thread.key)).first()
    row = known or ThreadRow(key=thread.key, title="", url=None)
    row.title, row.url = thread.title, thread.url or row.url
    session.add(row)
    session.flush()
    assert row.id is not None
    return row.id
