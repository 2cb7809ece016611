"""Compares an audit with a fixture's labels. `python -m tests.labelled [PATH...]` scores a folder of fixtures."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Check, Verdict
from auditor.site import Site
from tests.script import audit_visits

THREADS = Path(__file__).parent / "threads"
ACCUSING = (Verdict.ERROR, Verdict.CHANGED)


@dataclass
class Score:
    counts: Counter = field(default_factory=Counter)
    misses: list = field(default_factory=list)

    def count(self, what, right, miss):
        self.counts[what] += 1
        self.counts[f"{what} right"] += right
        if not right:
            self.misses.append(miss)


def score(path):
    fixture = load_fixture(path)
    audit = _audit(fixture)
    numbers = [number for number, post in enumerate(fixture.posts, 1) if not post.later_deleted]
    number_of = {result.post.id: number for number, result in zip(numbers, audit.posts, strict=True)}
    gone = next((number for number, post in enumerate(fixture.posts, 1) if post.later_deleted), 0)
    findings = [(number_of.get(finding.post_id, gone), finding) for finding in audit.findings]
    result = Score(Counter(posts=len(numbers)))
    _score_findings(fixture, findings, result)
    for number, checked in zip(numbers, audit.posts, strict=True):
        if fixture.posts[number - 1].turn:
            result.count("turns", checked.check in (Check.CHECKED, Check.PARTIAL), f"post {number}: turn not read")
    _score_outcome(fixture, audit, result)
    return result


def _audit(fixture):
    site = Site(staff=fixture.staff, dice_bots=fixture.dice_bots)
    if not fixture.has_two_copies:
        return audit_thread(as_thread(fixture), fixture.rules, site)
    first, second = (
        (as_thread(fixture, later), max(post.at for post in fixture.copy(later)) + timedelta(minutes=1 + 60 * later))
        for later in (False, True)
    )
    return audit_visits(first, second, fixture.rules, site)


def _score_findings(fixture, findings, result):
    at_fault = set()
    for number, post in enumerate(fixture.posts, 1):
        if fault := post.fault:
            places = {number, *fault.also}
            at_fault |= places
            enough = (*ACCUSING, Verdict(fault.verdict))
            caught = any(place in places and finding.verdict in enough for place, finding in findings)
            result.count("faults", caught, f"post {number}: missed {fault.rule}: {fault.why}")
    for number, finding in findings:
        asks = finding.verdict is Verdict.QUESTION and not fixture.posts[number - 1].may_ask
        if number not in at_fault and (asks or finding.verdict in ACCUSING):
            kind = "needless questions" if asks else "false accusations"
            result.counts[kind] += 1
            result.misses.append(f"post {number}: {kind[:-1]}, {finding.rule}: {finding.message}")


def _score_outcome(fixture, audit, result):
    fighters = [fighter for encounter in audit.encounters for fighter in encounter.fighters]
    winners = " ".join(name for encounter in audit.encounters for name in encounter.winners)
    if fixture.winner:
        result.count(
            "outcomes", fixture.winner.lower() in winners.lower(), f"{fixture.winner} is not among {winners!r}"
        )
    for name, hp in fixture.hp.items():
        found = [fighter.hp for fighter in fighters if name.lower() in fighter.name.lower()]
        result.count("outcomes", hp in found, f"{name} should end on {hp} HP, and ends on {found}")


def main(paths):
    total = Counter()
    for path in sorted(file for one in paths for file in (one.rglob("*.toml") if one.is_dir() else [one])):
        result = score(path)
        total += result.counts
        print(*(f"{path.stem}: {miss}\n" for miss in result.misses), sep="", end="")
    shares = (f"{what} {total[f'{what} right']}/{total[what]}" for what in ("faults", "turns", "outcomes"))
    print(
        *shares, *(f"{what} {total[what]}" for what in ("false accusations", "needless questions", "posts")), sep=", "
    )


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]] or [THREADS])
