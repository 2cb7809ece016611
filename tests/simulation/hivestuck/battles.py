"""The course of a Hivestuck battle: troll against troll, a mini-boss, or a boss."""

from datetime import timedelta
from itertools import count, cycle

from tests.simulation.hivestuck.moves import Battle
from tests.simulation.hivestuck.turns import Blow, Enemy, EnemyPost, Row
from tests.simulation.simulation import Outcome

_ENEMIES = ("Rust Matron", "Gutter Leviathan", "Clockwork Bailiff", "Mildew King")


def fight(rng, planter):
    kind, battle_type, trolls = rng.choice(
        (
            ("duel", Regular, 2),
            ("group fight", Regular, rng.randint(3, 4)),
            ("mini-boss", MiniBoss, rng.randint(2, 3)),
            ("boss", Boss, rng.randint(3, 4)),
        )
    )
    battle = battle_type(rng, planter, kind, trolls)
    battle.play()
    return battle


class Regular(Battle):
    def play(self):
        for troll in self.trolls[1:3] if len(self.trolls) == 4 else self.trolls[1:2]:
            troll.side = 1
        self.introduce()
        for troll in cycle(self.trolls):
            if len({other.side for other in self.standing()}) < 2:
                return
            foes = [other for other in self.standing() if other.side != troll.side]
            if troll.hp > 0:
                self._take_turn(troll, foes)
            # The knockout post itself may still attack under one reading, so this is a round later.
            elif self.planter.plants("acting at 0 HP", turn := self.begin(troll, "turn")):
                self._strike(turn, None, foes)
                self.post(turn)

    def _take_turn(self, troll, foes):
        if not troll.pending:
            self.maybe_roll_wrong_dice(troll)
        turn = self.begin(troll, "turn")
        self.take_what_is_pending(turn)
        if troll.hp <= 0:
            if self.has_second_wind(troll):
                self.roll_second_wind(turn)
        elif not self.maybe_heal(turn):
            self.maybe_evade(turn)
            self._strike(turn, self.choose_attack(turn, 0.4), foes)
        self.post(turn)

    def _strike(self, turn, ability, foes):
        self.attack(turn, ability, foes)
        for blow in turn.blows:
            if blow.damage:
                blow.target.pending.append(blow)

    def outcome(self):
        side = self.standing()[0].side
        winners = frozenset(troll.account for troll in self.trolls if troll.side == side)
        return Outcome(self.kind, self.final_hp(), winners)


class AgainstEnemy(Battle):
    def summon(self, hp):
        self.enemy = Enemy(self.rng.choice(_ENEMIES), hp, hp)

    @property
    def over(self):
        return self.enemy.hp <= 0 or not self.standing()

    def post_table(self, at, number=None):
        damages = sorted((self.rng.randint(1, 7) for _ in range(5)), reverse=True)
        self.table = (*map(Row, damages), Row(0, doubles=self.chance(0.5)))
        self.log.append(EnemyPost(at, self.enemy.hp, self.table, number))
        self.now = self.table_at = at

    def new_round_attack(self, turn):
        troll = turn.troll
        dodge, die = self.roll(turn, 2, 4 if troll.is_kid else 6)
        turn.dodge_boost, troll.evasion = troll.evasion, 0
        row = self.table[min(dodge + turn.dodge_boost, 6) - 1]
        if damage := self._dodge_damage(turn, row):
            troll.pending.append(Blow(troll, damage))
        self.take_what_is_pending(turn)
        turn.blows = [Blow(self.enemy, die * (2 if row.doubles else 1) + troll.bonus, die, doubled=row.doubles)]
        turn.enemy_ongoing = self.enemy.wounds.get(troll, 0)
        self.maybe_misstate_damage(turn)

    def _dodge_damage(self, turn, row):
        troll = turn.troll
        excused = self.explicable_savings(troll, [Blow(troll, row.damage)])
        milder = [other.damage for other in self.table if other.damage < row.damage]
        milder = [damage for damage in milder if row.damage - damage not in excused]
        plain = not turn.dodge_boost and not troll.pending and not troll.lusus_ready
        plain = plain and not troll.ready("defensive A", "defensive B")
        plain = plain and turn.at - self.table_at > timedelta(minutes=6)  # sooner, the last round's table may be used
        return milder[0] if milder and plain and self.planter.plants("wrong dodge row", turn) else row.damage

    def land(self, turn):
        enemy, troll = self.enemy, turn.troll
        enemy.hp -= sum(blow.damage for blow in turn.blows) + turn.enemy_ongoing
        for blow in turn.blows:
            if blow.damage and blow.is_by("offensive B") and (blow.ability.tier or not enemy.wounds):
                enemy.wounds[troll] = enemy.wounds.get(troll, 0) + 1
        if self.kind == "mini-boss":
            # Wounds have readings that take more off.
            if turn.blows and enemy.hp > 10 and not enemy.wounds and self.planter.plants("wrong enemy HP", turn):
                enemy.hp -= 10
            turn.enemy_hp = enemy.hp
        self.post(turn)
        if troll.hp <= 0 and self.has_second_wind(troll) and enemy.hp > 0:
            self.roll_second_wind(rally := self.begin(troll, "second wind", self.now))
            self.post(rally)

    def outcome(self):
        hp = self.final_hp()
        winners = frozenset(hp if self.enemy.hp <= 0 else [None])
        return Outcome(self.kind, hp | {None: max(self.enemy.hp, 0)}, winners)


