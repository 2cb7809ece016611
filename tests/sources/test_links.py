"""Any link into a thread gives the whole of it, or says what is missing."""

import re
from dataclasses import replace

import pytest

from auditor.demo.forum import Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.errors import SourceError
from auditor.sources import host_of, read_saved, read_thread
from auditor.sources.options import Limits
from auditor.thread import Page
from tests.sources.samples import PLATFORMS, QUICK, fetch, fixture, gap_text, long_fixture, read_html, totals

every_platform = pytest.mark.parametrize("platform", PLATFORMS)
LINKS = {
    "proboards": ["/thread/{id}/old-slug?page=3#scrollTo=5", "/thread/{id}?scrollTo=5", "/post/{post}/thread"],
    "gaia-guild": ["/guilds/viewtopic.php?page=last&t={id}", "/guilds/viewtopic.php?t={id}&amp;page=2#{post}"],
    "gaia-forum": ["/forum/t.{id}", "/forum/other/slug/t.{id}_23/#23"],
}


@every_platform
def test_any_link_and_the_saved_pages_give_one_whole_thread_with_one_key(platform, forum):
    invented = long_fixture(platform)
    forum.publish(invented)
    saved = read_html(pages(invented, origin=forum.origin))
    for path in LINKS[platform]:
        thread = fetch(forum.origin + path.format(id=invented.id, post=invented.posts[20].id))
        assert (thread.key, thread.posts, thread.gaps) == (saved.key, saved.posts, ())


@every_platform
def test_each_page_is_fetched_once_and_kept(platform, forum):
    steps = []
    capture = read_thread(
        [forum.publish(long_fixture(platform))], replace(QUICK, progress=lambda *step: steps.append(step))
    )
    assert [forum.origin + request.path for request in forum.requests[1:]] == [page.address for page in capture.pages]
    assert (capture.fetched, len(capture.pages), [done for done, _ in steps], steps[-1]) == (True, 3, [1, 2, 3], (3, 3))


def test_a_later_copy_replaces_the_earlier(forum):
    invented = fixture("gaia-guild", "a", "b")
    invented = replace(invented, posts=(replace(invented.posts[0], later_deleted=True), invented.posts[1]))
    assert totals(fetch(forum.publish(invented, later=False))) == [1, 2]
    assert totals(fetch(forum.publish(invented))) == [2]


@every_platform
def test_two_forums_never_share_a_key_even_if_one_claims_to_be_the_other(platform, forum, other_forum):
    invented = fixture(platform, "a")
    copied = pages(invented, origin=forum.origin)
    assert fetch(forum.publish(invented)).key != fetch(other_forum.publish(invented, html=copied)).key


@pytest.mark.parametrize(
    ("platform", "hosts", "host"),
    [
        (
            "gaia-guild",
            ["https://www.gaiaonline.com", "http://a1.cdn.gaiaonline.com", "https://GaiaOnline.com"],
            "gaiaonline.com",
        ),
        ("proboards", ["https://www.arena.example", "http://arena.example:80"], "arena.example"),
    ],
)
def test_host_aliases_share_a_key(platform, hosts, host):
    invented = fixture(platform, "a")
    links = [origin + page_path(invented) for origin in hosts]
    assert len({read_saved([Page(link, pages(invented)[0].encode())]).thread.key for link in links}) == 1
    assert {host_of([link]) for link in [*links, links[0].removeprefix("https://")]} == {host}


def emptied(page):
    return re.sub(r'(?s)(<table id="\d|<div id="post-\d|<tr class="post item").*(?=</div>\n</body>)', "", page)


@every_platform
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda shown: Reply("", 500), "Page 2 could not be read"),
        (lambda shown: Reply(""), "Page 2 could not be read"),
        (lambda shown: Reply(shown[1][:4000], headers={"Content-Length": "99999"}), "Page 2 could not be read"),
        (lambda shown: Reply(shown[1][:4000]), "Page 2 breaks off"),
        (lambda shown: Reply(emptied(shown[1])), "Page 2 shows no posts"),
        (lambda shown: Reply(shown[0]), "Page 2 repeats"),
        (lambda shown: Reply(shown[2]), "Page [23]"),
    ],
)
def test_a_bad_page_is_a_gap(platform, spoil, message, forum):
    invented = long_fixture(platform)
    link = forum.publish(invented)
    forum.replies[page_path(invented, 2)] = spoil(pages(invented, origin=forum.origin))
    thread = fetch(link)
    assert re.search(message, gap_text(thread))
    assert totals(thread) == sorted(set(totals(thread)))
    assert platform == "gaia-forum" or totals(thread)[-5:] == [31, 32, 33, 34, 35]


def test_gaias_main_forum_never_skips_a_page_unnoticed(forum):
    invented = long_fixture("gaia-forum", 50)
    link = forum.publish(invented)
    forum.replies[page_path(invented, 2)] = Reply(pages(invented, origin=forum.origin)[2])
    assert not fetch(link).complete


def test_a_deletion_while_proboards_pages_are_read_is_a_gap(forum):
    invented = long_fixture("proboards")
    shifted = pages(replace(invented, posts=invented.posts[1:]))
    assert not fetch(forum.publish(invented, html=[pages(invented)[0], *shifted[1:]])).complete


def test_nothing_more_is_asked_after_a_wall(forum):
    invented = long_fixture("proboards", 50)
    forum.replies[page_path(invented, 2)] = Reply("<script>POW_CHALLENGE_DATA</script>", 202)
    thread = fetch(forum.publish(invented))
    assert forum.requests[-1].path == page_path(invented, 2)
    assert re.search("check against bots.*Pages 3 and 4 are missing", gap_text(thread))


def test_a_pager_that_promises_endless_pages_is_not_followed_far(forum):
    invented = fixture("proboards", "a")
    endless = pages(invented)[0].replace("""'lm_total',"1\"""", """'lm_total',"900000000\"""")
    assert not fetch(forum.publish(invented, html=[endless])).complete
    assert len(forum.requests) == 5


def test_the_page_limit_is_a_gap(forum):
    thread = fetch(forum.publish(long_fixture("gaia-guild")), replace(QUICK, limits=Limits(pages=2)))
    assert "Page 3 is missing. The auditor stops at 2 pages" in gap_text(thread)


PROBOARDS = "<html><script>proboards.data([])</script><body>{}</body></html>"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Reply(PROBOARDS.format('<div class="container error"><p class="content">Please login.')), "--cookies"),
        (Reply(PROBOARDS.format('<div class="container threads">')), "is a board"),
        (Reply("<html>Soup</html>"), "not a ProBoards or Gaia"),
        (Reply("<html>Solve this captcha</html>"), "check against bots"),
        (Reply("", 503, {"cf-mitigated": "challenge"}), "check against bots"),
        (Reply("", 406), "refuses this program"),
        (Reply("", 404), "no such page"),
    ],
)
def test_each_refusal_has_its_own_message_and_is_asked_once(reply, message, forum):
    forum.replies["/thread/1"] = reply
    with pytest.raises(SourceError, match=message):
        fetch(f"{forum.origin}/thread/1")
    assert [request.path for request in forum.requests] == ["/robots.txt", "/thread/1"]


def test_captcha_wording_on_an_ordinary_page_is_no_challenge(forum):
    assert fetch(forum.publish(fixture("gaia-guild", "captcha POW_CHALLENGE_DATA"))).complete
