"""The verdict and the coverage, in the words with which every report opens."""

from collections import Counter
from dataclasses import dataclass

from auditor.reporting.findings import STAKES
from auditor.reporting.plain import count, join
from auditor.results import UPSETS, Audit, Check, Status, Verdict

CHECKS = {Check.CHECKED: "checked in full", Check.PARTIAL: "checked in part", Check.UNCHECKED: "not checked"}
VERDICT_NOUNS = {
    Verdict.CHANGED: "change",
    Verdict.ERROR: "error",
    Verdict.QUESTION: "question",
    Verdict.NOTE: "note",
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

    @property
    def read(self) -> str:
        turns = f"with {count(self.turns, 'turn')}" if self.turns else "and no turn recognised"
        return f"{count(self.posts, 'post')} read, {turns}"

    @property
    def shares(self) -> list[tuple[Check, int, str]]:
        numbers = (self.checked, self.partial, self.unchecked)
        return [(check, number, words) for (check, words), number in zip(CHECKS.items(), numbers, strict=True)]

    def __str__(self) -> str:
        shares = ", ".join(f"{number} {words}" for _, number, words in self.shares if number)
        return f"{self.read}: {shares}." if shares else f"{self.read}."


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
    elif audit.dismissed and not coverage.partial:
        headline = "No finding stands"
    elif coverage.partial:
        label, headline = "Clean, partly checked", "Nothing wrong in the parts that could be checked"
    else:
        headline = "Nothing wrong in any turn"
    if audit.status is Status.CLEAN and any(result.read_as for result in audit.posts):
        label, headline = f"{label}, as corrected", f"{headline}, as staff corrected the posts"
    remarks = [*_result_warnings(audit), *_holes(audit, coverage), *_by_staff(audit)]
    if notes:
        remarks.append(f"{count(notes, 'note below needs', 'notes below need')} no ruling.")
    return Summary(audit.status, label, headline, tuple(remarks), coverage)


def _result_warnings(audit: Audit) -> list[str]:
    stakes = {finding.stakes for finding in audit.findings} | {encounter.stakes for encounter in audit.encounters}
    return [STAKES[upset] for upset in UPSETS if upset in stakes]


def _by_staff(audit: Audit) -> list[str]:
    corrected = sum(result.read_as is not None for result in audit.posts)
    dismissed = [f"Staff dismissed {count(len(audit.dismissed), 'finding')}."] if audit.dismissed else []
    return [*dismissed, f"Staff corrected the reading of {count(corrected, 'post')}."] if corrected else dismissed


def _holes(audit: Audit, coverage: Coverage) -> list[str]:
    holes = []
    if not audit.thread.complete:
        holes.append("Part of the thread is missing from this copy.")
    if not audit.compared:
        holes.append("Earlier copies could not be opened, so edits were not looked for.")
    if audit.thread.transcript:
        holes.append("The dice in copied text were taken as written.")
    if audit.rules is None:
        holes.append("No game was recognised, so no rule of play was checked. Name the game with --rules.")
    elif not audit.encounters:
        holes.append("No fight was recognised in this thread.")
    if coverage.unchecked:
        holes.append(f"{count(coverage.unchecked, 'turn')} could not be checked at all.")
    if coverage.partial:
        holes.append(f"{count(coverage.partial, 'turn')} could be checked only in part.")
    if unknown := {ability.name for ability in audit.unknown_abilities}:
        holes.append(f"{count(len(unknown), 'unknown ability', 'unknown abilities')} had to be taken on trust.")
    return holes
