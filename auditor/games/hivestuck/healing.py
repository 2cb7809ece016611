"""A support ability: whether it may be used, and how much it heals."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.events import Heal, Use
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.support import Support
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.words import spans
from auditor.reading.claims import Span
from auditor.replay.bout import Figure, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict


def heal(fight: Fight, turn: Turn, support: Support) -> None:
    turn.uses.append(Use(support.ability, turn.span(support.ability), support.sure))
    fight.docket.verified(turn.post)
    _check_allowed(fight, turn, support)
    if not support.sure and turn.roll:
        fight.unfollowed.add(turn.post)  # its dice may have been an attack's
    if not support.patients:
        return
    amounts, excess = _weigh(fight, turn, support)
    event = Heal(
        f"{turn.troll.name}'s heal", amounts, support.patients, amounts[0] if turn.void and amounts else excess
    )
    if not support.sure and amounts:
        event.amounts += (0,)
    for target in support.patients:
        earlier = next((other for other in target.heals if other.amounts), None)
        if earlier and amounts and support.patient:
            # Of two heals on one target only one counts.
            earlier.amounts = tuple(sorted({*earlier.amounts, *amounts}, reverse=True))
            earlier.stacked = amounts[0]
        else:
            target.pending.append(event)


def share_of_maximum(ask: Ask, troll: Troll, share: Fraction, name: str) -> Sum:
    maximum = ask.doubt("maximum", troll.max_hp) - ask.doubt("maximum not yet lowered", (*troll.max_hp_losses, 0))
    if troll.life.start and maximum != troll.life.start and ask.reading(ambiguities.HEAL_BASE) == "original":
        maximum = troll.life.start
    exact = maximum * share
    down = exact.denominator > 1 and ask.reading(ambiguities.HEAL_ROUNDING) == "down"
    return Sum().plus(floor(exact) if down else ceil(exact), f"{name} of {maximum}", Origin.RULE)


def too_few_trolls(fight: Fight) -> Verdict | None:
    """Support and second wind need three trolls. The rulebook does not say whether a mini-boss makes the third."""
    if len(fight.trolls) >= tables.SMALLEST_GROUP or fight.mode is Mode.BOSS:
        return None
    return Verdict.QUESTION if fight.enemy else Verdict.ERROR


def _weigh(fight: Fight, turn: Turn, support: Support) -> tuple[tuple[int, ...], int]:
    """What the heal may be worth, as played first, and what a slip added to that."""
    ability, first = support.ability, support.patients[0]
    if not all(target.max_hp for target in support.patients):
        fight.docket.skip(turn.post, "The heal was not checked, because the maximum HP of its target is not known.")
        return (), 0

    def amount(ask: Ask) -> Figure:
        share, name = Fraction(1, 2), "half"
        if ability.kind is Kind.SUPPORT_B:
            full = turn.faces[0] >= tables.FULL_HEAL_FROM[ability.tier_in(ask)]
            share, name = (Fraction(1), "all") if full else (Fraction(1, 4), "a quarter")
        return Figure(share_of_maximum(ask, ask.doubt("patient", support.patients), share, name))

    fair = fight.bout.totals(amount)
    ruling = fight.bout.weigh(turn.post, "healing", amount, _stated(turn, support, max(fair)))
    if not ruling.agrees:
        rule = "HS-70" if ability.kind is Kind.SUPPORT_A else "HS-71"
        # The figure may be the HP that the patient is healed to.
        is_new_hp = any(min(hp + ruling.expected, first.max_hp[0]) == ruling.played for hp in _hp_now(first))
        is_new_hp &= not any(hp and hp + ruling.played in turn.post.numbers for hp in turn.post.numbers)
        verdict = Verdict.ERROR if support.sure and not is_new_hp else Verdict.QUESTION
        fight.bout.fault(turn.post, ruling, rule, "the heal", fight.gain(first, ruling.excess), verdict)
    fight.bout.ledger.act(turn.post, turn.troll.life, f"{ability} heals {first.name}", ruling.value.working)
    return tuple(dict.fromkeys((ruling.played, *fair))), ruling.excess


def _stated(turn: Turn, support: Support, most: int) -> list[Stated]:
    """A healer may give what the heal really restored, which is less when the target is nearly whole."""
    figures = [one for one in turn.figures.heals if one.value not in turn.faces]
    if not figures and support.patient and support.ability.kind is Kind.SUPPORT_B:
        claimed = (cue for cue in turn.post.saying("full_heal") if not _is_wishful(cue.sentence))
        return [Stated(support.patient.max_hp[0], cue) for cue in claimed]
    tops_up = any(_tops_up(target, one.value) for one in figures if one.value < most for target in support.patients)
    return [replace(one, sure=False) for one in figures] if tops_up else figures


def _is_wishful(sentence: Span) -> bool:
    return any(sentence.says(cue) for cue in ("negation", "part_heal", "rule_text")) or bool(sentence.find("NEED"))


def _hp_now(target: Troll) -> list[int]:
    """With and without the hits that it has not answered yet."""
    waiting = sum(hit.amounts[0] for hit in target.hits if hit.amounts)
    return [hp - lost for hp in target.possible_hp for lost in (0, waiting)]


def _tops_up(target: Troll, amount: int) -> bool:
    return any(hp + amount in target.max_hp for hp in _hp_now(target))


def _check_allowed(fight: Fight, turn: Turn, support: Support) -> None:
    troll, ability, patient = turn.troll, support.ability, support.patient
    verdict = Verdict.ERROR
    if patient is troll:
        rule, message = "HS-54", f"{troll.name} uses {ability} on themselves; support is for other trolls."
    elif too_few := too_few_trolls(fight):
        verdict, rule, message = too_few, "HS-54", f"{ability} is used in a battle of only {len(fight.trolls)} trolls."
    elif patient and patient.has_fighting_lusus:
        rule, message = "HS-37", f"{ability} is used on {patient.name}'s lusus, which cannot be healed."
    elif patient and patient.life.down:
        rule, message = "HS-72", f"{ability} is used on {patient.name}, who is at 0 HP."
        verdict = Verdict.ERROR if max(patient.possible_hp, default=1) <= 0 else Verdict.QUESTION
    elif turn.figures.claims_damage and turn.roll and fight.mode is Mode.REGULAR:
        rule, attacker = ("HS-35", "the lusus attacks") if troll.is_kid else ("HS-54", "attacks")
        message = f"{troll.name} uses {ability} and {attacker} in the same turn."
        # With no patient and no amount, the ability may only be listed.
        verdict = Verdict.ERROR if patient or turn.figures.heals else Verdict.QUESTION
    else:
        return
    turn.void = True
    verdict = verdict if support.sure else Verdict.QUESTION
    fight.docket.report(
        turn.post, verdict, rule, message, spans(turn.span(ability)), gain=Gain((patient or troll).name)
    )
