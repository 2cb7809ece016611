"""Which of the attacks that wait for a fighter are aimed at them, and which of those land."""

from collections.abc import Sequence

from auditor.games.fallen_grid import ambiguities, tables
from auditor.games.fallen_grid.boosts import boost
from auditor.games.fallen_grid.state import Attack, Combatant, Turn
from auditor.replay.readings import Ask

_CLOSE_CALL = 10


class UnknownDamageError(Exception):
    """An attack may have hit, and a number that decides it is not known."""


def is_aimed(ask: Ask, attack: Attack, fighter: Combatant) -> bool:
    if fighter not in attack.targets:
        return False
    if attack.dying and not attack.void and ask.reading(ambiguities.KNOCKOUT_TURN) == "reactions":
        return False
    if attack.optional or len(attack.targets) > 1:
        return ask.maybe(("aimed", attack), likely=attack.targets[0] is fighter)
    return True


def landing(ask: Ask, turn: Turn, aimed: Sequence[Attack], *, righted: bool) -> list[Attack]:
    if not aimed:
        return []
    standing, raised = _defense(ask, turn)
    return [attack for attack in aimed if _lands(ask, turn, attack, standing, raised, righted)]


def _lands(ask: Ask, turn: Turn, attack: Attack, standing: int, raised: int, righted: bool) -> bool:
    if not attack.totals or attack.natural is None:
        raise UnknownDamageError
    total = ask.doubt(("total", attack), attack.totals)
    total = attack.right_total if righted and attack.right_total is not None else total
    covered = standing <= total < raised and ask.maybe(("reaction covers", attack), likely=True)
    defense = raised if covered else standing
    reaches = total >= defense
    if _is_critical(ask, attack):
        if covered and ask.reading(ambiguities.CRITICAL_VS_REACTION) == "avoidable":
            return False
        return reaches or not ask.slip("FG-44", f"A natural {attack.natural} hits whatever the Defense.")
    if reaches and attack.natural <= tables.FUMBLE_UP_TO:
        lifted = attack.natural + attack.edge_accuracy > tables.FUMBLE_UP_TO
        counts = lifted and ask.reading(ambiguities.NATURAL_ROLL) == "with-edge"
        return counts or ask.slip("FG-45", f"A natural {attack.natural} misses whatever its total.")
    if abs(total - defense) > _CLOSE_CALL and len(turn.fighter.pending) > 1:
        return reaches  # among several attacks, a clear one would fit only by chance
    fact = f"A total of {total} {'hits' if reaches else 'misses'} a Defense of {defense}"
    return reaches != ask.slip("FG-43", f"{fact}, and seems to have been counted the other way.")


def critical_bonus(ask: Ask, attack: Attack) -> int:
    if not _is_critical(ask, attack):
        total = attack.totals[0]
        why = f"A total of {total} seems to have been taken for a critical hit; the die was {attack.natural}."
        return tables.CRITICAL_DAMAGE if total >= tables.CRITICAL_FROM and ask.slip("FG-44", why) else 0
    if ask.slip("FG-44", f"The +5 for a natural {attack.natural} seems to have been left out."):
        return 0
    if ask.slip("FG-44", "The +5 for a critical hit seems to have been counted twice."):
        return 2 * tables.CRITICAL_DAMAGE
    return tables.CRITICAL_DAMAGE


def _is_critical(ask: Ask, attack: Attack) -> bool:
    natural = attack.natural or 0
    if natural < tables.CRITICAL_FROM <= natural + attack.edge_accuracy:
        return ask.reading(ambiguities.NATURAL_ROLL) == "with-edge"
    return natural >= tables.CRITICAL_FROM


def own_guard(ask: Ask, turn: Turn, stat: str) -> int:
    """Defense or DR before abilities. One that is shown lower is held back, or has come down again."""
    fighter = turn.fighter
    if stat not in fighter.baseline:
        raise UnknownDamageError
    own = fighter.baseline[stat]
    lowered = [shown[stat] for shown in (turn.before, fighter.shown) if shown.get(stat, own) < own]
    return ask.doubt(stat, [*lowered, own])


def _defense(ask: Ask, turn: Turn) -> tuple[int, int]:
    """The Defense that stands against every attack, and that with this turn's reactions."""
    in_force = turn.fighter.in_force
    standing = own_guard(ask, turn, "defense") + boost(ask, turn, "defense", skip_reactions=True)
    raised = standing + sum([effect.boosts.get("defense", 0) for effect in in_force if effect.turns == 0])
    declared = [effect.defense_becomes for effect in in_force if "defense" not in effect.boosts]
    return standing, max([raised, *declared])
