"""Rules as the pages in docs/rules/."""

import re

from auditor.reporting import rulebooks as wording
from auditor.reporting.rulebooks import COVERAGE, Rulebook
from auditor.rules import Rule


def one_book(book: Rulebook) -> str:
    rows = (f"| {_id(rule)} | {COVERAGE[rule.coverage]} | {_cell(rule.text)} |" for rule in book.rules.values())
    blocks = [
        "<!-- Written by `make docs`. Change the rules, not this page. -->",
        f"# {book.title}",
        f"{len(book.rules)} rules ({book.tally}). {wording.COVERAGE_KEY}",
        "\n".join(["| Id | Coverage | Rule |", "|---|---|---|", *rows]),
        *(_ambiguities(book) if book.settings else ()),
        "## Examples",
        *(one_rule(rule).rstrip() for rule in book.rules.values() if wording.examples(rule)),
    ]
    return "\n\n".join(blocks) + "\n"


def one_rule(rule: Rule) -> str:
    blocks = [f"### {rule.id}", _cell(f"{rule.text} {wording.IMPLIED}" if rule.implied else rule.text)]
    for label, script in wording.examples(rule):
        blocks += [f"{label}:", f"```text\n{script}\n```"]
    return "\n\n".join(blocks) + "\n"


def _ambiguities(book: Rulebook) -> list[str]:
    rows = ["| Setting | Question | Readings |", "|---|---|---|"]
    for setting in book.settings:
        readings = "<br>".join(f"`{name}`: {_cell(meaning)}" for name, meaning in wording.readings(setting))
        rows.append(f"| `{setting.key}` | {_cell(setting.question)} | {readings} |")
    return [
        f"## {wording.AMBIGUITIES_TITLE}",
        wording.AMBIGUITIES_LEAD,
        f"```toml\n{book.pin_example}\n```",
        "\n".join(rows),
    ]


def _id(rule: Rule) -> str:
    return f"[{rule.id}](#{rule.id.lower()})" if wording.examples(rule) else rule.id


def _cell(words: str) -> str:
    return re.sub(r"([|*<\\])", r"\\\1", " ".join(words.split()))
