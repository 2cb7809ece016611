"""Settles whether a table's plain "Damage" is what each cat deals or what it takes."""

from auditor.games.halcyon.reading.events import Blow, Passage
from auditor.games.halcyon.state import Duel
from auditor.games.halcyon.tables import STALWART_BONUS, STRENGTH, VITALITY

_FACTORS = (1, 2, 3, 4)


def orient(duel: Duel, passage: Passage) -> None:
    """The first round that adds up only one way round decides for the battle."""
    blows = [blow for blow in passage.blows if blow.may_be_taken]
    if len(blows) != 2:
        return
    first, second = blows
    dealt = _could_deal(duel, first, first) and _could_deal(duel, second, second)
    taken = _could_deal(duel, first, second) and _could_deal(duel, second, first)
    if duel.lists_damage_taken is None and dealt != taken:
        duel.lists_damage_taken = taken
    if duel.lists_damage_taken:
        first.steps, second.steps = second.steps, first.steps
        first.damage, second.damage = second.damage, first.damage
        first.may_be_taken = second.may_be_taken = False


def _could_deal(duel: Duel, blow: Blow, row: Blow) -> bool:
    attacker = duel.cat(blow.cat)
    bonus, mitigation = attacker.skills[STRENGTH].worth, duel.rival(attacker).skills[VITALITY].worth
    if bonus is None or mitigation is None:
        return True
    margin = blow.die.value + bonus - mitigation
    margins = (margin, margin - STALWART_BONUS) if duel.rounds else (margin,)
    return any(row.damage[-1].value == max(0, one) * factor for one in margins for factor in _FACTORS)
