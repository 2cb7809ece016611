"""Checks a profile's modifier against its traits, and against the site's sheet."""

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.figures import numbers
from auditor.games.helluva.modifiers import Modifiers, Penalty, widened, wins_bonus
from auditor.games.helluva.profile import Profile
from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import TRAITS
from auditor.games.helluva.terms import Term, Use
from auditor.reading.claims import ReadPost
from auditor.results import Fact, Origin, Sum

_LASTING_PENALTIES = ("aftermath", "concussion", "limb", "drunk")


def opening_modifiers(fight: Fight, fighter: Combatant) -> Modifiers:
    profile, book = fighter.profile, Modifiers()
    if (base := _base(fighter)) is not None:
        book.state(base)
    book.stated = fighter.on_sheet("modifier") is not None or bool(profile.figures(Use.TOTAL))
    for _, term in profile.terms:
        book.hear(term)
    if not book.effects.get("wins"):
        book.add_effect("wins", wins_bonuses(fight, fighter))
    book.penalty = _opening_penalty(profile)
    return book


def _base(fighter: Combatant) -> int | None:
    """From the sheet; else the first total; else the traits added up; else a figure that stands alone."""
    profile, listed = fighter.profile, _listed(fighter.profile)
    options = (
        fighter.on_sheet("modifier"),
        *profile.figures(Use.TOTAL),
        listed.total if len(listed.terms) > 1 else None,
        *profile.figures(Use.LOOSE, Use.ODD),
    )
    return next((option for option in options if option is not None), None)


def _opening_penalty(profile: Profile) -> Penalty | None:
    """One that the profile itself counts, where the modifier that it leaves is plain."""
    found = [term for _, term in profile.terms]
    for at, (post, term) in enumerate(profile.terms):
        trait = "aftermath" if term.trait == "rage" else term.trait
        if term.use is not Use.PRICED or term.value >= 0 or trait not in _LASTING_PENALTIES:
            continue
        after = [one.value for one in found[at:] if one.use is Use.TOTAL]
        bonuses = (one.trait for one in found if one.trait and one is not term and not TRAITS[one.trait].lasting)
        if after and not profile.says("expired"):
            return Penalty(trait, post, max(after) - term.value, announced=True)
        if set(bonuses) <= {"aftermath"} and (totals := profile.figures(Use.TOTAL)) and trait == "aftermath":
            return Penalty(trait, post, max(totals), announced=False)
    return None


def wins_of(fighter: Combatant) -> int | None:
    on_sheet, declared = fighter.on_sheet("wins"), fighter.profile.wins
    return declared.value if on_sheet is None and declared else on_sheet


def wins_bonuses(fight: Fight, fighter: Combatant) -> set[int]:
    wins = wins_of(fighter) or 0
    return set(fight.bout.possible(lambda ask: wins_bonus(ask, wins)))


def _listed(profile: Profile) -> Sum:
    """The lasting traits that the profile gives a figure for."""
    priced = {term.trait: term.value for _, term in profile.terms if term.use in (Use.PRICED, Use.ODD) and term.trait}
    working = Sum()
    for name, value in priced.items():
        if TRAITS[name].lasting:
            working = working.plus(value, TRAITS[name].label, Origin.DECLARED)
    return working


def check_modifier(fight: Fight, fighter: Combatant) -> None:
    profile, listed = fighter.profile, _listed(fighter.profile)
    totals = [(post, term) for post, term in profile.terms if term.use is Use.TOTAL]
    for post, term in totals[:1]:
        fight.docket.read(post, "modifier", term.span)
        fight.docket.lock(post, Fact("opening modifier", str(term.value), "HH-53", term.span.excerpt, True))
    known = {term.value for _, term in totals}
    adds_up = len(listed.terms) > 1 and listed.total in known
    slips = [check_worth(fight, fighter, post, term, known, adds_up=adds_up) for post, term in profile.terms]
    if not any(slips) and not _check_territory(fight, fighter) and totals:
        _check_total(fight, fighter, *totals[0])


