"""What abilities and Edge may add to a stat."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from auditor.games.fallen_grid import ambiguities, tables
from auditor.games.fallen_grid.state import Boon, Combatant, Power, Turn, sums_of
from auditor.games.fallen_grid.tables import Edge
from auditor.replay.readings import Ask

_STACKS_WHEN_UNSAID = 10
_MOST_STACKS = 50


def boost(ask: Ask, turn: Turn, stat: str, *, skip_reactions: bool = False) -> int:
    """Any of the abilities in force may or may not apply to one figure. By default, those with a stated time do."""
    fighter = turn.fighter
    boons = [boon for boon in fighter.boons if stat in boon.effect.boosts]
    if not boons:
        return 0
    boons = [boon for boon in boons if boon.effect.turns != 0 or not skip_reactions]
    live = [boon for boon in boons if not boon.expired(fighter.turns)]
    stale = sum(boon.effect.boosts[stat] for boon in boons if boon not in live and still_counted(ask, boon))
    fresh = sum(boon.effect.boosts[stat] for boon in live if boon.since == fighter.turns or boon.effect.turns)
    possible = sums_of(amount for boon in live for amount in _amounts(boon, stat))
    return stale + ask.doubt(("boost", stat), [fresh, *possible])


def still_counted(ask: Ask, boon: Boon) -> bool:
    """The slip of going on with an effect whose time is up."""
    turns = boon.effect.turns
    return bool(turns) and ask.slip("FG-31", f"{boon.name} seems still to be counted, after its {turns}-turn duration.")


def _amounts(boon: Boon, stat: str) -> list[int]:
    stacks = (boon.effect.most_stacks or _STACKS_WHEN_UNSAID) if boon.effect.per_stack else 1
    return [boon.effect.boosts[stat]] * min(stacks, _MOST_STACKS)


def edge_between(ask: Ask, own: Power | None, other: Power | None) -> Edge:
    if own is None or other is None or min(own.base, own.current, other.base, other.current) <= 0:
        return ask.doubt("Edge, with a BP unknown", tables.EDGES)
    by_current, by_base = _level(ask, own.current, other.current), _level(ask, own.base, other.base)
    return by_current if by_current == by_base or ask.reading(ambiguities.EDGE_BP) == "current" else by_base


def edge_over(ask: Ask, turn: Turn, foe: Combatant) -> Edge:
    """With the fighter's BP from before this turn's changes, or after them."""
    own = ask.doubt("own BP", (turn.fighter.power, turn.power_before))
    return edge_between(ask, own, ask.doubt(("BP", foe), powers_of(foe)))


def higher_edges(turn: Turn, edge: Edge) -> Sequence[Edge]:
    """The levels that may have been used by mistake. A much higher one fits by chance, unless Edge is spoken of."""
    above = tables.EDGES[edge.level + 1 :]
    return above if turn.speaks_of_edge else above[:1]


def _level(ask: Ask, own: int, other: int) -> Edge:
    reached, passed = _levels(own, other)
    return passed if passed is not reached and ask.reading(ambiguities.EDGE_THRESHOLD) == "more-than" else reached


@lru_cache(maxsize=1_000)
def _levels(own: int, other: int) -> tuple[Edge, Edge]:
    """The highest Edge whose multiple is reached, and the highest whose multiple is passed."""
    ratio, edges = Fraction(own, other), tables.EDGES[::-1]
    return next(one for one in edges if ratio >= one.ratio), next(one for one in edges if ratio > one.ratio)


def powers_of(foe: Combatant) -> Sequence[Power | None]:
    """A foe's BP as last shown, or after a Bashing hit that they have not answered, or an effect that has run out."""
    power = foe.power
    if power is None:
        return [None]
    powers = [power]
    if foe.power_may_lapse:
        powers += (Power(power.base, int(power.current / factor)) for factor in foe.factors)
        powers.append(Power(power.base, power.base))
    if foe.pending and any(attack.bashing is not False for attack in foe.pending):
        powers += [_bashed(one) for one in powers]
    return powers


@lru_cache(maxsize=1_000)
def _bashed(power: Power) -> Power:
    return Power(int(power.base * tables.BASHING), int(power.current * tables.BASHING))
