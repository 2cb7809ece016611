"""A file gives the same result however it was saved, or a message that names the cause."""

import base64
import codecs
import re
from dataclasses import replace
from functools import cache

import pytest

from auditor.demo.threads import pages
from auditor.results import Status
from tests.robustness.fuzz.targets import LAYOUTS, as_mhtml, fight, read_file
from tests.robustness.restyling import COPIED, SEEDS, audit_of, gist
from tests.sources.samples import SLOT, fixture, gap_text, read_html, totals

COPIES = {
    "proboards-text": "halcyon/barn-loft-2",
    "gaia-text": "hivestuck/ash-matron",
    "discord-text": "helluva/bingo-night",
}
LOSSLESS = [change for change in COPIED if change != "saved as ANSI" and "case" not in change]


@cache
def copied(platform):
    invented = replace(fight(COPIES[platform])[0], platform=platform)
    return invented, gist(audit_of(invented))


@pytest.mark.parametrize("change", LOSSLESS)
@pytest.mark.parametrize("platform", COPIES)
def test_copied_text_reads_the_same(platform, change):
    invented, expected = copied(platform)
    assert expected["findings"]
    assert gist(audit_of(invented, COPIED[change])) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", SEEDS)
def test_any_unicode_encoding_with_windows_line_ends(name, encoding):
    invented, thread = fight(name)
    assert audit_of(invented, lambda text: text.replace("\n", "\r\n"), encoding).thread.posts == thread.posts


@pytest.mark.parametrize("platform", COPIES)
def test_a_heading_above_the_title_does_not_displace_it(platform):
    invented = fixture(platform, "one", "two", title="Mud fight (spar)")
    thread = audit_of(
        invented, lambda text: f"For the staff\n=====\n\n{invented.title}\n{text.removeprefix(invented.title)}"
    ).thread
    assert (thread.title, thread.complete) == ("For the staff / Mud fight (spar)", True)


def test_symbols_lost_to_ansi_are_named_and_the_audit_is_not_clean():
    invented = fixture("proboards-text", "Is it 14? I think so", "HP 20 → 16", "HP 20→12")
    assert audit_of(invented).thread.complete
    audit = audit_of(invented, COPIED["saved as ANSI"], "cp1252")
    assert 'as in "HP 20 ? 16". The text was probably saved as ANSI' in gap_text(audit.thread)
    assert audit.status is Status.INCOMPLETE


def test_question_marks_that_were_typed_are_no_damage():
    assert audit_of(fixture("proboards-text", "Is it 14? I think so", "Boss HP: ??/40", "5 or 6??")).thread.complete


def in_base64(page):
    head = b"Content-Type: multipart/related; boundary=a\n\n--a\nContent-Type: multipart/alternative; boundary=b\n\n"
    part = b"--b\nContent-Transfer-Encoding: BASE64\nContent-Type: text/html\n\n" + base64.encodebytes(page)
    return head + part + b"--b--\n--a\nContent-Type: image/png\n\nxx\n--a--\n"


ARCHIVES = {
    "CRLF": lambda page: as_mhtml(page).replace(b"\n", b"\r\n"),
    "CR": lambda page: as_mhtml(page).replace(b"\n", b"\r"),
    "trailing spaces": lambda page: as_mhtml(page).replace(b"\n", b" \n").replace(b"\n \n", b"\n\n"),
    "byte-order mark": lambda page: codecs.BOM_UTF8 + as_mhtml(page),
    "UTF-16": lambda page: as_mhtml(page).decode().encode("utf-16"),
    "nested, in base64": in_base64,
    "endless parts": lambda page: as_mhtml(page) + b"--cut\nContent-Type: message/rfc822\n\n" * 50_000,
}


@pytest.mark.parametrize("form", ARCHIVES)
def test_mhtml(form):
    page = pages(fight(SEEDS[0])[0])[0].encode()
    assert read_file(ARCHIVES[form](page)) == read_file(page)


def nested(opening, closing):
    return opening * 300, closing * 300


BOXES = {
    "quotes": nested('<div class="quote"><div class="quote_body">', "</div></div>"),
    "spoilers": nested('<div class="spoiler">', "</div>"),
    "tables": nested("<table><tbody><tr><td>", "</td></tr></tbody></table>"),
    "lists": nested("<ul><li>", "</li></ul>"),
    "fonts": nested("<font><b>", "</b></font>"),
    "tables left open": ("<table><tr><td>" * 300, ""),
    **{f"stray {tags}": (tags, "") for tags in ("</p>", "</form>", "</tbody>", "</td></tr></table>", "</div></td>")},
    "a misspelt end of the page": ("</html x>", ""),
    "stray tables": ("</td></tr></table>" * 3, ""),
}


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("boxes", BOXES)
@pytest.mark.parametrize("platform", LAYOUTS)
def test_deep_boxes_and_stray_tags_lose_no_post_and_no_roll(platform, boxes, place):
    inner = "\n[roll=1d100]50[/roll]" * (platform == "proboards")
    bodies = ["one\ntwo"] * 3
    bodies[place] = f"one\n{SLOT}two{inner}{SLOT}"
    [page] = pages(fixture(platform, *bodies))
    opening, closing = BOXES[boxes]
    thread = read_html([page.replace(SLOT, opening, 1).replace(SLOT, closing)])
    assert thread.complete
    assert totals(thread) == [*range(1, place + 1), *[50] * bool(inner), *range(place + 1, 4)]
    assert [post.author for post in thread.posts] == ["Marrow Finch", "tin_wren", "Marrow Finch"]
    for post in thread.posts:
        assert [line.text.strip() for line in post.lines if re.match("[a-zA-Z]", line.text)] == ["one", "two"]
