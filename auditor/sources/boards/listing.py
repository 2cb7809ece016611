"""A board as a whole, and what one of its pages says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class ListedThread:
    key: str  # what Thread.key will be
    url: str  # of its first page
    title: str
    replies: int | None
    last_post_at: datetime | None  # an edit does not move it
    pinned: bool  # a sticky or an announcement
    locked: bool
    board: str  # the title of the board or sub-board that lists it


@dataclass(frozen=True)
class Board:
    key: str  # the same for every host alias, slug and page link of one board
    title: str
    url: str
    threads: tuple[ListedThread, ...]
    gaps: tuple[str, ...] = ()  # each page or sub-board that was not read, and why
    refusal: str | None = None  # why the host as a whole turned us away part of the way through


@dataclass(frozen=True)
class SubBoard:
    id: str
    title: str
    url: str
    certain: bool = True  # False for a link that could as well lead to a parent or a neighbour


@dataclass(frozen=True)
class Listing:
    layout: str
    site: str
    id: str
    title: str
    url: str  # of the board's first page
    threads: tuple[ListedThread, ...]
    pages: Mapping[int, str]  # links to its other pages, by page number or by their first thread's place
    sub_boards: tuple[SubBoard, ...]
    parents: frozenset[str] = frozenset()  # the ids in its breadcrumbs
    parent_url: str | None = None  # the last of them
    thread_count: int | None = None  # on all its pages, where the forum says

    @property
    def key(self) -> str:
        return f"{self.layout}:{self.site}/board-{self.id}"


MOST_PAGES = 10_000  # of one pager; far above any limit on reading, and keeps an absurd one cheap


def count_in(text: str) -> int | None:
    """A plain count such as `1,204`. One that a theme rounds, such as `1.2k`, is not known."""
    return int(re.sub(r"\D", "", text)) if re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(?:[,. ][0-9]{3}){1,2}", text) else None
