"""Posts that differ between copies: one finding each, however many things changed in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from auditor.evidence.attested import attested_differences
from auditor.evidence.case import Case
from auditor.evidence.copies import Copy, Sighting, provenance
from auditor.evidence.dice import dice_differences
from auditor.evidence.facts import fact_differences
from auditor.evidence.knock_on import Alteration
from auditor.evidence.timeline import Trail
from auditor.evidence.versions import DICE, Difference, ever_changed, step_between, versions
from auditor.results import Change, Finding, Verdict

MOST_SENTENCES = 8


def edited_posts(case: Case) -> Iterator[Alteration]:
    changed = (trail for trail in case.timeline.trails if ever_changed(case.timeline, trail))
    differences = {trail: found for trail in changed if (found := _differences(case, trail))}
    for copy, trails in _upheavals(differences).items():
        yield Alteration(_upheaval(case, copy, trails), ())
        for trail in trails:
            differences[trail] = [one for one in differences[trail] if _upheaval_key(one) is not copy]
    for trail, found in differences.items():
        if found:
            original: Sighting = found[0].step.before
            yield Alteration(_finding(case, trail, found), ((trail, original),))


def _differences(case: Case, trail: Trail) -> list[Difference]:
    """Every change in a post's life, so that a later copy washes none out.

    Each form is compared with all earlier ones, since one between them may be unreadable. A change is kept
    only from the shortest span that shows it.
    """
    forms, found = versions(case.timeline, trail), []
    last_changed: dict[str, int] = {}
    for now, new in enumerate(forms):
        for was in reversed(range(now)):
            step = step_between(case.timeline, forms[was], new)
            facts = fact_differences(case, step)
            if facts and was < now - 1:
                # A figure that was free to change on the way is not held to its first value.
                between = {fact.name for form in forms[was + 1 : now] for fact in case.result(form[0]).facts}
                facts = [one for one in facts if one.after and one.subject not in between]
            dice = dice_differences(case, step) + attested_differences(case, step)
            fresh = [one for one in dice + facts if last_changed.get(one.subject, 0) <= was]
            last_changed |= {one.subject: now for one in fresh}
            found += fresh
    return found


def _upheaval_key(difference: Difference) -> Copy | None:
    return difference.step.after.copy if difference.subject == DICE else None


def _upheavals(differences: dict[Trail, list[Difference]]) -> dict[Copy, list[Trail]]:
    """Copies in which most dice posts changed, and those of several accounts: the forum's doing, most likely."""
    changed: dict[Copy, dict[Trail, Sighting]] = defaultdict(dict)
    for trail, found in differences.items():
        for difference in found:
            if copy := _upheaval_key(difference):
                changed[copy][trail] = difference.step.before
    return {
        copy: list(posts)
        for copy, posts in changed.items()
        if len({seen.post.account for seen in posts.values()}) > 1
        and 2 * len(posts) > max(sum(bool(post.rolls) for post in seen.copy.thread.posts) for seen in posts.values())
    }


def _upheaval(case: Case, copy: Copy, trails: list[Trail]) -> Finding:
    return case.finding(
        Verdict.QUESTION,
        "EV-07",
        trails[0],
        f"The dice of {len(trails)} posts by several accounts, from this one on, all differ in copy {copy.number}.",
        "That points to a change in the forum or its dice plugin, not to any player.",
        "The earlier dice are in the stored copies.",
    )


def _may_be_miscopied(difference: Difference) -> bool:
    """Copied text loses strike-outs and the ends of quotes, and has only a name and a time to tell posts apart.

    So only typed dice count there, in a post that is its author's only one of that moment. An export has ids.
    """
    step = difference.step
    if not step.after.copy.thread.transcript:
        return False
    if step.after.copy.thread.exported and step.before.copy.thread.exported:
        return False
    old_figures, new_figures = (
        sum(character.isdigit() for line in seen.post.lines for character in line.text)
        for seen in (step.before, step.after)
    )
    may_be_struck = new_figures > old_figures and len(step.after.post.lines) == len(step.before.post.lines)
    return not difference.attested or may_be_struck or not (step.before.alone and step.after.alone)


def _finding(case: Case, trail: Trail, found: list[Difference]) -> Finding:
    lead = min(found, key=lambda one: list(Verdict).index(one.verdict))
    step = lead.step
    together = [one for one in found if one.step == step]
    sentences = [one.sentence for one in (*together, *(one for one in found if one.step != step))]
    if len(sentences) > MOST_SENTENCES:
        sentences[MOST_SENTENCES:] = [f"The stored copies show {len(sentences) - MOST_SENTENCES} more."]
    # "Only the modifier differs" would excuse the whole post, so a remark must hold for all that is as grave.
    remarks = {one.remark for one in found if one.verdict is lead.verdict}
    doubtful = lead.verdict is Verdict.CHANGED and _may_be_miscopied(lead)
    finding = case.finding(
        Verdict.QUESTION if doubtful else lead.verdict,
        lead.rule,
        trail,
        *sentences,
        lead.remark if len(remarks) == 1 else "",
        "" if step.in_order else "Which of the two copies is the older cannot be told.",
        provenance(step.before.copy, step.after.copy),
    )
    telling = [one for one in together if one.helps_author is not None and step.in_order]
    helps = any(one.helps_author for one in telling) if telling else None
    favours = case.gainer(trail, helps)
    gains = [one.gain for one in telling if one.gain and one.helps_author == helps and favours]
    change = Change(
        before="; ".join(one.before for one in together),
        after="; ".join(one.after or "removed" for one in together),
        last_seen=min(step.before.copy.not_before, step.after.copy.not_before),
        first_seen=step.after.copy.taken_at
        if step.in_order
        else max(step.before.copy.taken_at, step.after.copy.taken_at),
        editor=step.editor,
        replied=step.before.answered,
    )
    excerpts = tuple(one.excerpt for one in together if one.excerpt)
    return replace(
        finding, excerpts=excerpts, favours=favours, gain=", ".join(dict.fromkeys(gains)) or None, change=change
    )
