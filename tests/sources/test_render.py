"""In real Chromium, against a dice script written for these tests."""

import os
import select
import socket
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import Error, sync_playwright

from auditor.demo.forum import Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages, parse_fixture
from auditor.errors import SourceError
from auditor.sources import read_thread
from auditor.sources.options import Limits
from auditor.sources.web.render import _launch, find_browser
from tests.sources.samples import QUICK, fetch, gap_text, totals

needs_chromium = pytest.mark.skipif(
    not find_browser() and os.environ.get("CI") != "true", reason="Chromium is not on the PATH"
)
RENDER = replace(QUICK, render=True)
POST = "[[post]]\nauthor = 'Finch'\nbody = 'Café: [roll=1d100+25]?aB_{0:05}[/roll] then [roll=1d8]?cD_00003[/roll]'\n"
THREAD = parse_fixture("".join(POST.format(number) for number in range(1, 17)))
# The number is the end of the key, and comes late, as it would from a plugin that waits for the page.
PLUGIN = """addEventListener("load", () => setTimeout(() => {
  for (const roll of document.querySelectorAll(".unrolled")) {
    const key = roll.textContent.slice(0, 8), expression = roll.textContent.slice(8);
    const total = Number(key.slice(3)) + Number(expression.split("+")[1] ?? 0);
    roll.outerHTML = `<span class="vdice-box"><b class="vdice-value">${total}</b><i>${expression}</i></span>`;
  }
}, 100));"""


def publish(forum, script, markup="", thread=THREAD):
    forum.replies["/dice.js"] = Reply(script, headers={"Content-Type": "text/javascript"})
    extra = f'<script src="/dice.js"></script>{markup}</body>'
    return forum.publish(thread, html=[page.replace("</body>", extra) for page in pages(thread)])


def keys(thread):
    return [(roll.expression, roll.fingerprint) for post in thread.posts for roll in post.rolls]


@needs_chromium
def test_the_forums_own_plugin_shows_the_numbers(forum):
    link = publish(forum, PLUGIN)
    plain = fetch(link)
    forum.requests.clear()
    capture = read_thread([link], RENDER)
    assert set(totals(plain)) == {None}
    assert totals(capture.thread) == [total for number in range(1, 17) for total in (number + 25, 3)]
    assert capture.thread.posts[0].lines[0].text == "Café: [1d100+25: 26] then [1d8: 3]"
    assert (keys(capture.thread), capture.thread.gaps, len(capture.pages)) == (keys(plain), (), 4)
    paths = [request.path for request in forum.requests]
    assert len(paths) == len(set(paths))


@needs_chromium
def test_a_page_can_only_read_and_only_from_its_forum(forum, other_forum, tmp_path):
    private, web_socket = other_forum.origin, other_forum.origin.replace("http", "ws")
    forum.replies["/robots.txt"] = Reply("User-agent: *\nDisallow: /barred")
    forum.replies["/hop.js"] = Reply(status=302, headers={"Location": f"{private}/hop.js"})
    prying = f"""fetch("{private}/a"); fetch("/write", {{method: "POST"}}); fetch("/barred"); fetch("/read");
    new WebSocket("{web_socket}/b"); navigator.sendBeacon("{private}/c"); open("{private}/d");
    new Worker(URL.createObjectURL(new Blob([`fetch("{private}/e"); new WebSocket("{web_socket}")`])));
    addEventListener("load", () => setTimeout(() => location = "{private}/f", 150));"""
    markup = f"""<script>{prying}</script><script src="/hop.js"></script><img src="{private}/g">
    <iframe src="{private}/h"></iframe><link rel="prefetch" href="{private}/i">"""
    (tmp_path / "jar").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\tmine")
    short = replace(THREAD, posts=THREAD.posts[:1])
    thread = fetch(publish(forum, PLUGIN, markup, short), replace(RENDER, cookies=tmp_path / "jar"))
    assert totals(thread) == [26, 3]
    assert other_forum.requests == []
    asked = {request.path: request.headers.get("cookie") for request in forum.requests}
    assert "/read" in asked
    assert {"/write", "/barred"}.isdisjoint(asked)
    assert [path for path, cookie in asked.items() if cookie] == [page_path(short)]


@needs_chromium
def test_a_script_that_never_ends_leaves_the_rolls_unread_and_says_so(forum):
    link = publish(forum, "for (;;) {}", thread=replace(THREAD, posts=THREAD.posts[:1]))
    thread = fetch(link, replace(RENDER, limits=Limits(page_seconds=1.5)))
    assert totals(thread) == [None, None]
    assert "could not show page 1" in gap_text(thread)


@needs_chromium
def test_the_browser_has_no_network_of_its_own(forum):
    """Playwright's routes do not see every kind of request, so this is what holds the rest back."""
    with (
        sync_playwright() as playwright,
        _launch(playwright.chromium) as browser,
        pytest.raises(Error, match="RESOLVED"),
    ):
        browser.new_page().goto(forum.publish(THREAD))
    assert forum.requests == []


@needs_chromium
def test_nor_can_it_send_a_packet_through_webrtc():
    call = """async (port) => {
      const peer = new RTCPeerConnection({iceServers: [{urls: `stun:127.0.0.1:${port}`}]});
      const first = new Promise((done) => peer.onicecandidate = (event) => done(event.candidate));
      peer.createDataChannel("a");
      await peer.setLocalDescription();
      return first;
    }"""
    with (
        socket.socket(type=socket.SOCK_DGRAM) as listener,
        sync_playwright() as playwright,
        _launch(playwright.chromium) as browser,
    ):
        listener.bind(("127.0.0.1", 0))
        assert browser.new_page().evaluate(call, listener.getsockname()[1]) is None
        assert select.select([listener], [], [], 0)[0] == []


def test_no_browser_is_started_on_a_challenge(forum, monkeypatch):
    monkeypatch.setattr("auditor.sources.web.render.Renderer._start", lambda _: pytest.fail("a browser was started"))
    forum.replies["/thread/1"] = Reply("<html><script>POW_CHALLENGE_DATA = 1</script></html>")
    with pytest.raises(SourceError, match="check against bots"):
        fetch(f"{forum.origin}/thread/1", RENDER)


def test_without_playwright_the_way_out_is_named(forum, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    with pytest.raises(SourceError, match="needs Playwright"):
        fetch(forum.publish(THREAD), RENDER)
