"""`auditor demo`: real audits of invented threads, served by a forum on this machine."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.output import write_file
from auditor.cli.serve import Port, run_desk
from auditor.reporting.formats import Format, render


def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Open the staff desk, filled with the examples.")] = False,
    port: Port = 0,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="With --serve: open your browser.")] = True,
) -> None:
    """Audit some invented fights, to see what a report holds.

    The reports go into this folder. It needs no internet, and leaves your stored copies and settings alone.
    """
    if not serve:
        return _write_reports()
    from auditor.demo.desk import demo_desk

    with demo_desk(port) as desk:
        return run_desk(desk, open_browser)


def _write_reports() -> None:
    from tempfile import TemporaryDirectory

    from auditor.demo.examples import audit_example, examples
    from auditor.demo.forum import Forum
    from auditor.reporting.summary import summarise
    from auditor.results import Verdict

    written = []
    with TemporaryDirectory() as data, Forum() as forum:
        typer.echo(f"Auditing invented threads on a practice forum at {forum.origin}")
        for name, fixture in examples():
            audit = audit_example(fixture, forum, Path(data))
            report = Path(f"demo-{name}.html")
            write_file(report, render(audit, Format.HTML))
            summary = summarise(audit)
            typer.echo(f"\n  {report}\n  {audit.game_title}. {summary.label}: {summary.headline}.")
            written.append((sum(found.verdict is Verdict.ERROR for found in audit.findings), report))
    typer.echo(f"\nOpen this one first, in a browser:\n\n  {max(written)[1].absolute()}\n")
    typer.echo("The practice forum has closed, so the links to its posts lead nowhere.")
    typer.echo("For a thread of your own: auditor audit LINK --output report.html")
    typer.echo("For the same examples on the staff desk: auditor demo --serve")
