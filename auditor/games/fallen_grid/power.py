"""Battle Power: Power Up, transformations, Bashing and Suppression, against the figures given."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, prod

from auditor.games.fallen_grid import ambiguities, doubts, tables
from auditor.games.fallen_grid.reading.restated import changed_to
from auditor.games.fallen_grid.reading.stats import Stats
from auditor.games.fallen_grid.reading.words import announces
from auditor.games.fallen_grid.state import Battle, Combatant, Power, Turn
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_MOST_FACTORS = 8  # older ones have surely lapsed, or been folded into Current BP
_LARGEST_RISE = 10  # times Base BP


def _shown(stats: Stats, known: Power | None) -> tuple[Stated | None, Stated | None]:
    """Base and Current BP. Of two unlabelled figures, the one nearer the last Base is Base."""
    base, current, other = stats.get("base_bp"), stats.get("bp"), stats.get("other_bp")
    if base is None and current and other:
        anchor = known.base if known else min(current.value, other.value)
        base, current = sorted((other, current), key=lambda one: abs(one.value - anchor))
    elif base is None and current and known and current.value == known.base:
        changed = changed_to(current)
        if changed and current.value < changed.value <= _LARGEST_RISE * current.value:
            return current, changed
    return base, current


def adopt(fighter: Combatant, stats: Stats) -> None:
    """Takes the figures as shown, so that Edge follows what the opponent sees."""
    known = fighter.power
    base, current = _shown(stats, known)
    if base and current:
        fighter.power = Power(base.value, current.value)
    elif current:
        fighter.power = Power(known.base if known else current.value, current.value)
    elif base and (known is None or known.base == known.current):
        fighter.power = Power(base.value, base.value)


def check_power(battle: Battle, turn: Turn) -> None:
    fighter, before = turn.fighter, turn.power_before
    fighter.power_may_lapse = _may_lapse(turn)
    fighter.suppressed |= any(line.means("suppression") for line in turn.post.mechanics)
    if before is None:
        return
    base, current = _shown(turn.stats, before)
    fresh = _fresh_factors(turn, before, current)
    if current:
        _check_shown(battle, turn, before, base, current, fresh)
    elif any("bp" in boon.effect.vague for boon in fighter.fresh_boons):
        fighter.power = None  # it may have changed, and the post does not say to what
    elif fresh or turn.bashed[0]:
        bashed = tables.BASHING ** turn.bashed[0]
        fighter.power = Power(ceil(before.base * bashed), ceil(before.current * bashed * prod(fresh)))
    fighter.factors = [*fighter.factors, *fresh][-_MOST_FACTORS:]


def _may_lapse(turn: Turn) -> bool:
    """Whether the opponent may take this fighter's raised BP to be over."""
    fighter = turn.fighter
    if any(boon.effect.bp_factor and boon.expired(fighter.turns + 2) for boon in fighter.boons):
        return True
    figured = (line for line in turn.post.lines if line.may_say("ending") and (line.mechanical or line.holds("AMOUNT")))
    said = (span for line in figured for span in line.whole.saying("ending"))
    return any(not span.sentence.says("whole_battle") for span in said)


def _fresh_factors(turn: Turn, before: Power, current: Stated | None) -> list[Fraction]:
    fresh = [action.effect.bp_factor for action in turn.deeds if action.effect.bp_factor]
    unexplained_rise = not fresh and not turn.fighter.factors and current and current.value > before.current
    if unexplained_rise and any(line.means("power_up") for line in turn.post.lines):
        return [tables.POWER_UP]  # it is sometimes named only among the effects
    return fresh


def _check_shown(
    battle: Battle, turn: Turn, before: Power, base: Stated | None, current: Stated, fresh: Sequence[Fraction]
) -> None:
    weigh, bashed = battle.bout.weigh, turn.bashed[0] > 0
    of_base = weigh(turn.post, "Base BP", lambda ask: Figure(_base(ask, turn, before)), [base] if base else [])
    of_current = weigh(turn.post, "Current BP", lambda ask: _current(ask, turn, before, base, fresh), [current])
    if base and not of_base.agrees:
        rule = "FG-60" if bashed else "FG-07"
        _judge(battle, turn, of_base, base, "Base BP", rule, sure=bashed or of_base.excess > 0)
    elif not of_current.agrees and not _is_suppressed(turn, before, of_current):
        rule = "FG-61" if bashed and not fresh else "FG-60"
        rule = "FG-59" if any(action.effect.transforms for action in turn.deeds) else rule
        _judge(battle, turn, of_current, current, "Current BP", rule, sure=bashed or bool(fresh))
    if base is None and bashed:
        turn.fighter.power = Power(of_base.expected, current.value)


