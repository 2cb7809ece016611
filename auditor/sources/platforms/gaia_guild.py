"""A thread page of a Gaia guild.

What holds a post together is not known. Each post is found from its `Posted:` stamp and the fragments round it.
"""

import re
from collections import Counter
from dataclasses import dataclass

from auditor.site import Dice
from auditor.sources import addresses
from auditor.sources.body.lines import read_lines
from auditor.sources.dates import find_date
from auditor.sources.document import Body, Document, Element, classes_of, text_of
from auditor.sources.ids import stand_in_id
from auditor.sources.page import ThreadPage
from auditor.sources.platforms import gaia
from auditor.sources.platforms.common import nameless, unread_body
from auditor.sources.text import one_line
from auditor.thread import Post, Roll

_AVATAR = re.compile(r"(.+)['’]s avatar")
_ANCHOR = re.compile(r"(?:p|post[-_]?)?([0-9]{9,10})")
_NAMING = frozenset({"name", "id", "href"})


@dataclass(frozen=True)
class _Parts:
    stamp: Element
    written: Body | None
    body: range
    signature: Element | None
    end: int  # of the body, and of the signature if there is one


def recognises(document: Document) -> bool:
    return document.has("#guilds-topic-body") or any("guilds" in classes_of(body) for body in document.all("body"))


def read(document: Document, _dice: Dice) -> ThreadPage | None:
    stamps = [stamp for stamp in document.all(".postdetails") if "Posted:" in text_of(stamp)]
    if not document.has("#guilds-topic-body") and not (stamps and document.has(".postcontent")):
        return None
    names = _names(document)
    parts = [_parts(document, *pair, names) for pair in zip(stamps, document.stretches(stamps), strict=True)]
    typed = {place for part in parts for place in (*part.body, *document.inside(part.signature))}
    number, last, pager_links = _paging(document, typed)
    topic = document.inside(document.first("#guilds-topic-body"))
    others = [link.get("href", "") for link in document.all("a", topic) if document.place(link) not in typed]
    links = [link for link in [*pager_links, *document.own_links(), *others] if "view=" not in link]
    named = next(filter(None, map(addresses.GUILD_THREAD.search, links)), None)
    origin = gaia.home(document, [named.string] if named else [])
    url = f"{origin}/guilds/viewtopic.php?t={named[1]}" if named else None
    title = gaia.window_title(document)
    posts, flaws = _posts(document, parts, names, title, addresses.page_link(url, number) if url else None)
    return ThreadPage(
        layout="gaia-guild",
        thread_id=named[1] if named else None,
        title=title,
        posts=posts,
        url=url,
        site=addresses.site_of(origin),
        number=number,
        last=last,
        flaws=flaws,
    )


def _names(document: Document) -> dict[Element, str]:
    """Every element that names an author; labels come before avatars."""
    labels = {label: text_of(label) for label in document.all(".user_name")}
    avatars = {image: _AVATAR.fullmatch(one_line(image.get("alt", ""))) for image in document.all("img")}
    names = labels | {image: found[1] for image, found in avatars.items() if found}
    topic = document.first("#guilds-topic-body")
    start = 0 if topic is None else document.place(topic)  # the viewer's own avatar is above it
    return {element: name for element, name in names.items() if name and document.place(element) >= start}


def _parts(document: Document, stamp: Element, stretch: range, names: dict[Element, str]) -> _Parts:
    signature, content = document.first(".gaiaSig", stretch), document.first(".postcontent", stretch)
    written, body = None, range(stretch.start + 1, stretch.start + 1)
    if content is not None:
        written, body = document.body(content, [signature, *names], stretch.stop)
    return _Parts(stamp, written, body, signature, min(stretch.stop, max(body.stop, document.inside(signature).stop)))


def _paging(document: Document, typed: set[int]) -> tuple[int, int, list[str]]:
    """This page's number, the last page's, and the pager's links. The current page is the number with no link."""
    asked = addresses.page_number_in(document.address or "")
    for label in document.root.xpath("//*[text()[contains(., 'Goto Page')]]"):
        if document.place(label) in typed:
            continue
        for pager in [label, *label.iterancestors()][:3]:
            links = [link for link in pager.iter("a") if "page=" in link.get("href", "")]
            if links and typed.isdisjoint(document.inside(pager)):
                listed = " ".join(pager.itertext()).partition("Goto Page")[2]
                shown = [int(number) for number in re.findall(r"\b[0-9]{1,6}\b", listed)]
                unlinked = [number for number in shown if str(number) not in map(text_of, links)]
                number = unlinked[0] if unlinked else asked or 1
                targets = [link.get("href", "") for link in links]
                return number, max(number, *(addresses.page_number_in(target) or 0 for target in targets)), targets
    return _paging_by_links(document, typed, asked)


