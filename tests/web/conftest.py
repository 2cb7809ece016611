import os

import pytest
from playwright.sync_api import expect, sync_playwright

from auditor.sources.web.render import find_browser
from tests.web.desks import allow, running


@pytest.fixture
def data(tmp_path, forum):
    allow(tmp_path / "data", forum.origin)
    return tmp_path / "data"


@pytest.fixture
def desk(data):
    with running(data) as staff:
        yield staff


@pytest.fixture(scope="module")
def browser():
    if not find_browser() and os.environ.get("CI") != "true":
        pytest.skip("Chromium is not on the PATH.")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        # forum.test is a public-looking name for the tests' own forum. No other name leads anywhere.
        rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        launched = playwright.chromium.launch(executable_path=find_browser(), args=[rules])
        yield launched
        launched.close()


@pytest.fixture
def page(browser, desk):
    """Fails the test if a script breaks, or if the content security policy has to block anything."""
    context = browser.new_context(base_url=desk.origin, ignore_https_errors=True)
    context.set_default_timeout(60_000)
    complaints = []
    context.on("weberror", lambda error: error.page.url.startswith(desk.origin) and complaints.append(error.error))
    context.on("console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text))
    yield context.new_page()
    context.close()
    assert complaints == []
