"""A fixture as a forum's pages, and as the thread that the real readers make of them."""

from auditor.demo.fixtures import Fault, Fixture, FixturePost, load_fixture, parse_fixture
from auditor.demo.skins import PAGE_SIZE, SKINS, View, page_path
from auditor.demo.transcripts import TRANSCRIPTS
from auditor.errors import SourceError
from auditor.sources import read_saved
from auditor.thread import Page, Thread

__all__ = ["Fault", "Fixture", "FixturePost", "as_thread", "load_fixture", "pages", "parse_fixture"]

_ORIGIN = "https://forum.example"


def pages(fixture: Fixture, later: bool = True, origin: str = _ORIGIN) -> list[str]:
    """The thread's HTML pages, or its one transcript."""
    posts = fixture.copy(later)
    if fixture.platform in TRANSCRIPTS:
        return [TRANSCRIPTS[fixture.platform](fixture, posts)]
    if fixture.platform not in SKINS:
        raise SourceError(f"Fixtures cannot be shown as {fixture.platform}: use {', '.join([*SKINS, *TRANSCRIPTS])}.")
    return [
        SKINS[fixture.platform](View(fixture, origin, posts[start : start + PAGE_SIZE], number, len(posts)))
        for number, start in enumerate(range(0, len(posts) or 1, PAGE_SIZE), 1)
    ]


def as_thread(fixture: Fixture, later: bool = True) -> Thread:
    shown = enumerate(pages(fixture, later), 1)
    return read_saved([Page(_ORIGIN + page_path(fixture, number), html.encode()) for number, html in shown]).thread
