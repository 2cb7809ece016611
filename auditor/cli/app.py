"""The list of commands."""

from typing import Annotated

import typer

from auditor.cli import account, audit, copies, demo, inspect, mail, rules, scan, serve, settings, watch, worker

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and stop.")] = False,
) -> None:
    """A referee for play-by-post forum fights. To see what it does, run: auditor demo"""
    if version:
        from auditor.reporting.provenance import product

        typer.echo(product())
        raise typer.Exit
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


app.command()(audit.audit)
app.command()(serve.serve)
app.command()(demo.demo)
app.command()(rules.rules)
app.command()(inspect.inspect)
app.command()(settings.settings)
app.command()(scan.scan)
app.command()(worker.worker)
app.add_typer(watch.app, name="watch")
app.add_typer(copies.app, name="copies")
app.add_typer(mail.app, name="mail")
app.add_typer(account.app, name="account")
