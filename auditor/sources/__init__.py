"""A link, saved pages or copied text → a Thread. Knows no game."""

from collections.abc import Sequence

from auditor.errors import SourceError
from auditor.sources.addresses import as_link, host_name
from auditor.sources.files import load_files
from auditor.sources.options import Limits, ReadOptions
from auditor.sources.page import HostRefusesError, WallError
from auditor.sources.saved import read_saved, saved_host
from auditor.sources.web.robots import RobotsCache
from auditor.thread import Capture

__all__ = ["HostRefusesError", "ReadOptions", "RobotsCache", "WallError", "host_of", "read_saved", "read_thread"]


def read_thread(sources: Sequence[str], options: ReadOptions | None = None) -> Capture:
    """Read one thread from a link, saved pages, a transcript or `-`. Raises SourceError when there is none."""
    options = options or ReadOptions()
    if not sources:
        raise SourceError("Nothing to read: give a link to the thread, its saved pages or a transcript.")
    links = [link for source in sources if (link := as_link(source))]
    if not links:
        return read_saved(list(load_files(sources, options.limits)), options)
    if len(sources) > 1:
        raise SourceError("Give one link and nothing else: a link to any page of a thread reads all of it.")
    from auditor.sources.web.walk import fetch_thread  # only links pay for importing httpx

    return fetch_thread(links[0], options)


def host_of(sources: Sequence[str]) -> str | None:
    """The forum's host, without `www.` or a port. It fetches nothing, and leaves standard input unread."""
    try:
        for source in sources:
            if link := as_link(source):
                return host_name(link)
        return saved_host(load_files([source for source in sources if source != "-"], Limits()))
    except SourceError:
        return None
