"""Past a limit, one line says which."""

import json

import pytest

from auditor.demo.threads import pages
from auditor.errors import SettingsError, SourceError
from auditor.settings import load_settings
from auditor.site import Dice
from auditor.sources import ReadOptions, read_saved, read_thread
from auditor.sources.anonymise import anonymise
from auditor.sources.options import MEGABYTE, Limits
from auditor.thread import Page
from tests.robustness.fuzz.targets import read_file
from tests.sources.samples import SLOT, fixture, long_fixture, read_html, texts, totals

PAGES = {
    "8 MB of markup": lambda: "word " * (2 * MEGABYTE),
    "100,000 tags or lines": lambda: "<br>" * 100_001,
    "5,000 attributes in one tag": lambda: "<a " + " ".join(f'a{number}=">"' for number in range(20_000)) + ">",
    "200 posts": lambda: '<div class="postdetails">Posted:</div>' * 201,
    "20,000 tags nested 100 deep": lambda: "<div>" * 500 + "a<br>" * 20_000,
    "200,000 characters nested 100 deep": lambda: "<div>" * 500 + "word " * 50_000,
}


@pytest.mark.parametrize("limit", PAGES)
def test_a_page_past_a_limit(limit):
    [page] = pages(fixture("gaia-guild", "a", SLOT))
    with pytest.raises(SourceError, match=rf"'file-1\.html': This page has over {limit}"):
        read_html([page.replace(SLOT, PAGES[limit]())])


def test_pictures_saved_inside_a_page_do_not_count():
    [page] = pages(fixture("proboards", "a", SLOT))
    picture = f'<img src="data:image/png;base64,{"A" * 9 * MEGABYTE}">'
    assert totals(read_html([page.replace(SLOT, picture)])) == [1, 2]


@pytest.mark.parametrize(
    ("platform", "limits", "message"),
    [
        ("proboards", Limits(pages=2), "more than 2 pages"),
        ("proboards", Limits(files_bytes=1000), "These files come to over"),
        ("proboards", Limits(posts=34), "over 34 posts"),
        ("gaia-forum", Limits(lines=34), "over 34 lines"),
        ("gaia-text", Limits(text_bytes=1000), "MB of text"),
        ("proboards-text", Limits(lines=50), "over 50 lines"),
        ("discord-text", Limits(posts=34), "over 34 posts"),
        ("discord-json", Limits(text_bytes=1000), "export only the fight's dates"),
        ("discord-json", Limits(lines=50), "over 50 records"),
    ],
)
def test_a_thread_past_a_limit_whether_uploaded_or_on_disk(platform, limits, message, tmp_path):
    files = [Page(f"{number}.html", text.encode()) for number, text in enumerate(pages(long_fixture(platform)))]
    for file in files:
        (tmp_path / file.address).write_bytes(file.content)
    with pytest.raises(SourceError, match=message):
        read_saved(files, ReadOptions(limits=limits))
    with pytest.raises(SourceError, match=message):
        read_thread([str(tmp_path / file.address) for file in files], ReadOptions(limits=limits))


def test_no_files_at_all():
    with pytest.raises(SourceError, match="Nothing to read"):
        read_saved([])


@pytest.mark.parametrize("platform", ["proboards-text", "gaia-text", "discord-text", "discord-json"])
def test_an_endless_copied_line_is_cut_and_the_rest_is_kept(platform):
    [text] = pages(fixture(platform, f"{SLOT}\nafter", "next"))
    first, second = read_file(text.replace(SLOT, "a" * MEGABYTE).encode()).posts
    assert (texts(first.lines)[:2], texts(second.lines)[:1]) == (["a" * 20_000, "after"], ["next"])


def test_a_post_of_nothing_but_quotes_keeps_every_line():
    [text] = pages(fixture("proboards-text", "HP 5", "Marrow Finch said:\nHP 5\n" * 3000 + "HP 6"))
    lines = read_file(text.encode()).posts[1].lines
    assert len(lines) == 3001
    assert (lines[0].quotes[0].cited, lines[-1].quotes) == ("Marrow Finch", ())


MESSAGE = {"id": "1", "timestamp": "0001-01-01T00:00:00+23:00", "author": {"id": "1"}}


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"a":' * 5000, "breaks off or is damaged"), (json.dumps({"channel": {}, "messages": [MESSAGE]}), "timestamp")],
    ids=["nested", "year 1"],
)
def test_absurd_json(content, message):
    with pytest.raises(SourceError, match=message):
        read_saved([Page("channel.json", content.encode())])


SHEET = '[[site.sheets]]\nname = "Juno"\n[site.sheets.stats]\n'
SETTINGS = {
    "over 4 MB": "# a\n" * (MEGABYTE + 1),
    "over 10,000 characters": "#" * 10_001,
    "100 dots": "a." * 101 + "a = 1",
    "nested over 20 deep": "a = " + "[" * 4000 + "]" * 4000,
    "its tables or lists are nested": "a = " + "[" * 30 + "]" * 30,
    "thousands of digits": f"{SHEET}hp = {'9' * 6000}",
    "hp is over 1,000,000,000": f"{SHEET}hp = 0x{'f' * 6000}",
    "without separators": f"{SHEET}bp = 1,200",
    "retype it as a hyphen": f"{SHEET}modifier = −1",
    "fancy font": f"{SHEET}hp = 𝟒𝟎",
    "backticks": "```toml\ndelay = 3\n```",
}


@pytest.mark.parametrize("cause", SETTINGS)
def test_settings_that_cannot_be_read_name_the_cause(cause, tmp_path):
    (tmp_path / "auditor.toml").write_text(SETTINGS[cause], encoding="utf-8")
    with pytest.raises(SettingsError, match=cause):
        load_settings(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_settings_lose_what_an_editor_does_not_show(encoding, tmp_path):
    text = '[site]\u2028staff\u202f=\u2003["\u200eReferee\u2009Wr\u00aden\u2060"]\r\r\n'
    (tmp_path / "auditor.toml").write_bytes(text.encode(encoding))
    assert load_settings(tmp_path).site.staff == ("Referee Wren",)


def test_a_page_past_a_limit_is_not_anonymised_either():
    with pytest.raises(SourceError, match="over 100,000 tags"):
        anonymise([Page("page.html", b"<html>" + b"<br>" * 100_001)], Dice())
