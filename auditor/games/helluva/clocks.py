"""The two clocks that outlast a fight: the days of penalty after a Rage, and the days until a respawn."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from auditor.games.helluva.ending import respawn_roll
from auditor.games.helluva.figures import denied
from auditor.games.helluva.profile import is_profile
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import RAGE_DAYS, RAGE_PENALTY, TRAITS
from auditor.games.helluva.terms import Term, Use, terms
from auditor.reading.claims import ReadPost, Span
from auditor.reading.lines import words_of
from auditor.results import Aftermath

MEMORY = timedelta(days=30)  # Rages stack for as long as each follows the last within five days
_SLACK = timedelta(days=1)  # the rulebook does not say whether days are counted by the hour or by the calendar


def leave_aftermaths(fight: Fight) -> None:
    ended = fight.rounds[-1].closing.post.posted_at if fight.rounds else None
    if ended is None or fight.docket.thread.dates_guessed:
        return
    for fighter in fight.fighters.values():
        if post := _rage_declared(fight, fighter):
            fight.docket.aftermaths.append(_aftermath(fight, fighter, post, "rage", ended, RAGE_DAYS))
        if (throw := respawn_roll(fight, fighter)) and throw.roll.total:
            fight.docket.aftermaths.append(_aftermath(fight, fighter, throw.post, "death", ended, throw.roll.total))


def _aftermath(fight: Fight, fighter: Combatant, post: ReadPost, kind: str, since: datetime, days: int) -> Aftermath:
    return Aftermath(
        kind, fighter.name, fighter.account, since, days, f"post {post.number} of “{fight.docket.thread.title}”"
    )


def _own_terms(fight: Fight, fighter: Combatant) -> Iterator[tuple[ReadPost, Term]]:
    return ((post, term) for post in fight.posts if fight.author(post) is fighter for term in terms(post))


def _rage_declared(fight: Fight, fighter: Combatant) -> ReadPost | None:
    """With a figure in the same sentence, since rage is also just a word."""
    for post, term in _own_terms(fight, fighter):
        sentence = term.span.sentence
        counted = term.value > 0 or (term.use is Use.NAMED and sentence.claims("total"))
        if term.trait == "rage" and counted and not fighter.is_not_meant(sentence) and not denied(term.span):
            return post
    return None


def check_clocks(fight: Fight, fighter: Combatant) -> None:
    throw = next((one for played in fight.rounds for one in played.throws if one.account == fighter.account), None)
    if throw is None:
        return
    began = None if fight.docket.thread.dates_guessed else throw.post.post.posted_at
    known = (*fight.docket.elsewhere, *fight.docket.aftermaths)
    # Two copies of one fight, stored as two threads, count once.
    earlier = {(one.since, one.kind): one for one in known if began and one.since < began and _is_of(one, fighter)}
    rages, deaths = (
        [one for _, one in sorted(earlier.items(), key=lambda item: item[0]) if one.kind == kind]
        for kind in ("rage", "death")
    )
    post = next(filter(is_profile, fighter.profile.posts), fight.command_for(throw))
    if began and deaths and _still_runs(deaths[-1], began):
        message = f"{fighter.name} died in {deaths[-1].place}, and fights before the {deaths[-1].days} days are up."
        fight.report(post, "HH-37", message, _spans(fighter, post), sure=False)
    _check_rage(fight, fighter, post, _unpaid(rages, began) if began else [], throw.roll.modifier)


def _spans(fighter: Combatant, post: ReadPost) -> list[Span]:
    return [term.span for one, term in fighter.profile.terms if one is post and term.use is Use.TOTAL][-1:]


def _is_of(aftermath: Aftermath, fighter: Combatant) -> bool:
    return aftermath.account == fighter.account and words_of(aftermath.character)[:1] == words_of(fighter.name)[:1]


def _still_runs(aftermath: Aftermath, now: datetime) -> bool:
    return aftermath.since < now < aftermath.since + timedelta(days=aftermath.days) - _SLACK


def _unpaid(rages: list[Aftermath], now: datetime) -> list[Aftermath]:
    """The run of Rages, newest first, each of which came while the one before was still being paid for."""
    run = []
    for rage in reversed(rages):
        if not _still_runs(rage, now):
            break
        run.append(rage)
        now = rage.since
    return run


def _check_rage(fight: Fight, fighter: Combatant, post: ReadPost, rages: list[Aftermath], rolled_at: int) -> None:
    counted = sum({term.value for _, term in fighter.profile.terms if _is_temporary_penalty(term)})
    base = fighter.on_sheet("modifier") or next(iter(fighter.profile.figures(Use.TOTAL)), None)
    lowered = base is not None and rolled_at < base
    if not rages:
        if not (counted or lowered or fighter.profile.says("expired")):
            _check_own_account(fight, fighter)
        return
    due = RAGE_PENALTY * len(rages)
    if counted <= due or (lowered and not counted):
        return
    shown = f"only {counted}" if counted else "no penalty"
    message = f"{fighter.name} raged in {rages[0].place}, and so has {due}. The posts count {shown}."
    # Two characters of one player may share a name, unless the site's sheet ties this one to the account.
    identified = fighter.sheet is not None and fighter.sheet.account is not None and rages[0].character == fighter.name
    sure = identified and not counted and rolled_at == base != 0
    fight.report(
        post, "HH-51" if len(rages) > 1 else "HH-50", message, _spans(fighter, post), sure=sure, favours=fighter
    )


def _is_temporary_penalty(term: Term) -> bool:
    is_lasting = term.trait is not None and TRAITS[term.trait].lasting
    return term.value < 0 and term.use is not Use.TOTAL and not is_lasting


def _check_own_account(fight: Fight, fighter: Combatant) -> None:
    """The profile itself tells of a recent Rage."""
    for post, term in fighter.profile.terms:
        if term.trait == "aftermath" and term.span.sentence.says("lately") and not denied(term.span):
            message = f"{fighter.name} raged within the last {RAGE_DAYS} days, and counts no {RAGE_PENALTY} for it."
            sure = is_profile(post) and not term.span.sentence.find("AT", "YOU")
            fight.report(post, "HH-50", message, [term.span.sentence], sure=sure, favours=fighter)
            return
