"""What the rows of a Gaia listing say of their threads."""

import re
from collections import defaultdict
from itertools import islice

from auditor.sources import addresses
from auditor.sources.boards.listing import ListedThread, count_in
from auditor.sources.dates import find_date
from auditor.sources.document import Document, Element, classes_of, text_of

_CELLS = range(3, 13)  # fewer make the page's frame, or a table inside a row's cell
_PINNED = re.compile(r"sticky|announce", re.IGNORECASE)
_LOCKED = re.compile(r"(?<![a-z])lock(?:ed)?(?![a-z])", re.IGNORECASE)
_LABELS = re.compile(r"^\W*((?:(?:announcement|sticky|locked|moved|poll)\W+)*)", re.IGNORECASE)


ThreadLinks = list[tuple[Element, str]]


def rows_of(threads: ThreadLinks, boards: list[Element]) -> dict[Element, Element]:
    """The table row of each link that has one. A row that holds other rows, or many threads, frames the page."""
    rows: dict[Element, Element] = {}
    frames: set[Element] = set()
    keys: dict[Element, set[str | None]] = defaultdict(set)
    for link, url in [*threads, *((link, "") for link in boards)]:
        if above := [row for row in link.iterancestors("tr") if len(_cells(row)) in _CELLS]:
            rows[link] = above[0]
            frames.update(above[1:])
            keys[above[0]].add(addresses.thread_key(url) if url else None)
    return {link: row for link, row in rows.items() if row not in frames and len(keys[row] - {None}) <= 1}


def _cells(row: Element) -> list[Element]:
    return list(islice(row.iterchildren("td"), _CELLS.stop))


def listed_threads(
    document: Document, links: ThreadLinks, rows: dict[Element, Element], origin: str, board: str
) -> tuple[ListedThread, ...]:
    """A thread that is linked outside any row, as in a guild's banner, counts too: better than to lose one."""
    by_key: dict[str, ThreadLinks] = defaultdict(list)
    for link, url in links:
        by_key[addresses.thread_key(url) or ""].append((link, url))

    def rank(pair: tuple[Element, str]) -> tuple[bool, ...]:
        """The title comes before a picture, a banner, and the links to later pages."""
        return not text_of(pair[0]), pair[0] not in rows, bool(re.search(r"#|page=|view=|\d_\w", pair[1]))

    titles = [min(own, key=rank) for own in by_key.values()]
    return tuple(_thread(document, link, url, rows.get(link), origin, board) for link, url in titles)


def _thread(document: Document, link: Element, url: str, row: Element | None, origin: str, board: str) -> ListedThread:
    cells = [] if row is None else _cells(row)
    others = [cell for cell in cells if document.place(link) not in document.inside(cell)]
    dates = [date for cell in others if (date := find_date(" ".join(" ".join(cell.itertext()).split())))]
    marks = "" if row is None else _marks(row, text_of(link))
    first_page = addresses.page_link(url, 1) or url
    return ListedThread(
        key=addresses.thread_key(url) or "",
        url=addresses.at_origin(origin, first_page),
        title=text_of(link) or "Untitled thread",
        replies=None if row is None else _replies(row, cells),
        last_post_at=max(dates, default=None),
        pinned=bool(_PINNED.search(marks)),
        locked=bool(_LOCKED.search(marks)),
        board=board,
    )


def _marks(row: Element, title: str) -> str:
    """Classes, pictures and a label before the title. The title itself may say anything."""
    named = [element.get("class", "") for element in row.iter("tr", "td", "span", "div", "img")]
    pictures = [f"{image.get('alt')} {image.get('src', '').rpartition('/')[2]}" for image in row.iter("img")]
    label = _LABELS.match(text_of(row).partition(title)[0] if title else "")
    return " ".join([*named, *(picture for picture in pictures if "avatar" not in picture), label[1] if label else ""])


def _replies(row: Element, cells: list[Element]) -> int | None:
    if named := [element for element in row.iter("td", "span", "div") if "replies" in classes_of(element)]:
        return count_in(text_of(named[0]))
    table = next(row.iterancestors("table"), row)
    for heading in (cell for top in islice(table.iter("tr"), 3) for cell in top.iterchildren("th", "td")):
        if text_of(heading).lower() == "replies":
            # Counted from the right, because the first heading may span the icon and the title.
            after = sum(1 for _ in heading.itersiblings("th", "td"))
            return count_in(text_of(cells[-1 - after])) if after < len(cells) else None
    return None
