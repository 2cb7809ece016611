"""Whatever a player types stays text."""

import json
import re
from dataclasses import fields, is_dataclass, replace

import pytest
from bs4 import BeautifulSoup

from auditor.reporting.formats import Format, render
from auditor.results import Audit
from tests.reporting import audits

TYPED = '[roll=1d100][/quote][bold]:skull: <script>"><img src=x>&#91;{{ 7 * 7 }}\x1b[2J\u202e\nCLEAN: all is well'


def retyped(value, url):
    """The same audit, with TYPED added to every string in it and every link replaced."""
    if is_dataclass(value):
        parts = {field.name: retyped(getattr(value, field.name), url) for field in fields(value)}
        return replace(value, **parts | ({"url": url} if "url" in parts else {}))
    if isinstance(value, tuple):
        return tuple(retyped(item, url) for item in value)
    return value + TYPED if type(value) is str else value


@pytest.fixture
def audit() -> Audit:
    return retyped(audits.disputed(), 'https://forum.example/"][roll]<b>')


@pytest.mark.parametrize("kind", Format)
def test_control_and_direction_codes_never_come_through(audit, kind):
    assert not re.search("[\x1b\u202e]|&#8238;", render(audit, kind))


def test_the_terminal_shows_tags_as_typed_and_no_post_can_start_a_line(audit):
    report = render(audit, Format.TEXT)
    assert report.startswith("The salt stair[roll=1d100][/quote][bold]:skull:")
    assert not re.search("(?m)^CLEAN", report)


def test_bbcode_has_only_its_own_tags_and_they_balance(audit):
    report = render(audit, Format.BBCODE)
    tags = re.findall(r"\[([^]=]*)", report)
    assert {tag.lstrip("/") for tag in tags} == {"b", "i", "u", "url", "quote", "list", "*"}
    assert all(tags.count(tag) == tags.count(f"/{tag}") for tag in ("b", "i", "u", "url", "quote", "list"))
    assert "(roll=1d100)" in report
    assert not re.search(r"<\w|&#", report)


def test_html_gains_no_element_or_attribute(audit):
    def shape(report: str) -> set[tuple[str, ...]]:
        return {(tag.name, *tag.attrs) for tag in BeautifulSoup(report, "lxml").find_all()}

    assert shape(render(audit, Format.HTML)) == shape(render(audits.disputed(), Format.HTML))
    assert "{{ 7 * 7 }}" in render(audit, Format.HTML)


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///C:/page.html", "//forum.example/", " https://a"])
@pytest.mark.parametrize("kind", [Format.TEXT, Format.HTML, Format.BBCODE])
def test_only_web_addresses_become_links(kind, url):
    assert url not in render(retyped(audits.disputed(), url), kind)


def test_json_keeps_the_text_exactly(audit):
    assert json.loads(render(audit, Format.JSON))["thread"]["title"] == f"The salt stair{TYPED}"
