"""Pages sent from a browser, kept for their supplier until the thread is whole."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import groupby

from sqlalchemy.orm import class_mapper, defer
from sqlmodel import col, delete, func, select

from auditor.errors import RequestError
from auditor.sources.addresses import host_name, is_web_link, page_link, site_of
from auditor.sources.assemble import assemble
from auditor.sources.options import MEGABYTE, Limits
from auditor.sources.recognise import read_page
from auditor.sources.unpack import unpack
from auditor.store import Store
from auditor.store.tables.desk import CollectedRow
from auditor.thread import Page, Thread
from auditor.workspace import Workspace

KEPT_FOR = timedelta(days=1)  # pages taken further apart than this make a poor copy of one moment
_NO_PAGE = "No forum page arrived. Open the thread in this browser, and click the bookmark there."


@dataclass(frozen=True)
class Sent:
    page: Page
    thread: Thread  # as far as this page shows it
    number: int
    last: int


@dataclass(frozen=True)
class Collection:
    key: str
    title: str
    address: str
    held: tuple[int, ...]
    last: int

    @property
    def missing(self) -> list[int]:
        return [number for number in range(1, self.last + 1) if number not in self.held]

    def link(self, number: int) -> str | None:
        return page_link(self.address, number)


def examine(workspace: Workspace, address: str, content: bytes) -> Sent:
    """Stores nothing. The browser vouches for `address`, and the page may not claim to be from anywhere else."""
    if not is_web_link(address):
        raise RequestError(_NO_PAGE)
    if len(content) > Limits().page_bytes:
        raise RequestError(f"This page is over {Limits().page_bytes // MEGABYTE} MB. Save it, and drop it on the desk.")
    page, dice = Page(address, content), workspace.site_at(host_name(address)).dice
    unpacked = unpack(page)
    if not unpacked.is_html:
        raise RequestError(_NO_PAGE)
    read = read_page(unpacked.text, address, dice)
    if read.site != site_of(address) or unpacked.address != address:
        raise RequestError(
            f"This page came from {site_of(address)}, but says that it belongs to {read.site or 'no forum'}. "
            "Open the thread at the forum's own address, and click the bookmark there."
        )
    return Sent(page, assemble([read], {}, ""), read.number, min(read.last, Limits().pages))


def add_page(store: Store, supplier: str, sent: Sent) -> None:
    """A page that is sent again takes its own place."""
    with store.session(writing=True) as session:
        held = session.exec(
            select(func.sum(func.length(CollectedRow.content))).where(CollectedRow.supplier == supplier)
        )
        if (held.one() or 0) > Limits().thread_bytes:
            raise RequestError("Too many pages are waiting. Audit or discard those under “From your browser” first.")
        session.merge(
            CollectedRow(
                supplier=supplier,
                thread_key=sent.thread.key,
                number=sent.number,
                last=sent.last,
                title=sent.thread.title,
                address=sent.page.address,
                content=sent.page.content,
                added_at=datetime.now(UTC),
            )
        )


def collections_of(store: Store, supplier: str) -> list[Collection]:
    """The one last added to comes first."""
    without_bytes = defer(class_mapper(CollectedRow).attrs.content.class_attribute)
    query = select(CollectedRow).options(without_bytes).where(CollectedRow.supplier == supplier)
    with store.session(writing=False) as session:
        rows = session.exec(query.order_by(col(CollectedRow.thread_key), col(CollectedRow.number))).all()
    threads = [list(pages) for _, pages in groupby(rows, lambda row: row.thread_key)]
    threads.sort(key=lambda pages: max(page.added_at for page in pages), reverse=True)
    return [
        Collection(
            pages[0].thread_key,
            pages[0].title,
            pages[0].address,
            tuple(page.number for page in pages),
            max(page.last for page in pages),
        )
        for pages in threads
    ]


def pages_of(store: Store, supplier: str, key: str) -> list[Page]:
    query = select(CollectedRow).where(CollectedRow.supplier == supplier, CollectedRow.thread_key == key)
    with store.session(writing=False) as session:
        return [Page(row.address, row.content) for row in session.exec(query.order_by(col(CollectedRow.number)))]


def discard(store: Store, supplier: str, key: str) -> None:
    mine = (col(CollectedRow.supplier) == supplier, col(CollectedRow.thread_key) == key)
    with store.session(writing=True) as session:
        session.exec(delete(CollectedRow).where(*mine))


def clear_old_pages(workspace: Workspace) -> None:
    with workspace.store.session(writing=True) as session:
        session.exec(delete(CollectedRow).where(col(CollectedRow.added_at) < datetime.now(UTC) - KEPT_FOR))
