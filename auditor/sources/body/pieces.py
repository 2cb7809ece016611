"""A body as a flat run of text, rolls and breaks, each with the formatting round it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from lxml import etree

from auditor.sources.document import Body, Element, classes_of, texts_in
from auditor.sources.text import one_line
from auditor.thread import Quote, Roll

_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li", "ol"}
    | {"p", "pre", "section", "table", "ul"}
)
_UNSEEN_TAGS = frozenset(
    {"button", "iframe", "noscript", "rp", "rt", "script", "select", "style", "summary", "svg", "template"}
)
_BOLD_TAGS = frozenset({"b", "strong", "th"})
_STYLING_TAGS = frozenset({"blockquote", "center", "del", "details", "pre", "s", "strike"})
_UNSEEN_CLASSES = frozenset({"cite", "quote_avatar_container", "quote_header", "spoiler-title", "spoiler_header"})
_BOLD_STYLE = re.compile(r"font-weight:(?:bold|[6-9]00)")


class Mark(Enum):
    BREAK = auto()
    ROW = auto()
    CELL = auto()
    ROW_END = auto()


class Style(NamedTuple):
    quotes: tuple[Quote, ...] = ()
    spoiler: bool = False
    bold: bool = False
    struck: bool = False
    centred: bool = False
    keeps_breaks: bool = False


@dataclass(slots=True)
class Piece:
    content: str | Roll | Mark
    style: Style


_OPENING = dict.fromkeys(_BLOCKS, Mark.BREAK) | {"tr": Mark.ROW, "td": Mark.CELL, "th": Mark.CELL}
_CLOSING = dict.fromkeys(_BLOCKS - {"br"}, Mark.BREAK) | {"tr": Mark.ROW_END}


def flatten(body: Body, rolls: dict[Element, Roll]) -> list[Piece]:
    """`rolls` has the dice boxes. There is no recursion, because boxes can nest without limit."""
    flat = _Flattener(rolls)
    for part in body.parts:
        if isinstance(part, str):
            flat.write(part)
        elif not flat.walk(part, body.end):
            break
    return flat.pieces


class _Flattener:
    def __init__(self, rolls: dict[Element, Roll]) -> None:
        self.pieces: list[Piece] = []
        self._rolls, self._quote_numbers, self._style = rolls, count(1), Style()
        self._open: list[tuple[Mark | None, Style]] = []  # what closes each open element, and the style round it

    def walk(self, root: Element, end: Element | None) -> bool:
        """Whether it got through without meeting `end`."""
        walk = etree.iterwalk(root, ("start", "end"))
        for event, element in walk:
            if event == "end":
                self._leave()
                if (tail := element.tail) and element is not root:
                    self.write(tail)
            elif element is end:
                while self._open:
                    self._leave()
                return False
            elif not self._enter(element):
                self._open.append((None, self._style))
                walk.skip_subtree()
        return True

    def write(self, text: str) -> None:
        style = self._style
        if style.keeps_breaks:
            self.pieces += [Piece(content, style) for line in text.split("\n") for content in (Mark.BREAK, line)][1:]
        elif text:
            self.pieces.append(Piece(text, style))

    def _enter(self, element: Element) -> bool:
        """Whether what it holds is to be read."""
        tag, plain = str(element.tag), not element.keys()
        if element in self._rolls or tag == "img":
            self.pieces.append(Piece(self._rolls.get(element, " "), self._style))
            return False
        if tag in _UNSEEN_TAGS or not (plain or _UNSEEN_CLASSES.isdisjoint(classes_of(element))):
            return False
        self._open.append((_CLOSING.get(tag), self._style))
        if plain and tag in _BOLD_TAGS:
            self._style = _emboldened(self._style)
        elif not plain or tag in _STYLING_TAGS:
            self._style = _restyle(element, self._style, self._quote_numbers)
        if tag in _OPENING:
            self.pieces.append(Piece(_OPENING[tag], self._style))
        if text := element.text:
            self.write(text)
        return True

    def _leave(self) -> None:
        closing, outer = self._open.pop()
        if closing:
            self.pieces.append(Piece(closing, self._style))
        self._style = outer


@lru_cache(maxsize=64)
def _emboldened(style: Style) -> Style:
    """Every label of a stat block is."""
    return style._replace(bold=True)


def _restyle(element: Element, style: Style, quote_numbers: Iterator[int]) -> Style:
    tag, classes = element.tag, classes_of(element)
    css = element.get("style", "").lower().replace(" ", "")
    centred = tag == "center" or element.get("align", "").lower() == "center" or "text-align:center" in css
    is_quote = tag == "blockquote" or (tag == "div" and "quote" in classes)
    return Style(
        quotes=(*style.quotes, _quote(element, next(quote_numbers))) if is_quote else style.quotes,
        spoiler=style.spoiler or "spoiler" in classes or tag == "details",
        bold=style.bold or tag in _BOLD_TAGS or bool(_BOLD_STYLE.search(css)),
        struck=style.struck or tag in ("s", "strike", "del") or "line-through" in css,
        centred=style.centred or centred or "postcontent-align-center" in classes,
        keeps_breaks=style.keeps_breaks or tag == "pre" or "white-space:pre" in css,
    )


def _with_class(name: str, elements: Iterable[Element], otherwise: Element) -> Element:
    return next((element for element in elements if name in classes_of(element)), otherwise)


def _quote(box: Element, number: int) -> Quote:
    if (cite := _with_class("cite", box, box)) is not box:
        cited = re.sub(r"(?i)^quote:?$| wrote:$", "", one_line("".join(text for _, text in texts_in(cite))))
    elif (header := _with_class("quote_header", _with_class("quote_body", box, box), box)) is not box:
        member = _with_class("user-link", header.iterdescendants(), header)
        words = (text for holder, text in texts_in(member) if holder.tag != "abbr")
        cited = re.sub(r"(?i)^quote:?$| ?said:$", "", one_line("".join(words)))
    else:
        cited = ""
    source = re.search(r"/post/(\d+)", box.get("source", ""))
    cited = cited or one_line(box.get("author", "")).removeprefix("@")
    return Quote(number, cited or None, source[1] if source else None)
