"""What one page says of its thread."""

from dataclasses import dataclass

from auditor.thread import Post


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
