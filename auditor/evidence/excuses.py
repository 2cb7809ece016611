"""The honest reasons for which a figure is rewritten. Only a rewrite with none of them stays `changed`."""

import re
from dataclasses import replace

from auditor.evidence.case import Case
from auditor.evidence.copies import Sighting
from auditor.evidence.text import lines_of, wording
from auditor.evidence.versions import Difference, Step
from auditor.results import Category, Check, Verdict
from auditor.thread import Post

# "Fixed" is also story ("she fixed her gaze"), so it counts only when set apart or said of a figure or a post.
ANNOUNCEMENT = re.compile(
    r"\b(?:edit(?:ed|ing|s)?|eta|correction|oops|whoops|typo|my bad|miscount\w*|miscalc\w*|retcon\w*)\b"
    r"|(?:^|[(\[{*]|\booc\b)\W*(?:fix(?:ed)?|corrected|updated)\b"
    r"|\b(?:fix(?:ed|ing)?|correct(?:ed|ing)|updat(?:ed|ing))\b[^.!?]{0,25}\b(?:hp|health|maths?|stats?|post|numbers?)\b"
    r"|\b(?:hp|health|maths?|stats?|post|numbers?)\W+(?:fixed|corrected|updated)\b",
    re.IGNORECASE,
)
# In other posts, "will edit" is the everyday placeholder and announces nothing.
ANNOUNCED_ELSEWHERE = re.compile(
    r"(?<!ll )\b(?:edited|fixed|corrected|updated|changed|edit|fix|correct|update)\b[^.!?]{0,25}"
    r"\b(?:hp|health|maths?|stats?|numbers?|intro|block|(?:last|previous|first|earlier|opening|your) post)\b",
    re.IGNORECASE,
)
REROLL_ANNOUNCED = re.compile(
    r"\b(?:correction|typo|mistyped|miscopied|misread|re-?rolled|(?:edited|fixed|corrected|redid|voided)"
    r"\b[^.!?]{0,25}\b(?:rolls?|dice|die|round|post|above|r\d+))\b",
    re.IGNORECASE,
)


def judge_rewrite(case: Case, difference: Difference) -> Difference | None:
    """None when it was rewritten before any reply, which is everyone's right."""
    step = difference.step
    reply = _reply(case, step.after)
    answered = _reply(case, step.before) is not None
    edited_at = step.after.post.edited_at if step.newly_stamped else None
    if not answered and (reply is None or (edited_at and reply.posted_at and edited_at <= reply.posted_at)):
        return None
    if excuse := _excuse(case, difference):
        return replace(difference, verdict=Verdict.NOTE, remark=excuse)
    if not answered:
        if edited_at:  # a stamp shows only the last edit, and an earlier one may have made this change
            remark = "The post's last edit came after the reply, but the copies cannot show that this change did."
            return replace(difference, verdict=Verdict.QUESTION, remark=remark)
        return replace(difference, verdict=Verdict.NOTE, remark="This may have been done before anyone replied.")
    if not step.in_order:
        return replace(difference, verdict=Verdict.QUESTION)
    if case.result(step.before).opening and _in_ledger(case, difference, later=True):
        remark = "The new figure is one that the fight later reached, so the post may be kept as a running total."
        return replace(difference, verdict=Verdict.QUESTION, remark=remark)
    return difference


def judge_reroll(case: Case, difference: Difference) -> Difference:
    """For typed dice. Being staff is no excuse here, since staff are the ones who roll."""
    step = difference.step
    if _announced(step):
        return replace(difference, verdict=Verdict.NOTE, remark="The post says that it was corrected.")
    if _staff_own_up(case, step):
        return replace(difference, verdict=Verdict.NOTE, remark="A later post by staff speaks of a correction.")
    if difference.verdict is Verdict.CHANGED and _slips(case, step.before) > _slips(case, step.after):
        remark = "The earlier copy did not add up, so this may put right a slip of the pen."
        return replace(difference, verdict=Verdict.QUESTION, remark=remark)
    return difference


def _staff_own_up(case: Case, step: Step) -> bool:
    trails, posts = case.timeline.trails_in[step.after.copy], step.after.copy.thread.posts
    since = (post for trail, post in zip(trails, posts, strict=True) if step.before.copy not in trail.positions)
    lines = (line for post in since if post.author.casefold() in case.staff for line in post.lines if not line.quotes)
    return any(REROLL_ANNOUNCED.search(line.text) for line in lines)


def _reply(case: Case, seen: Sighting) -> Post | None:
    """The next turn by someone else. Chat and introductions rely on nothing, so they lock nothing."""
    for result in case.audit_of(seen.copy).posts[seen.position + 1 :]:
        if result.post.account != seen.post.account and result.check is not Check.NO_ACTION and not result.opening:
            return result.post
    return None


def _excuse(case: Case, difference: Difference) -> str | None:
    step = difference.step
    post = step.after.post
    if step.editor and step.editor not in (post.author, step.before.post.author):
        return f"The edit is stamped with the name of {step.editor}, not the author's."
    if post.author.casefold() in case.staff:
        return "The post is staff's own."
    if _announced(step):
        return "The post says that it was corrected."
    if _announced_elsewhere(case, step):
        return "A later post speaks of a correction."
    if _slips(case, step.before) > _slips(case, step.after) or _in_ledger(case, difference, later=False):
        return "This puts right a slip in the earlier copy."
    return None


def _announced(step: Step) -> bool:
    def marks(post: Post) -> int:
        return sum(len(line.struck) + len(ANNOUNCEMENT.findall(line.text)) for line in post.lines)

    # Counted, so that an old EDIT note does not cover a new change; but one may replace a "will edit".
    old_lines = lines_of(step.before.post)
    new_note = any(
        re.match(r"\W*(?:edit|eta|correction)\b", line.text, re.IGNORECASE) and wording(line.text) not in old_lines
        for line in step.after.post.lines
    )
    return new_note or marks(step.after.post) > marks(step.before.post)


def _announced_elsewhere(case: Case, step: Step) -> bool:
    """The author owns up to it in a post made since, or the last word before the change asked for it."""
    posts, trails = step.after.copy.thread.posts, case.timeline.trails_in[step.after.copy]
    known = [at for at, trail in enumerate(trails) if step.before.copy in trail.positions]
    since = posts[max(known[-1], step.after.position + 1) :]
    return any(ANNOUNCED_ELSEWHERE.search(line.text) for post in since for line in post.lines if not line.quotes)


def _slips(case: Case, seen: Sighting) -> int:
    findings = case.audit_of(seen.copy).findings
    return sum(one.post_id == seen.post.id and one.category is not Category.TAMPERING for one in findings)


def _in_ledger(case: Case, difference: Difference, *, later: bool) -> bool:
    """The new HP is what this post should have shown with every slip put right; or else what a later post shows."""
    if not difference.after or not re.search(r"\b(?:hp|health)\b", difference.subject, re.IGNORECASE):
        return False
    figure = difference.after.rpartition(": ")[2]
    seen = difference.step.after if later else difference.step.before
    entries = [entry for fight in case.audit_of(seen.copy).encounters for entry in fight.entries]
    if later:
        fallen = (entry for entry in entries if entry.post_id != seen.post.id and len(entry.working.terms) > 1)
        lowered = _number(figure) < _number(difference.before.rpartition(": ")[2])
        return lowered and any(str(entry.played) == figure for entry in fallen)
    wrong = (entry for entry in entries if entry.post_id == seen.post.id and entry.claimed != entry.corrected)
    return any(entry.claimed is not None and str(entry.corrected) == figure for entry in wrong)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() else 0
