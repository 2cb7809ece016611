"""The two clocks that outlast a fight: the days of penalty after a Rage, and the days until a respawn."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from auditor.games.helluva.ending import respawn_roll
from auditor.games.helluva.figures import denied
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import RAGE_DAYS, RAGE_PENALTY
from auditor.games.helluva.terms import Term, Use, terms
from auditor.reading.claims import ReadPost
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
        of_another = sentence.find("YOU") or sentence.meaning("NAME") not in (None, fighter.name)
        if term.trait == "rage" and counted and not of_another and not denied(term.span):
            return post
    return None


def check_clocks(fight: Fight, fighter: Combatant) -> None:
    throw = next((one for played in fight.rounds for one in played.throws if one.account == fighter.account), None)
    if throw is None:
        return
    began = None if fight.docket.thread.dates_guessed else throw.post.post.posted_at
    known = (*fight.docket.elsewhere, *fight.docket.aftermaths)
    own = {
        one.since: one for one in known if began and one.since < began and one.kind == "rage" and _is_of(one, fighter)
    }
    deaths = [
        one for one in known if began and one.kind == "death" and _is_of(one, fighter) and _still_runs(one, began)
    ]
    post = next(iter(fighter.profile.posts), None) if fighter.profile.terms else None
    post = fighter.profile.terms[0][0] if post else fight.command_for(throw)
    spans = [term.span for one, term in fighter.profile.terms if one is post and term.use is Use.TOTAL][-1:]
    for death in deaths[:1]:
        message = f"{fighter.name} died and rolled {death.days} days to respawn, in {death.place}, and fights again before they are up."
        fight.report(post, "HH-37", message, spans, sure=False)
    rages = _unpaid([own[since] for since in sorted(own)], began) if began else []
    _check_rage(fight, fighter, post, rages, throw.roll.modifier)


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
    profile = fighter.profile
    penalties = [
        value
        for value in profile.figures(Use.PRICED, Use.LOOSE, Use.ODD, Use.TOTAL)
        if value < 0 and value % RAGE_PENALTY == 0
    ]
    totals = profile.figures(Use.TOTAL)
    base = fighter.on_sheet("modifier") or next(iter(totals), None)
    due = RAGE_PENALTY * len(rages)
    spans = [term.span for one, term in profile.terms if one is post and term.use is Use.TOTAL][-1:]
    lowered = base is not None and rolled_at < base and (rolled_at != 0 or len(set(totals)) > 1)
    if rages and sum(penalties) > due and (penalties or not lowered):
        counted = f"only {sum(penalties)}" if penalties else "no penalty"
        message = f"{fighter.name} raged in {rages[0].place}, and so fights at {due}. The posts count {counted}."
        # Two characters of one player may share a name, unless the site's sheet ties this one to the account.
        identified = (
            fighter.sheet is not None and fighter.sheet.account is not None and rages[0].character == fighter.name
        )
        sure = identified and base is not None and rolled_at >= base and rolled_at != 0 and not penalties
        fight.report(post, "HH-51" if len(rages) > 1 else "HH-50", message, spans, sure=sure, favours=fighter)
    elif not rages and not penalties and not lowered and not profile.says("expired"):
        _check_own_account(fight, fighter)


def _check_own_account(fight: Fight, fighter: Combatant) -> None:
    """The profile itself tells of a recent Rage."""
    for post, term in fighter.profile.terms:
        if term.trait == "aftermath" and term.span.sentence.says("lately") and not denied(term.span):
            message = f"{fighter.name} raged within the last {RAGE_DAYS} days, and counts no {RAGE_PENALTY} for it."
            fight.report(post, "HH-50", message, [term.span.sentence], sure=False, favours=fighter)
            return
