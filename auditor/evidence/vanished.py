"""Posts that are no longer visible. Staff can remove a post too, so nothing here says who did."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.evidence.absences import Absence, absences
from auditor.evidence.attested import attested_dice
from auditor.evidence.case import Case
from auditor.evidence.copies import Sighting, provenance
from auditor.evidence.knock_on import Alteration
from auditor.evidence.rolls import below_average, own_rolls, shown
from auditor.evidence.text import wording_of
from auditor.evidence.timeline import Trail
from auditor.results import Change, Verdict
from auditor.thread import Post, Roll

LONGEST_EXTRACT = 300


def vanished_posts(case: Case) -> Iterator[Alteration]:
    found = list(absences(case.timeline))
    for absence in found:
        if absence.returned and absence.confirmed:
            sentence = f"This post was not visible in copy {absence.lacking[0].number}, and has come back since."
            yield Alteration(case.finding(Verdict.NOTE, case.rulebook.vanished_post, absence.trail, sentence), ())
    for run in _runs([absence for absence in found if not absence.returned]):
        if len({absence.last_seen.post.account for absence in run if not absence.last_seen.post.bot}) > 1:
            yield _lost_run(case, run)
        else:
            yield from (_lost_post(case, absence) for absence in run)


def _runs(found: list[Absence]) -> list[list[Absence]]:
    """Neighbours that went at the same time."""
    runs: list[list[Absence]] = []
    for absence in sorted(found, key=lambda one: (one.last_seen.copy.number, one.last_seen.position)):
        seen = absence.last_seen
        if runs and runs[-1][-1].last_seen == Sighting(seen.copy, seen.position - 1):
            runs[-1].append(absence)
        else:
            runs.append([absence])
    return runs


def _lost_run(case: Case, run: list[Absence]) -> Alteration:
    first = run[0]
    finding = case.finding(
        Verdict.QUESTION,
        "EV-07",
        first.trail,
        f"{len(run)} posts in a row by several accounts, from post {first.last_seen.position + 1} of copy "
        f"{first.last_seen.copy.number} on, are not in copy {first.lacking[0].number}.",
        "Staff may have moved or removed them, or the forum may have left them off a page.",
    )
    return Alteration(replace(finding, change=_change(first)), tuple((one.trail, one.last_seen) for one in run))


def _lost_post(case: Case, absence: Absence) -> Alteration:
    seen = absence.last_seen
    rolls = [placed.roll for placed in own_rolls(seen)]
    reroll = _reroll(case, absence, rolls)
    new_rolls = case.latest(reroll).post.rolls if reroll else ()
    rolled = _listed(rolls) or "; ".join(fact.value for fact in attested_dice(case.result(seen)))
    verdict, why = _verdict(case, absence, has_dice=bool(rolled))
    dice = f", which rolled {rolled}," if rolled else ""
    finding = case.finding(
        verdict,
        case.rulebook.vanished_post,
        absence.trail,
        f"Post {seen.position + 1} of copy {seen.copy.number}{dice} is no longer visible.",
        f"In its place the same account rolled {_listed(new_rolls)}." if reroll else "",
        "Staff may have removed it.",
        why,
        provenance(seen.copy),
    )
    rise = _luck(new_rolls, rolls)
    helps = rise > 0 if rise else True if rolls and not reroll and below_average(rolls[0]) else None
    favours = case.gainer(absence.trail, helps)
    gain = f"{abs(rise)} on the dice" if rise else "losing a low roll"
    change = replace(_change(absence), related_post_id=case.post_id(reroll) if reroll else None)
    finding = replace(finding, change=change, favours=favours, gain=gain if favours else None)
    # Put back beside its re-roll, it would hide that post's own slips.
    return Alteration(finding, () if reroll and not seen.answered else ((absence.trail, seen),))


def _verdict(case: Case, absence: Absence, *, has_dice: bool) -> tuple[Verdict, str]:
    seen = absence.last_seen
    if not has_dice:
        if _has_twin(seen.post, absence.lacking[-1].thread.posts):
            return Verdict.NOTE, "It held no dice, and another post by the same account has the same words."
        if not case.rulebook.forbids_deleting:
            relied_on = seen.answered and case.result(seen).facts
            return Verdict.QUESTION if relied_on else Verdict.NOTE, "It held no dice."
    typed_by_staff = has_dice and not (seen.post.rolls or seen.post.bot)
    if typed_by_staff and _has_twin(seen.post, absence.lacking[-1].thread.posts):
        return Verdict.NOTE, "Another post by the same account has the same words and dice."
    if absence.confirmed:
        return Verdict.CHANGED, ""
    if seen.copy.thread.transcript:
        return Verdict.QUESTION, "Copying can skip a post: look at the thread itself to confirm this."
    if absence.fetches:
        return Verdict.QUESTION, "No second complete fetch has confirmed this: audit the thread's link again."
    return Verdict.QUESTION, (
        "Saved files can lack a post that the forum still shows, and cannot be fetched again: "
        "audit the thread's link, or look at the forum, to confirm this."
    )


def _has_twin(post: Post, others: tuple[Post, ...]) -> bool:
    return any(other.author == post.author and wording_of(other) == wording_of(post) for other in others)


def _reroll(case: Case, absence: Absence, rolls: list[Roll]) -> Trail | None:
    """The same account's next roll of the same dice, if nobody else has rolled since the place where it stood."""
    seen, later = absence.last_seen, absence.lacking[-1]
    above = case.timeline.trails_in[seen.copy][: seen.position]
    start = max((trail.positions.get(later, -1) for trail in above), default=-1) + 1
    # By the author's other posts, since the account may have been renamed.
    own = [
        trail for trail, post in zip(above, seen.copy.thread.posts, strict=False) if post.account == seen.post.account
    ]
    accounts = {seen.post.account, *(now.post.account for trail in own if (now := trail.seen_in(later)))}
    for trail, post in zip(case.timeline.trails_in[later][start:], later.thread.posts[start:], strict=True):
        if rolls and post.rolls:
            if post.account not in accounts:
                return None
            if post.rolls[0].dice == rolls[0].dice:
                return trail
    return None


def _luck(new: tuple[Roll, ...], old: list[Roll]) -> int:
    """How much higher the new dice fell."""
    return sum(
        now.natural - was.natural
        for now, was in zip(new, old, strict=False)
        if now.dice == was.dice and now.natural is not None and was.natural is not None
    )


def _listed(rolls: tuple[Roll, ...] | list[Roll]) -> str:
    return "; ".join(map(shown, rolls))


def _change(absence: Absence) -> Change:
    seen = absence.last_seen
    text = " / ".join([*([str(seen.post.roll)] if seen.post.roll else []), *(line.text for line in seen.post.lines)])
    extract = text if len(text) <= LONGEST_EXTRACT else f"{text[:LONGEST_EXTRACT]}…"
    first_seen = absence.lacking[0].taken_at
    return Change(extract, None, min(seen.copy.not_before, first_seen), first_seen, replied=seen.answered)
