"""A duel or a siege, played by the rulebook's default readings."""

from dataclasses import dataclass, field

from tests.simulation.forum import ACCOUNTS
from tests.simulation.simulation import Outcome
from tests.simulation.termina.fighters import NAMES, random_fighter

KILLING_FACES = {1: (1,), 2: (1, 2), 3: (1, 2, 3, 4)}
AREAS = ("left leg", "right leg", "left arm", "right arm", "chest", "head")
WAYS = {"walking": 4, "skilled runner": 3, "on horseback": 2}


@dataclass
class Turn:
    kind: str  # "set-up", "attack", "switch", "approach" or "shot"
    who: object
    foe: object = None
    figures: dict = field(default_factory=dict)
    fault: str | None = None


@dataclass
class Battle:
    fighters: list
    log: list = field(default_factory=list)
    ground: str | None = None  # only in a siege

    def outcome(self):
        if self.ground:
            return Outcome("battle", {one.account: None for one in self.fighters}, frozenset())
        winners = frozenset(one.account for one in self.fighters if not one.dead)
        return Outcome("combat", {one.account: one.score() for one in self.fighters}, winners)


def fight(rng, planter):
    pairs = zip(rng.sample(NAMES, 2), rng.sample(ACCOUNTS, 2), strict=True)
    battle = Battle([random_fighter(rng, name, account) for name, account in pairs])
    (_siege if rng.random() < 0.2 else _duel)(rng, planter, battle)
    return battle


def _duel(rng, planter, battle):
    for fighter in battle.fighters:
        _set_up(planter, battle, fighter)
    attacker, defender = sorted(battle.fighters, key=lambda one: -one.score())
    penalty = 0
    while True:
        may_switch = len(attacker.weapons) > 1 and attacker.last_dice and not penalty
        if may_switch and rng.random() < 0.2:
            attacker.weapons.pop(0)
            battle.log.append(Turn("switch", attacker, figures={"weapon": attacker.weapon}))
            penalty = 2
        else:
            battle.log.append(_attack(rng, planter, attacker, defender, penalty))
            penalty = 0
        if defender.dead:
            return
        attacker, defender = defender, attacker


def _set_up(planter, battle, fighter):
    terms = fighter.terms()
    turn = Turn("set-up", fighter, figures={"terms": terms, "weapons": list(fighter.weapons)})
    if planter.plants("wrong race bonus", turn):
        terms[1], fighter.padding = ("race", terms[1][1] + 1), 1
    elif planter.plants("wrong total", turn):
        fighter.padding = 1
    turn.figures["total"] = fighter.score()
    battle.log.append(turn)


def _attack(rng, planter, attacker, defender, penalty):
    dice = [rng.randint(1, 6) for _ in range(3)]
    while len(set(dice)) == 1:  # no disarms here: the rule examples have those
        dice = [rng.randint(1, 6) for _ in range(3)]
    attacker.last_dice, score = dice, defender.score(penalty)
    turn = Turn("attack", attacker, defender, {"dice": dice, "total": sum(dice), "score": score, "result": "miss"})
    figures = turn.figures
    if sum(dice) < score - 1 and planter.plants("wrong dice total", turn):
        figures["total"] += 1
    if sum(dice) <= score or planter.plants("success called a miss", turn):
        return turn
    figures["hit"] = rng.randint(1, 6)
    spared = (attacker.level, figures["hit"]) == (3, 4) and planter.plants("fatal roll spared", turn)
    if figures["hit"] in KILLING_FACES[attacker.level] and not spared:
        figures["result"], defender.dead = "fatal", True
        return turn
    wounds = True
    if defender.weapon != "Long Bow":
        figures["contact"] = rng.randint(1, 6)
        wounds = (figures["contact"] % 2 == 1) != planter.plants("clash die misread", turn)
    defender.wounds += wounds
    if wounds and not penalty and defender.score() > 3 and planter.plants("wrong ES after a wound", turn):
        defender.padding += 1
    figures |= {"result": "wound" if wounds else "clash", "left": defender.score()}
    return turn


def _siege(rng, planter, battle):
    attacker, archer = battle.fighters
    battle.ground = rng.choice(("flat and dry", "uphill", "deep in snow"))
    way, level = rng.choice(list(WAYS)), rng.randint(1, 3)
    approach = Turn("approach", attacker, archer, {"way": way, "level": level})
    turns = WAYS[way] + (battle.ground != "flat and dry") - planter.plants("short approach", approach)
    approach.figures["turns"] = turns
    battle.log.append(approach)
    for number in range(1, turns + 1):
        shot = Turn("shot", archer, attacker, {"turn": number, "of": turns, "roll": rng.randint(1, 6)})
        battle.log.append(shot)
        if shot.figures["roll"] <= level or planter.plants("shot above the level", shot):
            area = rng.randint(1, 6)
            part = AREAS[area - 1 - (area in (2, 3, 4) and planter.plants("wrong hit area", shot))]
            shot.figures |= {"area": area, "part": part}
            return
