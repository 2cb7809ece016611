"""Replay findings that exist only because a post was altered.

A reply that was right when it was written can look wrong against the altered post. So the thread is replayed with
the post as it was, and a finding that is absent from that replay is dropped.
"""

from dataclasses import dataclass, replace

from auditor.evidence.case import Case
from auditor.evidence.copies import Sighting
from auditor.evidence.timeline import Trail
from auditor.results import Check, Finding, Verdict
from auditor.thread import Thread

Originals = tuple[tuple[Trail, Sighting], ...]


@dataclass(frozen=True, slots=True)
class Alteration:
    finding: Finding
    originals: Originals  # the posts as they were before it


def knock_on_findings(case: Case, alterations: list[Alteration]) -> dict[tuple[str, str], Finding | None]:
    """By post and rule, each with any slip that its post made all the same, by the thread as it was."""
    alterations = [one for one in alterations if one.originals]
    if not (alterations and case.audit.findings):
        return {}
    # Each alone, then all at once: a reply may rest on two altered posts.
    groups = [[one] for one in alterations] + ([alterations] if len(alterations) > 1 else [])
    dropped: dict[tuple[str, str], Finding | None] = {}
    for group in groups:
        restored = _restored(case, tuple(original for one in group for original in one.originals))
        replayed = case.replay(restored).findings
        standing = {(finding.post_id, finding.rule) for finding in replayed}
        slips = {
            one.post_id: one for one in replayed if one.verdict is Verdict.ERROR and one not in case.audit.findings
        }
        # A slip that an open correction brings into its own post is reported nowhere else.
        spared = {one.finding.post_id for one in group if one.finding.verdict is not Verdict.CHANGED}
        dropped |= {
            (finding.post_id, finding.rule): slips.get(finding.post_id) if len(alterations) == 1 else None
            for finding in case.audit.findings
            if (finding.post_id, finding.rule) not in standing and finding.post_id not in spared
        }
    return dropped


def in_hindsight(case: Case, finding: Finding) -> Finding:
    """An error that shows only since someone else's earlier post was filled in is not held against the reply."""
    audited = case.timeline.audited
    if finding.verdict is not Verdict.ERROR or len(case.timeline.unlike) == 1:
        return finding
    at = next((at for at, post in enumerate(audited.thread.posts) if post.id == finding.post_id), None)
    if at is None:
        return finding
    reply, trails = audited.thread.posts[at], case.timeline.trails_in[audited]
    then = next(seen for seen in case.timeline.sightings(trails[at]) if seen.post.lines == reply.lines)
    edited = any(
        post.account != reply.account and (seen := trail.seen_in(then.copy)) and seen.post.lines != post.lines
        for trail, post in zip(trails[:at], audited.thread.posts, strict=False)
    )
    # The old copy must have been checked in full: an error that it could not show may well have been there.
    if not edited or case.result(then).check is not Check.CHECKED:
        return finding
    if any(one.post_id == then.post.id for one in case.audit_of(then.copy).findings):
        return finding
    remark = f"It agreed with the thread in copy {then.copy.number}; an earlier post has been edited since."
    return finding.doubted(remark)


def _restored(case: Case, originals: Originals) -> Thread:
    audited = case.timeline.audited
    trails = list(case.timeline.trails_in[audited])
    posts = dict(zip(trails, audited.thread.posts, strict=True))
    for trail, seen in originals:
        if trail in posts:
            posts[trail] = replace(posts[trail], lines=seen.post.lines, roll=seen.post.roll)
            continue
        above = [other for other in case.timeline.trails_in[seen.copy][: seen.position] if other in posts]
        trails.insert(trails.index(above[-1]) + 1 if above else 0, trail)
        posts[trail] = replace(seen.post, id=case.post_id(trail))
    return replace(audited.thread, posts=tuple(posts[trail] for trail in trails))
