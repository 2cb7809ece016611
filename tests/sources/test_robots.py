"""robots.txt as RFC 9309 has it, fetched once for many threads."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from auditor.demo.forum import Reply
from auditor.errors import SourceError
from auditor.sources import RobotsCache, WallError
from auditor.sources.web.robots import ROBOTS_BYTES
from tests.sources.samples import QUICK, fetch, fixture

THREAD = fixture("proboards", "a")
BAR = "User-agent: *\nDisallow: /thread/\n"
FILLER = "# nothing\n" * 50_000  # just under the 500 KiB that must be read


def asked(forum):
    return [request.path for request in forum.requests].count("/robots.txt")


@pytest.mark.parametrize(
    "reply",
    [
        Reply("User-agent: *\nDisallow: /*/fight"),
        Reply("\ufeffUser-agent: thread-auditor\nDisallow: /"),
        Reply("User-agent: *\rAllow: /\rUSER-AGENT: Thread-Auditor/1.0\rDisallow: /"),
        Reply(f"User-agent: thread\nAllow: /\n{BAR}"),
        Reply("User-agent: other\nSitemap: /map\nUser-agent: *\nDisallow: /%74hread"),
        Reply(BAR, 203),
        Reply(FILLER + BAR + FILLER * 20),
        Reply(gzip.compress((FILLER + BAR + FILLER * 20).encode()), headers={"Content-Encoding": "gzip"}),
        Reply(BAR.ljust(ROBOTS_BYTES - len("\nAllow: /thread/"), "#") + "\nAllow: /thread/rules-only"),
    ],
)
def test_it_is_obeyed(reply, forum):
    forum.replies["/robots.txt"] = reply
    with pytest.raises(WallError, match=r"robots\.txt"):
        fetch(forum.publish(THREAD))
    assert len(forum.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Reply("User-agent: thread\nDisallow: /\nUser-agent: thread-auditor-two\nDisallow: /"),
        Reply(f"{BAR}User-agent: thread-auditor\nDisallow:"),
        Reply(FILLER * 20),
        Reply(bytes(range(256))),
        Reply(BAR, 403),
        Reply("", 302, {"Location": "/robots.txt"}),
    ],
)
def test_what_does_not_bar_this_program(reply, forum):
    forum.replies["/robots.txt"] = reply
    assert fetch(forum.publish(THREAD)).complete


def test_it_judges_the_path_that_is_sent(forum):
    link = forum.publish(THREAD)
    forum.replies["/robots.txt"] = Reply(BAR)
    forum.replies["/post/1"] = Reply("", 302, {"Location": link.replace("/thread/", "/a/../thread/")})
    with pytest.raises(WallError, match=r"robots\.txt"):
        fetch(f"{forum.origin}/post/1")


def test_a_failing_one_allows_nothing_and_is_not_remembered(forum):
    link, options = forum.publish(THREAD), replace(QUICK, robots=RobotsCache())
    forum.outage = Reply("", 500)
    with pytest.raises(SourceError, match="HTTP 500"):
        fetch(link, options)
    assert asked(forum) == len(forum.requests)
    forum.outage = None
    assert fetch(link, options).complete


def test_many_readings_fetch_it_once_for_each_origin(forum, other_forum):
    links, options = [forum.publish(THREAD), other_forum.publish(THREAD)] * 4, replace(QUICK, robots=RobotsCache())
    with ThreadPoolExecutor(4) as pool:
        assert all(thread.complete for thread in pool.map(lambda link: fetch(link, options), links))
    assert (asked(forum), asked(other_forum)) == (1, 1)


def test_a_change_takes_hold_within_the_hour(forum):
    now = [0]
    link, options = forum.publish(THREAD), replace(QUICK, robots=RobotsCache(clock=lambda: now[0]))
    fetch(link, options)
    forum.replies["/robots.txt"], now[0] = Reply(BAR), 3599
    assert fetch(link, options).complete
    now[0] = 3600
    with pytest.raises(WallError):
        fetch(link, options)
