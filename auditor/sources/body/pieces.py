"""A body as a flat run of text, rolls and breaks, each with the formatting round it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from bs4.element import NavigableString, PageElement, Tag

from auditor.sources.text import one_line
from auditor.thread import Quote, Roll

END_MARK = "data-after-the-body"

_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dl", "dt"}
    | {"fieldset", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li", "ol"}
    | {"p", "pre", "section", "table", "ul"}
)
_UNSEEN_TAGS = frozenset({"button", "iframe", "noscript", "script", "select", "style", "summary", "svg", "template"})
_UNSEEN_CLASSES = frozenset({"cite", "quote_avatar_container", "quote_header", "spoiler-title", "spoiler_header"})
_BOLD_STYLE = re.compile(r"font-weight:(?:bold|[6-9]00)")


class Mark(Enum):
    BREAK = auto()
    ROW = auto()
    CELL = auto()
    ROW_END = auto()


@dataclass(frozen=True, slots=True)
class Style:
    quotes: tuple[Quote, ...] = ()
    spoiler: bool = False
    bold: bool = False
    struck: bool = False
    centred: bool = False
    keeps_breaks: bool = False


class Piece(NamedTuple):
    content: str | Roll | Mark
    style: Style


def flatten(body: Tag, rolls: dict[int, Roll]) -> Iterator[Piece]:
    """`rolls` has the dice boxes by `id()`. There is no recursion, because boxes can nest without limit."""
    pending: list[tuple[PageElement | Mark, Style]] = [(body, Style())]
    quote_count = 0
    ended = False
    while pending:
        node, style = pending.pop()
        if isinstance(node, Mark):
            yield Piece(node, style)
        elif ended or (ended := isinstance(node, Tag) and node.has_attr(END_MARK)):
            continue
        elif id(node) in rolls:
            yield Piece(rolls[id(node)], style)
        elif type(node) is NavigableString:
            yield from _text(str(node), style)
        elif isinstance(node, Tag) and node.name == "img":
            yield Piece(" ", style)
        elif isinstance(node, Tag) and _is_seen(node):
            style = _restyle(node, style)
            if node.name == "blockquote" or (node.name == "div" and "quote" in _classes(node)):
                quote_count += 1
                style = replace(style, quotes=(*style.quotes, _quote(node, quote_count)))
            pending.extend((part, style) for part in reversed(_parts(node)))


def _text(text: str, style: Style) -> Iterator[Piece]:
    for index, line in enumerate(text.split("\n") if style.keeps_breaks else [text]):
        if index:
            yield Piece(Mark.BREAK, style)
        yield Piece(line, style)


def _parts(tag: Tag) -> list[PageElement | Mark]:
    if tag.name == "tr":
        return [Mark.ROW, *tag.contents, Mark.ROW_END]
    if tag.name in ("td", "th"):
        return [Mark.CELL, *tag.contents]
    return [Mark.BREAK, *tag.contents, Mark.BREAK] if tag.name in _BLOCKS else [*tag.contents]


def _classes(tag: Tag) -> list[str]:
    return tag.get_attribute_list("class")


def _is_seen(tag: Tag) -> bool:
    return tag.name not in _UNSEEN_TAGS and _UNSEEN_CLASSES.isdisjoint(_classes(tag))


def _restyle(tag: Tag, style: Style) -> Style:
    if tag.name == "br":
        return style
    css, classes = str(tag.get("style", "")).lower().replace(" ", ""), _classes(tag)
    centred = tag.name == "center" or str(tag.get("align")).lower() == "center" or "text-align:center" in css
    return Style(
        quotes=style.quotes,
        spoiler=style.spoiler or "spoiler" in classes or tag.name == "details",
        bold=style.bold or tag.name in ("b", "strong", "th") or bool(_BOLD_STYLE.search(css)),
        struck=style.struck or tag.name in ("s", "strike", "del") or "line-through" in css,
        centred=style.centred or centred or "postcontent-align-center" in classes,
        keeps_breaks=style.keeps_breaks or tag.name == "pre" or "white-space:pre" in css,
    )


def _child(tag: Tag, name: str) -> Tag | None:
    return next((child for child in tag.contents if isinstance(child, Tag) and name in _classes(child)), None)


def _quote(box: Tag, number: int) -> Quote:
    if cite := _child(box, "cite"):
        cited = re.sub(r"(?i)^quote:?$| wrote:$", "", one_line(cite.get_text()))
    elif header := _child(_child(box, "quote_body") or box, "quote_header"):
        member = header.find(class_="user-link")
        words = (text for text in (member or header).strings if not text.parent or text.parent.name != "abbr")
        cited = re.sub(r"(?i)^quote:?$| ?said:$", "", one_line("".join(words)))
    else:
        cited = ""
    source = re.search(r"/post/(\d+)", str(box.get("source", "")))
    cited = cited or one_line(str(box.get("author", ""))).removeprefix("@")
    return Quote(number, cited or None, source[1] if source else None)
