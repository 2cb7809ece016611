"""What an ability does, as far as its player spells it out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from itertools import takewhile

from auditor.games.fallen_grid import tables
from auditor.reading.claims import Claim, Span

TOPICS = frozenset({"hp", "accuracy", "damage", "pool", "bp", "actions"})
_TOPIC_OF = {
    **dict.fromkeys(("hp", "temp", "defense", "dr", "reflexes", "resilience"), "hp"),
    **dict.fromkeys(("melee", "ranged", "fighting", "energy", "accuracy"), "accuracy"),
    **dict.fromkeys(("damage", "damage_mod"), "damage"),
    **dict.fromkeys(("bp", "base_bp", "current_bp"), "bp"),
}
_BOOSTED = {"melee": "accuracy", "ranged": "accuracy", "fighting": "accuracy", "energy": "accuracy"} | {
    "defense": "defense",
    "dr": "dr",
    "damage": "damage",
    "damage_mod": "damage",
}


@dataclass
class Effect:
    costs: tuple[int, ...] = ()  # each figure given for its Morphing Pool cost: before and after the modifier
    hp_cost: int = 0
    temp: int = 0
    heal: int = 0
    regen: int = 0
    boosts: dict[str, int] = field(default_factory=dict)  # to accuracy, damage, defense and dr
    defense_becomes: int = 0
    percent_off: int = 0
    flat_off: int = 0
    on_miss: int = 0  # percent
    bp_factor: Fraction | None = None
    starting_bonus: int = 0
    dice: str | None = None
    extra_dice: bool = False
    range: str | None = None
    takes: str | None = None  # the type of action, where its description says
    turns: int | None = None
    limit: int | None = None
    most_stacks: int | None = None
    stacks_a_turn: int | None = None
    per_stack: bool = False
    recurring: bool = False
    bashing: bool = False
    first_turn: bool = False
    extra_action: bool = False
    repeatable: bool = False
    multi_hit: bool = False
    harmful: bool = False  # it does something to its target beyond its damage
    transforms: bool = False
    listed: bool = False  # by the site, whose table outranks a post
    vague: frozenset[str] = frozenset()  # topics that it touches in words that give no figure

    @property
    def does_something(self) -> bool:
        blank = Effect(
            self.costs,
            self.hp_cost,
            dice=self.dice,
            range=self.range,
            turns=self.turns,
            limit=self.limit,
            takes=self.takes,
        )
        return replace(self, recurring=False, multi_hit=False, per_stack=False) != blank

    @property
    def protects(self) -> bool:
        soaks = self.heal or self.temp or self.percent_off or self.flat_off or self.defense_becomes
        return bool(soaks or {"defense", "dr"} & self.boosts.keys() or "hp" in self.vague)

    def over(self, known: "Effect | None") -> "Effect":
        """This use's words, with what earlier words said wherever these are silent."""
        if known is None:
            return self
        if known.listed and self is not known:
            return known.over(replace(self, vague=frozenset())) if not self.listed else self
        merged = {one.name: getattr(self, one.name) or getattr(known, one.name) for one in fields(self)}
        return Effect(**{**merged, "defense_becomes": self.defense_becomes, "vague": known.vague})


KNOWN = {
    "strike": Effect(dice=tables.STRIKE_DICE, range="melee"),
    "power_up": Effect(bp_factor=tables.POWER_UP),
    "rapid_movement": Effect(boosts={"defense": tables.RAPID_MOVEMENT_DEFENSE}, turns=0),
    "deflect": Effect(percent_off=tables.DEFLECT_PERCENT, turns=0),
    "rushing": Effect(on_miss=tables.RUSHING_PERCENT),
    "suppression": Effect(),
    "flee": Effect(),
}


def read_effect(spans: Sequence[Span], *, attack: bool = False) -> Effect:
    effect = Effect()
    for span in spans:
        _read_words(span, effect, attack)
        for claim in span.claims():
            if claim.kind in ("stat", "accuracy") and claim.amounts:
                _read_stat(claim, effect, attack)
            elif claim.amounts:
                _read_figure(claim, span, effect, attack)
    if any(span.says("whole_battle") for span in spans):
        effect.turns = None
    if not attack:
        effect.vague = _vague_topics(spans, effect)
    return effect


