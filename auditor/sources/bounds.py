"""Refuses a page, a text or a thread far beyond any real one, before reading it can use up the memory."""

import re
from collections.abc import Iterable

from auditor.errors import SourceError
from auditor.sources.document import Document, text_of
from auditor.sources.errors import NotAThreadError
from auditor.sources.options import MEGABYTE, Limits
from auditor.thread import Post

_EMBEDDED = re.compile(r"data:[\w/+.-]{1,80};base64,[A-Za-z0-9+/=]+")
_HARMLESS = 100_000  # characters, which are too few to be worth searching
_MOST_ATTRIBUTES = 5_000  # the parser compares each with all those before it
_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s>]*+))?+"""
_TAG = re.compile(rf"<[a-z][^\s/>]*+(?>(?:{_ATTRIBUTE}){{0,{_MOST_ATTRIBUTES}}})(?P<more>{_ATTRIBUTE})?", re.IGNORECASE)
_MOST_GUILD_POSTS = 200
_DEEP = 100  # tags inside one another
_MOST_DEEP_TAGS = 20_000
_MOST_DEEP_TEXT = 200_000
_FIELDS_IN_A_RECORD = 4  # on average
_ONE_FIGHT = "give only the part of the thread that holds the fight"


def bounded_document(html: str, address: str | None, limits: Limits) -> Document:
    """A large page loses the pictures and fonts that a browser saved inside it."""
    if len(html) > limits.page_bytes:
        html = _EMBEDDED.sub("data:,", html, count=limits.page_tags)
    if len(html) > limits.page_bytes:
        raise _too_much(f"{limits.page_bytes // MEGABYTE} MB of markup")
    if len(html) > _HARMLESS and max(html.count("<"), html.count("\n")) > limits.page_tags:
        raise _too_much(f"{limits.page_tags:,} tags or lines")
    if len(html) > _HARMLESS and any(tag["more"] for tag in _TAG.finditer(html)):
        raise _too_much(f"{_MOST_ATTRIBUTES:,} attributes in one tag")
    document = Document(html, address)
    if sum(1 for _ in document.all(".postdetails")) > _MOST_GUILD_POSTS:
        raise _too_much(f"{_MOST_GUILD_POSTS} posts")
    # Whatever is deep in the page is gone through once for each box round it.
    deep = document.root.xpath("/*" * _DEEP)
    if sum(len(document.inside(box)) for box in deep) > _MOST_DEEP_TAGS:
        raise _too_much(f"{_MOST_DEEP_TAGS:,} tags nested {_DEEP} deep")
    if sum(len(text_of(box)) for box in deep) > _MOST_DEEP_TEXT:
        raise _too_much(f"{_MOST_DEEP_TEXT:,} characters nested {_DEEP} deep")
    return document


def _too_much(excess: str) -> NotAThreadError:
    return NotAThreadError(f"This page has over {excess}, far more than a forum's: give the thread as copied text.")


def check_text(text: str, name: str, limits: Limits) -> None:
    if len(text) > limits.text_bytes:
        raise SourceError(f"{name!r} holds over {limits.text_bytes // MEGABYTE} MB of text: {_ONE_FIGHT}.")
    if text.count("\n") > limits.lines:
        raise SourceError(f"{name!r} has over {limits.lines:,} lines: {_ONE_FIGHT}.")


def check_export(text: str, name: str, limits: Limits) -> None:
    """Counted in its JSON, where a line end is written out, and the lines of the file itself do not matter."""
    if len(text) > limits.text_bytes or text.count("\\n") > limits.lines:
        size = f"{limits.text_bytes // MEGABYTE} MB or {limits.lines:,} lines"
        raise SourceError(f"{name!r} holds over {size}: export only the fight's dates.")
    if text.count("{") + text.count("[") > limits.lines or text.count(",") > _FIELDS_IN_A_RECORD * limits.lines:
        raise SourceError(f"{name!r} holds over {limits.lines:,} records: export only the fight's dates.")


def check_files(count: int, size: int, limits: Limits) -> None:
    if count > limits.pages:
        raise SourceError(f"These are more than {limits.pages} pages: give only the pages of one thread.")
    if size > limits.files_bytes:
        raise SourceError(f"These files come to over {limits.files_bytes // MEGABYTE} MB: save the pages as HTML only.")


class Tally:
    """A thread's posts and lines so far."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._posts, self._lines = limits, 0, 0

    def add(self, posts: Iterable[Post]) -> None:
        for post in posts:
            self._posts, self._lines = self._posts + 1, self._lines + len(post.lines)
        if self._posts > self._limits.posts:
            raise SourceError(f"This thread has over {self._limits.posts:,} posts: {_ONE_FIGHT}.")
        if self._lines > self._limits.lines:
            raise SourceError(f"This thread has over {self._limits.lines:,} lines: {_ONE_FIGHT}.")
