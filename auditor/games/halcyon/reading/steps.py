"""Adds one figure to the working of a blow or a Counter."""

from dataclasses import replace

from auditor.games.halcyon.reading.events import Blow, Riposte
from auditor.games.halcyon.reading.figures import has_article, is_possessive
from auditor.games.halcyon.tables import VITALITY
from auditor.reading.claims import Claim, Span
from auditor.replay.bout import Stated

_WORDS_TO_A_COUNTER = 4  # from its owner's name: "Wren blocks it all and counters"


def add_step(blow: Blow, claim: Claim, stated: Stated | None) -> None:
    if stated is None:
        _leave_unfinished(blow, claim)
    elif _is_below_zero(blow, claim):
        blow.steps.append(Stated(-stated.value, claim))
    elif claim.kind in ("mitigation", "minus") or claim.meaning("STAT") == VITALITY:
        blow.mitigation = blow.mitigation or stated
        _leave_unfinished(blow, claim)
    elif claim.kind in ("plus", "bonus"):
        if not blow.mitigation and (claim.bracketed or not blow.damage):
            blow.bonus = blow.bonus or stated
        elif blow.bonus and blow.mitigation and not claim.bracketed and blow.steps and has_article(blow.steps[-1].span):
            blow.run_on = True
    else:
        called_damage = claim.kind in ("dealt", "taken", "blocked")
        step = replace(stated, sure=called_damage or claim.kind == "result")
        blow.steps.append(step)
        if called_damage:
            blow.damage = [step]
        elif blow.damage and (step.sure or not claim.bracketed):
            blow.damage.append(step)


def _is_below_zero(blow: Blow, claim: Claim) -> bool:
    """In "minus 5 is -1" the second minus is a sign."""
    return bool(blow.mitigation and claim.find("MINUS")) and claim.line.plain[: claim.start].endswith(" is ")


def _leave_unfinished(blow: Blow, claim: Claim) -> None:
    """A figure that is then reduced or doubled is not the damage, though a bracket after it may only explain it."""
    if blow.steps and not claim.bracketed and not (blow.damage and claim.kind == "reduced"):
        blow.steps[-1] = replace(blow.steps[-1], sure=False)
        blow.damage = [replace(step, sure=False) for step in blow.damage]


def start_riposte(claim: Claim, after: Blow | None) -> Riposte:
    riposte = Riposte(_owner(claim), claim, after)
    lead = [other for other in claim.clause.claims("dealt", "taken", "number", "plus") if other.end <= claim.start]
    between = [token.type for token in claim.before if lead and token.start >= lead[-1].end]
    if lead and set(between) <= {"FROM", "NAME", "WORD", "TO"} and (between or lead[-1].kind != "dealt"):
        # "takes 2 from the counter": the figure was read before it was known to be a Counter's.
        taken = next((step for step in (after.steps if after else ()) if step.span is lead[-1]), None)
        if after and taken and len(after.steps) > 1:
            after.steps.remove(taken)
            after.damage = after.steps[-1:]
            riposte.damage = taken
    elif claim.follows("NONE"):
        riposte.damage = Stated(0, claim)
    if riposte.damage is None and _fails(claim):
        riposte.damage = Stated(0, claim, sure=False)
    return riposte


def _fails(claim: Claim) -> bool:
    end = next((token.start for token in claim.after if token.type in ("NAME", "STATUS")), len(claim.line.plain))
    return Span(claim.line, claim.clause.start, end).says("failing")


def _owner(claim: Claim) -> str | None:
    if claim.meaning("COUNTER") == "countered":
        return None
    for token in claim.before[:_WORDS_TO_A_COUNTER]:
        if token.type == "NAME":
            return token.meaning if token == claim.before[0] or not is_possessive(token) else None
        if token.type not in ("WORD", "GAINS", "AND", "DEALS", "MITIGATION", "COLON", "ROLLED", "TO", "FOR"):
            break
    return None


def add_to_riposte(riposte: Riposte, claim: Claim, stated: Stated) -> None:
    """A die may be the chance or the damage, so only a figure that is called damage, or stands alone, is sure."""
    if claim.kind in ("minus", "mitigation") and (riposte.damage or claim.kind == "mitigation"):
        riposte.cut_from = riposte.damage.value if riposte.damage else None
        return
    if claim.kind == "total" or claim.precedes("TOTAL"):
        return  # the round's, with the hit
    gap = [token.type for token in claim.before if token.start >= riposte.span.end]
    stands_alone = claim.line is riposte.span.line and set(gap) <= {"COLON", "LP"} and claim.kind != "die"
    sure = claim.kind in ("dealt", "taken") or bool(claim.find("FOR")) or (stands_alone and not _fails(claim))
    failed = riposte.damage is not None and riposte.damage.value == 0 and not riposte.damage.sure
    follows_on = riposte.damage is not None and claim.kind == "result" and (riposte.damage.sure or riposte.cut_from)
    if sure or follows_on:
        riposte.damage = stated
    elif not failed and not (riposte.damage and riposte.damage.sure and claim.bracketed):
        riposte.damage = replace(stated, sure=False)
