"""One player's way of writing Fallen Grid figures. It knows what happened, and no rule."""

from tests.simulation.fallen_grid.fighters import DEFLECT, POWER_UP, RAPID_MOVEMENT, STRIKE

_SKILLS = (("Fighting", "Energy Power", "Reflexes", "Resilience"), ("Fighting", "Energy", "Reflex", "Resilience"))
_LABELS = (
    ("Battle Power", "HP", "Temporary HP", "Morphing Pool", "Melee Accuracy", "Ranged Accuracy", "Defense",
     "Damage Modifier", "Cost Modifier", "DR"),
    ("BP", "HP", "Temp", "MP", "Melee", "Ranged", "Def", "Dmg Mod", "Cost Mod", "DR"),
    ("Battle Power", "Health", "Temp HP", "Pool", "Melee Acc", "Ranged Acc", "Defence", "Damage Mod",
     "Pool Cost Modifier", "Damage Reduction"),
)  # fmt: skip
_SLOTS = (
    ("Standard Action {n}", "Bonus Action"), ("Standard", "Bonus"), ("SA{n}", "BA"), ("Action {n}", "Bonus Action"),
)  # fmt: skip
_PAIRS = ("{}: {}", "{}: {}", "[b]{}:[/b] {}", "{} - {}", "{} {}", "{} = {}")
_FRAMES = ("{}", "[spoiler]{}[/spoiler]", "[center]{}[/center]", "[quote]{}[/quote]", "[size=1]{}[/size]")
_BP = ("{bp} (base {base})", "{base} Base / {bp} Current", "{bp} current, {base} base")
_ROLLS = (" {hit} {damage}", " {hit} to hit, {damage} damage", "\nAccuracy: {hit}\nDamage: {damage}",
          " - acc {hit} dmg {damage}", " {hit} for {damage}")  # fmt: skip