def check_worth(
    fight: Fight, fighter: Combatant, post: ReadPost, term: Term, totals: set[int], *, adds_up: bool = False
) -> bool:
    """Reports a trait with the wrong figure, unless that may be one of the `totals` with the trait in it.

    `adds_up` says that the lasting traits, as written, come to a total, which makes each figure a trait's own.
    """
    if term.trait is None or term.use is Use.NAMED or _explains_hp(term):
        return False
    trait, right = TRAITS[term.trait], _worth(fight, fighter, term)
    if not right or term.value in right:
        fight.docket.read(post, trait.label, term.span)
        return False
    is_part = _leads_to_total(term) or (adds_up and trait.lasting)
    if not is_part and term.value in widened(totals, set(right)):
        return False
    message = f"{fighter.name} counts {trait.label} as {term.value:+}. It is worth {right[0]:+}."
    sure = bool(totals) and not post.says("approved", in_story=True)
    fight.report(post, trait.rule, message, [term.span], sure=sure, favours=fighter if term.value > right[0] else None)
    return True


def _leads_to_total(term: Term) -> bool:
    """The next figure on its line is a different total, so this one is no total."""
    later = [claim for claim in term.span.line.whole.claims("total", "signed") if claim.start >= term.span.end]
    return any(claim.kind == "total" and numbers(claim.tokens)[-1] != abs(term.value) for claim in later[:1])


def _worth(fight: Fight, fighter: Combatant, term: Term) -> list[int]:
    if term.trait == "wins":
        return [] if wins_of(fighter) is None else sorted(wins_bonuses(fight, fighter))
    if term.trait == "imp" and fight.bout.pinned(open_point.IMP_HELLBORN) == "no":
        return list(TRAITS["imp"].values[:1])
    return list(TRAITS[term.trait or ""].values)


def _explains_hp(term: Term) -> bool:
    return any(claim.start < term.span.start for claim in term.span.sentence.claims("pool", "pools", "hp"))


def _check_territory(fight: Fight, fighter: Combatant) -> bool:
    claimed = [
        (post, term) for post, term in fighter.profile.terms if term.trait == "territory" and term.use is Use.PRICED
    ]
    if fighter.kind != "casual" or not claimed or claimed[0][1].span.clause.says("negation"):
        return False
    post, term = claimed[0]
    message = f"{fighter.name} is Casual, and counts +3 for a Territory, which a Casual cannot hold."
    fight.report(post, "HH-24", message, [term.span], favours=fighter)
    return True


def _check_total(fight: Fight, fighter: Combatant, post: ReadPost, total: Term) -> None:
    profile, on_sheet = fighter.profile, fighter.on_sheet("modifier")
    working = _listed(profile) if on_sheet is None else Sum().plus(on_sheet, "approved modifier", Origin.SHEET)
    if on_sheet is None and (len(working.terms) < 2 or profile.says("partial_list") or profile.says("approved")):
        return
    fight.docket.verified(post)
    if _explicable(fight, fighter, working.total).isdisjoint(profile.figures(Use.TOTAL)):
        message = f"{fighter.name}'s modifier is given as {total.value:+}, and comes to {working.total:+}."
        rule = "HH-02" if on_sheet is None else "HH-40"
        fight.report(
            post, rule, message, [total.span], working=working, favours=fighter if total.value > working.total else None
        )


def _explicable(fight: Fight, fighter: Combatant, listed: int) -> set[int]:
    """The listed traits, with any of the other things that the profile mentions."""
    profile = fighter.profile
    options = widened({listed}, wins_bonuses(fight, fighter))
    priced = {term.trait for _, term in profile.terms if term.use in (Use.PRICED, Use.ODD)}
    for name in {term.trait for _, term in profile.terms if term.trait} - priced:
        options = widened(options, set(TRAITS[name].values))
    for _, term in profile.terms:
        if term.use is not Use.TOTAL and not (term.trait and TRAITS[term.trait].lasting):
            options = widened(options, {term.value})
    for claim in (
        claim for post in profile.posts for claim in post.claims("number") if claim.line.whole.claims("total")
    ):
        options = widened(options, {sign * numbers(claim.tokens)[0] for sign in (1, -1)})
    return widened(options, {1}) if profile.species == "imp" else options
