"""Errors that rest on a figure which may be only talk. The next figure shows whether play went on from it."""

from dataclasses import dataclass

from auditor.replay.docket import Docket
from auditor.results import Finding, Verdict


@dataclass(frozen=True)
class Suspended:
    """A finding that stands as a question for now."""

    docket: Docket
    index: int
    finding: Finding

    def decide(self, *, played_on: bool) -> None:
        findings = self.docket.findings
        if findings[self.index].verdict is Verdict.QUESTION:  # and has not been corrected since
            note = self.finding.put_right("Play goes on from the right figure, so something else was probably meant.")
            findings[self.index] = self.finding if played_on else note


def suspend(docket: Docket) -> Suspended:
    """Makes the latest finding no more than a question, until it is decided."""
    finding = docket.findings[-1]
    if finding.verdict is Verdict.ERROR:
        docket.findings[-1] = finding.doubted("The figure may be meant as something else.")
    return Suspended(docket, len(docket.findings) - 1, finding)
