"""How the fetcher treats a forum, and what it puts up with."""

import gzip
import socket
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.sources import ReadOptions
from auditor.sources.options import Limits
from auditor.sources.web.cookies import Cookies
from tests.sources.samples import QUICK, fetch, fixture, long_fixture

THREAD = fixture("proboards", "a")
PATH, [PAGE] = page_path(THREAD), pages(THREAD)


def redirect(target):
    return Reply(status=302, headers={"Location": target})


def test_it_says_who_it_is_and_pauses_by_default(forum, pauses):
    fetch(forum.publish(long_fixture("proboards")), ReadOptions())
    assert all(request.headers["user-agent"].startswith("thread-auditor/") for request in forum.requests)
    assert len(pauses) >= 3
    assert max(pauses) <= 2


@pytest.mark.parametrize(
    "rules", ["User-agent: *\nDisallow: /*/fight", "\ufeffUser-agent: thread-auditor\nDisallow: /"]
)
def test_robots_txt_is_obeyed(rules, forum):
    forum.replies["/robots.txt"] = Reply(rules)
    with pytest.raises(SourceError, match=r"robots\.txt"):
        fetch(forum.publish(THREAD))
    assert len(forum.requests) == 1


def test_a_failing_robots_txt_allows_nothing(forum):
    forum.replies["/robots.txt"] = Reply("", 500)
    with pytest.raises(SourceError, match="HTTP 500"):
        fetch(forum.publish(THREAD))
    assert {request.path for request in forum.requests} == {"/robots.txt"}


def test_a_crawl_delay_outranks_a_shorter_pause(forum, pauses):
    forum.replies["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 100")
    fetch(forum.publish(THREAD))
    assert 50 < max(pauses) <= 100


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(as_date, forum, pauses):
    wait = format_datetime(datetime.now(UTC) + timedelta(seconds=100), usegmt=True) if as_date else "100"
    replies = iter([Reply("", 429, {"Retry-After": wait}), Reply(PAGE)])
    forum.replies[PATH] = lambda _: next(replies)
    assert fetch(forum.origin + PATH).complete
    assert 50 < max(pauses) <= 100


def test_a_long_retry_after_ends_the_reading(forum):
    forum.replies[PATH] = Reply("", 503, {"Retry-After": "3600"})
    with pytest.raises(SourceError, match="in 60 minutes"):
        fetch(forum.origin + PATH)
    assert len(forum.requests) == 2


def test_cookies_go_to_their_forum_alone_and_each_forum_has_its_own_robots(forum, other_forum, tmp_path):
    jar = tmp_path / "cookies.txt"
    entries = ["#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\tmine", "bank.example\tFALSE\t/\tFALSE\t0\tpin\t1"]
    jar.write_text("\r\n".join(entries), encoding="utf-8-sig")
    forum.replies[PATH] = Reply("", 302, {"Location": other_forum.publish(THREAD), "Set-Cookie": "fresh=1"})
    assert fetch(forum.origin + PATH, replace(QUICK, cookies=jar)).complete
    assert [request.headers.get("cookie") for request in forum.requests] == [None, "session=mine"]
    assert [(r.path, r.headers.get("cookie")) for r in other_forum.requests] == [("/robots.txt", None), (PATH, None)]


def test_a_cookie_for_all_of_proboards_stays_with_the_forum_that_was_asked_for(tmp_path):
    jar = tmp_path / "cookies.txt"
    jar.write_text(".proboards.com\tTRUE\t/\tTRUE\t0\tid\t7\n.proboards.com\tTRUE\t/\tTRUE\t5\told\t8")
    cookies = Cookies(jar, "https://ours.proboards.com/thread/1")
    asked = ["https://ours.proboards.com/a", "http://ours.proboards.com/a", "https://theirs.proboards.com/a"]
    assert [cookies.header_for(url) for url in asked] == ["id=7", "", ""]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        ('[{"name": "a"}]', "Netscape"),
        ("b.example\tTRUE\t/\tTRUE\t0\ta\tb", "no current cookie"),
    ],
)
def test_a_useless_cookie_file_is_named(content, message, forum, tmp_path):
    if content:
        (tmp_path / "jar").write_text(content)
    with pytest.raises(SourceError, match=message):
        fetch(forum.publish(THREAD), replace(QUICK, cookies=tmp_path / "jar"))


@pytest.mark.parametrize(("target", "message"), [(PATH, "in a circle"), ("ftp://forum.example/", "redirects to")])
def test_a_redirect_that_leads_nowhere(target, message, forum):
    forum.replies[PATH] = redirect(target)
    with pytest.raises(SourceError, match=message):
        fetch(forum.origin + PATH)


def test_a_packed_page_is_read(forum):
    forum.replies[PATH] = Reply(gzip.compress(PAGE.encode()), headers={"Content-Encoding": "gzip"})
    assert fetch(forum.origin + PATH).complete


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply("x" * 20_000), "too large"),
        (Reply(gzip.compress(b"x" * 200_000), headers={"Content-Encoding": "gzip"}), "too large"),
        (Reply(gzip.compress(b"x" * 2000, 0), headers={"Content-Encoding": "gzip"}), "too large"),
        (Reply(b"plain", headers={"Content-Encoding": "gzip"}), "cannot be unpacked"),
    ],
)
def test_size_limits(reply, message, forum):
    forum.replies[PATH] = reply
    with pytest.raises(SourceError, match=message):
        fetch(forum.origin + PATH, replace(QUICK, limits=Limits(page_bytes=10_000, packed_bytes=1000)))


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nX-Drip: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_given_up_on(opening):
    done = threading.Event()

    def drip(server):
        with suppress(OSError), server.accept()[0] as client:
            client.sendall(opening)
            while not done.wait(0.02):
                client.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=drip, args=(server,), daemon=True).start()
        with pytest.raises(SourceError, match="to send one page"):
            fetch(f"http://127.0.0.1:{server.getsockname()[1]}{PATH}", replace(QUICK, limits=Limits(page_seconds=0.2)))
        done.set()


def test_a_forum_that_is_down():
    with Forum() as gone:
        link = gone.publish(THREAD)
    with pytest.raises(SourceError, match=r"Cannot read from 127\.0\.0\.1"):
        fetch(link)
