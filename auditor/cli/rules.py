"""`auditor rules`: what is checked, in plain words."""

from enum import StrEnum
from typing import Annotated

import typer

from auditor.cli.output import show, write_utf8


class Layout(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"


def rules(
    code: Annotated[
        str | None, typer.Argument(help="A rule's id, such as HS-61, or a game's name. Left out, every rule is listed.")
    ] = None,
    layout: Annotated[Layout, typer.Option("--format", help="How to lay it out.")] = Layout.TEXT,
) -> None:
    """List the rules and which are checked, or explain one."""
    from auditor.reporting import rules_markdown, rules_terminal
    from auditor.reporting.rulebooks import Rulebook, look_up, rulebooks

    markdown = layout is Layout.MARKDOWN
    match look_up(code) if code else None:
        case None if markdown:
            write_utf8("\n".join(map(rules_markdown.one_book, rulebooks().values())))
        case None:
            show(*rules_terminal.everything(rulebooks().values()))
        case Rulebook() as book if markdown:
            write_utf8(rules_markdown.one_book(book))
        case Rulebook() as book:
            show(*rules_terminal.one_book(book))
        case rule if markdown:
            write_utf8(rules_markdown.one_rule(rule))
        case rule:
            show(*rules_terminal.one_rule(rule))
