"""Real audits of the invented threads, on the practice forum."""

from collections.abc import Iterator
from pathlib import Path

from auditor import bundled
from auditor.demo.fixtures import Fixture, load_fixture
from auditor.demo.forum import Forum
from auditor.results import Audit
from auditor.service import run_audit
from auditor.site import Site
from auditor.sources import ReadOptions


def examples() -> Iterator[tuple[str, Fixture]]:
    for path in sorted((bundled.folder("fixtures") / "demo").glob("*.toml")):
        yield path.stem, load_fixture(path)


def audit_example(fixture: Fixture, forum: Forum, data: Path) -> Audit:
    """A thread that changes is visited before and after, as it takes two copies to show a change."""
    site = Site(staff=fixture.staff, dice_bots=fixture.dice_bots)

    def visit(later: bool) -> Audit:
        link = forum.publish(fixture, later)
        return run_audit([link], rules=fixture.rules, site=site, options=ReadOptions(delay=0), data=data, database=None)

    if fixture.has_two_copies:
        visit(later=False)
    return visit(later=True)
