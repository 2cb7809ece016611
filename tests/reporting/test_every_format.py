"""What the three reports for people must all say, and must never say."""

import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from auditor.reporting.formats import Format, render
from auditor.results import Audit, Check, Stakes
from tests.reporting import audits

pytestmark = pytest.mark.parametrize("kind", [Format.TEXT, Format.BBCODE, Format.HTML])


def words(audit: Audit, kind: Format) -> str:
    report = render(audit, kind)
    if kind is Format.HTML:
        report = BeautifulSoup(report, "lxml").body.get_text()
    return " ".join(re.sub(r"\[/?(b|i|u|url[^]]*)\]", "", report).split())


def test_a_finding_has_its_link_words_rule_sum_and_gain(kind):
    said = words(audits.disputed(), kind)
    for part in ("posted by kelp and kin", "HP: 19/30", "Rule HS-60", "comes off the target's HP", "= 15", "by 4 HP"):
        assert part in said
    assert re.search(r"23.{0,2}HP before.{0,2}declared", said)
    assert "the winner is the same" in said
    assert f"{audits.URL}#p4" in render(audits.disputed(), kind)


def test_a_change_has_its_window_editor_reply_and_later_roll(kind):
    said = words(audits.disputed(), kind)
    assert "Between 1 Mar 2024, 10:00 UTC and 3 Mar 2024, 10:00 UTC" in said
    assert "saltmarsh as the last to edit it" in said
    assert "Someone had already replied" in said
    assert "(no longer visible)" in said
    assert re.search("Rolled again in:? ?post 7", said)


def test_findings_come_in_the_order_that_staff_take_them(kind):
    said = words(audits.disputed(), kind)
    places = [said.index(part) for part in ("A die differs", "should be at 15", "Which one counts", "leaves out")]
    assert places == sorted(places)


def test_a_change_of_winner_is_said_before_any_finding(kind):
    audit = audits.disputed()
    audit = replace(audit, findings=(replace(audit.findings[1], stakes=Stakes.OTHER_WINNER),))
    said = words(audit, kind)
    assert said.index("a different winner") < said.index("should be at 15")


def test_what_was_not_checked_never_looks_clean(kind):
    clean = audits.duel()
    partly = replace(clean, posts=(replace(clean.posts[0], check=Check.PARTIAL), *clean.posts[1:]))
    assert "Nothing wrong in any turn" in words(clean, kind)
    assert "clean, partly checked" in words(partly, kind).lower()
    assert "Only part of the turn could be verified" in words(partly, kind)
    for audit, cause in ((audits.cut_short(), "Page 2 is missing"), (audits.no_fight(), "No game was recognised")):
        assert cause in words(audit, kind)
        assert "Nothing wrong" not in words(audit, kind)


def test_one_reason_is_given_once_however_many_posts_share_it(kind):
    assert words(audits.disputed(), kind).count("line could not be read") == 1


def test_it_says_what_it_rests_on(kind):
    said = words(audits.disputed(), kind)
    assert "guessed from the 2d6 rolls. If that is wrong, name the game with --rules" in said
    assert "since 1 Mar 2024, 10:00 UTC. Edits and deletions before then cannot be seen" in said
    for part in ("Tide Ward", "heal_rounding", "Referee Wren", "Thread auditor 0.", "Times are in UTC"):
        assert part in said
    assert "changes to posts were not checked" in words(audits.no_fight(), kind)


@pytest.mark.parametrize("audit", audits.EVERY)
def test_it_never_accuses_or_shows_its_insides(kind, audit):
    assert not re.search(r"(?i:cheat|tamper)|\bNone\b", words(audit, kind))
