"""`auditor watch`: the threads and boards that scans read. None of these commands uses the forum."""

from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import workspace_in
from auditor.cli.output import show
from auditor.reporting.plain import join, moment, one_line

if TYPE_CHECKING:
    from auditor.scanning.watches import Watch

app = options.group("Add, list, change or remove the threads and boards that scans read.")

WatchName = Annotated[str, typer.Argument(metavar="WATCH", help="Its link, or its number in 'auditor watch list'.")]
Notify = Annotated[
    list[str] | None,
    typer.Option("--notify", metavar="EMAIL", help="An overseer's address, or a channel's name. Repeat it for each."),
]
Every = Annotated[
    int | None,
    typer.Option(
        "--every",
        metavar="MINUTES",
        help="Also read it this often; of a board, its open Life or Death and boss fights.",
    ),
]
BY = "the command line"


@app.command()
def add(
    url: Annotated[str, typer.Argument(metavar="URL", help="A link to a thread, or to a whole board.")],
    rules: options.Rules = None,
    notify: Notify = None,
    every: Every = None,
    data: options.Data = None,
) -> None:
    """Watch a thread or a board. Adding it again adds overseers."""
    from auditor.scanning.watches import add_watch

    with workspace_in(data) as workspace:
        watch = add_watch(
            workspace, url, rules=rules, overseers=notify or (), every_minutes=every, by=BY, from_desk=False
        )
    typer.echo(f"{_described(watch)}\nTo read it now: auditor scan")


@app.command("list")
def list_all(data: options.Data = None) -> None:
    """List the watches."""
    from auditor.reporting.screen import grid
    from auditor.scanning.watches import list_watches

    with workspace_in(data) as workspace:
        watches = list_watches(workspace.store)
    rows = [
        (
            str(one.number),
            f"{one.kind.capitalize()}: {one.url if one.title == one.url else f'{one.title} {one.url}'}",
            one.rules or "guessed",
            ", ".join(one.overseers) or "none",
            f"{one.every_minutes} min" if one.every_minutes else "",
            moment(one.scanned_at) + (", not read whole" if one.problem else "") if one.scanned_at else "never",
        )
        for one in watches
    ]
    headings = ("No.", "Watch", "Game", "Overseers", "Every", "Last scanned")
    show(grid(rows, headings) if rows else "Nothing is watched. Add a thread or a board: auditor watch add URL")


@app.command("show")
def show_one(name: WatchName, data: options.Data = None) -> None:
    """List a watch's threads, and what the last scan did with each."""
    from auditor.reporting.screen import grid, text
    from auditor.scanning.watches import find_watch, threads_of

    with workspace_in(data) as workspace:
        watch = find_watch(workspace.store, name)
        rows = [(one.title, one.state, one.reason) for one in threads_of(workspace.store, watch.number)]
    show(*(text(line) for line in (_described(watch), watch.problem) if line))
    show(grid(rows, ("Thread", "Last scan", "Why")) if rows else "No scan has met a thread of it.")


@app.command()
def change(
    name: WatchName, rules: options.Rules = None, notify: Notify = None, every: Every = None, data: options.Data = None
) -> None:
    """Replace a watch's game, overseers or interval.

    What is left out stays. To clear one: --rules "", --notify "" or --every 0.
    """
    from auditor.scanning.watches import change_watch, find_watch

    with workspace_in(data) as workspace:
        old = find_watch(workspace.store, name)
        watch = change_watch(
            workspace,
            old.number,
            rules=old.rules if rules is None else rules,
            overseers=[one for one in notify if one] if notify else old.overseers,
            every_minutes=old.every_minutes if every is None else every or None,
        )
    typer.echo(_described(watch))


@app.command()
def remove(name: WatchName, data: options.Data = None) -> None:
    """Stop watching a thread or a board. Its stored copies stay."""
    from auditor.scanning.watches import find_watch, remove_watch

    with workspace_in(data) as workspace:
        watch = find_watch(workspace.store, name)
        remove_watch(workspace.store, watch.number)
    typer.echo(one_line(f"Removed watch {watch.number}, {watch.title}. Its stored copies stay."))


def _described(watch: "Watch") -> str:
    game = f"by the {watch.rules} rules" if watch.rules else "with the game guessed"
    often = f" It is closely watched, every {watch.every_minutes} minutes." if watch.every_minutes else ""
    told = f"Digests go to {join(watch.overseers)}." if watch.overseers else "It has no overseer to send digests to."
    return one_line(f"Watch {watch.number} is the {watch.kind} {watch.title}, {game}. {told}{often}")
