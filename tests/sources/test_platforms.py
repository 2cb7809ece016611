import json
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

from auditor.demo.threads import as_thread, pages, parse_fixture
from auditor.errors import SourceError
from auditor.sources import host_of, read_thread
from tests.sources.samples import PLATFORMS, fixture, gap_text, long_fixture, read_html, texts, totals

REAL_PAGES = Path(__file__).parents[3] / "shared" / "sites" / "proboards-pages"
needs_real_pages = pytest.mark.skipif(not REAL_PAGES.is_dir(), reason="the real ProBoards pages are not distributed")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_post_is_read_with_its_author_time_link_and_roll_but_not_its_signature(platform):
    invented = long_fixture(platform)
    thread = as_thread(invented)
    assert (thread.title, thread.platform, thread.gaps) == ("Mud fight", platform.split("-")[0], ())
    assert [(post.author, post.posted_at) for post in thread.posts] == [(p.author, p.at) for p in invented.posts]
    assert totals(thread) == list(range(1, 36))
    assert len({post.id for post in thread.posts}) == len({post.url for post in thread.posts}) == 35
    assert {post.lasting_id for post in thread.posts} == {platform != "gaia-forum"}
    assert not any("99" in line.text for post in thread.posts for line in post.lines)


def test_proboards_names_the_editor():
    text = "[[post]]\nauthor = 'Finch'\nedited = 2024-03-02T08:00:00Z\neditor = 'A Moderator'"
    [post] = as_thread(parse_fixture(text)).posts
    assert (post.author, post.editor, post.edited_at) == ("Finch", "A Moderator", datetime(2024, 3, 2, 8, tzinfo=UTC))


def test_a_proboards_guest_is_not_taken_for_someone_who_liked_the_post():
    [page] = pages(fixture("proboards", "a"))
    page = re.sub(r'(class="mini-profile">).*?</div>', r'\1<span class="user-guest">Drifter</span></div>', page)
    [post] = read_html([page.replace("<article>", '<article><a class="user-link" data-id="4">Fan</a>')]).posts
    assert (post.author, post.author_id) == ("Drifter", None)


def test_a_custom_proboards_theme_falls_back_on_the_inline_data():
    invented = fixture("proboards", "a")
    data = json.dumps({invented.posts[0].id: {"created_by": 12, "created_on": 86400}})
    page = re.sub(r"<h3.*?</h3>|<abbr.*?</abbr>|mini-profile", "", pages(invented)[0])
    [post] = read_html([page.replace("data([", f"data([['proboards.post',{data}],")]).posts
    assert (post.author_id, post.posted_at) == ("12", datetime(1970, 1, 2, tzinfo=UTC))


@pytest.mark.parametrize(
    ("platform", "hidden"),
    [
        ("proboards", '"message"'),
        ("gaia-guild", "postcontent"),
        ("gaia-guild", "user_name|avatar"),
        ("gaia-forum", "speech_"),
    ],
)
def test_a_post_that_the_theme_hides_never_passes_for_an_empty_one(platform, hidden):
    [page] = pages(fixture(platform, "a"))
    assert "could not be found" in gap_text(read_html([re.sub(hidden, "x", page)]))


def test_a_guild_author_without_a_label_is_named_by_the_avatar():
    [page] = pages(fixture("gaia-guild", "a", "b", "c"))
    thread = read_html([re.sub(r'<div class="user_name">.*?</div>', "", page)])
    assert [post.author for post in thread.posts] == ["Marrow Finch", "tin_wren", "Marrow Finch"]


def test_guild_posts_without_ids_get_ids_that_a_deletion_does_not_shift():
    [page] = pages(fixture("gaia-guild", "a", "b", "c"))
    page = re.sub(r'<table id="\d+">', "<table>", page)
    whole, short = read_html([page]), read_html([re.sub(r"(?s)<table>.*?</table>", "", page, count=1)])
    assert not any(post.lasting_id for post in whole.posts)
    assert short.posts == whole.posts[1:]


@pytest.mark.parametrize("stray", ["", "</div>"])
def test_a_header_in_a_guild_signature_or_title_is_no_roll(stray):
    typed = "Finch rolled 1 6-sided dice: 6 Total: 6 (1-6)"
    post = "[[post]]\nauthor = 'Finch'\nsignature = 'SIGNED'\n"
    [page] = pages(parse_fixture(f"platform = 'gaia-guild'\ntitle = '{typed}'\n{post * 2}"))
    assert totals(read_html([page.replace("SIGNED", f"{stray}<b>{typed}</b>")])) == []


def test_a_pager_typed_in_a_guild_post_is_only_text():
    [page] = pages(fixture("gaia-guild", "PAGER"))
    assert read_html([page.replace("PAGER", 'Goto Page: 1 <a href="viewtopic.php?t=5&page=9">9</a>')]).complete


def test_gaias_older_skin():
    [page] = pages(fixture("gaia-forum", "old words"))
    page = page.replace('"speech_bubble"><div class="content"', '"avi-speech-bd"><div class="postcontent"')
    assert texts(read_html([page]).posts[0].lines) == ["old words"]


@needs_real_pages
def test_real_proboards_pages_read_as_listed():
    for name, expected in json.loads((REAL_PAGES / "expected.json").read_text(encoding="utf-8")).items():
        if not expected["posts"]:
            cause = {"board": "is a board", "404": "shows no posts"}
            with pytest.raises(SourceError, match=next((cause[k] for k in cause if k in name), "only to some members")):
                read_thread([str(REAL_PAGES / name)])
            continue
        posts = read_thread([str(REAL_PAGES / name)]).thread.posts
        assert [
            {
                "id": p.id,
                "author": p.author,
                "posted": p.posted_at.timestamp(),
                "edited": p.edited_at and p.edited_at.timestamp(),
            }
            for p in posts
        ] == expected["posts"]


@needs_real_pages
def test_real_pages_make_one_whole_thread():
    files = [str(REAL_PAGES / f"2025_thread3_p{number}.html") for number in (3, 1, 2)]
    thread = read_thread(files).thread
    assert (thread.key, len(thread.posts), thread.gaps) == ("proboards:forum.example/3", 32, ())
    assert host_of(files) == "forum.example"
    assert "Pages 2 to 4 are missing" in gap_text(read_thread([str(REAL_PAGES / "2017_thread186_p1.html")]).thread)
