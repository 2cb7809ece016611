"""What one page says of its thread."""

from dataclasses import dataclass
from datetime import datetime

from auditor.errors import SourceError
from auditor.sources.text import digest
from auditor.thread import Page, Post


@dataclass(frozen=True)
class ThreadPage:
    layout: str  # "proboards", "gaia-guild" or "gaia-forum"
    thread_id: str | None
    title: str
    posts: tuple[Post, ...]
    url: str | None  # of the thread's first page
    site: str | None  # None when a saved page does not say where it came from
    number: int
    last: int  # the highest page that this one knows of
    next_link: str | None = None  # where page links cannot be worked out
    post_count: int | None = None  # in the whole thread, where the forum says
    cut_off: bool = False
    flaws: tuple[str, ...] = ()  # what could not be read, each with its way out


class HostDownError(SourceError):
    """The host failed or gave no answer, which says nothing about the page."""


class NotAThreadError(SourceError):
    """A page that holds no thread. It carries the page, for a bug report."""

    page: Page | None = None


class WallError(NotAThreadError):
    """The forum turned us away from this thread or board, so no more of it is asked for."""


class HostRefusesError(WallError):
    """The host turns this program away as a whole, so none of its other threads should be asked for either."""


def stand_in_id(author: str, posted_at: datetime | None) -> str:
    """An id for a post that has none. Unlike a position, it never passes to another post after a deletion."""
    return digest(author, posted_at and posted_at.timestamp())
