"""How the fetcher treats a forum."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.sources import HostRefusesError, ReadOptions, WallError, read_thread
from auditor.sources.errors import HostDownError
from auditor.sources.options import Limits
from auditor.sources.web.cookies import Cookies
from auditor.sources.web.fetcher import Fetcher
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


@pytest.mark.parametrize("expiry", ["", "0", "-1", "-"])
def test_each_way_of_marking_a_session_cookie(expiry, tmp_path):
    (tmp_path / "jar").write_text(f"arena.example\tFALSE\t/\tFALSE\t{expiry}\tid\t7")
    assert Cookies(tmp_path / "jar", "https://arena.example/").header_for("https://arena.example/a") == "id=7"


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


@pytest.mark.parametrize("target", ["ftp://forum.example/", "http://[", "http://127.0.0.1:port/", ""])
def test_a_redirect_that_leads_nowhere(target, forum):
    forum.replies[PATH] = redirect(target)
    with pytest.raises(SourceError, match="unknown address"):
        fetch(forum.origin + PATH)


def test_a_circle_of_redirects_is_walked_once(forum):
    forum.replies |= {PATH: redirect("/login"), "/login": redirect(PATH)}
    with pytest.raises(WallError, match="in a circle"):
        fetch(forum.origin + PATH)
    assert [request.path for request in forum.requests] == ["/robots.txt", PATH, "/login"]


def test_redirects_that_never_repeat_end_too(forum):
    forum.replies |= {PATH: redirect("/0"), **{f"/{hop}": redirect(f"/{hop + 1}") for hop in range(20)}}
    with pytest.raises(WallError, match="in a circle"):
        fetch(forum.origin + PATH)
    assert len(forum.requests) == 2 + Limits().redirects


@pytest.mark.parametrize(
    ("path", "reply", "kind"),
    [
        (PATH, Reply("", 403), HostRefusesError),
        (PATH, Reply("", 429), HostRefusesError),
        (PATH, Reply("", 503, {"Retry-After": "3600"}), HostRefusesError),
        (PATH, Reply("<script>POW_CHALLENGE_DATA</script>"), HostRefusesError),
        (PATH, Reply("junk", 403, {"Content-Encoding": "gzip"}), HostRefusesError),
        (PATH, Reply('<html><input type="password"></html>'), WallError),
        (PATH, Reply("", 401), WallError),
        (PATH, Reply("", 503), HostDownError),
        ("/robots.txt", Reply("User-agent: *\nDisallow: /\nAllow: /$"), HostRefusesError),
        ("/robots.txt", Reply("User-agent: *\nCrawl-delay: 9999"), HostRefusesError),
        ("/robots.txt", Reply(f"User-agent: *\nDisallow: {PATH}"), WallError),
        ("/robots.txt", Reply("User-agent: *\nDisallow: /\nAllow: /board/"), WallError),
    ],
)
def test_a_host_that_refuses_is_told_from_one_closed_thread_and_from_a_failure(path, reply, kind, forum):
    forum.replies[path] = reply
    with pytest.raises(SourceError) as raised:
        fetch(forum.publish(THREAD))
    assert raised.type is kind


@pytest.mark.parametrize(("status", "refused"), [(403, True), (429, True), (401, False), (500, False)])
def test_a_refusal_in_mid_thread_comes_with_the_pages_that_were_read(status, refused, forum):
    invented = long_fixture("proboards")
    forum.replies[page_path(invented, 2)] = Reply("", status)
    capture = read_thread([forum.publish(invented)], QUICK)
    assert not capture.thread.complete
    assert f"HTTP {status}" in capture.refusal if refused else capture.refusal is None


def test_a_page_cannot_go_on_asking_a_host_that_refused_its_script(forum):
    forum.replies["/a.js"] = Reply("", 503, {"cf-mitigated": "challenge"})
    with Fetcher(forum.origin, QUICK) as fetcher:
        for name in "ab":
            with pytest.raises(HostRefusesError):
                fetcher.script(f"{forum.origin}/{name}.js", forum.origin)
    assert forum.requests[-1].path == "/a.js"


def test_the_callers_pace_goes_round_each_request_and_replaces_the_pause(forum, pauses):
    turns = []

    @contextmanager
    def pace(site, delay):
        before = len(forum.requests)
        yield
        turns.append((site, delay, len(forum.requests) - before))

    forum.replies["/robots.txt"] = Reply("User-agent: *\nCrawl-delay: 7")
    fetch(forum.publish(long_fixture("proboards")), ReadOptions(pace=pace))
    site = forum.origin.removeprefix("http://")
    assert (turns, pauses) == ([(site, 2, 1), *[(site, 7, 1)] * 3], [])


def test_threads_take_turns_at_one_site(forum):
    link = forum.publish(THREAD)
    with ThreadPoolExecutor(4) as pool:
        assert all(thread.complete for thread in pool.map(fetch, [link] * 4, [ReadOptions(delay=0.02)] * 4))
    assert min(after.at - before.at for before, after in pairwise(forum.requests)) >= 0.019


def test_two_sites_are_read_side_by_side(forum, other_forum):
    both_asked = threading.Barrier(2, timeout=10)
    for each in (forum, other_forum):
        each.replies[PATH] = lambda _: (both_asked.wait(), Reply(PAGE))[1]
    with ThreadPoolExecutor(2) as pool:
        assert all(thread.complete for thread in pool.map(fetch, [forum.origin + PATH, other_forum.origin + PATH]))


def test_a_forum_that_is_down():
    with Forum() as gone:
        link = gone.publish(THREAD)
    with pytest.raises(SourceError, match=r"Cannot read from 127\.0\.0\.1"):
        fetch(link)
