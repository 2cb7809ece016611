"""A page of a guild's subforum, or of one of Gaia's main forums.

Little of their markup is known, so threads, pages and sub-boards are told by the shape of their links.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from auditor.sources import addresses
from auditor.sources.addresses import BoardAddress
from auditor.sources.boards.gaia_rows import ThreadLinks, listed_threads, rows_of
from auditor.sources.boards.listing import MOST_PAGES, Listing, SubBoard
from auditor.sources.document import Document, Element, text_of
from auditor.sources.platforms import gaia

_EMPTY = re.compile(r"\bno (?:topics|threads|posts)\b", re.IGNORECASE)
_SUB_BOARDS = re.compile(r"sub[-_]?forum", re.IGNORECASE)
_BREADCRUMBS = re.compile(r"crumb|linklist|navlinks", re.IGNORECASE)
_ARROW = re.compile(r"\s*(?:»|›|→|-?>)")
_NEAR = 6  # levels above a link; further up, a class speaks of the whole page

_BoardLinks = list[tuple[Element, BoardAddress]]


def read(document: Document, address: str) -> Listing | None:
    here = addresses.board_at(address)
    if not here or here.layout == "proboards":
        return None
    links = [(link, addresses.resolve(address, link.get("href"))) for link in document.all("a")]
    site = addresses.site_of(address)
    on_site = [(link, url) for link, url in links if url and addresses.site_of(url) == site]
    boards = [(link, at) for link, url in on_site if (at := addresses.board_at(url)) and at.layout == here.layout]
    others = [(link, at) for link, at in boards if at.id != here.id]
    title = gaia.window_title(document) or f"Board {here.id}"
    thread_links = [
        (link, url) for link, url in on_site if (addresses.thread_key(url) or "").startswith(f"{here.layout}:")
    ]
    rows = rows_of(thread_links, [link for link, _ in others])
    thread_links, others = _part_rows(document, rows, thread_links, others)
    if here.layout == "gaia-forum":
        thread_links = _outside_menus(document, rows, thread_links)
    threads = listed_threads(document, thread_links, rows, addresses.origin_of(address), title)
    breadcrumbs = [at for link, at in others if _is_breadcrumb(link)]
    parents = frozenset(at.id for at in breadcrumbs)
    sub_boards = tuple(_sub_boards(others, parents, here))
    has_table = document.has(".forum-list") and not document.cut_off
    if not (threads or any(sub.certain for sub in sub_boards) or has_table or _says_empty(document)):
        return None
    pages = _pages([at for _, at in boards if at.id == here.id], here)
    parent_url = addresses.at_origin(here.url, breadcrumbs[-1].url) if breadcrumbs else None
    return Listing(here.layout, site, here.id, title, here.url, threads, pages, sub_boards, parents, parent_url)


def _part_rows(
    document: Document, rows: dict[Element, Element], threads: ThreadLinks, boards: _BoardLinks
) -> tuple[ThreadLinks, _BoardLinks]:
    """A row is about its first link: a sub-board's names its latest thread, and a moved thread's its new board."""
    board_links = {link for link, _ in boards}
    first = {rows[link]: link for link in sorted(rows, key=document.place, reverse=True)}
    of_boards = {link for link, row in rows.items() if first[row] in board_links}
    return (
        [(link, url) for link, url in threads if link not in of_boards and not _within(link, _SUB_BOARDS)],
        [(link, at) for link, at in boards if link in of_boards or link not in rows],
    )


def _outside_menus(document: Document, rows: dict[Element, Element], links: ThreadLinks) -> ThreadLinks:
    """Every Gaia page links to some threads of the main forum, even a page that refuses us."""
    tables = set(document.all(".forum-list"))
    return [(a, url) for a, url in links if (not tables.isdisjoint(a.iterancestors()) if tables else a in rows)]


def _within(link: Element, name: re.Pattern[str]) -> bool:
    boxes = (box for box in islice(link.iterancestors(), _NEAR) if box.tag not in ("body", "html"))
    # A box that also holds the threads' own heading is the page's, whatever it is called.
    return any(name.search(f"{box.get('class')} {box.get('id')}") and "Replies" not in text_of(box) for box in boxes)


def _is_breadcrumb(link: Element) -> bool:
    return not _within(link, _SUB_BOARDS) and (bool(_ARROW.match(link.tail or "")) or _within(link, _BREADCRUMBS))


def _sub_boards(others: _BoardLinks, parents: frozenset[str], here: BoardAddress) -> Iterator[SubBoard]:
    for link, at in others:
        # The main forum's box of sub-boards is known; its menus link to dozens of other boards.
        certain = _within(link, _SUB_BOARDS)
        if at.id not in parents and (certain or here.layout == "gaia-guild"):
            url = addresses.at_origin(here.url, at.url)
            yield SubBoard(at.id, text_of(link) or f"Board {at.id}", url, certain)


def _says_empty(document: Document) -> bool:
    shown = document.root.xpath("//body//text()[not(ancestor::script)]")
    return any(_EMPTY.search(text) for text in shown)


def _pages(links: list[BoardAddress], here: BoardAddress) -> dict[int, str]:
    """A pager leaves out its middle, as in 1 2 3 ... 14, so that is filled in where its steps are even."""
    later = [at for at in links if at.position > 1]
    if not later:
        return {}
    paging = later[0].paging
    first = 0 if paging == "start" else 1
    known = sorted({first, *(at.position for at in (*later, here) if at.paging == paging and at.position > 1)})
    step = 1 if paging == "page" else min(after - before for before, after in pairwise(known))
    even = all((position - first) % step == 0 for position in known)
    positions = range(first, known[-1] + 1, step) if even else known
    return {position: here.url_at(paging, position) for position in positions[1:MOST_PAGES]}
