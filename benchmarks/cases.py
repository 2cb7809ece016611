"""The audits that are timed."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import select

from auditor.demo.forum import Forum
from auditor.demo.threads import Fixture
from auditor.site import Site
from auditor.sources import read_saved
from auditor.store import open_store
from auditor.store.tables.copies import CopyRow
from auditor.thread import Page
from benchmarks.costs import Cost, cost_of_python, cost_of_soup, typical
from benchmarks.theme import heavy_pages
from benchmarks.threads import long_thread, tampered


@dataclass(frozen=True)
class Case:
    game: str
    fetched: bool = False  # over loopback, and not from saved files
    named: bool = False  # with --rules, and not guessed
    copies: int = 0  # already in the store
    changed: bool = False  # since the stored copies were made
    report: str = "text"  # as on a terminal

    def __str__(self) -> str:
        parts = [self.game, "loopback" if self.fetched else "saved", "named" if self.named else "guessed"]
        stored = [f"{self.copies} {'changed copy' if self.changed else 'copies'}"] if self.copies else []
        return ", ".join(parts + stored + [self.report] * (self.report != "text"))


@dataclass(frozen=True)
class Result:
    baseline: Cost
    audit: Cost
    ratios: list[float]  # of each audit's wall time to that of the baseline just before it
    turns: int  # that the simulators wrote
    checked: int  # of those, in whole or in part
    findings: int


def measure(case: Case, posts: int, runs: int) -> Result:
    """The baseline and the audit take turns, so that a busy spell slows both."""
    fixture = long_thread(case.game, posts)
    fixture = tampered(fixture) if case.changed else fixture
    pages = heavy_pages(fixture)
    with TemporaryDirectory() as name, _source(case, fixture, pages, Path(name)) as source:
        before, data, report = (Path(name, part) for part in ("before", "data", "report.json"))
        _store_copies(case, fixture, before)
        command = ["-m", "auditor", "audit", source, "--data", data, "--delay", "0"]
        command += ["--rules", case.game] * case.named + [word for one in fixture.staff for word in ("--staff", one)]

        def audit(*options: str | Path) -> Cost:
            shutil.rmtree(data, ignore_errors=True)
            shutil.copytree(before, data)
            return cost_of_python(*command, *options)

        audit("--output", report)  # not timed: it shows what was checked, and leaves the bytecode compiled
        coverage = _coverage(case, fixture, json.loads(report.read_bytes()))
        pairs = [(cost_of_soup(pages), audit("--format", case.report)) for _ in range(runs)]
        ratios = [ours.wall / soup.wall for soup, ours in pairs]
        return Result(*map(typical, zip(*pairs, strict=True)), ratios, *coverage)


@contextmanager
def _source(case: Case, fixture: Fixture, pages: Sequence[str], folder: Path) -> Iterator[str | Path]:
    if case.fetched:
        with Forum() as forum:
            yield forum.publish(fixture, html=pages)
        return
    (folder / "pages").mkdir()
    for number, page in enumerate(pages):
        (folder / "pages" / f"{number:04}.html").write_text(page, encoding="utf-8")
    yield folder / "pages"


def _store_copies(case: Case, fixture: Fixture, data: Path) -> None:
    """One a day, up to yesterday."""
    data.mkdir()
    if not case.copies:
        return
    capture = read_saved([Page("page.html", page.encode()) for page in heavy_pages(fixture, later=False)])
    began = datetime.now(UTC) - timedelta(days=case.copies)
    with open_store(data) as store:
        store.add(capture, started_at=began, taken_at=began, rules=None, site=Site(staff=fixture.staff))
        # The rows that adding it again and again would leave.
        with store.session(writing=True) as session:
            first = session.exec(select(CopyRow)).one().model_dump()
            for day in range(1, case.copies):
                then = began + timedelta(days=day)
                session.add(CopyRow(**first | {"number": day + 1, "started_at": then, "taken_at": then}))


def _coverage(case: Case, fixture: Fixture, report: dict) -> tuple[int, int, int]:
    """A quick audit that read the wrong game, or compared nothing, would prove nothing."""
    if (report["rules"], report["history"]["copies"]) != (case.game, case.copies + 1):
        raise SystemExit(f"{case}: the audit took the game for {report['rules']}, with {report['history']}")
    checks = [told["check"] for post, told in zip(fixture.copy(), report["posts"], strict=True) if post.turn]
    return len(checks), sum(check in ("checked", "partial") for check in checks), len(report["findings"])