def _is_suppressed(turn: Turn, before: Power, ruling: Ruling[Figure]) -> bool:
    full = ceil(before.base * prod(turn.fighter.factors))
    return turn.fighter.suppressed and ruling.played <= max(ruling.expected, full)


def _rounded(ask: Ask, exact: Fraction) -> int:
    return floor(exact) if exact.denominator > 1 and ask.reading(ambiguities.BP_ROUNDING) == "down" else ceil(exact)


def _base(ask: Ask, turn: Turn, before: Power) -> Sum:
    working = Sum().plus(before.base, "Base BP before", Origin.DECLARED)
    opening = turn.fighter.opening.get("base_bp", before.base)
    for _ in range(ask.doubt("Bashing hits", turn.bashed)):
        flat = working.total != opening and ask.reading(ambiguities.PERCENT_STACKING) == "add"
        left = working.total - (opening if flat else working.total) * (1 - tables.BASHING)
        working = working.plus(_rounded(ask, left) - working.total, "Bashing", Origin.RULE)
    return working


def _current(ask: Ask, turn: Turn, before: Power, base: Stated | None, fresh: Sequence[Fraction]) -> Figure:
    new_base = base.value if base else _base(ask, turn, before).total
    if ask.maybe("worked out again from Base BP", likely=new_base != before.base):
        # An effect may have ended, so the earlier ones may count or not.
        earlier = turn.fighter.factors
        kept = [earlier, [], *(earlier[:at] + earlier[at + 1 :] for at in range(len(earlier)))]
        fresh = ask.doubt("effects in force", [(*factors, *fresh) for factors in kept])
        working = Sum().plus(new_base, "Base BP", Origin.DECLARED)
    else:
        working = Sum().plus(before.current, "Current BP before", Origin.DECLARED)
        if new_base != (before.base or 1):
            scaled = _rounded(ask, Fraction(before.current * new_base, before.base or 1))
            working = working.plus(scaled - before.current, "Bashing", Origin.RULE)
    start = working.total
    for factor in fresh:
        flat = working.total != start and ask.reading(ambiguities.PERCENT_STACKING) == "add"
        gained = (start if flat else working.total) * (factor - 1)
        working = working.plus(_rounded(ask, gained), f"x{float(factor):g}", Origin.DECLARED)
    return Figure(working)


def _judge(
    battle: Battle, turn: Turn, ruling: Ruling[Figure], given: Stated, what: str, rule: str, *, sure: bool
) -> None:
    fighter = turn.fighter
    if abs(ruling.excess) == 1:
        # Several steps may be rounded once at the end, and without a pin nothing forbids any rounding.
        one_step = len(ruling.value.working.terms) == 2 and not fighter.factors
        if not (one_step and battle.bout.pinned(ambiguities.BP_ROUNDING)):
            return
        rule = "FG-56"
    unfigured = (boon for boon in fighter.fresh_boons if boon.effect.transforms and not boon.effect.bp_factor)
    if boon := next(unfigured, None) or doubts.excusing(turn, "bp"):
        doubts.excuse(battle, turn, boon.name, f"{ruling.excess:+} BP", given.span)
    elif ruling.excess < 0 and (not sure or fighter.afflicted):
        _take_lower(battle, turn, given, what)
    else:
        verdict = Verdict.NOTE if ruling.excess < 0 and not battle.life_or_death else Verdict.ERROR
        gain = Gain(fighter.name, f"{ruling.excess} BP") if ruling.excess > 0 else None
        doubt = _doubt(turn, sure=sure) or doubts.also_given(turn, ruling, ruling.value.working.terms[0].amount)
        doubts.fault(battle, turn, ruling, rule, what, gain, verdict, doubt)


def _doubt(turn: Turn, *, sure: bool) -> str | None:
    if not sure:
        return "Nothing that changes it was found."
    passives = [boon for boon in turn.fighter.boons if boon.since is None and boon.effect.bp_factor]
    return f"{passives[0].name} may explain it." if passives else doubts.doubt_about(turn, "bp")


def _take_lower(battle: Battle, turn: Turn, given: Stated, what: str) -> None:
    fighter = turn.fighter
    if announces(turn.post, "holding_back"):
        message = f"{fighter.name} holds back {what}, and no use of Suppression was found."
        battle.docket.report(turn.post, Verdict.NOTE, "FG-70", message, [given.span], once=fighter)
    else:
        reason = f"{what} is lower than anything that was read explains, and was taken as written."
        battle.docket.skip(turn.post, reason, given.span)
