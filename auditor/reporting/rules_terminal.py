"""Rules on a terminal."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType

from auditor.reporting import rulebooks as wording
from auditor.reporting.rulebooks import COVERAGE, Rulebook
from auditor.reporting.screen import grid, indented, text
from auditor.rules import Rule


def everything(books: Iterable[Rulebook]) -> Iterator[RenderableType]:
    """The overview comes last, where it stays on the screen."""
    books = list(books)
    for book in books:
        yield from _listing(book)
    yield grid((text(book.name, "bold"), book.tally) for book in books)
    yield from ("", wording.COVERAGE_KEY, "")
    yield f"For one game and its open points: auditor rules {books[0].name}"
    yield f"For one rule with examples:       auditor rules {next(iter(books[0].rules))}"


def one_book(book: Rulebook) -> Iterator[RenderableType]:
    yield from _listing(book)
    yield wording.COVERAGE_KEY
    if book.settings:
        yield from ("", text(wording.AMBIGUITIES_TITLE, "bold"), wording.AMBIGUITIES_LEAD, "")
        yield indented(book.pin_example)
    for setting in book.settings:
        yield from ("", text(setting.key, "bold") + text(f": {setting.question}"))
        yield indented(grid(wording.readings(setting)))


def one_rule(rule: Rule) -> Iterator[RenderableType]:
    yield text(rule.id, "bold") + text(f" ({COVERAGE[rule.coverage]})")
    yield rule.text
    if rule.implied:
        yield wording.IMPLIED
    for label, script in wording.examples(rule):
        yield from ("", text(label, "bold"), indented(script))


def _listing(book: Rulebook) -> Iterator[RenderableType]:
    yield text(book.title, "bold")
    yield grid((rule.id, text(COVERAGE[rule.coverage], "dim"), rule.text) for rule in book.rules.values())
    yield ""
