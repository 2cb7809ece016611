"""A ProBoards thread page."""

import re
from datetime import UTC, datetime

from auditor.site import Dice
from auditor.sources import addresses
from auditor.sources.body.lines import read_lines
from auditor.sources.document import Body, Document, Element, classes_of, text_of
from auditor.sources.page import ThreadPage
from auditor.sources.platforms.common import is_numbered_post, nameless, unread_body
from auditor.sources.platforms.proboards_data import InlineData
from auditor.sources.text import one_line
from auditor.thread import Post


def recognises(document: Document) -> bool:
    return (
        any("proboards.combined_" in script.get("src", "") for script in document.all("script"))
        or InlineData(document).present
        # Browsers leave scripts out of MHTML.
        or (document.has(".mini-profile") and bool(_post_rows(document)))
    )


def read(document: Document, dice: Dice) -> ThreadPage | None:
    data, rows = InlineData(document), _post_rows(document)
    links = [*document.own_links(), data.text("page", "thread", "url")]
    if not rows and not panels(document, "posts"):
        return None
    links += [link.get("href", "") for link in document.all(".thread-link")][:1]
    named = next(filter(None, map(addresses.PROBOARDS_THREAD.search, links)), None)
    thread_id = str(data.number("thread_id") or "") or (named[1] if named else None)
    home = _home(document, data, links)
    path = named[0] if named and named[1] == thread_id else f"/thread/{thread_id}"
    stretches = zip(rows, document.stretches(rows), strict=True)
    read_posts = [_post(document, row, stretch, data, home, dice) for row, stretch in stretches]
    number, last = paging(document, data)
    return ThreadPage(
        layout="proboards",
        thread_id=thread_id,
        title=_title(document, data),
        posts=tuple(post for post, _ in read_posts),
        url=addresses.origin_of(home) + path if home and thread_id else None,
        site=addresses.declared_site(home, data.text("page", "thread", "url")) if home else None,
        number=number,
        last=last,
        post_count=data.number("lm_total"),
        flaws=tuple(flaw for _, flaws in read_posts for flaw in flaws),
    )


def panels(document: Document, kind: str) -> list[Element]:
    """The theme's boxes of `posts`, `threads`, `boards` or an `error`."""
    return [box for box in document.all(".container") if kind in classes_of(box)]


def window_title(document: Document) -> str:
    return text_of(document.first("title")).partition(" | ")[0]


def _post_rows(document: Document) -> list[Element]:
    rows = [row for row in document.all("tr") if is_numbered_post(row)]
    return rows or [box for box in document.all(".post") if is_numbered_post(box)]


def _home(document: Document, data: InlineData, links: list[str]) -> str | None:
    links = [document.address or "", data.text("page", "thread", "url"), *links]
    return next(filter(addresses.is_web_link, links), None)


def _title(document: Document, data: InlineData) -> str:
    heading = document.first("h1", document.inside(document.first(".posts")))
    subject = one_line(data.text("page", "thread", "subject_unescaped"))
    return text_of(heading) or subject or window_title(document)


def paging(document: Document, data: InlineData) -> tuple[int, int]:
    pager = document.inside(document.first(".ui-pagination"))
    # A browser turns pages without reloading, which leaves the inline data stale but not the pager.
    selected = re.fullmatch(r"[0-9]{1,6}", text_of(document.first(".state-selected", pager)))
    number = (
        int(selected[0]) if selected else data.number("lm_page") or addresses.page_number_in(document.address or "")
    )
    number = number or 1
    total, size = data.number("lm_total"), data.number("lm_limit")
    if total and size:
        return number, max(number, -(-total // size))
    linked = [addresses.page_number_in(link.get("href", "")) or 0 for link in document.all("a", pager)]
    onward = [*document.all(".next", pager), *document.all(".ui-pagination-next", pager)]
    has_next = any("state-disabled" not in classes_of(item) for item in onward)
    return number, max(number + has_next, *linked, 1)


def _post(
    document: Document, row: Element, stretch: range, data: InlineData, home: str | None, dice: Dice
) -> tuple[Post, list[str]]:
    post_id = row.get("id", "").removeprefix("post-")
    flaws = []
    written, body = Body(), range(stretch.stop, stretch.stop)
    if (message := document.first(".message", stretch)) is None:
        flaws.append(unread_body(post_id))
    else:
        written, body = document.body(message, _foot(document, message, stretch), stretch.stop)
    frame = (range(stretch.start, body.start), range(body.stop, stretch.stop))
    author, author_id = _author(document, frame)
    author_id = author_id or str(data.number("proboards.post", post_id, "created_by") or "") or None
    if not author and not author_id:
        flaws.append(nameless(post_id))
    edit = document.inside(document.first(".edited_by", *frame))
    posted_at = time_in(document, document.inside(document.first(".date", *frame)))
    post = Post(
        id=post_id,
        author=author or (f"member {author_id}" if author_id else f"unknown author {post_id}"),
        lines=read_lines(written, dice),
        posted_at=posted_at
        or _moment(data.number("proboards.post", post_id, "created_on"))
        or time_in(document, frame[0]),
        edited_at=time_in(document, edit),
        editor=_editor(document, edit),
        author_id=author_id,
        url=f"{addresses.origin_of(home)}/post/{post_id}/thread" if home else None,
    )
    return post, flaws


def _foot(document: Document, message: Element, stretch: range) -> list[Element]:
    """Players' own templates use classes such as "signature" too, so inside a body only the theme's cell counts."""
    after = range(document.inside(message).stop, stretch.stop)
    cells = [cell for cell in document.all(".foot", stretch) if cell.tag == "td"]
    return [*cells[-1:], *document.all(".edited_by", after), *document.all(".signature", after)]


def _author(document: Document, frame: tuple[range, range]) -> tuple[str, str | None]:
    for panel in (".mini-profile", ".guest-mini-profile"):
        profile = document.inside(document.first(panel, *frame))
        for name in (".user-link", ".user-guest", ".user-deleted"):
            if (member := document.first(name, profile)) is not None and text_of(member):
                found = re.search(r"^[1-9]\d*$|(?<=/user/)\d+", member.get("data-id") or member.get("href", ""))
                return text_of(member), found[0] if found else None
    headings = (re.match(r"Post by (.+) on ", text_of(heading)) for heading in document.all("h3", *frame))
    return next((heading[1] for heading in headings if heading), ""), None


def _editor(document: Document, edit: range) -> str | None:
    if not edit:
        return None
    named = re.search(r" by (.+?)(?::|$)", text_of(document.elements[edit.start]))
    return text_of(document.first(".user-link", edit)) or (named[1] if named else None)


def time_in(document: Document, stretch: range) -> datetime | None:
    stamps = (abbr.get("data-timestamp", "") for abbr in document.all("abbr", stretch))
    return next((_moment(int(stamp) // 1000) for stamp in stamps if re.fullmatch(r"[0-9]{1,15}", stamp)), None)


def _moment(seconds: int | None) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds and seconds < 2**34 else None
