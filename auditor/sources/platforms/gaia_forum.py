"""A thread page of Gaia's main forum."""

from auditor.site import Dice
from auditor.sources import addresses
from auditor.sources.body.lines import read_lines
from auditor.sources.dates import find_date
from auditor.sources.document import Body, Document, Element, classes_of, text_of
from auditor.sources.ids import stand_in_id
from auditor.sources.page import ThreadPage
from auditor.sources.platforms import gaia
from auditor.sources.platforms.common import is_numbered_post, nameless, unread_body
from auditor.thread import Post

_AFTER_BODY = (".post-options", ".post-meta", ".post-signature")


def recognises(document: Document) -> bool:
    return document.has("#post_container") or any("forums" in classes_of(body) for body in document.all("body"))


def read(document: Document, _dice: Dice) -> ThreadPage | None:
    if not document.has("#post_container"):
        return None
    boxes = [box for box in document.all(".post") if is_numbered_post(box)]
    heading = document.first("a", document.inside(document.first("#thread_title")))
    links = [] if heading is None else [heading.get("href", "")]
    origin = gaia.home(document, links)
    own = (addresses.resolve(origin, link) or "" for link in [*links, *document.own_links()])
    named = next(filter(None, map(addresses.FORUM_THREAD.search, own)), None)
    url = addresses.page_link(addresses.at_origin(origin, named.string), 1) if named else None
    stretches = zip(boxes, document.stretches(boxes), strict=True)
    read_posts = [_post(document, box, stretch, origin) for box, stretch in stretches]
    pagers = [document.inside(pager) for pager in document.all(".forum_detail_pagination")]
    jumps = [jump for jump in document.all(".page_jump", range(0), *pagers) if jump.get("title") == "next page"]
    next_link = addresses.resolve(document.address or origin, jumps[0].get("href")) if jumps else None
    number = _number(document, boxes)
    return ThreadPage(
        layout="gaia-forum",
        thread_id=named[1] if named else None,
        title=text_of(heading) or gaia.window_title(document),
        posts=tuple(post for post, _ in read_posts),
        url=url,
        site=addresses.site_of(origin),
        number=number,
        last=number + bool(next_link),
        next_link=next_link,
        flaws=tuple(flaw for _, flaws in read_posts for flaw in flaws),
    )


def _position(box: Element) -> str:
    return box.get("id", "").removeprefix("post-")


def _number(document: Document, boxes: list[Element]) -> int:
    offset = addresses.FORUM_THREAD.search(document.address or "")
    position = int(_position(boxes[0])) if boxes else int(offset[2] or 1) if offset else 1
    # Rounded up, so that a page which starts in mid-page does not pass for the whole of that page.
    return -(-max(0, position - 1) // addresses.GAIA_PAGE_SIZE) + 1


def _post(document: Document, box: Element, stretch: range, origin: str) -> tuple[Post, list[str]]:
    flaws = []
    written, body = Body(), range(stretch.stop, stretch.stop)
    if (content := _content(document, stretch)) is None:
        flaws.append(unread_body(_position(box)))
    else:
        written, body = document.body(content, (document.first(name, stretch) for name in _AFTER_BODY), stretch.stop)
    signature = document.first(".post-signature", stretch)
    frame = (
        range(stretch.start, body.start),
        range(body.stop, stretch.stop if signature is None else document.place(signature)),
    )
    author = text_of(document.first(".user_name", *frame))
    if not author:
        flaws.append(nameless(_position(box)))
        author = f"unknown author {_position(box)}"
    headers = [*document.all(".rollDice", *frame), *document.all(".genRandomNumber", *frame)]
    profiles = (gaia.PROFILE.search(link.get("href", "")) for link in document.all(".avatar", *frame))
    stamps = [*document.all(".timestamp", *frame), *document.all("abbr", *frame)]
    posted_at = next(filter(None, (find_date(f"{text_of(stamp)} | {stamp.get('title')}") for stamp in stamps)), None)
    link = document.first("a", document.inside(document.first(".post-directlink", *frame)))
    post = Post(
        id=stand_in_id(author, posted_at),
        author=author,
        lines=read_lines(written),
        roll=gaia.header_roll(text_of(headers[0])) if headers else None,
        posted_at=posted_at,
        author_id=next((profile[1] for profile in profiles if profile), None),
        url=addresses.resolve(origin, None if link is None else link.get("href")),
        lasting_id=False,
    )
    return post, flaws


def _content(document: Document, stretch: range) -> Element | None:
    for bubble, content in ((".speech_bubble", ".content"), (".avi-speech-bd", ".postcontent")):
        if (found := document.first(content, document.inside(document.first(bubble, stretch)))) is not None:
            return found
    return None
