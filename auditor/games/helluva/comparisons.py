"""Holds a comparison such as "15 vs 3" to the dice."""

from auditor.games.helluva.figures import compared
from auditor.games.helluva.state import Fight, Round
from auditor.reading.claims import Claim, ReadPost


def check_comparisons(fight: Fight, played: Round) -> None:
    """One that fits settles the round's totals. One that fits no roll nearby leaves the round open."""
    first, second = played.throws
    for post, claim in fight.claims(played.window, "versus"):
        figures = compared(claim)
        if _settles(played, *figures) or _settles(played, *reversed(figures)):
            fight.docket.checked(post, "the round's totals", claim)
        elif (first.totals | second.totals).intersection(figures) and not _known(fight, played, post) >= set(figures):
            _report_mismatch(fight, played, post, claim)


def _known(fight: Fight, played: Round, post: ReadPost) -> set[int | None]:
    """The figures that the post may quote. It cannot know a later roll, and has no use for an old one's bare die."""
    thrown = [throw for throw in fight.throws_around(played) if throw.post.number <= post.number]
    dice = {throw.natural for throw in thrown if throw.post.number >= played.throws[0].post.number}
    return {figure for throw in thrown for figure in (*throw.totals, throw.roll.total)} | dice


def _settles(played: Round, one: int, other: int) -> bool:
    first, second = played.throws
    fits = one in first.totals and other in second.totals
    if fits:
        first.totals, second.totals = {one}, {other}
    return fits


def _report_mismatch(fight: Fight, played: Round, post: ReadPost, claim: Claim) -> None:
    figures = compared(claim)
    wrong = next((throw for throw in played.throws if throw.totals.isdisjoint(figures)), None)
    is_tally = claim.find("TO") and claim.clause.find("MINOR", "MAJOR", "HP")
    if wrong is None or is_tally:
        return
    message = f"{fight.fighters[wrong.account].name}'s total is {min(wrong.totals)}, which is neither of these figures."
    if wrong.roll.modifier and wrong.natural + 2 * wrong.roll.modifier in figures:
        fight.fault(played, post, "HH-02", f"{message} The modifier seems to have been added twice.", [claim])
    elif claim.find("VS"):
        fight.fault(played, post, "HH-02", message, [claim], sure=False)
    else:
        played.open = True
        fight.docket.skip(post, "These figures could not be matched with the dice.", claim)
