"""The Morphing Pool: costs and regeneration, against the figure given."""

from collections.abc import Callable
from functools import partial

from auditor.games.fallen_grid import ambiguities, doubts
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.words import any_says
from auditor.games.fallen_grid.state import Battle, Turn, sums_of
from auditor.replay.bout import Figure, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_FREE = ("strike", "flee")


def check_pool(battle: Battle, turn: Turn) -> None:
    fighter, given, spending = turn.fighter, turn.stats.get("pool"), _spending(turn)
    if fighter.possible_pool and not fighter.life.down:
        pinned = battle.bout.pinned(ambiguities.STAT_BLOCK_MOMENT)
        remaining = partial(_remaining, turn=turn, spending=spending, pinned=pinned)
        possible = [battle.bout.readings.default(remaining).value.working.total]
        if possible[0] < 0 or not given:
            possible = [outcome.value.working.total for outcome in doubts.legal_outcomes(battle, remaining)]
        overspent = max(possible) < 0 and not doubts.excusing(turn, "pool")
        if overspent or (given and given.value < 0):
            _report_overspent(battle, turn, min(spending))
        elif given:
            _judge(battle, turn, remaining, given)
        fighter.possible_pool = [] if _unpriced(turn) or overspent else list(dict.fromkeys(possible))
    if given:
        fighter.possible_pool = [given.value]
    fighter.unpaid = spending


def _spending(turn: Turn) -> tuple[int, ...]:
    """What the turn may have cost. A lone figure may be before the cost modifier or after it."""
    totals, modifier = [0], turn.fighter.baseline.get("cost_mod", 0)
    for costs in (action.effect.costs for action in turn.deeds if action.effect.costs):
        prices = (costs[0], max(0, costs[0] - modifier)) if len(costs) == 1 else (min(costs),)
        totals = list(dict.fromkeys(total + price for total in totals for price in prices))
    return tuple(totals)


def _unpriced(turn: Turn) -> Action | None:
    return next((action for action in turn.deeds if not action.effect.costs and action.technique not in _FREE), None)


def _remaining(ask: Ask, turn: Turn, spending: tuple[int, ...], pinned: str | None) -> Figure:
    fighter = turn.fighter
    before = ask.doubt("before", fighter.possible_pool)
    spent = ask.doubt("costs", fighter.unpaid if _lags(ask, turn, spending, pinned) else spending)
    room = fighter.maxima.get("pool", fighter.opening.get("pool", before)) - before
    regained = _regeneration(ask, turn)
    if regained and not ask.maybe("regeneration came first", likely=True):
        room += spent
    working = Sum().plus(before, "pool before", Origin.DECLARED)
    working = working.plus(max(0, min(regained, room)), "regeneration", Origin.DECLARED)
    return Figure(working.plus(-spent, "costs", Origin.DECLARED))


def _lags(ask: Ask, turn: Turn, spending: tuple[int, ...], pinned: str | None) -> bool:
    """Whether the post shows the pool before its own costs. Each player has a habit of their own."""
    if spending == turn.fighter.unpaid:
        return False
    moments = [pinned] if pinned else list(ambiguities.STAT_BLOCK_MOMENT.readings)
    if _unpriced(turn):
        return ask.doubt("moment", moments) == "before"  # a sum with a price missing shows no habit
    return ask.unknown(f"the moment at which {turn.fighter.name} shows the pool", moments) == "before"


def _regeneration(ask: Ask, turn: Turn) -> int:
    regained = ask.doubt("regeneration", sums_of([effect.regen for effect in turn.fighter.in_force if effect.regen]))
    if regained and any_says(turn.layout.effects, "crippled"):
        # The rulebook rounds this down in one place, and one's own figures up in another.
        return ask.doubt("halved", (regained // 2, regained - regained // 2))
    return regained


def _report_overspent(battle: Battle, turn: Turn, cost: int) -> None:
    fighter = turn.fighter
    message = f"This turn costs {cost} Morphing Pool, and {fighter.name} has {fighter.possible_pool[0]}."
    doubts.query(battle, turn, "FG-32", message, [action.span for action in turn.deeds if action.effect.costs])


def _judge(battle: Battle, turn: Turn, remaining: Callable[[Ask], Figure], given: Stated) -> None:
    fighter, unpriced = turn.fighter, _unpriced(turn)
    ruling = battle.bout.weigh(turn.post, "Morphing Pool", remaining, [given])
    if ruling.agrees:
        return
    if ruling.excess < 0 and (unpriced or fighter.afflicted):
        cause = f"the cost of {unpriced.label} is not given" if unpriced else "an opponent's ability may drain it"
        battle.docket.skip(turn.post, f"The Morphing Pool was taken as written, because {cause}.", given.span)
    elif boon := doubts.excusing(turn, "pool"):
        doubts.excuse(battle, turn, boon.name, f"{ruling.excess:+} Morphing Pool", given.span)
    else:
        gain = Gain(fighter.name, f"{ruling.excess} Morphing Pool") if ruling.excess > 0 else None
        verdict = Verdict.QUESTION if gain else Verdict.NOTE
        battle.bout.fault(turn.post, ruling, "FG-32", "the Morphing Pool", gain, verdict, once=(fighter, ruling.excess))
