"""The report as a forum post, in the tags that ProBoards and Gaia share. The ledger is too long for a post."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from auditor.reporting.fights import Fight, standing
from auditor.reporting.findings import Card, Detail
from auditor.reporting.marking import Marked
from auditor.reporting.outline import Outline
from auditor.reporting.plain import one_line
from auditor.reporting.posts import PostLink
from auditor.reporting.sections import Section

# The forums share no way to escape a tag, and a pasted [roll] would roll new dice. Without brackets there is no tag.
DEFUSED = str.maketrans("[]［］", "()()")
HTML_OPENER = re.compile(r"(<(?=[a-z/!])|&(?=#|\w+;))", re.IGNORECASE)


def render(report: Outline) -> str:
    summary = report.summary
    opening = [
        f"[b]Referee's report:[/b] {_link(report.title, report.url)}",
        _safe(report.setting),
        _bold(f"{summary.label}: {summary.headline}."),
        _safe(" ".join([*summary.remarks, str(summary.coverage), report.copies])),
    ]
    blocks = [
        "\n".join(opening),
        *map(_card, report.findings),
        *map(_fight, report.fights),
        *map(_card, report.notes),
        *map(_section, report.sections),
        _list("About this report", map(_detail, report.about)),
        f"[i]{report.caveat}[/i]",
    ]
    return "\n\n".join(blocks) + "\n"


def ruling(card: Card, title: str, url: str | None) -> str:
    """One finding with staff's word on it, to post in its thread."""
    heading = "Ruling" if card.ruling else "Finding"
    return f"[b]{heading} on[/b] {_link(title, url)}\n\n{_card(card)}\n"


def _card(card: Card) -> str:
    lines = [f"{_bold(card.label)}: {_post(card.post)}, {_safe(card.byline)}", _safe(card.message)]
    for quotation in card.quotations:
        words = "\n".join(map(_marked, quotation.lines))
        lines.append(f"[quote][i]{quotation.label}:[/i] {words}[/quote]")
    return "\n".join([*lines, *map(_detail, card.sum_and_details)])


def _fight(fight: Fight) -> str:
    fighters = (_safe(f"{one.name}: {standing(one, fight.encounter.measure)}") for one in fight.encounter.fighters)
    return _list(fight.title, fighters, fight.result)


def _section(section: Section) -> str:
    items = (f"{_safe(item.text)} {', '.join(map(_post, item.posts))}".rstrip() for item in section.items)
    return _list(section.title, items, section.lead)


def _list(title: str, items: Iterable[str], lead: str = "") -> str:
    heading = f"{_bold(title)}\n{_safe(lead)}".rstrip()
    return "\n".join([heading, "[list]", *(f"[*]{item}" for item in items), "[/list]"])


def _detail(detail: Detail) -> str:
    return f"[i]{_safe(detail.label)}:[/i] {_post(detail.post) if detail.post else _safe(detail.text)}"


def _marked(line: Marked) -> str:
    return "".join(f"[u]{_bold(run.text)}[/u]" if run.marked else _safe(run.text) for run in line)


def _post(post: PostLink) -> str:
    return _link(str(post), post.url)


def _link(words: str, url: str | None) -> str:
    return f"[url={quote(url, safe=':/?#&=%+,;@')}]{_safe(words)}[/url]" if url else _safe(words)


def _bold(words: str) -> str:
    return f"[b]{_safe(words)}[/b]"


def _safe(words: str) -> str:
    return HTML_OPENER.sub(r"\1 ", one_line(words).translate(DEFUSED))
