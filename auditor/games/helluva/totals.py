"""Checks each roll's modifier and the sums done by hand, and settles what the roll was counted as."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.figures import Addition, additions, compared, numbers
from auditor.games.helluva.modifiers import Modifiers
from auditor.games.helluva.state import Fight, Round
from auditor.games.helluva.stated_totals import check_stated_total
from auditor.games.helluva.tables import TRAITS
from auditor.games.helluva.throws import Throw
from auditor.reading.claims import Claim, ReadPost
from auditor.results import Origin, Sum


def count_roll(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> None:
    talk = [*fight.from_to(throw.post, played.closing)[:-1], *played.window]
    throw.totals = {throw.roll.total or 0}
    if not throw.is_d20:
        return
    fight.docket.verified(throw.post)
    said = fight.figures(talk) | ({throw.written} if throw.written is not None else set())
    if not book.allowed:
        _take_on_trust(fight, played, throw, said)
        return
    by_hand = {throw.natural + one for one in book.allowed} & said
    if not (_check_additions(fight, played, throw, book, talk) or check_stated_total(fight, played, throw, book)):
        _check_modifier(fight, played, throw, book, by_hand)
    _check_penalty(fight, throw, book)
    if len(throw.totals) == 1 and not played.faulted:
        book.usual = next(iter(throw.totals)) - throw.natural


def _take_on_trust(fight: Fight, played: Round, throw: Throw, said: set[int]) -> None:
    fight.docket.skip(throw.post, "The modifier was taken as rolled, since no profile or sheet gives it.")
    if not throw.roll.modifier and throw.natural not in said:
        played.open = True  # it may have been added by hand


def _working(throw: Throw, modifier: int) -> Sum:
    return Sum().plus(throw.natural, "d20", Origin.DICE).plus(modifier, "modifier", Origin.DECLARED)


def _check_additions(fight: Fight, played: Round, throw: Throw, book: Modifiers, talk: Sequence[ReadPost]) -> bool:
    """True if the roll's player adds something to it by hand."""
    found = _additions_to(fight, throw, talk)
    for post, addition in found[:1]:
        total = addition.start + addition.added
        throw.totals = {total if addition.result is None else addition.result}
        fight.docket.checked(post, "total", addition.span)
        if problem := _wrong_with(addition, throw, book):
            fight.fault(played, post, "HH-02", problem, [addition.span])
            book.allowed |= {total - throw.natural} if not throw.roll.modifier else set()
    return bool(found)


def _additions_to(fight: Fight, throw: Throw, talk: Sequence[ReadPost]) -> list[tuple[ReadPost, Addition]]:
    """A typed roll is its own sum. Any other sum near it is likelier to be another roll."""
    if isinstance(throw.span, Claim):
        return [(throw.post, replace(addition, result=throw.written)) for addition in additions(throw.span)]
    if beside := _sum_beside(throw):
        return [(throw.post, beside)]
    return [
        (post, addition)
        for post, claim in fight.claims(talk, "sum", "versus")
        for addition in additions(claim)
        if post.post.account == throw.account and _builds_on(addition, throw)
    ]


def _sum_beside(throw: Throw) -> Addition | None:
    """As in "[1d20: 10] + 4 = 14", which is read as one roll."""
    dice = next((token.dice for span in throw.spans for token in span.tokens if token.dice), None)
    if throw.span and dice and dice.forum and dice.added > 0 and dice.written is not None:
        return Addition(throw.roll.total or 0, dice.added, dice.written, throw.span)
    return None


def _builds_on(addition: Addition, throw: Throw) -> bool:
    is_pool = addition.added == -1 and addition.span.clause.find("MINOR", "MAJOR", "HP")
    is_gap = addition.added < -3  # "17 - 5 = 12"
    is_sum = addition.span.find("PLUS", "EQUALS") is not None and not (is_pool or is_gap)
    return is_sum and addition.start in (throw.natural, throw.roll.total)


