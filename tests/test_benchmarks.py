"""The benchmark's threads are what it says they are. Nothing is timed here."""

import pytest
from bs4 import BeautifulSoup

from auditor.referee import audit_thread
from auditor.results import Check
from auditor.site import Site
from auditor.sources import read_saved
from auditor.thread import Page
from benchmarks.theme import PAGE_BYTES, PAGE_ELEMENTS, heavy_pages
from benchmarks.threads import long_thread


@pytest.mark.parametrize("game", ["fallen-grid", "hivestuck"])
def test_the_pages_are_heavy_and_hold_fights_that_are_checked(game):
    fixture = long_thread(game, 30)
    pages = heavy_pages(fixture)
    for page in pages:
        assert len(page.encode()) == pytest.approx(PAGE_BYTES, rel=0.05)
        assert len(BeautifulSoup(page, "html.parser").find_all()) == pytest.approx(PAGE_ELEMENTS, rel=0.05)
    thread = read_saved([Page("page.html", page.encode()) for page in pages]).thread
    audit = audit_thread(thread, site=Site(staff=fixture.staff))
    assert (audit.rules, audit.findings) == (game, ())
    assert [result.check is Check.CHECKED for result in audit.posts] == [post.turn for post in fixture.posts]
