import re
from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from auditor import bundled
from auditor.reporting import chart
from auditor.reporting.formats import Format, render
from auditor.reporting.outline import outline
from auditor.results import Audit
from tests.reporting import audits


def page(audit: Audit) -> BeautifulSoup:
    return BeautifulSoup(render(audit, Format.HTML), "lxml")


@pytest.mark.parametrize("audit", audits.EVERY)
def test_the_file_stands_alone_and_its_own_links_lead_somewhere(audit):
    soup = page(audit)
    assert not soup.select("script, link, iframe, [src]")
    assert not re.search(r"url\(|@import", soup.style.text)
    assert soup.select_one("meta[http-equiv=Content-Security-Policy]")["content"].startswith("default-src 'none'")
    assert all(soup.select_one(link["href"]) for link in soup.select("a[href^='#']"))
    assert audit.status in soup.main.section["class"]


def test_one_slip_is_marked_once_in_the_chart_and_once_in_the_ledger():
    soup = page(audits.duel(slip=4))
    assert [mark.text for mark in soup.select(".chart .parting")] == ["post 4: claimed 19, computed 15"]
    assert [mark.find_parent("tbody").a.text for mark in soup.select(".ledger mark")] == ["Post 4"]
    assert not page(audits.duel()).select(".parting, .ledger mark")


def test_questions_alone_do_not_look_like_errors():
    audit = audits.disputed()
    assert not page(audit).select(".verdict.question")
    assert page(replace(audit, findings=audit.findings[2:3])).select(".verdict.question")


def test_stats_are_grouped_by_origin():
    groups = page(audits.duel()).select_one(".fighter").select(".stats")
    assert [group.get_text(" ", strip=True) for group in groups] == ["inferred Weapon bonus +1", "sheet Age adult"]


def test_a_boss_does_not_flatten_the_trolls():
    fight = outline(audits.boss_fight()).fights[0]
    panels = [chart.panel(fight, fighter) for fighter in fight.encounter.fighters]
    assert [panel.levels[-1].text for panel in panels] == ["400", *["20"] * 7]
    for panel in panels:
        assert len(panel.ticks) <= chart.MOST_TICKS
        assert all(chart.LEFT < dot.x < chart.RIGHT and chart.TOP <= dot.y <= chart.BOTTOM for dot in panel.dots)


def test_a_fighter_whose_hp_is_unknown_gets_no_chart():
    audit = audits.duel()
    unknown = replace(audit.encounters[0].fighters[0], name="Stranger", hp=None, starting_hp=None)
    soup = page(replace(audit, encounters=(replace(audit.encounters[0], fighters=(unknown,)),)))
    assert not soup.select(".chart")
    assert soup.select_one(".standing").text == "HP not known"


def test_two_fighters_of_one_name_are_not_drawn_as_one():
    audit = audits.duel()
    twins = audit.encounters[0].fighters[:1] * 2
    assert not page(replace(audit, encounters=(replace(audit.encounters[0], fighters=twins),))).select(".chart")


def luminance(colour: str) -> float:
    channels = [byte / 255 for byte in bytes.fromhex(colour)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_aa_asks_for(scheme):
    sheet = (bundled.folder("reports") / "theme.css").read_text(encoding="utf-8").split("@media")[scheme]
    light = {name: luminance(colour) + 0.05 for name, colour in re.findall(r"--(\w+): #(\w{6});", sheet)}
    inks = ("ink", "quiet", "link", "green", "red", "amber", "violet", "blue")
    for ink, ground in [("ink", "mark"), *((ink, ground) for ink in inks for ground in ("page", "card", "well"))]:
        assert max(light[ink], light[ground]) / min(light[ink], light[ground]) >= 4.5, (ink, ground)
