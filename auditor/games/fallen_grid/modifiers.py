"""The modifiers that an attack's accuracy and damage rolls are due, from stats, Edge and abilities."""

from collections.abc import Callable

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.boosts import boost, edge_between, higher_edges, powers_of
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.state import Combatant, Turn
from auditor.games.fallen_grid.tables import Edge
from auditor.replay.bout import Figure
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum

SKILLS = {"melee": "fighting", "ranged": "energy"}


def attack_edge(ask: Ask, turn: Turn, targets: list[Combatant]) -> Edge:
    foe, own = ask.doubt("target", targets), turn.fighter.power
    if turn.power_before and _may_attack_before_change(turn):
        own = ask.doubt("own BP", (own, turn.power_before))
    return edge_between(ask, own, ask.doubt("foe's BP", powers_of(foe)))


def _may_attack_before_change(turn: Turn) -> bool:
    """BP that rose in this turn may have risen after the attack, and BP that ends with it may be shown already."""
    own, before = turn.fighter.power, turn.power_before
    rose = own is not None and before is not None and before.current < own.current
    return rose or turn.fighter.power_may_lapse


def _with_edge(ask: Ask, turn: Turn, targets: list[Combatant], working: Sum, part: Callable[[Edge], int]) -> Sum:
    if not targets:
        return working
    edge = attack_edge(ask, turn, targets)
    for other in higher_edges(turn, edge) if ask.tries_slips else ():
        if part(other) > part(edge):
            why = f"{other.title} seems to have been added, and their BP gives {edge.title} against {targets[0].name}."
            if ask.slip("FG-62" if len(turn.foes) > 1 else other.rule, why):
                return working.plus(part(other), other.title, Origin.RULE)
    summed = sum(map(part, tables.EDGES[: edge.level + 1]))
    why = "The bonuses of every level of Edge seem to have been added up."
    if summed > part(edge) and ask.slip("FG-62", why, excusable=True):
        return working.plus(summed, "every level of Edge", Origin.RULE)
    return working.plus(part(edge), edge.title, Origin.RULE)


def _own_stat(ask: Ask, turn: Turn, stat: str, label: str) -> Sum:
    """The stat that a modifier starts from. One that is held back is taken as shown."""
    fighter, sheet = turn.fighter, turn.fighter.character.sheet
    held = [fighter.shown[stat]] if fighter.holds_back(stat) else []
    known = [fighter.baseline[name] for name in (stat, SKILLS.get(stat, stat)) if name in fighter.baseline]
    value = ask.doubt(stat, [*held, *known] or [0])
    return Sum().plus(value, label, Origin.SHEET if sheet and sheet.stats.get(stat) == value else Origin.DECLARED)


def accuracy_due(turn: Turn, action: Action, ask: Ask, targets: list[Combatant]) -> Figure:
    reach = action.effect.range or ask.doubt("range", tuple(SKILLS))
    other = "melee" if reach == "ranged" else "ranged"
    if action.effect.range and ask.slip("FG-42", f"The {other} accuracy seems to have been used for a {reach} attack."):
        reach = other
    working = _own_stat(ask, turn, reach, f"{reach} accuracy")
    working = _with_edge(ask, turn, targets, working, lambda edge: edge.accuracy)
    own = ask.doubt("technique's accuracy", (action.effect.boosts.get("accuracy", 0), 0))
    return Figure(working.plus(boost(ask, turn, "accuracy") + own, "abilities", Origin.DECLARED))


def damage_due(turn: Turn, action: Action, ask: Ask, targets: list[Combatant]) -> Figure:
    working = _own_stat(ask, turn, "damage_mod", "Damage Modifier")
    working = _with_edge(ask, turn, targets, working, lambda edge: edge.damage)
    # A bonus written beside one attack is often meant for all of the turn's.
    declared = [other.effect.boosts.get("damage", 0) for other in turn.deeds if other.swings]
    own = ask.doubt("technique's damage", (0, *declared, action.effect.dice_bonus))
    return Figure(working.plus(boost(ask, turn, "damage") + own, "abilities", Origin.DECLARED))