def _wrong_with(addition: Addition, throw: Throw, book: Modifiers) -> str | None:
    total = addition.start + addition.added
    if addition.result not in (None, total) and "=" in addition.span.text:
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
    elif modifier < usual and _may_be_injured(fight, played):
        fight.docket.skip(throw.post, "The modifier is lower than before, which an injury may explain.")
        book.allowed.add(modifier)
    else:
        name = fight.fighters[throw.account].name
        message = f"{name} rolls at {modifier:+}, and the posts so far give a modifier of {usual:+}."
        favours = fight.fighters[throw.account] if modifier > usual else None
        unexplained = book.stated and not _may_be_explained(fight, played, throw)
        fight.report_roll(throw, "HH-02", message, sure=unexplained, working=_working(throw, usual), favours=favours)
        throw.totals.add(throw.natural + usual)
        book.allowed.add(modifier)


def _may_be_injured(fight: Fight, played: Round) -> bool:
    """The Major table is missing, so any Major may carry a penalty."""
    earlier = fight.rounds[max(0, played.number - 3) : played.number - 1]
    majors = (span for one in earlier for span in fight.affirming(one.window, "major_injury"))
    return any(majors) or any(span for one in earlier for span in fight.saying(one.window, "penalty"))


def _may_be_explained(fight: Fight, played: Round, throw: Throw) -> bool:
    """By a figure that the player gives just after rolling."""
    book_keeping = fight.claims(played.window, "signed", "total")
    return any(
        post.post.account == throw.account and numbers(claim.tokens)[-1] == abs(throw.roll.modifier)
        for post, claim in book_keeping
    )


def _check_left_out(fight: Fight, played: Round, throw: Throw, usual: int) -> None:
    other = played.sides(throw.account)[1]
    bare = sorted((throw.natural, other.roll.total or 0))
    for post, claim in fight.claims(played.window, "versus"):
        if other.roll.modifier and sorted(compared(claim)) == bare:
            name = fight.fighters[throw.account].name
            message = f"{name}'s roll is counted without the modifier. It is {_working(throw, usual)}."
            if post.post.account == throw.account:
                fight.fault(played, post, "HH-02", message, [claim])
            else:
                fight.fault(played, fight.command_for(throw), "HH-02", message, throw.spans)
            return
    fight.docket.skip(throw.post, "The die was rolled bare, and no post shows the modifier being added.")


def _check_sneak(fight: Fight, played: Round, throw: Throw, book: Modifiers) -> None:
    expired = played.number > 1 and fight.bout.pinned(open_point.SNEAK_DURATION) == "first-round"
    if expired and "sneak" in book.effects and throw.roll.modifier == max(book.allowed):
        del book.effects["sneak"]
        message = f"The sneak attack's +1 is still counted in round {played.number}."
        fight.report_roll(throw, "HH-47", message, favours=fight.fighters[throw.account])


def _check_penalty(fight: Fight, throw: Throw, book: Modifiers) -> None:
    penalty, ruled = book.penalty, fight.bout.pinned(open_point.MIDFIGHT)
    if penalty is None or penalty.post is throw.post or ruled == "next-fight":
        return
    if min(throw.totals) - throw.natural < penalty.before:
        book.penalty_applied = True
        if penalty.trait in ("blinded", "compromised"):
            book.penalty = None  # nothing says how long it lasts
        return
    trait, fighter = TRAITS[penalty.trait], fight.fighters[throw.account]
    message = f"{fighter.name} rolls without the {trait.values[0]} for {trait.label}, from post {penalty.post.number}."
    sure = bool(ruled) or penalty.announced or book.penalty_applied
    working = _working(throw, penalty.before).plus(trait.values[0], trait.label, Origin.RULE)
    fight.report_roll(throw, trait.rule, message, sure=sure, working=working, favours=fighter)
    throw.totals.add(working.total)
    book.penalty = None
