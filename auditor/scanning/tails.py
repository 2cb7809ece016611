"""Reads only the end of a long roleplay thread, to see whether a fight has broken out in it."""

from auditor.errors import SourceError
from auditor.sources import ReadOptions
from auditor.sources.addresses import page_link
from auditor.sources.assemble import assemble
from auditor.sources.errors import HostDownError, WallError
from auditor.sources.page import ThreadPage
from auditor.sources.recognise import read_page
from auditor.sources.web.fetcher import Fetcher
from auditor.thread import Thread

MOST_PAGES = 20


def read_tail(url: str, first: int, options: ReadOptions) -> tuple[Thread, int] | None:
    """The posts from page `first` on, and the last page's number. None when the whole thread must be read."""
    pages: list[ThreadPage] = []
    with Fetcher(url, options) as fetcher:
        try:
            for number in range(first, first + MOST_PAGES):
                answer = fetcher.page(page_link(url, number) or url)
                page = read_page(answer.text, answer.url, options.dice)
                if page.number != number or page.cut_off or page.flaws or not page.posts:
                    return None
                pages.append(page)
                if page.last <= number and not page.next_link:
                    return assemble(pages, {}, ""), number
        except (WallError, HostDownError):
            raise
        except SourceError:
            return None
    return None
