"""What must hold for any input. Each target raises when it does not."""

import quopri
from dataclasses import replace
from functools import cache

from auditor.demo.threads import as_thread, load_fixture, pages
from auditor.errors import SourceError
from auditor.referee import audit_thread
from auditor.reporting.formats import Format, render
from auditor.site import Site
from auditor.sources import read_saved
from auditor.store.formats import load_thread, thread_in_pieces
from auditor.thread import Line, Page
from tests.labelled import THREADS
from tests.robustness.restyling import SEEDS

LAYOUTS = ("proboards", "gaia-guild", "gaia-forum")
TRANSCRIPTS = ("proboards-text", "gaia-text", "discord-text", "discord-json")


def read_file(content):
    """A thread that can be stored, or a one-line refusal."""
    try:
        thread = read_saved([Page("upload", content)]).thread
    except SourceError as refusal:
        assert "\n" not in str(refusal)  # noqa: PT017
        return None
    assert len({post.id for post in thread.posts}) == len(thread.posts) > 0
    for line in (line for post in thread.posts for line in post.lines):
        assert all(line.text[placed.start : placed.end] == str(placed.roll) for placed in line.rolls)
    assert load_thread(b"".join(thread_in_pieces(thread))) == thread
    return thread


def replay(fixture, thread):
    """An audit that accounts for every post, quotes only what is there, and can be reported."""
    audit = audit_thread(thread, fixture.rules, Site(staff=fixture.staff, dice_bots=fixture.dice_bots))
    assert [result.post for result in audit.posts] == list(thread.posts)
    for finding in audit.findings:
        assert all(0 <= one.start <= one.end <= len(one.line) for one in finding.excerpts)
    assert render(audit, Format.JSON)
    return audit


def with_texts(thread, place, texts):
    """One post's lines become these. A line that stays as it was keeps its rolls and its box."""
    posts = list(thread.posts)
    post = posts[place % len(posts)]
    known = {line.text: line for line in post.lines}
    lines = tuple(known.get(text) or Line(text) for text in texts if text.strip())
    posts[place % len(posts)] = replace(post, lines=lines)
    return replace(thread, posts=tuple(posts))


@cache
def fight(name):
    fixture = load_fixture(THREADS / f"{name}.toml")
    return fixture, as_thread(fixture)


@cache
def sample_files(platforms):
    """The first few posts of each game's thread, on each of these platforms."""
    fixtures = (replace(fixture, posts=fixture.posts[:4]) for fixture, _ in map(fight, SEEDS))
    files = [pages(replace(one, platform=platform))[0].encode() for one in fixtures for platform in platforms]
    return [*files, *map(as_mhtml, files[:3])] if platforms == LAYOUTS else files


def as_mhtml(page):
    return (
        b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="cut"\n\n--cut\nContent-Type: text/html\n'
        b"Content-Transfer-Encoding: quoted-printable\n\n" + quopri.encodestring(page) + b"\n--cut--\n"
    )
