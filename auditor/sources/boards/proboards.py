"""A page of a ProBoards board."""

import re
from collections.abc import Iterator

from auditor.sources import addresses
from auditor.sources.boards.listing import MOST_PAGES, ListedThread, Listing, SubBoard, count_in
from auditor.sources.document import Document, Element, classes_of, text_of
from auditor.sources.platforms import proboards
from auditor.sources.platforms.proboards_data import InlineData
from auditor.sources.text import one_line


def read(document: Document, address: str) -> Listing | None:
    data = InlineData(document)
    named = addresses.board_at(address)
    board_id = named.id if named else data.text("page", "board", "id")
    rows, board_rows = _rows(document, "thread"), _rows(document, "board")
    boxes = proboards.panels(document, "threads") or proboards.panels(document, "boards")
    count = data.number("page", "board", "threads")
    refused = proboards.panels(document, "error")
    if not board_id.isdecimal() or not (rows or board_rows or boxes or (count == 0 and not refused)):
        return None
    url = named.url if named else f"{addresses.origin_of(address)}/board/{board_id}"
    site = addresses.declared_site(address, data.text("page", "board", "url"))
    title = _title(document, data) or f"Board {board_id}"
    last = max(proboards.paging(document, data)[1], -(-(count or 0) // (data.number("lm_limit") or MOST_PAGES)))
    threads = (_thread(document, thread_id, row, url, site, title) for thread_id, row in rows)
    return Listing(
        layout="proboards",
        site=site,
        id=board_id,
        title=title,
        url=url,
        threads=tuple(threads),
        pages={number: f"{url}?page={number}" for number in range(2, min(last, MOST_PAGES) + 1)},
        sub_boards=tuple(_sub_boards(document, board_rows, board_id, url)),
        thread_count=count,
    )


def _rows(document: Document, kind: str) -> list[tuple[str, Element]]:
    """By id and in any tag, as themes rewrite the rest."""
    found = ((re.fullmatch(rf"{kind}-([0-9]{{1,12}})", row.get("id", "")), row) for row in document.elements)
    return [(named[1], row) for named, row in found if named]


def _title(document: Document, data: InlineData) -> str:
    boxes = map(document.inside, proboards.panels(document, "threads"))
    return (
        one_line(data.text("page", "board", "name_unescaped"))
        or text_of(document.first("h1", range(0), *boxes))
        or proboards.window_title(document)
    )


def _thread(document: Document, thread_id: str, row: Element, url: str, site: str, board: str) -> ListedThread:
    inside = document.inside(row)
    own = (link for link in document.all("a", inside) if f"/thread/{thread_id}/" in link.get("href", ""))
    link = document.first(".thread-link", inside)
    link = max(own, key=lambda each: len(text_of(each)), default=None) if link is None else link
    named = addresses.PROBOARDS_THREAD.search("" if link is None else link.get("href", ""))
    thread_id = named[1] if named else thread_id  # the link is what a row for a moved thread stands for
    return ListedThread(
        key=f"proboards:{site}/{thread_id}",
        url=addresses.origin_of(url) + (named[0] if named else f"/thread/{thread_id}"),
        title=text_of(link) or "Untitled thread",
        replies=count_in(text_of(document.first(".replies", inside))),
        last_post_at=proboards.time_in(document, document.inside(document.first(".latest", inside))),
        pinned=not {"sticky", "announcement"}.isdisjoint(classes_of(row)),
        locked="locked" in classes_of(row),
        board=board,
    )


def _sub_boards(document: Document, rows: list[tuple[str, Element]], board_id: str, url: str) -> Iterator[SubBoard]:
    """Its rows of boards, then its branch of the navigation menu, which outlives a theme's rewriting of the rows."""
    branch = document.inside(document.first(f".nav-tree-board-{board_id}"))
    for row_id, stretch in [*((row_id, document.inside(row)) for row_id, row in rows), (None, branch)]:
        links = [(addresses.PROBOARDS_BOARD.search(a.get("href", "")), a) for a in document.all("a", stretch)]
        # A description may link to any board.
        boards = [(named, link) for named, link in links if named and row_id in (None, named[1])]
        for named, link in boards:
            yield SubBoard(named[1], text_of(link) or f"Board {named[1]}", addresses.origin_of(url) + named[0])
        if row_id and not boards:
            yield SubBoard(row_id, f"Board {row_id}", f"{addresses.origin_of(url)}/board/{row_id}")
