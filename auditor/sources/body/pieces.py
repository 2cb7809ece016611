"""A body as a flat run of text, rolls and breaks, each with the formatting round it."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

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
_STYLING_TAGS = frozenset({"b", "blockquote", "center", "del", "details", "pre", "s", "strike", "strong", "th"})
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


class Piece(NamedTuple):
    content: str | Roll | Mark
    style: Style


_OPENING = dict.fromkeys(_BLOCKS, Mark.BREAK) | {"tr": Mark.ROW, "td": Mark.CELL, "th": Mark.CELL}
_CLOSING = dict.fromkeys(_BLOCKS - {"br"}, Mark.BREAK) | {"tr": Mark.ROW_END}


def flatten(body: Body, rolls: dict[Element, Roll]) -> list[Piece]:
    """`rolls` has the dice boxes. There is no recursion, because boxes can nest without limit."""
    pieces: list[Piece] = []
    pending: list[tuple[Element | str | Mark, Style]] = [(part, Style()) for part in reversed(body.parts) if part != ""]
    quote_numbers = count(1)
    while pending:
        node, style = pending.pop()
        if isinstance(node, str) and style.keeps_breaks:
            pieces += _broken(node, style)
        elif isinstance(node, (str, Mark)):
            pieces.append(Piece(node, style))
        elif node is body.end:
            pending = [(mark, style) for mark, style in pending if isinstance(mark, Mark)]
        elif node in rolls:
            pieces.append(Piece(rolls[node], style))
        elif (tag := node.tag) == "img":
            pieces.append(Piece(" ", style))
        elif tag == "br" and not node.keys():
            pieces.append(Piece(Mark.BREAK, style))
        elif tag not in _UNSEEN_TAGS and _UNSEEN_CLASSES.isdisjoint(classes_of(node)):
            if tag in _STYLING_TAGS or node.keys():
                style = _restyle(node, style, quote_numbers)
            pending += [(part, style) for part in _parts_from_last(node)]
    return pieces


def _broken(text: str, style: Style) -> list[Piece]:
    return [Piece(content, style) for line in text.split("\n") for content in (Mark.BREAK, line)][1:]


def _parts_from_last(element: Element) -> list[Element | str | Mark]:
    tag = str(element.tag)
    parts: list[Element | str | Mark] = [_CLOSING[tag]] if tag in _CLOSING else []
    for child in reversed(element):
        parts += (tail, child) if (tail := child.tail) else (child,)
    if text := element.text:
        parts.append(text)
    if tag in _OPENING:
        parts.append(_OPENING[tag])
    return parts


def _restyle(element: Element, style: Style, quote_numbers: Iterator[int]) -> Style:
    tag, classes = element.tag, classes_of(element)
    css = element.get("style", "").lower().replace(" ", "")
    centred = tag == "center" or element.get("align", "").lower() == "center" or "text-align:center" in css
    is_quote = tag == "blockquote" or (tag == "div" and "quote" in classes)
    return Style(
        quotes=(*style.quotes, _quote(element, next(quote_numbers))) if is_quote else style.quotes,
        spoiler=style.spoiler or "spoiler" in classes or tag == "details",
        bold=style.bold or tag in ("b", "strong", "th") or bool(_BOLD_STYLE.search(css)),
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
