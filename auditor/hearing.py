"""From a thread's stored copies and staff's decisions to its audit. Needs no network, and repeats exactly."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from auditor.aftermaths import aftermaths_before
from auditor.evidence import Copy, Rulebook, add_evidence
from auditor.games import game_named
from auditor.reading.bots import credit_rolls
from auditor.referee import as_posted, audit_thread
from auditor.results import Aftermath, Audit, Force, History, Verdict
from auditor.review.corrections import corrected_site, misplaced, replay_corrected
from auditor.review.decisions import ChooseGame, Decision
from auditor.review.force import force_of, outplayed
from auditor.review.record import with_record
from auditor.site import Site
from auditor.store import Neighbour, StoredCopy

Neighbours = Callable[[StoredCopy], Sequence[Neighbour]]  # as `Store.neighbours`


def audit_copies(
    copies: Sequence[StoredCopy],
    neighbours: Neighbours = lambda _copy: (),
    decisions: Sequence[Decision] = (),
    *,
    fill_gaps: bool = False,
) -> Audit:
    """Audit the last copy by the rules and settings stored with it.

    With `fill_gaps`, the findings on posts that it lacks are kept from the last copy that was whole.
    """
    last = copies[-1]
    decisions = [one for one in decisions if one.borrowed or one.copy <= last.number]
    audit, force = _heard(copies, neighbours, decisions)
    whole = next((copy for copy in reversed(copies) if copy.thread.complete), last)
    if fill_gaps and whole is not last:
        audit = _with_gaps_filled(audit, _heard(copies[: whole.number], neighbours, decisions)[0], whole.number)
    history = History(len(copies), copies[0].taken_at, last.taken_at, last.hash, last.supplied_by)
    return with_record(replace(audit, history=history), force)


def evidence_in(copies: Sequence[StoredCopy], dice_bots: Sequence[str]) -> list[Copy]:
    threads = {id(one.thread): one.thread for one in copies}  # alike copies share one
    credited = {identity: credit_rolls(thread, dice_bots) for identity, thread in threads.items()}
    return [
        Copy(one.number, credited[id(one.thread)], one.started_at, one.taken_at, one.fetched, one.site.dice)
        for one in copies
    ]


def _heard(
    copies: Sequence[StoredCopy], neighbours: Neighbours, decisions: Sequence[Decision]
) -> tuple[Audit, dict[Decision, Force]]:
    last = copies[-1]
    # The game, the roles and the pins rest on no post, so they are known before any is read.
    general = _in_force(force_of([one for one in decisions if not one.post_id], (), None))
    rules = next((one.act.game for one in general if isinstance(one.act, ChooseGame)), last.rules)
    site = corrected_site(last.site, last.thread, general)
    plain = audit_thread(credit_rolls(last.thread, site.dice_bots), rules, site)
    game = game_named(plain.rules) if plain.rules else None
    elsewhere = aftermaths_before(last.thread, game, neighbours(last)) if game and game.memory else []
    if elsewhere:
        plain = audit_thread(plain.thread, rules, site, elsewhere)
    threads = [one.thread for one in copies]
    force = force_of(decisions, threads, plain.rules)
    lapsed = [*misplaced(last.thread, _in_force(force)), *outplayed(_in_force(force), threads, plain)]
    force |= dict.fromkeys(lapsed, Force.LAPSED)
    corrected = replay_corrected(plain, last.thread, site, elsewhere, _in_force(force))
    audit = _compared(plain, copies, site, elsewhere, corrected)
    if len(copies) > 1 and (site.staff, site.dice_bots) != (last.site.staff, last.site.dice_bots):
        uncast = audit_thread(credit_rolls(last.thread, last.site.dice_bots), plain.rules, last.site, elsewhere)
        audit = _with_changes_of(audit, _compared(uncast, copies, last.site, elsewhere))
    return as_posted(audit, last.thread), force


def _compared(
    plain: Audit,
    copies: Sequence[StoredCopy],
    site: Site,
    elsewhere: Sequence[Aftermath],
    corrected: Audit | None = None,
) -> Audit:
    game = game_named(plain.rules) if plain.rules else None
    rulebook = Rulebook(game.rules, game.evidence_rules) if game else Rulebook()
    replay = partial(audit_thread, rules=plain.rules, site=site, elsewhere=elsewhere)
    return add_evidence(plain, evidence_in(copies, site.dice_bots), replay, rulebook, site.staff, corrected)


def _with_changes_of(audit: Audit, other: Audit) -> Audit:
    """A role that staff give may bring a change to light, but never puts one out of sight."""
    shown = {one.post_id for one in audit.findings if one.verdict is Verdict.CHANGED}
    hidden = {one.post_id: one for one in other.findings if one.verdict is Verdict.CHANGED and one.post_id not in shown}
    rest = (one for one in audit.findings if not (one.change and one.post_id in hidden))
    return replace(audit, findings=(*hidden.values(), *rest))


def _with_gaps_filled(audit: Audit, earlier: Audit, number: int) -> Audit:
    """Otherwise a page that failed to load would clear its findings from the queue."""
    covered = {post.id for post in audit.thread.posts} | {one.post_id for one in audit.findings}
    remark = f"This is from copy {number}, since the latest copy lacks the post."
    kept = (one.remarked(remark) for one in earlier.findings if one.post_id not in covered)
    return replace(audit, findings=(*audit.findings, *kept))


def _in_force(force: dict[Decision, Force]) -> list[Decision]:
    return [decision for decision, state in force.items() if state is Force.STANDS]
