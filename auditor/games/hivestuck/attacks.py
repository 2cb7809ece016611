"""An attack on a troll, and what it leaves for the target to answer."""

from dataclasses import replace
from functools import partial

from auditor.games.hivestuck import damage
from auditor.games.hivestuck.damage import Blows
from auditor.games.hivestuck.events import Hit, Told, Wound
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import strike
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.targets import find_targets, is_plainly_aimed, target_of_blow, with_shields
from auditor.reading.lines import words_of


def attack_troll(fight: Fight, turn: Turn) -> None:
    named, candidates = find_targets(fight, turn)
    targets = named or candidates
    blows = damage.judge(fight, turn, lambda ask: strike(ask, fight, turn, targets))
    fight.blows[turn.post] = [amounts[0] for amounts in blows.amounts]
    for place, amounts in enumerate(blows.amounts):
        aimed = target_of_blow(turn, named, amounts[0], place) if named else candidates
        hit = _hit(turn, blows, place, with_shields(fight, aimed))
        hit.shield = aimed[0].protector if len(aimed) == 1 else None
        hit.aim_in_doubt = bool(named) and len(candidates) > 1 and not is_plainly_aimed(turn, aimed[0])
        hit.evaded = _evaded(fight, turn, blows, targets)
        for target in hit.targets:
            target.pending.append(hit)
            if wounding := blows.wounding:
                doubtful = blows.unsaid is not None or len(hit.targets) > 1 or not blows.strike.hits
                doubtful |= blows.stated is None and turn.strength(wounding) < Strength.USED
                target.wounds.append(Wound(turn.troll, wounding, doubtful=doubtful))
    certain = bool(named) or len(candidates) == 1
    for target in targets:
        _spend_guard(turn, target, certain=certain)
        if certain:
            fight.bout.sides.oppose(turn.troll.life, target.life)
    damage.describe(fight, turn, blows, " and ".join(target.name for target in named or candidates[:1]))


def _hit(turn: Turn, blows: Blows, place: int, targets: list[Troll]) -> Hit:
    troll, amounts = turn.troll, blows.amounts[place]
    kind = blows.strike.ability.kind if blows.strike.ability else None
    hit = Hit(f"{troll.name}'s hit", amounts, targets, troll, kind=kind, volley=turn.post, optional=troll.life.down)
    hit.optional |= turn.out_of_order
    if turn.void:
        hit.excess = amounts[0]
    elif place == 0:
        hit.excess = blows.excess
    if len(blows.amounts) == 1:
        hit.misleading = blows.misleading
        hit.amounts += tuple(blows.misleading)
    if kind is Kind.OFFENSIVE_A:
        die, extra = blows.strike.die_and_tier
        hit.max_hp_losses = {"damage": amounts[0], "die-and-tier": die + extra, "die": die}
    return hit


def _evaded(fight: Fight, turn: Turn, blows: Blows, targets: list[Troll]) -> dict[Troll, Told]:
    """Where the target is not plain, only its next HP shows that the attack had to beat its agility A."""
    if len(targets) < 2 or turn.dice != "2d6" or not blows.stated or not blows.stated.sure or blows.excess:
        return {}
    evaded = {}
    for target in (target for target in targets if target.guard):
        fair = fight.bout.possible(partial(strike, fight=fight, turn=turn, targets=[target]))
        if not any(one.hits for one in fair):
            mentioned = not turn.post.words.isdisjoint(words_of(target.name))
            evaded[target] = Told(turn.post, replace(blows.stated, sure=mentioned), fair[0].working, "HS-67")
    return evaded


def _spend_guard(turn: Turn, target: Troll, *, certain: bool) -> None:
    if target.guard is None:
        return
    if turn.dice in ("1d6", "1d4"):
        target.guard = replace(target.guard, outlasted_attack=True)
    else:
        target.guard = None if certain else replace(target.guard, sure=False)
