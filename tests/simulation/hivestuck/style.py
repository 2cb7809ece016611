"""One player's way of writing Hivestuck figures. It knows what happened, and no rule."""

from tests.simulation.hivestuck.trolls import AGES, GRADES, TIERS

_FRAMES = ("{}", "{}", "[center]{}[/center]", "[size=10]{}[/size]", "[spoiler]{}[/spoiler]", "[quote]{}[/quote]")
_HP = (
    "HP: {hp}/{max}", "[b]HP:[/b] {hp}/{max}", "Health: {hp}/{max}", "Hit Points: {hp}", "{hp}/{max} HP",
    "{name} HP: {hp}", "{name} is at {hp}HP", "{hp} hp left",
)  # fmt: skip
_DEALT = (
    "Damage: {n}{at}", "DAMAGE DONE: {n}{at}", "{n} dmg{at}", "deals {n} damage{at}", "[b]Dealt:[/b] {n}{at}",
    "{name} hits{whom} for {n}",
)  # fmt: skip
_MISSED = ("Miss{at}", "Damage: 0 (miss{at})", "Attack{at} misses", "missed{whom}")
_TAKEN = (None, "Damage taken: {n}", "took {n}", "{name} takes {n} damage", "DMG TAKEN {n}")
_ENEMY_HP = (
    "Boss HP: {hp}/{max}",
    "BOSS REMAINING HP {hp}",
    "{enemy} HP: {hp}",
    "{enemy} is at {hp}",
    "Enemy: {hp} HP",
)
_KINDS = ("{tier} {family} {style} {source}", "{tier} {family} style {style} {source}",
          "{tier} {source} {family} style {style}", "{family} type {style}, {tier} {source}")  # fmt: skip
_USING = ("Using {}", "{} used", "Ability: {}", "activates {}")
_COUNTERS = (None, "used {used} times", "{left}/{cap}", "{used}/{cap} used", "{left} left")
_RULE_TEXT = {
    "offensive A": "1d6+{strength} auto hit, also removing from max hp",
    "offensive B": "deal double damage, 1 ongoing damage for all turns after",
    "defensive A": "-{strength} damage taken",
    "defensive B": "nullify the damage from the last hit",
    "agility A": "harder to hit",
    "agility B": "2 2d6 hits with +1 to accuracy",
    "support A": "heals another troll by half their maximum hp",
    "support B": "1d4, heal another troll by a quarter or all of their max hp",
}
_FAULTY = ("Faulty roll, wrong dice! Rolling again below.", "FAULTY - picked the wrong dice, please ignore",
           "oops, wrong dice. this post is faulty")  # fmt: skip


