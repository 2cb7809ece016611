"""Works out a fighter's HP after a turn: hits, less reactions, DR and temporary HP, then costs and heals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from auditor.games.fallen_grid import ambiguities, tables
from auditor.games.fallen_grid.boosts import boost, edge_over, higher_edges, still_counted
from auditor.games.fallen_grid.hits import UnknownDamageError, critical_bonus, is_aimed, landing, own_guard
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.effects import Effect
from auditor.games.fallen_grid.reading.words import any_says, means
from auditor.games.fallen_grid.state import Attack, Boon, Combatant, Turn, sums_of
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum


@dataclass(slots=True)
class Toll:
    working: Sum
    temp: int
    aimed: tuple[Attack, ...]
    hits: tuple[Attack, ...]


def toll(ask: Ask, turn: Turn, *, righted: bool = False) -> Toll:
    """With `righted`, the attacks count as they would have without their makers' slips."""
    fighter = turn.fighter
    if not fighter.possible_hp:
        raise UnknownDamageError
    hp, temp = ask.doubt("before", fighter.possible_hp)
    aimed = [attack for attack in fighter.pending if is_aimed(ask, attack, fighter) and not (righted and attack.void)]
    hits = landing(ask, turn, aimed, righted=righted)
    gained = _gain(ask, turn, "temp")
    reactions = (action.part.reactive and action.effect.temp for action in turn.deeds)
    if gained and hits and ask.maybe("temporary HP came first", likely=any(reactions)):
        temp, gained = temp + gained, 0
    working = Sum().plus(hp, "HP before", Origin.DECLARED)
    for attacker in dict.fromkeys(attack.attacker for attack in aimed):
        own = [attack for attack in aimed if attack.attacker is attacker and (attack in hits or attack.on_miss)]
        if own:
            dealt = {attack: _damage(ask, attack, righted) for attack in own}
            change, temp = _from_attacker(ask, turn, dealt, hits, temp)
            working = Sum((*working.terms, *(term for term in change.terms if term.amount)))
    if working.total > 0 or ask.maybe("acts though fallen"):
        working = _healed(ask, turn, _paid(ask, turn, working))
    return Toll(working, temp + gained, tuple(aimed), tuple(hits))


def _damage(ask: Ask, attack: Attack, righted: bool) -> int:
    if not attack.damages:
        raise UnknownDamageError
    posted = ask.doubt(("damage", attack), attack.damages)
    return attack.right_damage if righted and attack.right_damage is not None else posted