def _read_words(span: Span, effect: Effect, attack: bool) -> None:
    labels = [token.meaning for token in span.tokens]
    effect.bashing |= any(
        token.meaning == "bashing"
        and not (before and before.type == "NONE")
        and not {"not", "without"} & set(Span(span.line, token.start, token.end).clause.words)
        for before, token in zip([None, *span.tokens], span.tokens, strict=False)
    )
    effect.range = effect.range or next(
        ({"energy": "ranged"}.get(one, one) for one in labels if one in ("melee", "ranged")), None
    )
    for before, token in zip([None, *span.tokens], span.tokens, strict=False):
        if token.type == "DICE" and token.dice and token.dice.roll.sides != 100:
            adds = (before is not None and before.type == "PLUS") or not attack
            effect.extra_dice |= adds
            effect.dice = effect.dice or (None if before and before.type == "PLUS" else token.dice.roll.dice)
    for flag, cue in (
        ("recurring", "every_turn"),
        ("repeatable", "repeatable"),
        ("multi_hit", "multi_hit"),
        ("transforms", "transformation"),
    ):
        setattr(effect, flag, getattr(effect, flag) or span.says(cue))
    effect.harmful |= span.says("harmful") and (
        attack or span.find("YOU", "NAME") is not None or span.says("attack_kind")
    )
    effect.per_stack |= span.says("per_stack") and span.find("STACKS") is not None
    effect.extra_action |= span.says("extra_action") and not span.says("converting")
    effect.first_turn |= span.says("first_turn") and not span.says("negation")
    if span.says("this_turn") and effect.turns is None:
        effect.turns = 0
    described = (
        token
        for token in span.tokens
        if token.meaning == "standard_action" and Span(span.line, token.start, token.end).bracketed
    )
    effect.takes = effect.takes or (
        "standard" if any(described) and not span.says("converting") and "bonus" not in span.words[1:] else None
    )
    effect.limit = effect.limit or (1 if span.says("once") else 2 if span.says("twice") else None)
    if any(label in ("bp", "base_bp", "current_bp") for label in labels) and not attack:
        effect.bp_factor = effect.bp_factor or (
            Fraction(2) if span.says("doubling") else Fraction(3) if span.says("tripling") else None
        )
    if span.says("next_turn") and not effect.turns:
        effect.turns = 1
    if span.says("halving") and not attack and span.find("STAT", "REACTIVE"):
        effect.percent_off = effect.percent_off or 50
    if "rushing" in labels:
        effect.on_miss = tables.RUSHING_PERCENT


def _read_stat(claim: Claim, effect: Effect, attack: bool) -> None:
    label, amount, clause = claim.meaning("STAT", "REACH") or "accuracy", claim.amount, claim.clause
    value = abs(amount.value)
    if amount.percent:
        _read_percent(claim, effect, attack)
    elif label in ("pool", "cost") and not (label == "cost" and claim.after and claim.after[0].meaning == "hp"):
        gains = (
            Span(claim.line, clause.start, claim.end).says("healing")
            or (amount.signed and amount.value > 0)
            or "back" in clause.words
            or clause.says("every_turn")
            and not clause.find("STAT").meaning == "cost"
        )
        if gains and label == "pool":
            effect.regen = value
        elif amount.out_of is None and not effect.costs and not claim.find("AT", "IN"):
            effect.costs = (value, *_discounted(claim, value))
    elif label in ("hp", "hp_cost", "cost"):
        if label == "hp" and (clause.says("healing") or (amount.signed and amount.value > 0)):
            effect.heal = effect.heal or value
        elif (
            amount.out_of is None
            and not _is_level(claim)
            and (attack or label != "hp" or clause.says("paying") or amount.value < 0)
        ):
            effect.hp_cost = effect.hp_cost or (amount.operands[0] if amount.operands else value)
    elif label == "temp":
        effect.temp = effect.temp or value
    elif label in ("bp", "base_bp", "current_bp"):
        _read_factor(claim, effect)
    elif label == "defense" and not amount.signed and not claim.find("FROM") and not claim.tokens[0].amount:
        effect.defense_becomes = effect.defense_becomes or value
    elif label in (*_BOOSTED, "accuracy"):
        _read_boost(claim, _BOOSTED.get(label, label), effect, attack)


def _is_level(claim: Claim) -> bool:
    """As in "which puts him on 22 HP"."""
    return claim.find("AT") is not None or any(token.type in ("TO", "AT") for token in claim.before[:1])


def _read_boost(claim: Claim, stat: str, effect: Effect, attack: bool) -> None:
    amount, clause = claim.amount, claim.clause
    if clause.find("EDGE") and not clause.says("ability_kind"):
        return
    lowers = amount.value < 0 or (clause.says("lessening") and not amount.signed)
    if stat == "damage" and lowers and not attack:
        effect.flat_off = effect.flat_off or abs(amount.value)
    elif lowers and stat in ("accuracy", "damage"):
        # A penalty on the opponent's attacks comes to the same as a better defence.
        effect.boosts.setdefault("defense" if stat == "accuracy" else "dr", abs(amount.value))
        effect.harmful = True
    elif lowers and stat == "defense":
        effect.harmful = True
    elif stat == "damage" and clause.says("every_turn") and not amount.signed:
        effect.harmful = True
    elif amount.signed or not attack or claim.find("FROM"):
        effect.boosts.setdefault(stat, abs(amount.value))


def _discounted(claim: Claim, cost: int) -> list[int]:
    """The smaller figure in "12 MP (11 for me)" or "12 MP so 11"."""
    nearby = takewhile(lambda token: token.type not in ("STOP", "BAR", "RP"), claim.after[:4])
    following = next((token.amount for token in nearby if token.amount), None)
    return [following.value] if following and not following.signed and 0 < cost - following.value <= 5 else []


