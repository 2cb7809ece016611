"""Joins the evidence to an audit."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.evidence.blind_spots import blind_spots
from auditor.evidence.case import Case, Replay, Rulebook
from auditor.evidence.copies import Copy
from auditor.evidence.edits import edited_posts
from auditor.evidence.knock_on import in_hindsight, knock_on_findings
from auditor.evidence.single_copy import single_copy_findings
from auditor.evidence.timeline import Timeline
from auditor.evidence.vanished import vanished_posts
from auditor.results import Audit, Finding, Verdict


def add_evidence(
    audit: Audit,
    copies: Sequence[Copy],
    replay: Replay,
    rulebook: Rulebook,
    staff: tuple[str, ...] = (),
    corrected: Audit | None = None,
) -> Audit:
    """`audit` is of the last of `copies`, and `replay` audits any other form of the thread in the same way.

    `corrected` is that copy as staff say it should be read. It supplies the slips, and can hide no change.
    """
    shown = corrected or audit
    case = Case(audit, Timeline(copies), replay, rulebook, staff)
    alterations = [*vanished_posts(case), *edited_posts(case)]
    evidence = _one_per_post([*(one.finding for one in alterations), *single_copy_findings(case)])
    dropped = knock_on_findings(case, alterations)
    limits = list(blind_spots(case.timeline))
    if dropped:
        limits.append("Figures that disagree only because a post was altered or removed are not listed as slips.")
    slips = dict.fromkeys(filter(None, (dropped.get((one.post_id, one.rule), one) for one in shown.findings)))
    findings = [*evidence, *(in_hindsight(case, finding) for finding in slips)]
    places = _places(case)
    findings.sort(key=lambda finding: (_gravity(finding), places.get(finding.post_id, 0)))
    return replace(shown, findings=tuple(findings), limits=(*shown.limits, *limits))


def _gravity(finding: Finding) -> int:
    return list(Verdict).index(finding.verdict)


def _one_per_post(findings: list[Finding]) -> list[Finding]:
    """The gravest on each post. Two proven changes, an edit and then a removal, are told together."""
    kept: dict[str, Finding] = {}
    for finding in sorted(findings, key=_gravity):
        first = kept.setdefault(finding.post_id, finding)
        if first is not finding and finding.change:
            kept[finding.post_id] = first.remarked(finding.message)
    return list(kept.values())


def _places(case: Case) -> dict[str, float]:
    """Thread order. A post that the audited copy lacks comes just before the one that took its position."""
    places: dict[str, float] = {}
    for trail in case.timeline.trails:
        seen = case.latest(trail)
        places[case.post_id(trail)] = seen.position - (0 if seen.copy is case.timeline.audited else 0.5)
    return places
