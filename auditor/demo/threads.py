"""A fixture as a forum's pages, and as the thread that the real readers make of them."""

from auditor.demo.bbcode import to_text
from auditor.demo.fixtures import Fault, Fixture, FixturePost, load_fixture, parse_fixture
from auditor.demo.skins import PAGE_SIZE, SKINS, View, page_path
from auditor.errors import SourceError
from auditor.sources import read_saved
from auditor.thread import Page, Thread

__all__ = ["Fault", "Fixture", "FixturePost", "as_thread", "load_fixture", "pages", "parse_fixture"]

_ORIGIN = "https://forum.example"


def pages(fixture: Fixture, later: bool = True, origin: str = _ORIGIN) -> list[str]:
    """The thread's HTML pages; for `proboards-text`, its one transcript."""
    posts = fixture.copy(later)
    if fixture.platform == "proboards-text":
        copied = (f"Post by {post.author} on {post.at:%b %d, %Y %H:%M:%S} GMT\n{to_text(post.body)}" for post in posts)
        return ["\n\n".join([fixture.title, *copied]) + "\n"]
    if fixture.platform not in SKINS:
        raise SourceError(f"Fixtures cannot be shown as {fixture.platform}: use {', '.join(SKINS)} or proboards-text.")
    return [
        SKINS[fixture.platform](View(fixture, origin, posts[start : start + PAGE_SIZE], number, len(posts)))
        for number, start in enumerate(range(0, len(posts) or 1, PAGE_SIZE), 1)
    ]


def as_thread(fixture: Fixture, later: bool = True) -> Thread:
    shown = enumerate(pages(fixture, later), 1)
    return read_saved([Page(_ORIGIN + page_path(fixture, number), html.encode()) for number, html in shown]).thread
