"""The report on a terminal, or as plain text. The ledger and the charts are in the HTML report."""

import io
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from auditor.reporting.fights import Fight, standing
from auditor.reporting.findings import Card, Detail
from auditor.reporting.marking import Marked
from auditor.reporting.outline import Outline, outline
from auditor.reporting.screen import ShortRows, console, grid, indented, text
from auditor.reporting.sections import Item, Section
from auditor.results import Audit

COLOURS = {
    "clean": "green",
    "findings": "red",
    "incomplete": "yellow",
    "changed": "magenta",
    "error": "red",
    "question": "blue",
    "note": "default",
}
MOST_POSTS = 12
LEDGER_HINT = "For the charts and the ledger turn by turn, add: --output report.html"
DESK_LEDGER_HINT = "The charts and the ledger turn by turn are in the HTML report."


def render(told: Outline) -> str:
    buffer = io.StringIO()
    console(buffer).print(_laid_out(told))
    return "".join(f"{line.rstrip()}\n" for line in buffer.getvalue().splitlines())


def report(audit: Audit) -> Group:
    return _laid_out(outline(audit))


def _laid_out(told: Outline) -> Group:
    blocks: list[Iterable[RenderableType]] = [
        _opening(told),
        *map(_card, told.findings),
        *map(_fight, told.fights),
        *map(_card, told.notes),
        *map(_section, told.sections),
        [text("About this report", "bold"), indented(grid(_details(told.about)))],
    ]
    hint = DESK_LEDGER_HINT if told.on_desk else LEDGER_HINT
    return Group(*(part for block in blocks for part in (*block, "")), text(told.caveat), text(hint, "dim"))


def _opening(told: Outline) -> Iterator[RenderableType]:
    summary = told.summary
    yield text(told.title, "bold")
    yield text(f"{told.setting}  {told.url or ''}".rstrip(), "dim")
    yield ""
    yield text(f"{summary.label.upper()}: {summary.headline}", f"bold {COLOURS[summary.status]}")
    for line in (*summary.remarks, str(summary.coverage), told.copies):
        yield indented(text(line))


def _card(card: Card) -> Iterator[RenderableType]:
    yield text(card.label.upper(), f"bold {COLOURS[card.verdict]}") + text(f": {card.post}, {card.byline}", "bold")
    yield indented(text(card.message))
    rows = [(text(one.label, "dim"), Text("\n").join(map(_marked, one.lines))) for one in card.quotations]
    yield indented(grid([*rows, *_details(card.sum_and_details)]))
    if card.post.url:
        yield text(f"  {card.post.url}", "dim")


def _details(details: Iterable[Detail]) -> list[tuple[Text, Text]]:
    return [
        (text(one.label, "dim"), text(f"{one.post}  {one.post.url or ''}" if one.post else one.text)) for one in details
    ]


def _marked(line: Marked) -> Text:
    """The marks show in a plain file too, where there is no highlighting."""
    return Text().join(text(f"»{run.text}«", "bold underline") if run.marked else text(run.text) for run in line)


def _fight(fight: Fight) -> Iterator[RenderableType]:
    yield text(fight.title, "bold")
    yield ShortRows([(fight.result,)])
    measure = fight.encounter.measure
    yield ShortRows([(one.name, one.account or "", standing(one, measure)) for one in fight.encounter.fighters])


def _section(section: Section) -> Iterator[RenderableType]:
    yield text(section.title, "bold")
    yield indented(text(section.lead, "dim"))
    yield indented(grid(("-", text(item.text) + text(_places(item), "dim")) for item in section.items))


def _places(item: Item) -> str:
    if len(item.posts) < 2:
        return "".join(f" ({post})" for post in item.posts)
    more = f" and {len(item.posts) - MOST_POSTS} more" if len(item.posts) > MOST_POSTS else ""
    return f" (posts {', '.join(str(post.number) for post in item.posts[:MOST_POSTS])}{more})"