def _from_attacker(
    ask: Ask, turn: Turn, dealt: dict[Attack, int], hits: Sequence[Attack], temp: int
) -> tuple[Sum, int]:
    """What one attacker's attacks do to HP, and the temporary HP that is left."""
    landed = {attack: damage for attack, damage in dealt.items() if attack in hits}
    grazes = sum(damage * attack.on_miss // 100 for attack, damage in dealt.items() if attack not in hits)
    if grazes and ask.slip("FG-49", "The damage that these attacks deal on a miss seems to have been left out."):
        grazes = 0
    if not landed and not grazes:
        return Sum(), temp
    dr = _damage_reduction(ask, turn, next(iter(dealt)).attacker, len(landed))
    change = _after_reactions(ask, turn, landed, dr) if landed else Sum()
    if grazes and dr and ask.reading(ambiguities.DR_SCOPE) == "all":
        change, grazes = change.plus(-grazes, "on a miss", Origin.RULE), 0
    due = -change.total
    order = ask.reading(ambiguities.TEMP_HP_ORDER) if temp and due > 0 else "first"
    stopped = min(dr, max(0, due - temp) if order == "before-dr" else due)
    if landed and 0 < stopped == due and ask.reading(ambiguities.LEAST_DAMAGE) == "1":
        stopped -= 1
    change = change.plus(stopped, "DR", Origin.DECLARED).plus(-grazes, "on a miss", Origin.RULE)
    absorbed = 0 if order == "last" else min(temp, -change.total)
    return change.plus(absorbed, "temporary HP", Origin.DECLARED), temp - absorbed


def _after_reactions(ask: Ask, turn: Turn, landed: dict[Attack, int], dr: int) -> Sum:
    change, reducible, reducers = Sum(), dict(landed), _reducers(ask, turn)
    for attack, damage in landed.items():
        bonus = critical_bonus(ask, attack)
        change = change.plus(-damage, f"{attack.attacker.name}'s {attack.name}", Origin.DICE)
        change = change.plus(-bonus, "critical hit", Origin.RULE)
        if bonus and reducers and ask.reading(ambiguities.CRITICAL_ORDER) == "before":
            reducible[attack] += bonus
    singly = [(attack,) for attack in sorted(landed, key=lambda attack: -reducible[attack])]
    for boon in reducers:
        covered = ask.doubt(("covers", boon, singly[0][0].attacker), [*singly, tuple(landed), ()])
        saved = _reduction(ask, boon.effect, [reducible[attack] for attack in covered], dr)
        change = change.plus(min(saved, -change.total), boon.name, Origin.DECLARED)
    return change


def _reducers(ask: Ask, turn: Turn) -> list[Boon]:
    reducing = (boon for boon in turn.fighter.boons if boon.effect.percent_off or boon.effect.flat_off)
    return [boon for boon in reducing if not boon.expired(turn.fighter.turns) or still_counted(ask, boon)]


def _reduction(ask: Ask, effect: Effect, amounts: Sequence[int], dr: int) -> int:
    if not amounts:
        return 0
    if len(amounts) > 1 and not ask.maybe("reduction is per hit", likely=bool(effect.percent_off)):
        amounts = [sum(amounts)]
    if not effect.percent_off:
        return sum(min(effect.flat_off, amount) for amount in amounts)
    if dr and len(amounts) == 1 and ask.reading(ambiguities.REDUCTION_ORDER) == "dr-first":
        amounts = [max(0, amounts[0] - dr)]
    shares = [divmod(amount * effect.percent_off, 100) for amount in amounts]
    removed, fractions = sum(whole for whole, _ in shares), sum(rest > 0 for _, rest in shares)
    # The rulebook's own example reads as if this were right.
    if ask.slip(
        "FG-55", "The share that the reduction removes seems to have been taken as the damage.", excusable=True
    ):
        return sum(amounts) - removed
    return removed + fractions if fractions and ask.reading(ambiguities.PERCENT_REDUCTION) == "left" else removed


def _damage_reduction(ask: Ask, turn: Turn, attacker: Combatant, hits: int) -> int:
    edge = edge_over(ask, turn, attacker)
    dr = own_guard(ask, turn, "dr") + boost(ask, turn, "dr")
    forgotten = tables.EDGES[:1] if edge.level else ()
    claimed = higher_edges(turn, edge) if turn.speaks_of_edge else ()
    for other in (*forgotten, *claimed) if ask.tries_slips else ():
        why = (
            f"The DR of {other.title} seems to have been used, and their BP gives {edge.title} against {attacker.name}."
        )
        if ask.slip(other.rule if other.level else edge.rule, why):
            return dr + other.dr
    dr += edge.dr
    why = "DR seems to have been taken off every hit; it comes off once for each attacker."
    if dr and hits > 1 and ask.slip("FG-50", why):
        return dr * hits
    return 0 if dr and ask.slip("FG-50", "DR seems not to have been taken off.") else dr


def _gain(ask: Ask, turn: Turn, kind: Literal["temp", "heal"]) -> int:
    """Temporary HP or healing: what this turn's actions give, and whatever a passive may."""
    used = sum([getattr(action.effect, kind) or _rolled(action, kind) for action in turn.deeds])
    giving = [boon for boon in turn.fighter.live_boons if getattr(boon.effect, kind) and _goes_on(boon, kind)]
    if not used and not giving:
        return 0
    extras = sums_of(getattr(boon.effect, kind) for boon in giving)
    return ask.doubt(kind, [*(used + extra for extra in reversed(extras)), 0])


def _goes_on(boon: Boon, kind: str) -> bool:
    return boon.since is None or boon.effect.recurring or (kind == "heal" and bool(boon.effect.turns))


def _rolled(action: Action, kind: str) -> int:
    """A heal or a shield whose size is rolled."""
    if action.swings or action.technique or not action.dice:
        return 0
    shields = any(means(span, "temp") for span in action.spans)
    gives = shields if kind == "temp" else not shields and any_says(action.spans, "healing")
    if gives and any(die.total is None for die in action.dice):
        raise UnknownDamageError
    return sum(die.total or 0 for die in action.dice) if gives else 0


def _paid(ask: Ask, turn: Turn, working: Sum) -> Sum:
    dr = turn.fighter.baseline.get("dr", 0)
    for action in turn.deeds:
        cost = action.effect.hp_cost
        if cost and dr and ask.slip("FG-52", "DR seems to have been taken off an HP cost."):
            cost = max(0, cost - dr)
        elif cost and ask.slip("FG-52", "The HP cost seems not to have been paid."):
            cost = 0
        working = working.plus(-cost, f"cost of {action.label}", Origin.DECLARED)
    for boon in turn.fighter.live_boons:
        # One that is only described may have been used, and one that goes on may have an upkeep.
        upkeep = boon.effect.recurring and boon.since != turn.fighter.turns
        if boon.effect.hp_cost and (boon.since is None or upkeep) and ask.maybe(("paid for", boon)):
            working = working.plus(-boon.effect.hp_cost, f"cost of {boon.name}", Origin.DECLARED)
    return working


def _healed(ask: Ask, turn: Turn, working: Sum) -> Sum:
    fighter, healed = turn.fighter, _gain(ask, turn, "heal")
    if not healed:
        return working
    most = fighter.maxima.get("hp", fighter.life.start or 0)
    hp = working.terms[0].amount if ask.maybe("healed before the hits") else working.total
    return working.plus(max(0, min(healed, most - hp)), "healing", Origin.DECLARED)
