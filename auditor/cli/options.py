"""What several commands share: arguments, options, and the way that they are grouped."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.reporting.formats import Format

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE",
        help="A link to any page or post of a thread, or its saved pages (files or a folder), or - for standard input.",
    ),
]
Rules = Annotated[
    str | None,
    typer.Option(
        "--rules", metavar="NAME", help="The game, as 'auditor rules' names it. Left out, it is guessed from the posts."
    ),
]
ReportFormat = Annotated[
    Format | None,
    typer.Option("--format", help="The kind of report. Left out, it follows the ending of --output, or is text."),
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the report to this file.")]
Staff = Annotated[
    list[str] | None, typer.Option("--staff", metavar="ACCOUNT", help="A staff account. Repeat it for each one.")
]
DiceBots = Annotated[
    list[str] | None,
    typer.Option("--dice-bot", metavar="ACCOUNT", help="A dice bot's account. Repeat it for each one."),
]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="DIR",
        help="The folder with the stored copies and auditor.toml. Left out: AUDITOR_DATA, or your user data folder.",
    ),
]
Delay = Annotated[
    float | None,
    typer.Option("--delay", metavar="SECONDS", help="The pause between requests to one forum. The default is polite."),
]
Cookies = Annotated[
    Path | None,
    typer.Option("--cookies", metavar="FILE", help="Your own cookies.txt, to read a members-only board."),
]
Render = Annotated[
    bool,
    typer.Option("--render", help="Load ProBoards pages in Chromium, so that the dice plugin shows its numbers."),
]


def group(purpose: str) -> typer.Typer:
    """Named with no command, it shows its help. typer's own `no_args_is_help` would count that as an error."""

    def start(context: typer.Context) -> None:
        if context.invoked_subcommand is None:
            typer.echo(context.get_help())

    return typer.Typer(help=purpose, callback=start, invoke_without_command=True, rich_markup_mode=None)
