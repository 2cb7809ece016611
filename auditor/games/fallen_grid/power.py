"""Battle Power: Power Up, transformations, Bashing and Suppression, against the figures given."""

from fractions import Fraction
from math import ceil, floor, prod

from auditor.games.fallen_grid import ambiguities, tables
from auditor.games.fallen_grid.state import Battle, Combatant, Power, Turn
from auditor.games.fallen_grid.stats import Stats
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict


def shown_power(stats: Stats, known: Power | None) -> tuple[Stated | None, Stated | None]:
    """Base and Current BP. Of two unlabelled figures, the one nearer the last Base is Base."""
    base, current, other = stats.get("base_bp"), stats.get("bp"), stats.get("other_bp")
    if base is None and current and other:
        anchor = known.base if known else min(current.value, other.value)
        base, current = sorted((other, current), key=lambda one: abs(one.value - anchor))
    return base, current


def adopt(fighter: Combatant, stats: Stats) -> None:
    """Takes the figures as shown, so that Edge follows what the opponent sees."""
    base, current = shown_power(stats, fighter.power)
    known = fighter.power
    if current:
        fighter.power = Power(base.value if base else known.base if known else current.value, current.value)
    elif base and (known is None or known.base == known.current):
        fighter.power = Power(base.value, base.value)


def check_power(battle: Battle, turn: Turn) -> None:
    fighter, before = turn.fighter, turn.power_before
    base, current = shown_power(turn.stats, before)
    fresh = [action.effect.bp_factor for action in turn.deeds if action.effect.bp_factor]
    if not fresh and not fighter.factors and before and current and current.value > before.current:
        # Power Up is sometimes named only among the effects.
        fresh = [tables.POWER_UP] * any(
            token.meaning == "power_up" for line in turn.post.lines for token in line.tokens
        )
    timed = any(
        boon.effect.bp_factor and boon.effect.turns and boon.age(fighter.turns) + 1 >= boon.effect.turns
        for boon in fighter.boons
    )
    fighter.power_may_lapse = timed or any(
        not span.sentence.says("whole_battle") for span in turn.post.saying("ending", in_story=False)
    )
    fighter.suppressed |= any(token.meaning == "suppression" for line in turn.post.mechanics for token in line.tokens)
    if before is None:
        return
    if current is None:
        if fresh or turn.bashed[0]:
            bashed = tables.BASHING ** turn.bashed[0]
            fighter.power = Power(ceil(before.base * bashed), ceil(before.current * bashed * prod(fresh)))
    else:
        base_ruling = battle.bout.weigh(
            turn.post, "Base BP", lambda ask: Figure(_base(ask, turn, before)), [base] if base else []
        )
        ruling = battle.bout.weigh(
            turn.post, "Current BP", lambda ask: _current(ask, turn, before, base, fresh), [current]
        )
        if not base_ruling.agrees:
            _judge(
                battle,
                turn,
                base_ruling,
                "Base BP",
                "FG-60" if turn.bashed[0] else "FG-07",
                sure=bool(turn.bashed[0]) or base_ruling.excess > 0,
            )
        elif not ruling.agrees:
            rule = (
                "FG-59"
                if any(action.effect.transforms for action in turn.deeds)
                else "FG-60"
                if fresh or not turn.bashed[0]
                else "FG-61"
            )
            _judge(battle, turn, ruling, "Current BP", rule, sure=bool(fresh or turn.bashed[0]))
        if base is None and fighter.power and turn.bashed[0]:
            fighter.power = Power(base_ruling.expected, current.value)
    fighter.factors += fresh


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


def _current(ask: Ask, turn: Turn, before: Power, base: Stated | None, fresh: list[Fraction]) -> Figure:
    fighter = turn.fighter
    new_base = base.value if base else _base(ask, turn, before).total
    factors = [*fighter.factors, *fresh]
    if ask.maybe("worked out again from Base BP", likely=new_base != before.base):
        # An effect may have ended, so the earlier ones may count or not.
        factors = ask.doubt(
            "effects in force",
            [
                tuple(factors),
                tuple(fresh),
                *(tuple(factors[:at] + factors[at + 1 :]) for at in range(len(fighter.factors))),
            ],
        )
        working = Sum().plus(new_base, "Base BP", Origin.DECLARED)
    else:
        scaled = _rounded(ask, Fraction(before.current * new_base, before.base or 1))
        working = (
            Sum()
            .plus(before.current, "Current BP before", Origin.DECLARED)
            .plus(scaled - before.current, "Bashing", Origin.RULE)
        )
        factors = tuple(fresh)
    start = working.total
    for factor in factors:
        flat = working.total != start and ask.reading(ambiguities.PERCENT_STACKING) == "add"
        gained = (start if flat else working.total) * (factor - 1)
        working = working.plus(_rounded(ask, gained), f"x{float(factor):g}", Origin.DECLARED)
    return Figure(working)


def _judge(battle: Battle, turn: Turn, ruling: Ruling[Figure], what: str, rule: str, *, sure: bool) -> None:
    fighter = turn.fighter
    span = ruling.stated.span if ruling.stated else None
    transformed = next(
        (
            boon
            for boon in fighter.boons
            if boon.effect.transforms and not boon.effect.bp_factor and boon.since == fighter.turns
        ),
        None,
    )
    if abs(ruling.excess) == 1 or (
        fighter.suppressed
        and what == "Current BP"
        and ruling.played
        <= max(
            ruling.expected, ceil((turn.power_before.base if turn.power_before else 0) * prod([*fighter.factors, 1]))
        )
    ):
        return  # rounding at each step or once at the end; or held back at will
    if boon := transformed or turn.vague_about("bp"):
        battle.excuse(turn, boon, f"{ruling.excess:+} BP", span)
    elif ruling.excess < 0 and (not sure or fighter.afflicted):
        battle.docket.skip(
            turn.post, f"{what} is lower than anything that was read explains, and was taken as written.", span
        )
    else:
        verdict = (
            Verdict.NOTE
            if ruling.excess < 0 and not battle.life_or_death
            else Verdict.ERROR
            if sure
            else Verdict.QUESTION
        )
        gain = Gain(fighter.name, f"{ruling.excess} BP") if ruling.excess > 0 else None
        battle.bout.fault(turn.post, ruling, rule, what, gain, verdict)
