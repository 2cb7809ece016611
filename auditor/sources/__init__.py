"""A link, saved pages or copied text → a Thread. Knows no game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from auditor.errors import SourceError
from auditor.sources.addresses import as_link, host_name, kind_of
from auditor.sources.boards.listing import Board, ListedThread
from auditor.sources.errors import HostRefusesError, WallError
from auditor.sources.files import load_files
from auditor.sources.options import Limits, ReadOptions
from auditor.sources.saved import read_saved, saved_host
from auditor.sources.web.robots import RobotsCache
from auditor.thread import Capture

__all__ = [
    "Board",
    "HostRefusesError",
    "ListedThread",
    "ReadOptions",
    "RobotsCache",
    "WallError",
    "host_of",
    "link_kind",
    "read_board",
    "read_saved",
    "read_thread",
]

_LARGEST_PACKED = 250_000  # bytes; compressing larger files would put off refusing too many of them


def read_thread(sources: Sequence[str], options: ReadOptions | None = None) -> Capture:
    """Read one thread from a link, saved pages, a transcript or `-`. Raises SourceError when there is none."""
    options = options or ReadOptions()
    if not sources:
        raise SourceError("Nothing to read: give a link to the thread, its saved pages or a transcript.")
    links = [link for source in sources if (link := as_link(source))]
    if not links:
        files = load_files(sources, options.limits)
        return read_saved([file.packed() if file.size <= _LARGEST_PACKED else file for file in files], options)
    if len(sources) > 1:
        raise SourceError("Give one link and nothing else: a link to any page of a thread reads all of it.")
    from auditor.sources.web.walk import fetch_thread  # only links pay for importing httpx

    return fetch_thread(links[0], options)


def read_board(link: str, options: ReadOptions | None = None) -> Board:
    """List the threads of a board and its sub-boards. Raises SourceError when its first page cannot be read."""
    url = as_link(link)
    if not url or kind_of(url) == "thread":
        raise SourceError("This is not a link to a board: open the board's list of threads, and copy its address.")
    from auditor.sources.boards.walk import fetch_board

    return fetch_board(url, options or ReadOptions())


def link_kind(link: str) -> Literal["thread", "board"] | None:
    """What the address alone says that it leads to."""
    with suppress(SourceError):
        return kind_of(url) if (url := as_link(link)) else None
    return None


def host_of(sources: Sequence[str]) -> str | None:
    """The forum's host, without `www.` or a port. It fetches nothing, and leaves standard input unread."""
    try:
        for source in sources:
            if link := as_link(source):
                return host_name(link)
        return saved_host(load_files([source for source in sources if source != "-"], Limits()))
    except SourceError:
        return None
