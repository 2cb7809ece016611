"""A thread as a forum showed it: the same shape for every platform, and free of any game."""

import zlib
from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice that the forum itself rolled. Dice that a player typed are only text in a line."""

    count: int | None  # None, like `sides`, when the page shows no expression
    sides: int | None
    modifier: int = 0
    total: int | None = None  # modifier included; None is "present, value unreadable"
    faces: tuple[int, ...] = ()  # in rolled order; empty where the forum shows only a total
    fingerprint: str = ""  # the dice plugin's key for this roll, where the page has one

    @property
    def natural(self) -> int | None:
        return None if self.total is None else self.total - self.modifier

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}" if self.sides else "dice"

    @property
    def expression(self) -> str:
        return f"{self.dice}{self.modifier:+}" if self.modifier else self.dice

    def __str__(self) -> str:
        shown = ", ".join(map(str, self.faces)) or ("?" if self.total is None else self.total)
        return f"[{self.expression}: {shown}]"


@dataclass(frozen=True, slots=True)
class InlineRoll:
    """A roll inside a line, whose text holds `str(roll)` from `start` to `end`."""

    start: int
    end: int
    roll: Roll


@dataclass(frozen=True, slots=True)
class Quote:
    """A quote box. Whether it cites someone or frames the author's own stats is for the reading to decide."""

    number: int  # tells the boxes of one post apart
    cited: str | None = None  # the name in its header
    post_id: str | None = None  # the post that its header links to


@dataclass(frozen=True, slots=True)
class Line:
    """One non-empty line of a body. A table row is one line, with a tab between cells."""

    text: str
    rolls: tuple[InlineRoll, ...] = ()
    struck: tuple[tuple[int, int], ...] = ()  # (start, end) of struck-out text
    quotes: tuple[Quote, ...] = ()  # the boxes round it, outermost first
    spoiler: bool = False
    bold: bool = False  # any of it
    centred: bool = False


@dataclass(frozen=True, slots=True)
class Post:
    id: str  # unique in the thread
    author: str
    lines: tuple[Line, ...] = ()
    roll: Roll | None = None  # a roll that heads the whole post, as on Gaia
    posted_at: datetime | None = None  # always has a zone: UTC is assumed where the page names none
    edited_at: datetime | None = None
    editor: str | None = None
    author_id: str | None = None
    url: str | None = None
    lasting_id: bool = True  # False when the page gives none, and `id` is made from the author and the time
    bot: bool = False  # Discord marks its author as a bot, which a player's proxy is too

    @property
    def account(self) -> str:
        """What stays the same when the author is renamed."""
        return self.author_id or self.author

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The forum's rolls in this post, in order, but for those in a quote that names someone."""
        own = [line for line in self.lines if line.rolls and not any(quote.cited for quote in line.quotes)]
        inline = tuple([placed.roll for line in own for placed in line.rolls])
        return (self.roll, *inline) if self.roll else inline


@dataclass(frozen=True, slots=True)
class Gap:
    """A part of the thread that was not read."""

    message: str  # what is missing, and the way to get it
    before_post: str | None = None  # the first post after the gap; None when it is at the end, or not known


@dataclass(frozen=True, slots=True)
class Thread:
    key: str  # the same for every host alias, slug, page link and saved file of one thread
    title: str
    platform: str  # "proboards", "gaia" or "discord"
    posts: tuple[Post, ...]
    url: str | None = None
    gaps: tuple[Gap, ...] = ()
    transcript: bool = False  # copied text, which cannot show which dice are genuine
    dates_guessed: bool = False  # day and month may be swapped, so no finding may rest on a date

    @property
    def complete(self) -> bool:
        return not self.gaps

    @property
    def site_key(self) -> str:
        """How the keys of the same site's threads start. A transcript names no site, only its kind."""
        return f"{self.key.partition(':')[0]}:" if self.transcript else f"{self.key.rpartition('/')[0]}/"

    def earliest_day(self, moment: datetime) -> date:
        """The day of one of its posts, or the earlier of the two that a guessed date could be."""
        day = moment.date()
        return min(day, date(day.year, day.day, day.month)) if self.dates_guessed and day.day <= 12 else day

    @property
    def exported(self) -> bool:
        """A transcript that a program wrote, with the chat's own ids."""
        return self.transcript and self.platform == "discord" and all(post.lasting_id for post in self.posts)


class Page:
    """The bytes that a thread was read from, kept as evidence."""

    def __init__(self, address: str, content: bytes) -> None:
        self.address = address  # a URL or a file's name
        self.size = len(content)
        self._held, self._is_packed = content, False

    @property
    def content(self) -> bytes:
        return zlib.decompress(self._held, bufsize=self.size) if self._is_packed else self._held

    @property
    def compressed(self) -> bytes:
        return self._held if self._is_packed else zlib.compress(self._held)

    def packed(self) -> "Page":
        """The same page, held compressed as the store will want it. A long thread's pages outweigh its posts."""
        page = Page(self.address, self.compressed)
        page.size, page._is_packed = self.size, True
        return page

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and (self.address, self.content) == (other.address, other.content)

    def __hash__(self) -> int:
        return hash((self.address, self.size))

    def __repr__(self) -> str:
        return f"Page({self.address!r}, {self.content!r})"


@dataclass(frozen=True, slots=True)
class Capture:
    """One reading of a thread, with what it was read from."""

    thread: Thread
    pages: tuple[Page, ...]
    fetched: bool  # from the forum itself, so that it can be fetched again
    refusal: str | None = None  # why the host as a whole turned us away part of the way through
