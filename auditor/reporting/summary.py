"""The verdict and the coverage, in the words with which every report opens."""

from collections import Counter
from dataclasses import dataclass

from auditor.reporting.plain import count, join
from auditor.results import Audit, Check, Stakes, Status, Verdict

VERDICT_NOUNS = {
    Verdict.CHANGED: "change",
    Verdict.ERROR: "error",
    Verdict.QUESTION: "question",
    Verdict.NOTE: "note",
}
RESULT_WARNINGS = {
    Stakes.OTHER_WINNER: "Put right, with the same dice, the fight has a different winner.",
    Stakes.FIGHT_GOES_ON: "Put right, with the same dice, the fight would not be over yet.",
}


@dataclass(frozen=True, slots=True)
class Coverage:
    posts: int
    checked: int
    partial: int
    unchecked: int

    @property
    def turns(self) -> int:
        return self.checked + self.partial + self.unchecked

    def __str__(self) -> str:
        read = f"{count(self.posts, 'post')} read"
        if not self.turns:
            return f"{read}; no turn was recognised."
        shares = {"checked in full": self.checked, "checked in part": self.partial, "not checked": self.unchecked}
        told = ", ".join(f"{number} {share}" for share, number in shares.items() if number)
        return f"{read}. Of {count(self.turns, 'turn')}: {told}."


@dataclass(frozen=True, slots=True)
class Summary:
    status: Status
    label: str
    headline: str
    remarks: tuple[str, ...]  # what to know before trusting the headline
    coverage: Coverage


def summarise(audit: Audit) -> Summary:
    checks = Counter(result.check for result in audit.posts)
    coverage = Coverage(len(audit.posts), checks[Check.CHECKED], checks[Check.PARTIAL], checks[Check.UNCHECKED])
    verdicts = Counter(finding.verdict for finding in audit.findings)
    notes = verdicts.pop(Verdict.NOTE, 0)
    label = audit.status.capitalize()
    if audit.status is Status.FINDINGS:
        found = join(count(verdicts[verdict], noun) for verdict, noun in VERDICT_NOUNS.items() if verdicts[verdict])
        headline = f"{found} for staff to look at"
    elif audit.status is Status.INCOMPLETE:
        headline = "Not enough was checked to call this clean"
    elif coverage.partial:
        label, headline = "Clean, partly checked", "Nothing wrong in the parts that could be checked"
    else:
        headline = "Nothing wrong in the turns of this fight"
    remarks = [*_result_warnings(audit), *_holes(audit, coverage)]
    if notes:
        remarks.append(f"{count(notes, 'note')} below {'needs' if notes == 1 else 'need'} no ruling.")
    return Summary(audit.status, label, headline, tuple(remarks), coverage)


def _result_warnings(audit: Audit) -> list[str]:
    stakes = {finding.stakes for finding in audit.findings} | {encounter.stakes for encounter in audit.encounters}
    return [warning for stake, warning in RESULT_WARNINGS.items() if stake in stakes]


def _holes(audit: Audit, coverage: Coverage) -> list[str]:
    holes = []
    if not audit.thread.complete:
        holes.append("Part of the thread is missing from this copy.")
    if audit.rules is None:
        holes.append("No game was recognised, so no rule of play was checked. Name the game with --rules.")
    elif not audit.encounters:
        holes.append("No fight was recognised in this thread.")
    if coverage.unchecked:
        holes.append(f"{count(coverage.unchecked, 'turn')} could not be checked at all.")
    if coverage.partial:
        holes.append(f"{count(coverage.partial, 'turn')} could be checked only in part.")
    return holes
