"""The moves that every kind of Hivestuck battle shares, by the checklist's default readings."""

from datetime import UTC, datetime, timedelta
from math import ceil

from tests.simulation.hivestuck.trolls import ATTACKS, DEFENCES, SUPPORTS, draw_trolls
from tests.simulation.hivestuck.turns import Blow, Enemy, Heal, Turn

_TO_HIT = 3


def _most_ticks(target):
    """The ongoing damage that an attacker could, under some reading, count into a total."""
    if isinstance(target, Enemy):
        return sum(target.wounds.values())
    return target.wounds + sum(isinstance(event, Blow) and event.is_by("offensive B") for event in target.pending)


class Battle:
    enemy = None

    def __init__(self, rng, planter, kind, count):
        self.rng, self.planter, self.kind = rng, planter, kind
        self.trolls = draw_trolls(rng, count)
        self.log = []
        self.now = datetime(2022, 5, 6, 17, tzinfo=UTC)
        first, last = self.trolls[0], self.trolls[-1]
        if count > 2 and not first.is_kid and not last.is_kid and self.chance(0.6):
            first.moirail, last.moirail = last, first

    def chance(self, share):
        return self.rng.random() < share

    def maybe(self, options, share):
        return self.rng.choice(options) if options and self.chance(share) else None

    def standing(self):
        return [troll for troll in self.trolls if troll.hp > 0]

    def final_hp(self):
        """A heal counts even if the fight ends before its target posts again."""
        hp = dict.fromkeys((troll.account for troll in self.trolls), 0)
        for troll in self.standing():
            healed = sum(event.amount for event in troll.pending if isinstance(event, Heal))
            hp[troll.account] = min(troll.max_hp, troll.hp + healed)
        return hp

    def begin(self, troll, role, at=None):
        return Turn(troll, at or self.now + timedelta(minutes=self.rng.randint(3, 200)), role, troll.hp)

    def post(self, turn):
        troll = turn.troll
        turn.hp, turn.max_hp = troll.hp, troll.max_hp
        turn.uses = {ability: ability.used for ability in troll.abilities}
        self.log.append(turn)
        self.now = turn.at

    def roll(self, turn, count, sides):
        turn.sides, turn.faces = sides, tuple(self.rng.randint(1, sides) for _ in range(count))
        return turn.faces

    def introduce(self):
        for troll in self.trolls:
            self.post(self.begin(troll, "intro"))

    def maybe_roll_wrong_dice(self, troll):
        if self.chance(0.04):
            turn = self.begin(troll, "faulty")
            self.roll(turn, 2, self.rng.choice((8, 10, 20)))
            self.post(turn)

    def defend(self, turn, blows):
        """Lessens at most one of the blows."""
        troll = turn.troll
        stoppable = [blow for blow in blows if not blow.is_by("offensive A")]
        ready, spent = troll.ready(*DEFENCES), troll.spent(*DEFENCES)
        if not stoppable:
            if blows and ready and self.planter.plants("defence against offensive A", turn):
                self._stop(turn, blows[-1], ready[0])
        elif spent and self.planter.plants("over the use cap", turn):
            self._stop(turn, stoppable[-1], spent[0])
        elif defence := self.maybe(ready, 0.5):
            self._stop(turn, stoppable[-1], defence)
        elif troll.lusus_ready and self.chance(0.4):
            troll.lusus_blocked = turn.lusus_blocked = True
            self._stop(turn, stoppable[-1], None)

    def _stop(self, turn, blow, defence):
        partly = defence and defence.kind == "defensive A"
        turn.defence, turn.saved = defence, min(defence.strength, blow.damage) if partly else blow.damage
        troll = turn.troll
        troll.pending[troll.pending.index(blow)] = Blow(troll, blow.damage - turn.saved, blow.die, blow.ability)
        if defence:
            defence.used += 1

    def take_what_is_pending(self, turn):
        """Applies blows and heals in the order of their posts, then the ongoing damage of older wounds."""
        troll = turn.troll
        blows = [event for event in troll.pending if isinstance(event, Blow)]
        self.defend(turn, blows)
        turn.ongoing = troll.wounds
        for event in troll.pending:
            if isinstance(event, Heal):
                gain = min(event.amount, troll.max_hp - troll.hp)
                troll.hp, turn.healed, troll.wounds, turn.ongoing = troll.hp + gain, gain, 0, 0
                continue
            troll.hp -= event.damage
            turn.taken += event.damage
            if event.is_by("offensive A"):
                troll.max_hp -= event.damage
            if event.is_by("offensive B") and (event.ability.tier or not troll.wounds):
                troll.wounds += 1
        troll.hp -= turn.ongoing
        if turn.taken and len(blows) == len(troll.pending) and not turn.fault:
            self._maybe_misstate_hp(turn, blows)
        troll.pending = []

    def _maybe_misstate_hp(self, turn, blows):
        troll = turn.troll
        if troll.hp <= 0 or any(blow.ability for blow in blows):  # abilities have readings that deal less
            return
        slips = [slip for slip in (10, 5, 3, 2, 1) if slip not in self.explicable_savings(troll, blows)]
        slips = [slip for slip in slips if troll.hp + slip <= troll.max_hp]
        if slips and self.planter.plants("wrong HP", turn):
            troll.hp += self.rng.choice(slips)

    def explicable_savings(self, troll, blows):
        """Whatever a lusus, an owned defence or another way of counting wounds could have saved, unannounced."""
        whole = {0, *(blow.damage for blow in blows)}
        partial = {ability.strength for ability in troll.abilities if ability.kind == "defensive A"}
        saved = {block + defence for block in whole for defence in whole | partial}
        return {amount + ticks for amount in saved for ticks in range(troll.wounds + 1)}

    def maybe_evade(self, turn):
        troll = turn.troll
        if not turn.used_ability and not troll.evasion and (ability := self.maybe(troll.ready("agility A"), 0.4)):
            ability.used += 1
            turn.evasion, troll.evasion = ability, ability.strength

    def choose_attack(self, turn, share):
        """An attacking ability, or None for the weapon."""
        troll = turn.troll
        ready = troll.ready(*ATTACKS)
        if turn.used_ability:
            return ready[0] if ready and self.planter.plants("two abilities in a turn", turn) else None
        # Only offensive A, which cannot miss: a use that missed may not count.
        if (spent := troll.spent("offensive A")) and self.planter.plants("over the use cap", turn):
            return spent[0]
        return self.maybe(ready, share)

    def attack(self, turn, ability, targets):
        troll, target = turn.troll, self.rng.choice(targets)
        kind = ability.kind if ability else None
        if ability:
            ability.used += 1
        if troll.is_kid:
            [die] = self.roll(turn, 1, 4)
            turn.blows = [Blow(target, die, die)]
        elif kind == "offensive A":
            [die] = self.roll(turn, 1, 6)
            turn.blows = [Blow(target, die + ability.strength + troll.bonus, die, ability)]
        elif kind == "agility B":
            faces = self.roll(turn, 4, 6)
            for aim, accuracy, die in zip((target, self.rng.choice(targets)), faces[:2], faces[2:], strict=True):
                hits = accuracy + 1 >= _TO_HIT + aim.evasion
                turn.blows.append(Blow(aim, die + troll.bonus if hits else 0, die, ability))
        else:
            turn.blows = [self._swing(turn, ability, target)]
        if not troll.is_kid and kind != "offensive A":
            for blow in turn.blows:
                blow.target.evasion = 0
        self.maybe_misstate_damage(turn)

    def _swing(self, turn, ability, target):
        accuracy, die = self.roll(turn, 2, 6)
        bonus = turn.troll.bonus
        blow = Blow(target, die * (2 if ability else 1) + bonus, die, ability, doubled=bool(ability))
        if accuracy < _TO_HIT + target.evasion:
            if not (accuracy < _TO_HIT and self.planter.plants("miss counted as a hit", turn)):
                blow.damage = 0
        elif ability and bonus > _most_ticks(target) + 1 and self.planter.plants("bonus doubled", turn):
            blow.damage += bonus
        return blow

    def maybe_misstate_damage(self, turn):
        [blow, *others] = turn.blows
        plain = blow.damage and not others and not blow.doubled and not _most_ticks(blow.target)
        if plain and self.planter.plants("wrong damage", turn):
            # Not by the die itself, which an unnamed offensive B would explain.
            blow.damage += self.rng.choice([extra for extra in (1, 2, 3) if extra != blow.die])

    def maybe_heal(self, turn, kinds=SUPPORTS):
        troll = turn.troll
        patients = [other for other in self.standing() if other is not troll and self._can_use_heal(troll, other)]
        ability = self.maybe(troll.ready(*kinds), 0.7) if patients and not turn.used_ability else None
        if not ability:
            return False
        target = self.rng.choice(patients)
        share = 1 / 2
        if ability.kind == "support B":
            [die] = self.roll(turn, 1, 4)
            share = 1 if die >= (3 if ability.tier else 4) else 1 / 4
        ability.used += 1
        max_hp = target.max_hp - sum(blow.damage for blow in target.pending if blow.is_by("offensive A"))
        turn.heal = Heal(target, ceil(max_hp * share), ability)
        target.pending.append(turn.heal)
        return True

    def _can_use_heal(self, healer, troll):
        if troll.is_kid or troll.side != healer.side or any(isinstance(event, Heal) for event in troll.pending):
            return False
        return troll.wounds < troll.hp - sum(blow.damage for blow in troll.pending) < troll.max_hp - 3

    def has_second_wind(self, troll):
        return troll.moirail is not None and not troll.had_second_wind

    def roll_second_wind(self, turn):
        troll = turn.troll
        turn.role, troll.had_second_wind, troll.wounds = "second wind", True, 0
        [die] = self.roll(turn, 1, 4)
        troll.hp = ceil(troll.max_hp / 2) if die in (1, 4) else 0
