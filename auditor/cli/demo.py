"""`auditor demo`: real audits of invented threads, served by a forum on this machine."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from auditor import bundled
from auditor.cli.output import write_file
from auditor.reporting.formats import Format, render

if TYPE_CHECKING:
    from auditor.demo.fixtures import Fixture
    from auditor.demo.forum import Forum
    from auditor.results import Audit


def demo() -> None:
    """Audit some invented fights, to see what a report holds.

    The reports go into this folder. It needs no internet, and leaves your stored copies and settings alone.
    """
    from tempfile import TemporaryDirectory

    from auditor.demo.fixtures import load_fixture
    from auditor.demo.forum import Forum
    from auditor.reporting.summary import summarise
    from auditor.results import Verdict

    written = []
    with TemporaryDirectory() as data, Forum() as forum:
        typer.echo(f"Auditing invented threads on a practice forum at {forum.origin}")
        for path in sorted((bundled.folder("fixtures") / "demo").glob("*.toml")):
            audit = _audit(load_fixture(path), forum, Path(data))
            report = Path(f"demo-{path.stem}.html")
            write_file(report, render(audit, Format.HTML))
            summary = summarise(audit)
            typer.echo(f"\n  {report}\n  {audit.game_title}. {summary.label}: {summary.headline}.")
            written.append((sum(found.verdict is Verdict.ERROR for found in audit.findings), report))
    typer.echo(f"\nOpen this one first, in a browser:\n\n  {max(written)[1].absolute()}\n")
    typer.echo("The practice forum has closed, so the links to its posts lead nowhere.")
    typer.echo("For a thread of your own: auditor audit LINK --output report.html")


def _audit(fixture: "Fixture", forum: "Forum", data: Path) -> "Audit":
    """A thread that changes is visited before and after, as it takes two copies to show a change."""
    from auditor.service import run_audit
    from auditor.site import Site
    from auditor.sources import ReadOptions

    site = Site(staff=fixture.staff, dice_bots=fixture.dice_bots)

    def visit(later: bool) -> "Audit":
        link = forum.publish(fixture, later)
        return run_audit([link], rules=fixture.rules, site=site, options=ReadOptions(delay=0), data=data, database=None)

    if fixture.has_two_copies:
        visit(later=False)
    return visit(later=True)