class Style:
    def __init__(self, rng, voice, battle):
        self.rng, self.voice = rng, voice
        self.names_targets = len(battle.fighters) > 2 or rng.random() < 0.3
        self.skills, self.labels, self.slots = rng.choice(_SKILLS), rng.choice(_LABELS), rng.choice(_SLOTS)
        self.pair, self.frame, self.bp = rng.choice(_PAIRS), rng.choice(_FRAMES), rng.choice(_BP)
        self.layout = rng.choice(("\n", "\n", " | ", " • ", " // ", "rows", "columns"))
        self.rolls = rng.choice(_ROLLS)
        self.case = rng.choice((str, str, str, str.lower))
        self.nothing = rng.choice(("None", "N/A", "--", "unused"))
        self.aim = rng.choice(("at", "on", "@", "vs", "->"))
        self.pool = rng.choice(("MP", "Pool"))
        self.taken = rng.choice(("Damage Taken", "Damage received", "Incoming", "Took"))
        self.initiative = rng.choice(("Starting Roll", "Initiative"))
        self.stats_first = rng.random() < 0.25
        self.spells_sums = rng.random() < 0.6
        self.adds_outside_tag = rng.random() < 0.15
        self.writes_critical_in = rng.random() < 0.4
        self.repeats_rule_text = rng.random() < 0.5
        self.forgetfulness = rng.choice((0, 0, 0.12))
        self.declared = set()

    def introduction(self, turn):
        fighter = turn.fighter
        values = (fighter.fighting, fighter.energy, fighter.reflexes, fighter.resilience)
        skills = self._lay_out(list(zip(self.skills, values, strict=True)))
        roll = self.pair.format(self.initiative, f"[roll=1d100]{turn.starting_roll}[/roll]")
        return self.case("\n".join((skills, self._stats(turn), roll)))

    def figures(self, turn):
        lines = [self.pair.format(self.taken, self._receipts(turn))]
        if turn.bashed:
            lines.append(f"Bashing drops my Base BP to {turn.after.base_bp}")
        lines += self._actions(turn)
        if turn.flee_roll:
            lines.append(f"Trying to flee: [roll=1d100]{turn.flee_roll}[/roll]")
        lines.append(self.pair.format("Effects", self._effects(turn)))
        stats = self._stats(turn)
        return self.case("\n".join([stats, *lines] if self.stats_first else [*lines, stats]))

    def _lay_out(self, pairs):
        if self.layout not in ("rows", "columns"):
            return self.layout.join(self.pair.format(*pair) for pair in pairs)
        rows = pairs if self.layout == "rows" else zip(*pairs, strict=True)
        cells = ("".join(f"[td]{cell}[/td]" for cell in row) for row in rows)
        return "[table]" + "".join(f"[tr]{row}[/tr]" for row in cells) + "[/table]"

    def _stats(self, turn):
        now = turn.after
        values = (
            self.bp.format(bp=now.bp, base=now.base_bp), f"{now.hp}/{now.max_hp}", now.temp_hp, f"{now.pool}/100",
            f"+{now.fighting}", f"+{now.energy}", now.defense, f"+{now.damage_modifier}", now.cost_modifier, now.dr,
        )  # fmt: skip
        return self.frame.format(f"[b]{now.name}[/b]\n" + self._lay_out(list(zip(self.labels, values, strict=True))))

    def _effects(self, turn):
        now = turn.after
        effects = ["Power Up (rest of battle)"] * now.powered + [f"Bashing x{now.bashings}"] * bool(now.bashings)
        effects += [f"Edge {edge.level} on {self.voice.call(foe)}" for foe, edge in turn.edges.items() if edge.level]
        return ", ".join(effects) or self.nothing

    def _receipts(self, turn):
        return "; ".join(map(self._receipt, turn.receipts)) or "none"

    def _receipt(self, receipt):
        attacker = self.voice.call(receipt.attacker)
        if not receipt.hits:
            return f"{attacker} missed"
        if not self.spells_sums or (len(receipt.hits) == 1 and not receipt.dr):
            return f"{receipt.total} from {attacker}"
        if receipt.per_hit:
            working = " + ".join(f"({hit} - {receipt.dr})" for hit in receipt.hits)
        else:
            working = " + ".join(map(str, receipt.hits)) + (f" - {receipt.dr} DR" if receipt.dr else "")
        return f"{working} = {receipt.total} from {attacker}"

    def _actions(self, turn):
        """Reactions and preparations come first, as they take effect first."""
        entries = [(action.slot, self._action(turn, action)) for action in turn.actions]
        if turn.after.hp:
            used = [action.slot for action in turn.actions]
            entries += [("Standard", self.nothing)] * (2 - used.count("Standard"))
            entries += [("Bonus", self.nothing)] * (1 - used.count("Bonus"))
        number = 0
        for slot, text in entries:
            number += slot == "Standard"
            yield self.pair.format(self.slots[slot == "Bonus"].format(n=number), text)

    def _action(self, turn, action):
        technique, fighter = action.technique, turn.fighter
        cost = f"{fighter.price(technique)} {self.pool}"
        if self.spells_sums and fighter.cost_modifier:
            cost = f"{technique.cost} - {-fighter.cost_modifier} = {cost}"
        if action.attack:
            return self._attack(action.attack, cost)
        if technique is RAPID_MOVEMENT:
            return f"Rapid Movement (Reactive, {cost}), Defense {fighter.defense + 25} against everything this turn"
        if technique is DEFLECT:
            hit = action.against
            whose = f"{self.voice.call(hit.attacker)}'s {hit.technique.name}"
            return f"Deflect (Reactive, {cost}) on {whose}, 30% off the {hit.damage}"
        if technique is POWER_UP:
            working = f", {turn.after.base_bp} x 1.25 = {turn.after.bp}" if self.spells_sums else ""
            return f"Power Up ({cost}){working}"
        return f"{technique.name} (Defensive, {cost}), grants {technique.temp_hp} temp HP"

    def _attack(self, attack, cost):
        text = attack.technique.name
        if self.names_targets:
            text += f" {self.aim} {self.voice.call(attack.target)}"
        notes = [] if attack.technique is STRIKE else self._declaration(attack.technique, cost)
        if attack.edge.level:
            notes.append(f"Edge {attack.edge.level} included")
        if notes:
            text += f" ({', '.join(notes)})"
        forgot = not self.adds_outside_tag and self.rng.random() < self.forgetfulness
        hit = self._roll("1d100", attack.natural, 0 if forgot else attack.accuracy)
        text += self.rolls.format(hit=hit, damage=self._roll("{}d{}".format(*attack.dice), attack.rolled, attack.bonus))
        if attack.critical and self.writes_critical_in:
            text += f" Critical! +5 makes it {attack.damage} damage"
        if forgot:
            text += f"\nEDIT: left off my accuracy. That {attack.natural} gets +{attack.accuracy} and is {attack.total}"
        return text

    def _declaration(self, technique, cost):
        notes = [cost]
        if self.repeats_rule_text or technique not in self.declared:
            reach = "Ranged Energy" if technique.ranged else "Melee"
            notes = [f"{reach} Attack", "{}d{}".format(*technique.dice), cost]
        self.declared.add(technique)
        return notes + [f"costs {technique.hp_cost} HP"] * bool(technique.hp_cost) + ["Bashing"] * technique.bashing

    def _roll(self, dice, natural, modifier):
        if modifier and self.adds_outside_tag:
            return f"[roll={dice}]{natural}[/roll] + {modifier} = {natural + modifier}"
        return f"[roll={dice}{f'+{modifier}' if modifier else ''}]{natural}[/roll]"
