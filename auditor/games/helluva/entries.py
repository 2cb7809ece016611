"""Writes a tally into the two ledgers."""

from auditor.games.helluva.state import Combatant, Fight
from auditor.games.helluva.tables import POOL_NAMES, UNHURT, Pools
from auditor.games.helluva.tallies import Tally
from auditor.results import Fact, Origin, Sum


def taken(fighter: Combatant, tally: Tally) -> Pools:
    """What the tally says was lost since the last. A pool that either leaves out counts as unchanged."""
    pools = ((last, tally.levels.get(pool)) for pool, last in enumerate(fighter.last))
    return Pools(*(last - level.value if last is not None and level else 0 for last, level in pools))


def nearest(fighter: Combatant, tally: Tally) -> Pools:
    """The allowed loss that comes closest to the tally's."""
    written = taken(fighter, tally)
    return min(fighter.lost, key=lambda loss: (sum(abs(loss[at] - written[at]) for at in tally.levels), loss))


def enter(fight: Fight, fighter: Combatant, tally: Tally, fits: set[Pools]) -> None:
    """Play goes on from the posted figures. With no `fits`, they are a slip or staff's word."""
    post, life, written = tally.post, fighter.life, taken(fighter, tally)
    due = written if fits or fight.is_staff(post) else nearest(fighter, tally)
    working = Sum().plus(life.played or 0, "HP before", Origin.DECLARED)
    for pool, level in tally.levels.items():
        loss = min(fighter.last[pool] or 0, due[pool])
        working = working.plus(-loss, ("Minor", "Major")[pool], Origin.DICE)
        fighter.spared_by_slips[pool] += loss - written[pool]
        fighter.last[pool] = level.value
        name, is_own = f"{fighter.name}'s {POOL_NAMES[pool]}", fight.author(post) is fighter
        fight.docket.lock(post, Fact(name, str(level.value), "HH-30", level.span.excerpt, is_own))
    kept = fits or fighter.lost | {UNHURT}
    fighter.lost = {Pools(*(0 if pool in tally.levels else lost for pool, lost in enumerate(loss))) for loss in kept}
    fighter.untallied, fighter.unconfirmed = [], 0
    minor, major = fighter.last
    if minor is not None and major is not None:
        shown = working if life.played is not None else Sum().plus(minor + major, "HP", Origin.DECLARED)
        fight.bout.ledger.enter(post, life, shown, minor + major, minor + major)
