"""What the rows of a Gaia listing say of their threads."""

import re
from collections import defaultdict

from auditor.sources import addresses
from auditor.sources.boards.listing import ListedThread, count_in
from auditor.sources.dates import find_date
from auditor.sources.document import Document, Element, classes_of, text_of

_CELLS = 3  # fewer make the page's frame, or a table inside a row's cell
_PINNED = re.compile(r"sticky|announce", re.IGNORECASE)
_LOCKED = re.compile(r"(?<![a-z])lock(?:ed)?(?![a-z])", re.IGNORECASE)
_LABELS = re.compile(r"^\W*((?:(?:announcement|sticky|locked|moved|poll)\W+)*)", re.IGNORECASE)


def row_of(link: Element) -> Element | None:
    return next((row for row in link.iterancestors("tr") if len(row.findall("td")) >= _CELLS), None)


def listed_threads(
    document: Document, links: list[tuple[Element, str]], origin: str, board: str
) -> tuple[ListedThread, ...]:
    """Links outside the table of threads, as in a banner, count only where there is no such table."""
    if document.has(".forum-list"):
        tables = set(document.all(".forum-list"))
        links = [(link, url) for link, url in links if not tables.isdisjoint(link.iterancestors())]
    links = [(link, url) for link, url in links if row_of(link) is not None] or links
    by_key: dict[str, list[tuple[Element, str]]] = defaultdict(list)
    for link, url in links:
        by_key[addresses.thread_key(url) or ""].append((link, url))
    return tuple(_thread(document, key, own, origin, board) for key, own in by_key.items())


def _thread(document: Document, key: str, links: list[tuple[Element, str]], origin: str, board: str) -> ListedThread:
    # The others lead to a later page, or to its last post.
    link, url = min(links, key=lambda pair: (not text_of(pair[0]), bool(re.search(r"#|page=|view=|\d_\w", pair[1]))))
    row = row_of(link)
    cells = [] if row is None else row.findall("td")
    others = [cell for cell in cells if document.place(link) not in document.inside(cell)]
    dates = [date for cell in others if (date := find_date(" ".join(" ".join(cell.itertext()).split())))]
    marks = "" if row is None else _marks(row, text_of(link))
    first_page = addresses.page_link(url, 1) or url
    return ListedThread(
        key=key,
        url=origin + first_page.removeprefix(addresses.origin_of(first_page)),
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
    for heading in table.iter("th"):
        if text_of(heading).lower() == "replies":
            # Counted from the right, because the first heading may span the icon and the title.
            after = sum(1 for _ in heading.itersiblings("th", "td"))
            return count_in(text_of(cells[-1 - after])) if after < len(cells) else None
    return None