def _paging_by_links(document: Document, typed: set[int], asked: int | None) -> tuple[int, int, list[str]]:
    """Should the pager be worded otherwise, its links still keep one page from passing for the whole thread."""
    links = (link.get("href", "") for link in document.all("a") if document.place(link) not in typed)
    paged = [link for link in links if addresses.GUILD_THREAD.search(link) and "#" not in link and "page=" in link]
    linked = {addresses.page_number_in(link) or 0 for link in paged}
    number = asked or min(set(range(1, len(linked) + 2)) - linked)
    return number, max(number, *linked, 1), paged


def _posts(
    document: Document, parts: list[_Parts], names: dict[Element, str], title: str, page_url: str | None
) -> tuple[tuple[Post, ...], tuple[str, ...]]:
    leads = [
        range(before.end if before else 0, part.body.start) for before, part in zip([None, *parts], parts, strict=False)
    ]
    anchors = [_anchor(document, lead) for lead in leads]
    uses = Counter(anchors)
    posts, flaws = [], []
    for index, (part, lead, anchor) in enumerate(zip(parts, leads, anchors, strict=True)):
        anchor = anchor if uses[anchor] == 1 else None
        posted_at = find_date(text_of(part.stamp))
        author = _author(document, part, parts, lead, names)
        label = anchor or f"{index + 1} of a page"
        flaws += [unread_body(label)] * (part.written is None) + [nameless(label)] * (not author)
        author = author or f"unknown author {anchor or stand_in_id(str(index), posted_at)}"
        post = Post(
            id=anchor or stand_in_id(author, posted_at),
            author=author,
            lines=read_lines(part.written or Body()),
            roll=_header(document, part, parts[index - 1].signature if index else None, lead, title),
            posted_at=posted_at,
            url=f"{page_url}#{anchor}" if page_url and anchor else page_url,
            lasting_id=bool(anchor),
        )
        posts.append(post)
    return tuple(posts), tuple(flaws)


def _anchor(document: Document, lead: range) -> str | None:
    for element in reversed(document.elements[lead.start : lead.stop]):
        if _NAMING.isdisjoint(element.keys()):
            continue
        address, _, fragment = element.get("href", "").partition("#")
        own_link = fragment if not address or "viewtopic" in address else ""
        for name in (element.get("name", ""), element.get("id", ""), own_link):
            if found := _ANCHOR.fullmatch(name):
                return found[1]
    return None


def _author(document: Document, part: _Parts, parts: list[_Parts], lead: range, names: dict[Element, str]) -> str:
    """The author's cell changes sides, so it is the nearest in the tree; or in order, when bad tags broke the tree."""
    others = [document.place(other.stamp) for other in parts if other is not part]
    for ancestor in part.stamp.iterancestors():
        stretch = document.inside(ancestor)
        if any(place in stretch for place in others):
            break
        if found := [name for element, name in names.items() if document.place(element) in stretch]:
            return found[0]
    return next((name for element, name in names.items() if lead.start <= document.place(element) < part.end), "")


def _header(document: Document, part: _Parts, last_signature: Element | None, lead: range, title: str) -> Roll | None:
    """The dice between the previous post and this one's stamp, where no player can type."""
    start, stamp = lead.start, document.place(part.stamp)
    cell = document.inside(None if last_signature is None else last_signature.getparent())
    if cell and stamp not in cell:
        start = max(start, cell.stop)  # past anything that a stray tag pushed out of the signature
    place, roll = start, None
    while place < stamp:
        whole = document.inside(document.elements[place])
        text = text_of(document.elements[place]) if stamp not in whole else ""
        if gaia.POST_ACTION.search(text.replace(title, "") if gaia.POST_ACTION.search(title) else text):
            roll = gaia.header_roll(text)
        place = place + 1 if stamp in whole else whole.stop
    return roll