class MiniBoss(AgainstEnemy):
    def play(self):
        self.summon(30 * len(self.trolls))
        self.post_table(self.now)
        self.introduce()
        for troll in cycle(self.trolls):
            if self.over:
                return
            if troll.hp > 0:
                self._take_turn(troll)
            elif self.planter.plants("acting at 0 HP", turn := self.begin(troll, "new round")):
                self.new_round_attack(turn)
                self.land(turn)

    def _take_turn(self, troll):
        self.maybe_roll_wrong_dice(troll)
        self.new_round_attack(turn := self.begin(troll, "new round"))
        upright = troll.hp > 0
        if upright and not troll.is_kid and not self.maybe_heal(turn, ["support A"]):
            self.maybe_evade(turn)
        self.land(turn)
        if not upright or self.over or troll.is_kid:
            return
        bonus = self.begin(troll, "bonus", self.now + timedelta(minutes=2))
        if turn.used_ability:
            ready = troll.ready("offensive A", "offensive B", "agility B")
            ability = ready[0] if ready and self.planter.plants("two abilities in a turn", bonus) else None
        else:
            ability = self.choose_attack(bonus, 0.5)
        if ability:
            self.attack(bonus, ability, [self.enemy])
        if ability or (not turn.used_ability and self.maybe_heal(bonus, ["support B"])):
            self.land(bonus)


class Boss(AgainstEnemy):
    def play(self):
        self.summon(10 * self.rng.randint(9, 14))
        opening = self.now
        for number in count(1):
            self.post_table(opening, number)
            for minute, role, troll in self._timetable():
                if troll.hp > 0 and not self.over:
                    self._act(self.begin(troll, role, opening + timedelta(minutes=minute)))
            opening += timedelta(hours=self.rng.choice((2, 2, 22)))
            if self.over:
                self.log.append(EnemyPost(self.now + timedelta(minutes=5), self.enemy.hp, ()))
                return

    def _timetable(self):
        """Each half-hour action is in a slot of its own and over 30 minutes after the last, to suit both readings."""
        trolls, plan = self.standing(), []
        for troll, minute in zip(trolls, self.rng.sample(range(1, 16), len(trolls)), strict=True):
            plan.append((minute, "new round", troll))
            plan += [(minute + 32 * slot, "half hour", troll) for slot in range(1, self.rng.randint(1, 3))]
        return sorted(plan, key=lambda entry: entry[0])

    def _act(self, turn):
        troll = turn.troll
        if turn.role == "new round":
            self.new_round_attack(turn)
            self.land(turn)
            return
        self.take_what_is_pending(turn)
        if not self.maybe_heal(turn):
            if troll.is_kid:  # kids get tasks in place of attacks, which are only story
                return
            self.maybe_evade(turn)
            self.attack(turn, self.choose_attack(turn, 0.5), [self.enemy])
        last = next(post for post in reversed(self.log) if getattr(post, "troll", None) is troll)
        early = self.now + timedelta(minutes=1)
        hasty = last.role == "new round" and early - last.at < timedelta(minutes=25)
        if hasty and self.planter.plants("early half-hour attack", turn):
            turn.at = early
        self.land(turn)