def _read_factor(claim: Claim, effect: Effect) -> None:
    amount = claim.amount
    if (
        len(amount.operands) == 2
        and amount.worked
        and amount.operands[0]
        and 1 < amount.worked / amount.operands[0] <= 10
    ):
        effect.bp_factor = effect.bp_factor or amount.worked / amount.operands[0]


def _read_percent(claim: Claim, effect: Effect, attack: bool) -> None:
    sentence, value = claim.sentence, abs(claim.amount.value)
    about_bp = any(token.meaning in ("bp", "base_bp", "current_bp", "power_up", "bashing") for token in sentence.tokens)
    if sentence.says("on_miss") or any(token.meaning == "rushing" for token in sentence.tokens):
        effect.on_miss = value
    elif about_bp and claim.amount.value > 0 and not effect.bashing:
        effect.bp_factor = effect.bp_factor or 1 + Fraction(value, 100)
    elif (
        not about_bp
        and not attack
        and not claim.amount.signed
        or claim.amount.value < 0
        and not about_bp
        and not attack
    ):
        effect.percent_off = value
    elif not about_bp:
        effect.vague |= {"damage", "accuracy", "hp"}


def _read_figure(claim: Claim, span: Span, effect: Effect, attack: bool) -> None:
    amount, before, after = claim.amount, claim.before[:1], claim.after[:1]
    times = any(token.type == "TIMES" for token in (*before, *after))
    if claim.kind == "turns":
        effect.turns = amount.out_of or amount.value
    elif claim.kind == "uses" and not claim.clause.says("every_turn"):
        effect.limit = amount.out_of or (amount.value if _states_limit(claim) else effect.limit)
    elif claim.kind == "stacks" or (
        claim.line.whole.find("STACKS") and claim.clause.says("most") and not amount.signed
    ):
        if claim.kind == "stacks" and claim.sentence.says("every_turn") and not claim.clause.says("most"):
            effect.stacks_a_turn = amount.value
        effect.most_stacks = amount.out_of or (amount.value if claim.clause.says("most") else effect.most_stacks)
    elif amount.percent:
        _read_percent(claim, effect, attack)
    elif (
        times
        and not attack
        and 1 < amount.exact <= 10
        and (effect.transforms or any(token.meaning.endswith("bp") for token in claim.sentence.tokens))
    ):
        effect.bp_factor = effect.bp_factor or amount.exact
    elif amount.operands and not attack and (effect.transforms or span.find("TECHNIQUE")):
        _read_factor(claim, effect) if amount.operands[0] >= 100 else None
    elif (
        claim.kind == "number"
        and not attack
        and before
        and before[0].text in ("heal", "heals", "healing")
        and not amount.operands
    ):
        effect.heal = effect.heal or amount.value
    elif amount.signed and claim.clause.says("starting_roll"):
        effect.starting_bonus = amount.value
    elif (
        claim.kind == "number"
        and before
        and before[0].type == "LP"
        and after
        and after[0].type == "RP"
        and not (amount.signed or amount.out_of or effect.costs)
    ):
        effect.costs = (amount.value,)
    elif (
        claim.kind in ("number", "taken")
        and not attack
        and claim.clause.says("lessening")
        and not amount.operands
        and not amount.out_of
    ):
        effect.flat_off = effect.flat_off or abs(amount.value)


def _states_limit(claim: Claim) -> bool:
    """As "Limit: 3" and "2 uses per battle" do, and "use 1" and "1 use left" do not."""
    words = set(claim.clause.words)
    return bool(words & {"limit", "battle", "fight", "thread"}) and not words & {"left", "remaining", "used"}


def _vague_topics(spans: Sequence[Span], effect: Effect) -> frozenset[str]:
    """What a description speaks of without a figure that could be read."""
    topics = set(effect.vague)
    for span in spans:
        figured = [claim for claim in span.claims("stat", "accuracy") if claim.amounts]
        for token in span.tokens:
            topic = _TOPIC_OF.get(token.meaning)
            if (
                topic
                and token.meaning not in ("melee", "ranged")
                and not any(claim.start <= token.start < claim.end for claim in figured)
            ):
                topics.add(topic)
        topics.update(["hp"] * (span.says("evading") or span.says("healing") and not (effect.heal or effect.regen)))
        topics.update(["damage", "hp"] * span.says("critical"))
    defensive = (
        effect.percent_off
        or effect.flat_off
        or effect.temp
        or effect.defense_becomes
        or {"defense", "dr"} & effect.boosts.keys()
    )
    if defensive:
        topics -= {"hp", "damage"}
    elif "damage" in topics and any(span.says("lessening") for span in spans):
        topics.add("hp")
    return frozenset(topics - {"bp"} if effect.bp_factor else topics)
