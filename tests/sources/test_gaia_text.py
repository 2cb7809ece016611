from dataclasses import replace

import pytest

from auditor import bundled
from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.sources import read_saved
from auditor.thread import Page

GUILD = """Reply Battles
Rooftop scrap Goto Page: 1 2
Quick Reply
Moth Parade
Crew

Dapper Gaian

19,800 Points
  • Tycoon 200
PostPosted: Mon Jan 21, 2019 7:50 pm
HP 20/20
Oro rolled 2 6-sided dice:
\t3, 2
\tTotal: 5 (2-12)
PostPosted: Mon Jan 21, 2019 7:52 pm
Misses.
Oro
Winter Wolf
Oro's signature
Moth Parade
Crew
PostPosted: Mon Jan 21, 2019 7:55 pm
Waits.
Quick Reply
Submit"""
FORUM = """Rooftop scrap
Moth Parade's avatar
HP 20/20
Posted: Mon, 21 Jan 2019 19:50:00 +0000
Oro rolled 2 6-sided dice: 3, 2 Total: 5 (2-12)
Oro's avatar
Misses.
Posted: Mon, 21 Jan 2019 19:52:00 +0000
Oro's signature
Moth Parade's avatar
Waits.
Posted: Mon, 21 Jan 2019 19:55:00 +0000"""


def read(text):
    return read_saved([Page("pasted.txt", text.encode())]).thread


@pytest.mark.parametrize("text", [GUILD, FORUM], ids=["guild", "forum"])
def test_authors_are_found_and_a_dice_header_belongs_to_the_next_post(text):
    thread = read(text)
    assert (thread.title, thread.platform, thread.gaps) == ("Rooftop scrap", "gaia", ())
    assert [
        (post.author, post.roll and post.roll.faces, [line.text for line in post.lines]) for post in thread.posts
    ] == [
        ("Moth Parade", None, ["HP 20/20"]),
        ("Oro", (3, 2), ["Misses."]),
        ("Moth Parade", None, ["Waits."]),
    ]


def test_a_post_with_no_author_is_a_missing_part():
    assert not read("Posted: Mon Jan 21, 2019 7:50 pm\nHP 20/20").complete


def test_a_duel_gives_the_same_findings_as_text_and_as_pages():
    fixture = load_fixture(bundled.folder("fixtures") / "demo" / "hivestuck-duel-two-slips.toml")
    pages, text = (audit_thread(as_thread(replace(fixture, platform=way))) for way in ("gaia-guild", "gaia-text"))
    assert [found.message for found in text.findings] == [found.message for found in pages.findings] != []
