"""A forum that is down often says so on a page with status 200."""

import pytest

from auditor.demo.forum import Reply
from auditor.errors import SourceError
from auditor.sources import WallError, read_board
from auditor.sources.errors import HostDownError
from tests.sources.samples import PLATFORMS, QUICK, fetch, fixture, read_html

LOGIN = '<input type="password">'
PROBOARDS = "<script>proboards.data([])</script>"
NOTICES = [
    "<title>Site Maintenance</title><img src=cone.png>",
    "<h1>We'll be back soon!</h1>",
    "<p>Gaia is currently down for\nscheduled maintenance.</p>",
    '<body class="guilds"><p>The guilds are undergoing <b>maintenance</b>.</p>',
    f"{PROBOARDS}<p>This forum is in maintenance mode. Staff may log in.</p>{LOGIN}",
    f'{PROBOARDS}<div class="container error"><p class="content">Closed for maintenance. Login is off.</p></div>',
]


def read_failing(forum, kind, html):
    link = forum.publish(fixture("proboards", "a")) if kind == "thread" else forum.publish_board(1, "Pit", [])
    forum.outage = Reply(f"<html>{html}</html>")
    with pytest.raises(SourceError) as raised:
        (fetch if kind == "thread" else read_board)(link, QUICK)
    return raised.value


@pytest.mark.parametrize("kind", ["thread", "board"])
@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_is_named_and_counts_as_the_host_being_down(forum, kind, notice):
    error = read_failing(forum, kind, notice)
    assert isinstance(error, HostDownError)
    assert str(error).startswith("The forum seems to be down for maintenance")


@pytest.mark.parametrize("kind", ["thread", "board"])
def test_a_notice_in_other_words_still_has_it_suggested(forum, kind):
    error = read_failing(forum, kind, "<h1>Wartungsarbeiten</h1>")
    assert not isinstance(error, HostDownError)
    assert "may be down for maintenance" in str(error)


@pytest.mark.parametrize(
    "words", ["<p>News: we will be down for maintenance on Thursday.</p>", "<title>Maintenance tunnel | Arena</title>"]
)
def test_a_login_page_that_mentions_it_is_still_a_login_page(forum, words):
    assert isinstance(read_failing(forum, "thread", words + LOGIN), WallError)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_thread_may_speak_of_it(forum, platform):
    robots = fixture(platform, "The robot is in maintenance mode.", title="Down for maintenance")
    assert fetch(forum.publish(robots)).complete


def test_a_saved_notice_is_named_with_its_file():
    with pytest.raises(SourceError, match=r"'file-1\.html': The forum seems to be down for maintenance"):
        read_html([f"<html>{NOTICES[0]}</html>"])
