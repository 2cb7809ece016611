"""What the store hands back."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from auditor.site import Site
from auditor.thread import Thread


@dataclass(frozen=True, slots=True)
class StoredThread:
    number: int  # short enough to type, and never given to another thread
    key: str
    title: str
    url: str | None
    copies: int
    first_copied_at: datetime
    last_copied_at: datetime


@dataclass(frozen=True, slots=True)
class StoredCopy:
    """One reading of a thread, with all that is needed to audit it again."""

    number: int  # counted from 1 in its thread
    thread: Thread
    started_at: datetime  # the pages were read between these two times
    taken_at: datetime
    fetched: bool
    rules: str | None  # as given; None when the game was left to be guessed
    site: Site
    hash: str  # SHA-256 of the serialised thread
    pages_from: int  # the copy that holds the raw pages: this one, unless no post had changed
    supplied_by: str | None = None  # who gave its pages or text to the desk

    @property
    def source(self) -> str:
        kind = "fetched" if self.fetched else "pasted text" if self.thread.transcript else "saved files"
        return f"{kind}, supplied by {self.supplied_by}" if self.supplied_by else kind


@dataclass(frozen=True, slots=True)
class Version:
    """What a copy holds and how it was read, by hash alone."""

    thread_hash: str
    site_hash: str
    rules: str | None
    fetched: bool


@dataclass(frozen=True, slots=True)
class Neighbour:
    """A copy of another thread of the same site, which is unpacked only if it has to be."""

    hashes: tuple[str, str]  # of its thread and of its settings
    rules: str | None
    unpack: Callable[[], StoredCopy]
