"""The Morphing Pool: costs and regeneration, against the figure given."""

from collections.abc import Callable
from itertools import product

from auditor.games.fallen_grid import ambiguities
from auditor.games.fallen_grid.actions import Action
from auditor.games.fallen_grid.state import Battle, Turn, sums_of
from auditor.replay.bout import Figure
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict

_FREE = ("strike", "flee")


def _prices(turn: Turn, action: Action) -> list[int]:
    """What an action may have cost: the figure given may be before the cost modifier or after it."""
    costs, modifier = action.effect.costs, turn.fighter.baseline.get("cost_mod", 0)
    if len(costs) == 1:
        return [costs[0], max(0, costs[0] - modifier)]
    return [min(costs)] if costs else [0]


def check_pool(battle: Battle, turn: Turn) -> None:
    fighter, given = turn.fighter, turn.stats.get("pool")
    spending = tuple(
        dict.fromkeys(sum(prices) for prices in product(*(_prices(turn, action) for action in turn.deeds)))
    )
    unpriced = [action for action in turn.deeds if not action.effect.costs and action.technique not in _FREE]

    def remaining(ask: Ask) -> Figure:
        working = Sum().plus(ask.doubt("before", fighter.possible_pool), "pool before", Origin.DECLARED)
        regained = ask.doubt("regeneration", sums_of(effect.regen for effect in fighter.passives() if effect.regen))
        early = regained and ask.maybe("regeneration came first", likely=True)
        most = fighter.maxima.get("pool", fighter.opening.get("pool", working.total))
        lags = (
            spending != fighter.unpaid
            and ask.unknown(f"the moment at which {fighter.name} shows the pool", _moments(battle)) == "before"
        )
        spent = ask.doubt("costs", fighter.unpaid if lags else spending)
        regained = max(0, min(regained, most - working.total + (0 if early else spent)))
        return Figure(working.plus(regained, "regeneration", Origin.DECLARED).plus(-spent, "costs", Origin.DECLARED))

    if fighter.possible_pool and not fighter.life.down:
        possible = [outcome.value.working.total for outcome in battle.bout.readings.outcomes(remaining)]
        if max(possible) < 0 and not turn.vague_about("pool") or (given and given.value < 0):
            message = (
                f"This turn costs {min(spending)} Morphing Pool, and {fighter.name} has {fighter.possible_pool[0]}."
            )
            spans = [action.span for action in turn.deeds if action.effect.costs]
            battle.docket.report(turn.post, Verdict.QUESTION, "FG-32", message, spans, gain=Gain(fighter.name))
        elif given:
            _judge(battle, turn, remaining, unpriced)
        fighter.possible_pool = [] if unpriced else list(dict.fromkeys(possible))
    if given:
        fighter.possible_pool = [given.value]
    fighter.unpaid = spending


def _moments(battle: Battle) -> list[str]:
    pinned = battle.bout.readings.pinned.get(ambiguities.STAT_BLOCK_MOMENT.key)
    return [pinned] if pinned else list(ambiguities.STAT_BLOCK_MOMENT.readings)


def _judge(battle: Battle, turn: Turn, remaining: Callable[[Ask], Figure], unpriced: list[Action]) -> None:
    fighter, given = turn.fighter, turn.stats["pool"]
    ruling = battle.bout.weigh(turn.post, "Morphing Pool", remaining, [given])
    if ruling.agrees:
        return
    if ruling.excess < 0 and (unpriced or fighter.afflicted):
        cause = f"the cost of {unpriced[0].label} is not given" if unpriced else "an opponent's ability may drain it"
        battle.docket.skip(turn.post, f"The Morphing Pool was taken as written, because {cause}.", given.span)
    elif boon := turn.vague_about("pool"):
        battle.excuse(turn, boon, f"{ruling.excess:+} Morphing Pool", given.span)
    else:
        verdict = Verdict.QUESTION if ruling.excess > 0 else Verdict.NOTE
        gain = Gain(fighter.name, f"{ruling.excess} Morphing Pool") if ruling.excess > 0 else None
        battle.bout.fault(turn.post, ruling, "FG-32", "the Morphing Pool", gain, verdict, once=(fighter, ruling.excess))
