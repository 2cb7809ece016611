from dataclasses import replace
from pathlib import Path

import pytest

from auditor.games import check_site
from auditor.reporting.rulebooks import rulebooks
from auditor.settings import load_settings

PAGES = Path(__file__).parents[2] / "docs" / "rules"
BOOKS = rulebooks()
COVERAGE = {"checked": "checked", "sheet": "needs a sheet", "person": "left to a person"}


def flat(text: str) -> str:
    return " ".join(text.split())


def test_every_rule_is_listed_with_its_coverage(auditor):
    listing = flat(auditor("rules").out)
    for rule in (rule for book in BOOKS.values() for rule in book.rules.values()):
        assert f"{rule.id} {COVERAGE[rule.coverage]} " in listing


@pytest.mark.parametrize("code", ["EV-01", "ev1", "ev 01"])
def test_one_rule_comes_with_its_examples_however_its_id_is_typed(auditor, code):
    rule, shown = BOOKS["common"].rules["EV-01"], flat(auditor("rules", code).out)
    assert flat(rule.text) in shown
    assert flat(f"Keeps the rule {rule.good} Breaks the rule {rule.bad}") in shown


@pytest.mark.parametrize("layout", ["text", "markdown"])
def test_a_script_of_posts_keeps_its_lines_and_tags(auditor, monkeypatch, layout):
    script = ["Ann: [b]Hit:[/b] [roll=1d100]87[/roll]", "Bo: [/quote] *down* to 4"]
    rule = replace(BOOKS["common"].rules["EV-01"], bad="\n".join(script))
    monkeypatch.setattr("auditor.reporting.rulebooks.look_up", lambda _: rule)
    assert set(script) <= {line.strip() for line in auditor("rules", "EV-01", "--format", layout).out.splitlines()}


@pytest.mark.parametrize("book", [book for book in BOOKS.values() if book.settings], ids=lambda book: book.name)
def test_a_game_lists_its_ambiguities_and_a_pin_that_works(auditor, data, book):
    shown = flat(auditor("rules", book.name).out)
    assert all(flat(f"{setting.key}: {setting.question}") in shown for setting in book.settings)
    assert flat(book.pin_example) in shown
    (data / "auditor.toml").write_text(book.pin_example, encoding="utf-8")
    site = load_settings(data).site
    check_site(site)
    assert site.pins[0].game == book.name


def test_the_committed_pages_are_current(auditor):
    committed = {page.stem: page.read_text(encoding="utf-8") for page in PAGES.glob("*.md")}
    stale = [name for name in BOOKS if committed.pop(name, None) != auditor("rules", name, "--format", "markdown").out]
    assert not [*stale, *committed], "run: make docs"
