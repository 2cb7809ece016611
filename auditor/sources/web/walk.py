"""From a link to any page or post, every page of its thread."""

from collections.abc import Hashable
from contextlib import ExitStack
from dataclasses import replace

from auditor.errors import SourceError
from auditor.sources import addresses
from auditor.sources.assemble import assemble
from auditor.sources.errors import HostRefusesError, NotAThreadError, WallError
from auditor.sources.ids import identity
from auditor.sources.options import MEGABYTE, ReadOptions
from auditor.sources.page import ThreadPage
from auditor.sources.recognise import read_page
from auditor.sources.web.download import Answer
from auditor.sources.web.fetcher import Fetcher
from auditor.sources.web.render import Renderer
from auditor.thread import Capture, Page

SETBACKS = 3  # pages in a row that fail or repeat, after which asking for more would only pester the forum


def fetch_thread(link: str, options: ReadOptions) -> Capture:
    with ExitStack() as stack:
        fetcher = stack.enter_context(Fetcher(link, options))
        renderer = stack.enter_context(Renderer(fetcher, options)) if options.render else None
        return _Walk(fetcher, renderer, options).capture(link)


class _Walk:
    def __init__(self, fetcher: Fetcher, renderer: Renderer | None, options: ReadOptions) -> None:
        self._fetcher = fetcher
        self._renderer = renderer
        self._options = options
        self._pages: list[ThreadPage] = []
        self._seen: set[Hashable] = set()
        self._evidence: list[Page] = []
        self._failures: dict[int, str] = {}
        self._refusal: str | None = None

    def capture(self, link: str) -> Capture:
        advice = self._walk(self._first_page(link))
        thread = assemble(self._pages, self._failures, advice)
        return Capture(thread, tuple(self._evidence), fetched=True, refusal=self._refusal)

    def _first_page(self, link: str) -> str:
        """Reads page 1, and returns a link from which the other pages' links can be made."""
        answer, page = self._read(addresses.page_link(link, 1) or link)
        start = addresses.page_link(answer.url, 1) or page.url or answer.url
        if page.number != 1:
            answer, page = self._read(start)
        self._keep(answer, page)
        return start

    def _walk(self, start: str) -> str:
        """Reads the other pages, and returns what to say of any that it did not get to."""
        limits = self._options.limits
        number, setbacks = 1, 0
        while number < (last := max(page.last for page in self._pages)):
            self._report(number, last)
            if number >= limits.pages or sum(page.size for page in self._evidence) > limits.thread_bytes:
                return f"The auditor stops at {limits.pages} pages or {limits.thread_bytes // MEGABYTE} MB."
            number += 1
            try:
                setbacks = 0 if self._next_page(start, number) else setbacks + 1
            except SourceError as error:
                self._failures[number] = str(error)
                self._refusal = str(error) if isinstance(error, HostRefusesError) else None
                setbacks += SETBACKS if isinstance(error, WallError) else 1
            if setbacks >= SETBACKS:
                return "The auditor stopped asking. Try again later, or audit pages saved from a browser."
        self._report(number, number)
        return "Read the thread again."

    def _next_page(self, start: str, number: int) -> bool:
        """False when the page only repeats what was read before."""
        first, offered = self._pages[0], self._pages[-1].next_link
        on_site = offered and addresses.site_of(offered) == addresses.site_of(start)
        link = offered if on_site else addresses.page_link(start, number)
        if not link:
            raise SourceError("Its address could not be worked out: audit pages saved from a browser.")
        answer, page = self._read(link)
        if (page.layout, page.site) != (first.layout, first.site) or page.thread_id not in (first.thread_id, None):
            raise SourceError("The forum sent another thread in its place: read the thread again.")
        repeats = bool(page.posts) and self._seen.issuperset(map(identity, page.posts))
        if page.posts and not repeats and page.number > number and page.layout != "gaia-forum":
            raise SourceError(f"The forum sent page {page.number} in its place: read the thread again.")
        self._keep(answer, replace(page, number=number, last=number + 1 if page.next_link else page.last))
        return not repeats

    def _read(self, link: str) -> tuple[Answer, ThreadPage]:
        answer = self._fetcher.page(link)
        try:
            return answer, read_page(answer.text, answer.url, self._options.dice)
        except NotAThreadError as refusal:
            refusal.page = Page(answer.url, answer.content)
            raise

    def _keep(self, answer: Answer, page: ThreadPage) -> None:
        self._evidence.append(Page(answer.url, answer.content).packed())
        if self._renderer and page.layout == "proboards" and page.posts:
            page, html = self._renderer.with_dice(answer, page)
            self._evidence += [Page(f"{answer.url}#rendered", html.encode(errors="replace")).packed()] if html else []
        self._pages.append(page)
        self._seen.update(map(identity, page.posts))

    def _report(self, done: int, last: int) -> None:
        if self._options.progress:
            # Gaia's main forum only ever says that there is one more page.
            self._options.progress(done, None if done < last and self._pages[-1].next_link else last)
