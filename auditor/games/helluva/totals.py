"""Checks each roll's modifier and the sums done by hand, and settles what the roll was counted as."""

from collections.abc import Sequence

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.figures import Addition, additions, numbers, sides
from auditor.games.helluva.modifiers import Modifiers
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.tables import TRAITS
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import Claim, ReadPost
from auditor.results import Origin, Sum


def count_roll(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> None:
    talk = [*fight.between(throw.post, played.closing)[:-1], *played.window]
    throw.totals = {throw.roll.total or 0}
    if not throw.is_d20:
        return
    fight.docket.verified(throw.post)
    said = fight.figures(talk) | ({throw.written} if throw.written is not None else set())
    if not book.allowed:
        _take_on_trust(fight, played, throw, book, said)
        return
    by_hand = {throw.natural + one for one in book.allowed} & said
    if not _check_additions(fight, played, throw, book, talk):
        _check_modifier(fight, played, throw, book, by_hand)
    _check_penalty(fight, played, throw, book)
    if len(throw.totals) == 1 and not played.faulted:
        book.usual = next(iter(throw.totals)) - throw.natural


def _take_on_trust(fight: Fight, played: Round, throw: Throw, book: Modifiers, said: set[int]) -> None:
    fight.docket.skip(throw.post, "The modifier was taken as rolled, since no profile or sheet gives it.")
    if not throw.roll.modifier and throw.natural not in said:
        played.open = True  # it may have been added by hand


def _working(throw: Throw, modifier: int) -> Sum:
    return Sum().plus(throw.natural, "d20", Origin.DICE).plus(modifier, "modifier", Origin.DECLARED)


def _check_additions(fight: Fight, played: Round, throw: Throw, book: Modifiers, talk: Sequence[ReadPost]) -> bool:
    """True if the roll's player adds something to it by hand."""
    found = [
        (post, addition)
        for post, claim in fight.claims(talk, "sum", "versus")
        for addition in additions(claim)
        if post.post.account == throw.account and _builds_on(addition, throw)
    ]
    for post, addition in found[:1]:
        total = addition.start + addition.added
        throw.totals = {total if addition.result is None else addition.result}
        fight.docket.verified(post)
        fight.docket.read(post, "total", addition.span)
        if problem := _wrong_with(addition, throw, book):
            fight.fault(played, post, "HH-02", problem, [addition.span])
            book.allowed |= {total - throw.natural} if not throw.roll.modifier else set()
    return bool(found)


def _builds_on(addition: Addition, throw: Throw) -> bool:
    is_pool = addition.added == -1 and addition.span.clause.find("MINOR", "MAJOR", "HP")
    is_gap = addition.added < -3  # "17 - 5 = 12"
    return (
        addition.start in (throw.natural, throw.roll.total)
        and not is_pool
        and not is_gap
        and addition.span.find("PLUS", "EQUALS") is not None
    )


def _wrong_with(addition: Addition, throw: Throw, book: Modifiers) -> str | None:
    total = addition.start + addition.added
    if addition.result not in (None, total) and addition.span.find("EQUALS"):
        return f"{addition.start} {addition.added:+} is given as {addition.result}, and comes to {total}."
    if total - throw.natural in book.allowed or total == throw.roll.total or addition.added < 0:
        return None
    if addition.start != throw.natural and addition.added == throw.roll.modifier:
        return f"The {addition.start} already holds the modifier: {_working(throw, addition.added)}. It is added again."
    return f"The roll is counted at {total - throw.natural:+}, and the posts give a modifier of {book.usual:+}."


def _check_modifier(fight: Fight, played: Round, throw: Throw, book: Modifiers, by_hand: set[int]) -> None:
    modifier, usual = throw.roll.modifier, book.usual or 0
    if modifier in book.allowed:
        throw.totals |= by_hand if throw.roll.total not in fight.figures(played.window) else set()
        if not modifier and not by_hand:
            throw.totals.add(throw.natural + usual)
        _check_sneak(fight, played, throw, book)
    elif by_hand:
        throw.totals = {throw.natural + usual} & by_hand or by_hand
    elif not modifier:
        throw.totals |= {throw.natural + one for one in book.allowed}
        _check_left_out(fight, played, throw, usual)
    else:
        name = fight.fighters[throw.account].name
        message = f"{name} rolls at {modifier:+}, and the posts so far give a modifier of {usual:+}."
        favours = fight.fighters[throw.account] if modifier > usual else None
        unexplained = not _may_be_explained(fight, played, throw)
        fight.report(
            fight.command_for(throw),
            "HH-02",
            message,
            throw.spans,
            sure=unexplained,
            working=_working(throw, usual),
            favours=favours,
        )
        throw.totals.add(throw.natural + usual)
        book.allowed.add(modifier)


def _may_be_explained(fight: Fight, played: Round, throw: Throw) -> bool:
    """By a figure that a later post gives, or a penalty from an injury whose table is missing."""
    book_keeping = fight.claims(played.window, "signed", "total")
    return any(
        post.post.account == throw.account and numbers(claim.tokens)[-1] == abs(throw.roll.modifier)
        for post, claim in book_keeping
    )


def _check_left_out(fight: Fight, played: Round, throw: Throw, usual: int) -> None:
    other = played.sides(throw.account)[1]
    for post, claim in fight.claims(played.window, "versus"):
        if other.roll.modifier and sorted(compared(claim)) == sorted((throw.natural, other.roll.total or 0)):
            name = fight.fighters[throw.account].name
            message = f"{name}'s roll is counted without the modifier. It is {_working(throw, usual)}."
            fight.fault(
                played,
                post if post.post.account == throw.account else fight.command_for(throw),
                "HH-02",
                message,
                [claim] if post.post.account == throw.account else throw.spans,
            )
            return
    fight.docket.skip(throw.post, "The die was rolled bare, and no post shows the modifier being added.")


def _check_sneak(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> None:
    expired = played.number > 1 and fight.pinned(open_point.SNEAK_DURATION) == "first-round"
    if expired and book.effects.pop("sneak", None) and throw.roll.modifier == max(book.allowed):
        message = f"The sneak attack's +1 is still counted in round {played.number}."
        fight.report(fight.command_for(throw), "HH-47", message, throw.spans, favours=fight.fighters[throw.account])


def _check_penalty(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> None:
    penalty, ruled = book.penalty, fight.pinned(open_point.MIDFIGHT)
    if penalty is None or ruled == "next-fight":
        return
    if min(throw.totals) - throw.natural < penalty.before:
        book.penalty_applied = True
        if penalty.trait not in ("concussion", "limb"):
            book.penalty = None  # nothing says how long it lasts
        return
    trait, fighter = TRAITS[penalty.trait], fight.fighters[throw.account]
    message = f"{fighter.name} rolls without the {trait.values[0]} for {trait.label}, from post {penalty.post.number}."
    sure = bool(ruled) or penalty.announced or book.penalty_applied
    working = _working(throw, penalty.before).plus(trait.values[0], trait.label, Origin.RULE)
    fight.report(
        fight.command_for(throw), trait.rule, message, throw.spans, sure=sure, working=working, favours=fighter
    )
    throw.totals.add(working.total)
    book.penalty = None


def compared(claim: Claim) -> list[int]:
    return [numbers(side)[-1] for side in sides(claim)]


def check_comparisons(fight: Fight, played: Round) -> None:
    """Holds "15 vs 3" to the dice. One that fits no roll nearby leaves the round open."""
    first, second = played.throws
    nearby = [throw for one in fight.rounds[max(0, played.number - 2) : played.number + 1] for throw in one.throws]
    known = {figure for throw in nearby for figure in (*throw.totals, throw.natural, throw.roll.total)}
    for post, claim in fight.claims(played.window, "versus"):
        left, right = compared(claim)
        for one, other in ((first, second), (second, first)):
            if left in one.totals and right in other.totals:
                one.totals, other.totals = {left}, {right}
                fight.docket.verified(post)
                fight.docket.read(post, "the round's totals", claim)
                break
        else:
            if not {left, right} <= known and {left, right} & (first.totals | second.totals):
                _report_mismatch(fight, played, post, claim)


def _report_mismatch(fight: Fight, played: Round, post: ReadPost, claim: Claim) -> None:
    figures = set(compared(claim))
    wrong = next((throw for throw in played.throws if figures.isdisjoint(throw.totals)), None)
    if wrong is None or claim.clause.find("MINOR", "MAJOR", "HP") and claim.find("TO"):
        return
    doubled = wrong.roll.modifier != 0 and wrong.natural + 2 * wrong.roll.modifier in figures
    message = f"{fight.fighters[wrong.account].name}'s roll is {_working(wrong, min(wrong.totals) - wrong.natural)}, which is neither of these figures."
    if doubled or claim.find("VS"):
        message += " The modifier seems to have been added twice." if doubled else ""
        fight.fault(played, post, "HH-02", message, [claim], sure=doubled)
    else:
        played.open = True
        fight.docket.skip(post, "These figures could not be matched with the dice.", claim)