class Style:
    def __init__(self, rng, voice, battle):
        self.voice, self.battle = voice, battle
        self.frame = rng.choice(_FRAMES)
        self.separator = rng.choice(("\n", "\n", "\n", " | ", " • ", ". ", " // "))
        self.case = rng.choice((str, str, str, str.lower))
        self.hp, self.dealt, self.missed = rng.choice(_HP), rng.choice(_DEALT), rng.choice(_MISSED)
        self.taken, self.enemy_hp = rng.choice(_TAKEN), rng.choice(_ENEMY_HP)
        self.kind, self.using, self.counter = rng.choice(_KINDS), rng.choice(_USING), rng.choice(_COUNTERS)
        self.naming = rng.choice(("{name}", "{kind}", "{name} ({kind})"))
        self.faulty = rng.choice(_FAULTY)
        self.spells_sums = rng.random() < 0.35
        self.has_footer = rng.random() < 0.4
        self.pastes_rules = rng.random() < 0.4
        self.shows_negative_hp = rng.random() < 0.3
        self.hp_first = rng.random() < 0.5
        self.states_bonus = rng.random() < 0.6

    def figures(self, turn, introducing):
        """Everything in the post but its story."""
        if turn.role == "faulty":
            return self.voice.aside.format(self.faulty)
        events = [*self._received(turn), *self._actions(turn)]
        hp = [] if turn.role == "bonus" else [self._hp(turn)]
        parts = hp + events if self.hp_first and turn.role != "second wind" else events + hp
        if turn.enemy_hp is not None:
            enemy = self.battle.enemy
            parts.append(self.enemy_hp.format(hp=max(turn.enemy_hp, 0), max=enemy.max_hp, enemy=enemy.name))
        lines = [self.separator.join(parts)]
        if introducing:
            lines += self._sheet(turn)
        elif self.has_footer:
            lines += self._inventory(turn)
        text = self.frame.format(self.case("\n".join(lines)))
        if self.battle.kind == "boss" and turn.blows:
            total = sum(blow.damage for blow in turn.blows) + turn.enemy_ongoing
            text += f"\n[center][b]{turn.troll.name} did {total} damage.[/b][/center]"
        return text

    def _sheet(self, turn):
        troll = turn.troll
        if troll.is_kid:
            lines = [f"{troll.name} is a kid, so the lusus does the fighting"]
        else:
            lines = [f"{troll.age.title()} (+{AGES[troll.age][1]})" if self.states_bonus else troll.age.title()]
        lines += self._inventory(turn)
        if troll.brought_lusus:
            lines.append("Lusus is here too")
        if troll.moirail:
            lines.append(f"Official moirail: {troll.moirail.name}")
        return lines

    def _inventory(self, turn):
        troll, lines = turn.troll, []
        if not troll.is_kid:
            bonus = f" (+{GRADES[troll.grade]} DMG)" if self.states_bonus else ""
            lines.append(f"{troll.grade} {'grade ' * (troll.grade == 'military')}{troll.weapon}".title() + bonus)
        for ability, used in turn.uses.items():
            family, style = ability.kind.split()
            kind = self.kind.format(tier=TIERS[ability.tier], family=family, style=style, source=ability.source)
            line = f"{ability.name} ({kind})"
            if self.pastes_rules:
                strength = ability.strength if ability.kind in ("offensive A", "defensive A") else None
                line += f": {_RULE_TEXT[ability.kind].format(strength=strength)}, {ability.cap}x per battle"
            if self.counter:
                line += " - " + self.counter.format(used=used, left=max(ability.cap - used, 0), cap=ability.cap)
            lines.append(line)
        return lines

    def _hp(self, turn):
        hp = turn.hp if self.shows_negative_hp else max(turn.hp, 0)
        name = "Lusus" if turn.troll.is_kid else turn.troll.name
        losses = "".join(f" - {loss}" for loss in (turn.taken, turn.ongoing) if loss)
        if self.spells_sums and losses and not turn.healed and turn.role != "second wind":
            return f"{name} HP: {turn.hp_before}{losses} = {hp}"
        return self.hp.format(name=name, hp=hp, max=turn.max_hp)

    def _named(self, ability):
        return self.naming.format(name=ability.name, kind=ability.kind)

    def _use(self, ability):
        return self.using.format(self._named(ability))

    def _received(self, turn):
        if turn.dodge_boost:
            yield f"dodge {turn.faces[0]} +{turn.dodge_boost} from last round"
        if turn.healed:
            yield f"healed for {turn.healed}"
        if turn.defence:
            yield f"{self._use(turn.defence)}, blocks {turn.saved}"
        if turn.lusus_blocked:
            yield "Lusus takes the hit"
        if turn.taken and self.taken:
            yield self.taken.format(n=turn.taken, name="Lusus" if turn.troll.is_kid else turn.troll.name)
        if turn.ongoing and self.taken:
            yield f"-{turn.ongoing} ongoing"

    def _actions(self, turn):
        if turn.role == "second wind":
            yield f"Down to 0, rolling second wind: {'back up!' if turn.hp else 'no luck'}"
        if turn.role in ("bonus", "half hour"):
            yield f"{turn.role} {'action' if turn.heal else 'attack'}".capitalize()
        if turn.evasion:
            yield self._use(turn.evasion)
        if heal := turn.heal:
            yield f"{self._use(heal.ability)} on {self.voice.call(heal.target)}, heals {heal.amount}"
        if turn.blows and turn.blows[0].ability:
            yield self._use(turn.blows[0].ability)
        if self.battle.kind != "boss":  # where the total goes at the foot
            yield from self._blows(turn)
        if turn.enemy_ongoing:
            yield f"+{turn.enemy_ongoing} ongoing from the wound"

    def _blows(self, turn):
        for target in dict.fromkeys(blow.target for blow in turn.blows):
            hits = [blow for blow in turn.blows if blow.target is target and blow.damage]
            whom = f" {self.voice.call(target)}" if self.battle.kind == "group fight" else ""
            if not hits:
                yield self.missed.format(at=whom and f" on{whom}", whom=whom)
                continue
            name = "Lusus" if turn.troll.is_kid else turn.troll.name
            total = sum(blow.damage for blow in hits)
            dealt = self.dealt.format(n=total, at=whom and f" to{whom}", whom=whom, name=name)
            yield dealt + (self._working(turn, hits) if self.spells_sums else "")

    def _working(self, turn, hits):
        if len(hits) > 1:
            return f" ({hits[0].damage} + {hits[1].damage})"
        [blow] = hits
        bonus = turn.troll.bonus
        if turn.fault == "bonus doubled":
            return f" (({blow.die} + {bonus}) x 2)"
        terms = [f"{blow.die} x 2" if blow.doubled else blow.die]
        terms += filter(None, (blow.is_by("offensive A") and blow.ability.strength, bonus))
        return f" ({' + '.join(map(str, terms))})" if len(terms) > 1 or blow.doubled else ""
