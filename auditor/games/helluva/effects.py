"""What a post in the middle of a fight does to the fighters' modifiers."""

from collections.abc import Mapping

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.building import check_worth
from auditor.games.helluva.figures import denied
from auditor.games.helluva.modifiers import Modifiers, Penalty
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import CONCUSSION_ROW, SPECIES, TRAITS
from auditor.games.helluva.terms import Term, Use, terms
from auditor.reading.claims import ReadPost

_PENALTIES = ("concussion", "limb", "blinded", "compromised")


def hear_effects(fight: Fight, post: ReadPost, books: Mapping[str, Modifiers]) -> None:
    author, found = fight.author(post), terms(post)
    for account, book in books.items():
        if author and author.account == account:
            if post not in author.profile.posts:
                _hear_own(fight, author, post, found, book)
        elif author or fight.is_staff(post):
            _hear_another(found, book, staff=author is None)


def _hear_another(found: list[Term], book: Modifiers, *, staff: bool) -> None:
    """Staff may set any figure, and an opponent may point out a penalty."""
    for term in found:
        worth = term.value if term.use is not Use.NAMED else min(TRAITS[term.trait or ""].values[:1], default=0)
        if staff and term.use is not Use.NAMED:
            book.admit(term.value)
            book.penalty = None
        elif worth < 0 and not (term.trait and TRAITS[term.trait].lasting):
            book.add_effect(term.trait or "penalty", {worth})


def _hear_own(fight: Fight, fighter: Combatant, post: ReadPost, found: list[Term], book: Modifiers) -> None:
    before = book.usual
    for term in found:
        if not fighter.is_not_meant(term.span.sentence):
            check_worth(fight, fighter, post, term, set(book.allowed))
            _check_timing(fight, fighter, post, term, book)
        if term.trait and TRAITS[term.trait].lasting and term.use is Use.PRICED:
            book.add_effect(term.trait, {term.value})
        is_new_bonus = term.trait in ("rage", "lethal", "weapon") and term.trait not in book.effects
        if is_new_bonus or (term.use is Use.LOOSE and term.value > 0):
            book.penalty = None
        book.hear(term)
    if post.says("next_fight", in_story=True) or post.says("healing", in_story=True):
        book.penalty = None
    elif before is not None and (trait := _penalty_taken(fight, fighter, post, found)) and not book.penalty:
        totals = (term for term in found if term.use is Use.TOTAL and term.span.tokens[0].type != "MINUS")
        lowered = any(before - 2 <= term.value < before for term in totals)
        book.penalty = Penalty(trait, post, before, lowered or post.says("from_now", in_story=True))


def _penalty_taken(fight: Fight, fighter: Combatant, post: ReadPost, found: list[Term]) -> str | None:
    if not fight.talk([post]):
        return None
    own = (one.roll for one in fight.throws_just_before(post) if one.account == fighter.account)
    rows = [roll.total for roll in own if roll.dice == "1d12"]
    for term in found:
        if (
            term.trait in _PENALTIES
            and term.trait not in fighter.penalties
            and not fighter.is_not_meant(term.span.sentence)
            and not denied(term.span)
        ):
            rolled = term.trait == "concussion" and CONCUSSION_ROW in rows
            if rolled or term.use is Use.PRICED:
                fighter.penalties.add(term.trait)
                return term.trait
    return None


def _check_timing(fight: Fight, fighter: Combatant, post: ReadPost, term: Term, book: Modifiers) -> None:
    """A bonus that had to be there when the fight began."""
    opening = {one.trait for _, one in fighter.profile.terms if one.trait}
    is_new_bonus = term.use is Use.PRICED and term.value > 0 and term.trait not in {*book.effects, *opening}
    under_way = bool(fight.rounds) and post.number > fight.rounds[0].closing.number
    if not (term.trait and is_new_bonus and under_way):
        return
    trait = TRAITS[term.trait]
    listed_traits = any(TRAITS[name].lasting for name in opening - set(SPECIES))
    if term.trait == "rage" and fight.bout.pinned(open_point.RAGE_START) == "start":
        message = f"{fighter.name} starts to Rage after the fight has begun."
        fight.report(post, "HH-49", message, [term.span], favours=fighter)
    elif term.trait == "sneak" or (trait.lasting and listed_traits):
        message = f"{fighter.name} counts {term.value:+} for {trait.label}, which was not there when the fight began."
        raised = any(one.use is Use.TOTAL and one.value not in book.allowed for one in terms(post))
        sure = raised and not post.says("approved", in_story=True) and not post.says("retraction", in_story=True)
        fight.report(post, "HH-52" if trait.lasting else "HH-47", message, [term.span], sure=sure, favours=fighter)
