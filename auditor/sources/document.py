"""A parsed page, searched in document order.

A stray or missing tag in one post moves what follows to the wrong branch of the tree, but never out of order.
So a post is a stretch of the page between two landmarks, and not a subtree.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

from lxml import etree

from auditor.sources.addresses import is_web_link, resolve
from auditor.sources.text import one_line

Element: TypeAlias = etree._Element

_CLOSED = re.compile(r"</(?:body|html)(?:[\s/][^<>]{0,200})?>", re.IGNORECASE)
_POST_MARKUP = re.compile(r"""id=["']?post-[0-9]|postdetails""")
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_BODY_CLASS = re.compile(r"quote|spoiler|postcontent-align|dice")
_INLINE = frozenset({"a", "b", "br", "em", "font", "i", "img", "s", "small", "span", "strong", "u"})
_CODE = frozenset({"rp", "rt", "script", "style", "template"})  # tags whose text is no part of the page's


class Body(NamedTuple):
    """What one post's author wrote."""

    parts: tuple[Element | str, ...] = ()
    end: Element | None = None  # the first element after it, which an unclosed tag may have swallowed


def text_of(element: Element | None) -> str:
    return "" if element is None else one_line(etree.tostring(element, method="text", encoding=str, with_tail=False))


def texts_in(element: Element) -> Iterator[tuple[Element, str]]:
    """Each piece of text by itself, in order, with the element that holds it."""
    for event, inner in etree.iterwalk(element, ("start", "end")):
        holder, text = (inner, inner.text) if event == "start" else (inner.getparent(), inner.tail)
        if text and holder is not None and holder.tag not in _CODE and (event == "start" or inner is not element):
            yield holder, text


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def parse(html: str) -> tuple[Element, bool]:
    """The page's tree, and whether the parser got to its end."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    # A stray </body> or </html> in a post would end the page there.
    root: Element | None = etree.fromstring(_CLOSED.sub("", html).replace("\0", "").encode(errors="replace"), parser)
    root = etree.Element("html") if root is None else root
    root.extend(list(root.itersiblings()))  # the parser starts a second tree after any </html> that is left
    return root, not parser.error_log.filter_from_fatals()


def _ends_properly(html: str) -> bool:
    """A closing tag with a post after it is not the page's own: scripts hold them too."""
    ends = [found.end() for found in _CLOSED.finditer(html)]
    return bool(ends) and not _POST_MARKUP.search(html, ends[-1])


class Document:
    def __init__(self, html: str, address: str | None = None) -> None:
        self.html = html
        self.root, parsed_to_end = parse(html)
        self.cut_off = not parsed_to_end or not _ends_properly(html)
        self.elements = list(self.root.iter(etree.Element))
        self.everywhere = range(len(self.elements))
        self._places = dict(zip(self.elements, self.everywhere, strict=True))
        self._by_classes: dict[str | None, list[int]] = defaultdict(list)
        for place, element in enumerate(self.elements):
            self._by_classes[element.get("class")].append(place)
        self._index: dict[str, list[int]] = {}
        saved_from = _SAVED_FROM.search(html, 0, 4096)
        self.address = address if address and is_web_link(address) else resolve(None, saved_from and saved_from[1])

    def all(self, name: str, *stretches: range) -> Iterator[Element]:
        """The elements with this `tag`, `.class` or `#id`, in the stretches or anywhere."""
        places = self._named(name)
        for stretch in stretches or (self.everywhere,):
            for place in places[bisect_left(places, stretch.start) : bisect_left(places, stretch.stop)]:
                yield self.elements[place]

    def first(self, name: str, *stretches: range) -> Element | None:
        return next(self.all(name, *stretches), None)

    def has(self, name: str) -> bool:
        return bool(self._named(name))

    def _named(self, name: str) -> list[int]:
        """Only a few names are ever asked for, so each is looked up when it first is."""
        if name not in self._index:
            if name.startswith("."):
                listed = ((classes, places) for classes, places in self._by_classes.items() if classes)
                found = (places for classes, places in listed if name[1:] in classes and name[1:] in classes.split())
                self._index[name] = sorted(chain.from_iterable(found))
            elif name.startswith("#"):
                self._index[name] = list(map(self.place, self.root.xpath("//@id[. = $id]/..", id=name[1:])))
            else:
                self._index[name] = list(map(self.place, self.root.iter(name)))
        return self._index[name]

    def place(self, element: Element) -> int:
        return self._places[element]

    def inside(self, element: Element | None) -> range:
        """The stretch of an element and all that it holds."""
        if element is None:
            return range(0)
        last = element
        while len(last):
            last = last[-1]
        return range(self.place(element), self.place(last) + 1)

    def stretches(self, starts: list[Element]) -> list[range]:
        """From each of these elements to the next, or to the end of the page."""
        places = [*map(self.place, starts), len(self.elements)]
        return list(map(range, places, places[1:]))

    def own_links(self) -> list[str]:
        """Where the page came from, then where it says that it lives."""
        canonical = (link.get("href") for link in self.all("link") if link.get("rel") == "canonical")
        shared = (meta.get("content") for meta in self.all("meta") if meta.get("property") == "og:url")
        return [link for link in (self.address, *canonical, *shared) if link]

    def body(self, element: Element, landmarks: Iterable[Element | None], limit: int) -> tuple[Body, range]:
        """A post's body and its stretch. It ends before `limit` and before any landmark.

        What a stray closing tag pushed out is taken back in. What an unclosed tag swallowed is marked off.
        """
        start = self.place(element)
        places = (self.place(landmark) for landmark in landmarks if landmark is not None)
        limit = min([limit, *(place for place in places if place > start)])
        parts: list[Element | str] = [element]
        stop = self.inside(element).stop
        for spilt in self._following(element) if stop <= limit else ():
            if isinstance(spilt, str):
                parts.append(spilt)
            elif self.inside(spilt).stop > limit or _is_furniture(spilt):
                break
            else:
                parts.append(spilt)
                stop = self.inside(spilt).stop
        end = self.elements[limit] if limit < len(self.elements) else None
        return Body(tuple(parts), end), range(start, min(stop, limit))

    @staticmethod
    def _following(element: Element) -> Iterator[Element | str]:
        for level in (element, *element.iterancestors()):
            yield level.tail or ""
            for sibling in level.itersiblings():
                yield sibling
                yield sibling.tail or ""


def _is_furniture(element: Element) -> bool:
    """Whether something after a body belongs to the theme: BBCode makes few named boxes, and no lone cells."""
    if element.tag in ("td", "tr", "tbody", "footer", "form", "nav"):
        return True
    name = element.get("class") or element.get("id")
    return bool(name and element.tag not in _INLINE and not _BODY_CLASS.search(name))
