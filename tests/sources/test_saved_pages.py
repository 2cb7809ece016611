import io
import re
import subprocess
import sys
from email.message import EmailMessage

import pytest

from auditor.demo.threads import as_thread, pages
from auditor.errors import SourceError
from auditor.sources import ReadOptions, host_of, read_saved, read_thread
from auditor.sources.options import Limits
from auditor.thread import Page
from tests.sources.samples import PLATFORMS, fixture, gap_text, long_fixture, read_html, totals

every_platform = pytest.mark.parametrize("platform", PLATFORMS)


def mhtml(html, location):
    archive = EmailMessage()
    archive["Subject"] = "A saved page"
    archive.set_content(html, subtype="html", cte="quoted-printable")
    archive["Content-Location"] = location
    archive.add_related(b"GIF89a", "image", "gif")
    return archive.as_bytes()


@every_platform
def test_a_folder_in_any_order_with_a_page_saved_twice_and_stray_files(platform, tmp_path):
    invented = long_fixture(platform)
    first, second, third = pages(invented)
    (tmp_path / "a_files").mkdir()
    strays = {"a_files/frame.html": "<html></html>", "notes.txt": "hi", "recipe.html": "<html>Soup</html>"}
    for name, html in {"a.html": third, "b.HTM": first, "c.html": second, "c (1).html": second, **strays}.items():
        (tmp_path / name).write_text(html, encoding="utf-8")
    capture = read_thread([str(tmp_path)])
    assert capture.thread == as_thread(invented)
    assert (len(capture.pages), capture.fetched, host_of([str(tmp_path)])) == (3, False, "forum.example")


@every_platform
@pytest.mark.parametrize("missing", [1, 2, 3])
def test_a_missing_page_is_named_and_placed(platform, missing):
    saved = pages(long_fixture(platform))
    thread = read_html(saved[: missing - 1] + saved[missing:])
    [gap] = thread.gaps
    assert gap.message.startswith(f"Page {missing} is missing")
    assert gap.before_post == {1: thread.posts[0].id, 2: thread.posts[15].id, 3: None}[missing]


@every_platform
def test_a_page_cut_anywhere_is_a_gap_and_shows_no_half_post(platform):
    invented = fixture(platform, "one\nHP: 12", "two\nHP: 34", "three\nHP: 56")
    [page], whole = pages(invented), as_thread(invented)
    for end in range(page.index("three"), page.index("</body>"), 23):
        thread = read_html([page[:end]])
        assert not thread.complete
        assert thread.posts == whole.posts[:2]


def test_proboards_own_count_shows_a_post_lost_between_pages():
    first, second, third = pages(long_fixture("proboards"))
    second = re.sub(r'(?s)<tr class="post item".*?</table></td></tr>', "", second, count=1)
    assert "counts 35 posts, but its pages show 34" in gap_text(read_html([first, second, third]))


def test_a_stale_count_does_not_hide_a_skipped_page():
    first, _, third = (page.replace('"35"', '"20"') for page in pages(long_fixture("proboards")))
    assert "Page 2 is missing" in gap_text(read_html([first, third]))


def test_pages_that_a_browser_turned_without_reloading_are_put_in_order():
    stale = [re.sub(r"'lm_page',\d|state-selected", "'lm_page',1", page) for page in pages(long_fixture("proboards"))]
    thread = read_html(stale[::-1])
    assert (totals(thread), thread.gaps) == (list(range(1, 36)), ())


@every_platform
def test_pages_of_two_threads_or_two_forums_are_refused(platform):
    ours = pages(long_fixture(platform))
    for theirs in (
        pages(long_fixture(platform, title="Another")),
        pages(long_fixture(platform), origin="https://b.test"),
    ):
        with pytest.raises(SourceError, match="different threads"):
            read_html([ours[0], theirs[1]])


@every_platform
def test_two_copies_of_a_page_that_differ_are_not_merged(platform):
    with pytest.raises(SourceError, match="different copies of page 1"):
        read_html([*pages(fixture(platform, "HP: 3")), *pages(fixture(platform, "HP: 9"))])


def test_saved_pages_that_name_no_forum_do_not_collide():
    [page] = pages(fixture("proboards", "a"), origin="")
    elsewhere = page.replace('id="post-5', 'id="post-6')
    assert read_html([page]).key != read_html([elsewhere]).key


@every_platform
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_page_saved_again_by_an_editor_reads_the_same(platform, encoding):
    invented = fixture(platform, "Café “duel” – 3 × 2")
    content = pages(invented)[0].replace("\n", "\r\n").encode(encoding)
    assert read_saved([Page("a.html", content)]).thread == as_thread(invented)


def test_a_declared_legacy_encoding_is_used():
    page = pages(fixture("proboards", "Удар"))[0].replace("utf-8", "windows-1251")
    assert read_saved([Page("a.html", page.encode("cp1251"))]).thread.posts[0].lines[0].text == "Удар"


@every_platform
def test_mhtml_and_complete_pages_say_where_they_came_from(platform):
    invented = fixture(platform, "Café = “duel”")
    expected = as_thread(invented)
    bare = pages(invented, origin="")[0]
    archive = mhtml(re.sub(r"<script.*?</script>", "", bare), expected.url)
    complete = f"<!-- saved from url=(0040){expected.url} -->\n{bare}".encode()
    assert [read_saved([Page("saved", content)]).thread for content in (archive, complete)] == [expected, expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (bytes(range(256)), "No posts were found"),
        (b"<!-- -->", "not a ProBoards or Gaia"),
        (b"<html><p>Soup</p></html>", "not a ProBoards or Gaia"),
        (b"<html><script>var POW_CHALLENGE_DATA = {}</script></html>", "check against bots"),
        (b"<html><body class='guilds'><input type='password'></body></html>", "asks for a login"),
        (b"<html><body class='forums'><table class='forum-list'></table></body></html>", "is a board"),
        (b"Content-Type: multipart/related; boundary=x\n\n--x--", "no page in it"),
    ],
)
def test_a_file_that_is_no_thread_gets_its_own_message(content, message):
    with pytest.raises(SourceError, match=message):
        read_saved([Page("saved", content)])


def test_sources_that_cannot_be_opened(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "big.html").write_text("x" * 2000)
    for sources, message in [
        ([], "Nothing to read"),
        ([""], "Cannot read"),
        (["x" * 5000], "Cannot read"),
        ([str(tmp_path / "absent.html")], "Cannot read"),
        ([str(tmp_path / "empty")], "holds no saved pages"),
        ([str(tmp_path / "big.html")], "is over"),
        (["ftp://forum.example/thread/1"], "not a web address"),
        (["http://[bad/thread/1"], "not a web address"),
        (["https://me:secret@forum.example/thread/1"], "user name or password"),
        (["https://forum.example/thread/1", "page.html"], "one link"),
    ]:
        with pytest.raises(SourceError, match=message):
            read_thread(sources, ReadOptions(limits=Limits(file_bytes=1000)))


def test_standard_input_is_left_for_the_reading(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(pages(fixture("proboards", "a"))[0].encode())))
    assert host_of(["-"]) is None
    assert totals(read_thread(["-"]).thread) == [1]


def test_reading_a_file_does_not_import_the_network_libraries(tmp_path):
    (tmp_path / "a.html").write_text(pages(fixture("proboards", "a"))[0], encoding="utf-8")
    program = "import sys, auditor.sources as s; s.read_thread(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True)
    assert {"httpx", "stamina", "playwright"}.isdisjoint(loaded.stdout.split())
