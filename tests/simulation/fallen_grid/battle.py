"""The course of a Fallen Grid battle, by the checklist's default readings. Every fault favours its poster."""

from collections import deque
from copy import copy

from tests.simulation.fallen_grid.fighters import (
    DEFLECT,
    EDGES,
    POWER_UP,
    RAPID_MOVEMENT,
    STRIKE,
    bashed,
    draw_fighters,
    edge_between,
    powered_up,
)
from tests.simulation.fallen_grid.turns import Action, Attack, Receipt, Turn
from tests.simulation.simulation import Outcome


def fight(rng, planter):
    battle = Battle(rng, planter)
    battle.play()
    return battle


class Battle:
    def __init__(self, rng, planter):
        self.rng, self.planter = rng, planter
        self.kind = rng.choice(("spar", "spar", "life or death"))
        self.fighters = draw_fighters(rng, rng.choice((2, 2, 3)))
        self.log = []

    def chance(self, share):
        return self.rng.random() < share

    def standing(self):
        return [fighter for fighter in self.fighters if fighter.hp > 0]

    def foes(self, fighter):
        return [other for other in self.standing() if other is not fighter]

    def outcome(self):
        hp = {fighter.account: fighter.hp for fighter in self.fighters}
        return Outcome(f"{self.kind} for {len(hp)}", hp, frozenset(fighter.account for fighter in self.standing()))

    def play(self):
        order = deque(self._open())
        turns = 0
        while len(self.standing()) > 1:
            due = order[0]
            order.rotate(-1)
            if due.hp <= 0:
                continue
            turns += 1
            early = Turn(next(fighter for fighter in order if fighter.hp > 0))
            # Only after two rounds, as the first full cycle may set the order, and never to concede.
            settled = turns > 2 * len(order) and early.fighter.hp > sum(a.damage for a in early.fighter.pending)
            if settled and self.planter.plants("out of order", early):
                self._take_turn(early)
                if len(self.standing()) > 2:  # the two swap places for this round; in a pair it is a second turn
                    order.rotate(-1)
            self._take_turn(Turn(due))

    def _open(self):
        rolls = dict(zip(self.fighters, self.rng.sample(range(1, 101), len(self.fighters)), strict=True))
        for fighter, roll in rolls.items():
            self._post(Turn(fighter, starting_roll=roll))
        order = sorted(rolls, key=rolls.get, reverse=True)
        if self.chance(0.25):
            if self.chance(0.6):  # a yield need not be announced
                self._post(Turn(order[0], yields_to=order[1]))
            order[:2] = order[1], order[0]
        return order

    def _post(self, turn):
        fighter = turn.fighter
        turn.after = copy(fighter)
        turn.edges = {foe: edge_between(fighter.bp, foe.bp) for foe in self.foes(fighter)}
        self.log.append(turn)

    def _take_turn(self, turn):
        fighter = turn.fighter
        may_attack = fighter.has_moved or bool(fighter.pending)
        self._resolve(turn)
        if fighter.hp > 0:
            self._prepare(turn)
            if may_attack or self.planter.plants("first-turn attack", turn):
                self._attack(turn)
            if self.kind == "life or death" and fighter.hp < 15 and self.chance(0.4):
                turn.flee_roll = self.rng.randint(1, 99)
        fighter.has_moved = True
        self._post(turn)

    def _use(self, turn, slot, technique, **details):
        turn.fighter.pool -= turn.fighter.price(technique)
        turn.actions.append(Action(slot, technique, **details))

    def _resolve(self, turn):
        fighter = turn.fighter
        landed = self._react(turn)
        for attacker in dict.fromkeys(attack.attacker for attack in fighter.pending):
            hits = [damage for attack, damage in landed.items() if attack.attacker is attacker]
            turn.receipts.append(Receipt(attacker, hits, fighter.dr + edge_between(fighter.bp, attacker.bp).damage))
        plain = not turn.actions and all(fighter.undisputed_edge(receipt.attacker) for receipt in turn.receipts)
        plain = plain and 0 < sum(receipt.total for receipt in turn.receipts) < fighter.hp
        if plain:
            self._maybe_shave_damage(turn, landed)
        damage = sum(receipt.total for receipt in turn.receipts)
        absorbed = min(damage, fighter.temp_hp)
        fighter.temp_hp -= absorbed
        fighter.hp = max(fighter.hp - damage + absorbed, 0)
        if plain and damage - absorbed > 2 and self.planter.plants("wrong HP", turn):
            fighter.hp += self.rng.randint(2, min(damage - absorbed, 10))
        for _ in (attack for attack in landed if attack.technique.bashing):
            turn.bashed, fighter.bashings, fighter.base_bp = True, fighter.bashings + 1, bashed(fighter.base_bp)
            fighter.bp = powered_up(fighter.base_bp) if fighter.powered else fighter.base_bp
        fighter.pending = []

    def _react(self, turn):
        """The damage of each attack that lands, after any reaction."""
        fighter = turn.fighter
        landed = {attack: attack.damage for attack in fighter.pending if attack.hits(fighter.defense)}
        dodged = [attack for attack in landed if not attack.hits(fighter.defense + 25)]
        if dodged and fighter.can_use(RAPID_MOVEMENT) and self.chance(0.4):
            self._use(turn, "Bonus", RAPID_MOVEMENT)
            return {attack: damage for attack, damage in landed.items() if attack not in dodged}
        if landed and fighter.can_use(DEFLECT) and self.chance(0.3):
            worst = max(landed, key=landed.get)
            self._use(turn, "Bonus", DEFLECT, against=worst)
            landed[worst] -= landed[worst] * 3 // 10
        return landed

    def _maybe_shave_damage(self, turn, landed):
        for receipt in turn.receipts:
            if not receipt.total:
                continue
            if len(receipt.hits) > 1 and receipt.dr and self.planter.plants("DR off every hit", turn):
                receipt.per_hit = True
            for place, attack in enumerate([attack for attack in landed if attack.attacker is receipt.attacker]):
                if attack.critical and self.planter.plants("critical without its +5", turn):
                    receipt.hits[place] -= 5
                tie = attack.total == turn.fighter.defense and not attack.critical
                if tie and self.planter.plants("tie called a miss", turn):
                    del receipt.hits[place], landed[attack]

    def _prepare(self, turn):
        fighter = turn.fighter
        if turn.actions or not self.chance(0.25 if fighter.has_moved else 0.8):
            return
        shields = [technique for technique in fighter.techniques if technique.temp_hp and fighter.can_use(technique)]
        if not fighter.powered and fighter.can_use(POWER_UP):
            self._use(turn, "Bonus", POWER_UP)
            fighter.powered, fighter.bp = True, powered_up(fighter.base_bp)
            if self.planter.plants("wrong Power Up sum", turn):
                fighter.bp += self.rng.choice((50, 100, 200))
        elif shields and not fighter.temp_hp:
            self._use(turn, "Bonus", shields[0])
            fighter.temp_hp = shields[0].temp_hp

    def _attack(self, turn):
        fighter = turn.fighter
        for _ in range(2):
            attacks = [technique for technique in fighter.techniques if technique.dice and fighter.can_use(technique)]
            unused = [
                one for one in attacks if one is STRIKE or all(one is not done.technique for done in turn.actions)
            ]
            self._swing(turn, "Standard", self.rng.choice(unused))
        if len(turn.actions) < 3 and self.chance(0.5):
            self._swing(turn, "Bonus", STRIKE)
        if len(turn.actions) == 3 and self.planter.plants("fourth action", turn):
            self._swing(turn, self.rng.choice(("Standard", "Bonus")), STRIKE)

    def _swing(self, turn, slot, technique):
        fighter = turn.fighter
        target = self.rng.choice(self.foes(fighter))
        edge = edge_between(fighter.bp, target.bp)
        accuracy = (fighter.energy if technique.ranged else fighter.fighting) + edge.accuracy
        natural = self.rng.randint(1, 100)
        if self.chance(0.05):  # ties are where people slip, and fair dice give too few
            natural = max(target.defense - accuracy, 1)
        bonus = fighter.damage_modifier + edge.damage
        attack = Attack(fighter, target, technique, edge, natural, accuracy, technique.dice, 0, bonus)
        self._maybe_inflate(turn, attack)
        count, sides = attack.dice
        attack.rolled = sum(self.rng.randint(1, sides) for _ in range(count))
        fighter.hp -= technique.hp_cost
        # With no damage taken, nothing else in the post could explain the figure.
        payable = technique.hp_cost and not turn.receipts and not fighter.temp_hp
        if payable and fighter.dr and self.planter.plants("DR off an HP cost", turn):
            fighter.hp += fighter.dr
        self._use(turn, slot, technique, attack=attack)
        target.pending.append(attack)

    def _maybe_inflate(self, turn, attack):
        defense = attack.target.defense
        lands = attack.hits(defense)
        if lands and attack.technique is STRIKE and self.planter.plants("wrong dice for Strike", turn):
            attack.dice = self.rng.choice(((1, 10), (1, 12), (2, 8)))
        if not (edge := attack.attacker.undisputed_edge(attack.target)):
            return
        if lands and not edge.level and self.planter.plants("unearned Edge", turn):
            attack.edge, attack.bonus = EDGES[1], attack.bonus + EDGES[1].damage
        if lands and self.planter.plants("unearned damage modifier", turn):
            attack.bonus += self.rng.choice((1, 3, 4))
        near = attack.natural > 5 and not lands and attack.total + 15 >= defense
        # Nor may it pass for the fighter's other accuracy.
        near = near and attack.accuracy + 15 not in (attack.attacker.fighting, attack.attacker.energy)
        if near and self.planter.plants("unearned accuracy", turn):
            attack.accuracy += 15
