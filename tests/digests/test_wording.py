"""How a digest reads, in each of its forms."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from auditor.digests import Kind, State, get_digest, mail_html, plain_text
from auditor.sources.refusals import LOG_IN
from tests.digests.nights import DEADLY, FIRST_NIGHT, HONEST, HOSTILE, ODD, SLIPS, entries, failed


@pytest.fixture
def busy(nights, monkeypatch):
    """A night with something in every section."""
    nights.read(DEADLY, later=False)
    visits = [replace(nights.read(SLIPS, title=HOSTILE), new=True), nights.read(DEADLY), failed(HOSTILE, HOSTILE)]
    nights.pretend(monkeypatch, **ODD)
    return get_digest(nights.store, nights.night(*visits).number, "https://desk.example.org")


def test_sections_and_findings_come_in_order_of_need(busy):
    assert [one.anchor for one in busy.sections] == [
        "decisions",
        "changes",
        "ready",
        "coverage",
        "readings",
        "abilities",
    ]
    assert [(one.label, *one.tags) for one in entries(busy, "decisions")] == [
        ("Changed evidence", "Life at stake"),
        ("Error", "Life at stake"),
        ("Error", "Alters the result"),
        ("Error",),
    ]


def test_a_finding_has_its_rule_its_message_and_its_links(busy):
    entry = entries(busy, "decisions")[2]
    assert entry.text == "Yevane Dossit's HP is given as 6, and comes to 3."
    assert re.fullmatch(r"Rule HS-33 · post 10, posted by Marmalade Static on \d+ \w+ 20\d\d", entry.byline)
    post, desk = (link.url for link in entry.links)
    assert post.endswith("010")
    assert desk == f"https://desk.example.org/threads/2#finding-{entry.finding}"


def test_a_post_that_is_gone_links_to_its_thread(nights, monkeypatch):
    visit = nights.read(SLIPS)
    nights.pretend(monkeypatch, lambda flag: [replace(flag, post_number=None)])
    assert {entry.links[0].url for entry in entries(nights.night(visit), "decisions")} == {visit.url}


def test_the_html_and_the_plain_text_say_all_that_the_digest_does(busy):
    said = [text for banner in busy.banners for text in (banner.headline, banner.text)] + list(busy.footer)
    for section in busy.sections:
        said += [section.title, section.lead, section.closing, *(figure.label for figure in section.figures)]
        for one in section.entries:
            said += [one.label, one.title, one.text, one.byline, *one.remarks, *(link.text for link in one.links)]
    for shown in (BeautifulSoup(mail_html(busy), "lxml").get_text(), plain_text(busy)):
        assert [text for text in said if " ".join(text.split()) not in " ".join(shown.split())] == []


def test_the_html_is_inlined_and_loads_nothing_whatever_a_title_holds(busy):
    html = mail_html(busy)
    page = BeautifulSoup(html, "lxml")
    assert not page.select("script, img, link, [src], [onerror]")
    assert not re.search(r"url\(|@import|var\(", html)
    assert all(tag.get("style") for tag in page.select("h1, h2, h3, p, a"))
    assert all(re.match("https://(forum.example|desk.example.org)/", link["href"]) for link in page.select("a"))
    assert "prefers-color-scheme: dark" in page.style.text
    assert not re.search("(?m)^Bcc", plain_text(busy))
    assert "script" not in busy.subject


def test_only_a_web_address_becomes_a_link(nights):
    digest = nights.night(replace(failed(), url="javascript:alert(1)"))
    assert "javascript" not in mail_html(digest)


def test_nothing_found_nothing_read_and_a_missed_night_look_different(nights):
    spar = nights.read(HONEST, posts=8)
    digests = [nights.night(spar), nights.night(failed()), nights.night(spar, missed=(FIRST_NIGHT,)), nights.night()]
    assert [(one.kind, one.subject) for one in digests] == [
        (Kind.CLEAR, "[Thread auditor] Nothing found (1 Mar)"),
        (Kind.UNREAD, "[Thread auditor] Could not read anything (2 Mar)"),
        (Kind.MISSED, "[Thread auditor] 1 scan did not run (3 Mar)"),
        (Kind.QUIET, "[Thread auditor] No open fight to read (4 Mar)"),
    ]
    assert len({BeautifulSoup(mail_html(one), "lxml").select_one(".banner")["style"] for one in digests}) == 4
    waiting = "Waiting to be sent."
    assert [one.delivery for one in nights.listed()] == [
        "Not sent: nothing new.",
        waiting,
        waiting,
        "Not sent: all clear.",
    ]


@pytest.mark.parametrize(
    ("zone", "day", "time"),
    [("America/Chicago", "28 Feb", "21:00 CST"), ("Asia/Dubai", "1 Mar", "07:00 UTC+04")],
)
def test_times_are_in_the_scans_zone(nights, zone, day, time):
    nights.configure(f'[scan]\nzone = "{zone}"')
    digest = nights.night(nights.read(HONEST, posts=8), missed=(FIRST_NIGHT,))
    assert digest.subject.endswith(f"({day})")
    assert digest.banners[0].text.startswith(f"Due {day} 2025, {time}.")
    assert digest.dateline.startswith(f"Scan of {day}")
    assert entries(digest, "coverage")[0].byline.endswith(f"copies since {day} 2025")


def test_advice_names_no_option_of_the_command_line(nights):
    (entry,) = entries(nights.night(failed(reason=f"It is for members: {LOG_IN}.")), "coverage")
    assert ("--" in entry.text, "the desk's bookmark" in entry.text) == (False, True)


def test_no_trouble_hides_another(nights):
    digest = nights.night(nights.read(SLIPS), failed(), nights.read(HONEST, posts=2), missed=(FIRST_NIGHT,))
    assert digest.subject == (
        "[Thread auditor] 2 decisions needed; could not read 1 thread or board; 1 scan did not run; "
        "could not check 1 thread (1 Mar)"
    )


def test_a_failure_is_mailed_every_night_and_an_all_clear_when_asked(nights):
    nights.configure('[mail]\nhost = "127.0.0.1"\nsender = "auditor@example.org"\nall_clear = true')
    nights.night(nights.read(HONEST, posts=8))
    nights.configure("")
    nights.night(failed())
    nights.night(failed())
    assert [one.state for one in nights.listed()] == [State.WAITING] * 3


def test_the_threads_of_a_host_that_refused_us_make_one_entry(nights):
    left = [failed(f"Fight {number}", "The host had refused us.", "left") for number in range(30)]
    (entry,) = entries(nights.night(*left), "coverage")
    assert (entry.title, entry.byline, len(entry.links)) == ("30 threads or boards", "The first 20:", 20)


def test_only_newly_skipped_threads_are_listed(nights):
    sheets, chat = failed("Sheets", "No fight.", "skipped"), failed("Chat", "No fight.", "skipped")
    digest = nights.night(replace(sheets, new=True), chat)
    assert [entry.title for entry in entries(digest, "coverage")] == ["Sheets"]
    assert digest.sections[0].closing == "Passed over: 2 threads with no fight."
