"""Reads an ability's description: its wording here, and its figures in `quantities`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from auditor.games.fallen_grid import tables
from auditor.games.fallen_grid.reading.effects import Effect
from auditor.games.fallen_grid.reading.quantities import POWERS, read_quantity
from auditor.games.fallen_grid.reading.slots import is_requirement
from auditor.games.fallen_grid.reading.words import any_says, depths, means
from auditor.reading.claims import Span
from auditor.reading.recall import remembered_together

_WORDS_IN_A_RIDER = 3
_TOPIC_OF = {
    **dict.fromkeys(("hp", "temp", "defense", "dr", "reflexes", "resilience"), "hp"),
    **dict.fromkeys(("fighting", "energy", "accuracy"), "accuracy"),
    **dict.fromkeys(("damage", "damage_mod"), "damage"),
    **dict.fromkeys(POWERS, "bp"),
}


def read_effect(spans: Sequence[Span], *, attack: bool = False) -> Effect:
    return _effect(spans, attack).copy()


@remembered_together
def _effect(spans: Sequence[Span], attack: bool) -> Effect:
    effect = Effect()
    for span in spans:
        _read_dice(span, effect, attack)
        _read_nature(span, effect, attack)
        _read_terms(span, effect)
        if not attack:
            _read_multiples(span, effect)
        for claim in span.claims():
            if claim.amounts:
                read_quantity(claim, span, effect, attack)
    if any_says(spans, "whole_battle"):
        effect.turns = None
    if attack:
        _read_riders(spans, effect)
    else:
        effect.vague = _vague_topics(spans, effect)
    return effect


def _read_dice(span: Span, effect: Effect, attack: bool) -> None:
    for token in span.tokens:
        if token.type != "DICE" or token.dice is None or token.dice.roll.sides == 100:
            continue
        added = span.line.span_of(token).follows("PLUS")
        effect.extra_dice |= added or not attack or effect.dice not in (None, token.dice.roll.dice)
        if not added and effect.dice is None:
            effect.dice, effect.dice_bonus = token.dice.roll.dice, token.dice.roll.modifier


def _read_nature(span: Span, effect: Effect, attack: bool) -> None:
    bashing = (span.line.span_of(token) for token in span.tokens if token.meaning == "bashing")
    effect.bashing |= any(not word.follows("NONE") and not word.clause.says("lacking") for word in bashing)
    reaches = (token.meaning for token in span.tokens if token.meaning in ("melee", "ranged"))
    effect.range = effect.range or next(reaches, None)
    effect.transforms |= span.says("transformation")
    aimed = attack or span.find("YOU", "NAME") is not None or span.says("attack_kind")
    effect.harmful |= aimed and span.says("harmful")
    effect.extra_action |= span.says("extra_action") and not span.says("converting")
    effect.first_turn |= span.says("first_turn") and (span.says("possession") or not span.says("negation"))
    if means(span, "rushing"):
        effect.on_miss = tables.RUSHING_PERCENT


def _read_terms(span: Span, effect: Effect) -> None:
    """How often it may be used, for how long, and with which action."""
    effect.recurring |= span.says("every_turn")
    effect.repeatable |= span.says("repeatable")
    effect.per_stack |= span.says("per_stack") and span.find("STACKS") is not None
    effect.strict_rate |= span.find("STACKS") is not None and span.says("every_turn") and span.says("strictly")
    if span.says("next_turn") and not span.says("every_turn"):
        effect.turns = effect.turns or 1
    elif span.says("this_turn") and not span.says("every_turn"):
        effect.turns = effect.turns or 0
    if span.says("once") or span.says("twice"):
        effect.limit = effect.limit or (1 if span.says("once") else 2)
    named = (token for token in span.tokens if token.meaning == "standard_action")
    standard = any(span.line.span_of(token).bracketed or is_requirement(span, token) for token in named)
    other_sense = span.says("converting") or span.says("extra_action") or span.says("gain")
    if standard and not other_sense and "bonus" not in span.words[1:]:
        effect.takes = "standard"


def _read_multiples(span: Span, effect: Effect) -> None:
    if means(span, *POWERS):
        for cue, factor in (("doubling", 2), ("tripling", 3)):
            if span.says(cue):
                effect.bp_factor = effect.bp_factor or Fraction(factor)
    elif span.says("doubling") or span.says("tripling"):
        effect.unclear = True
    if span.says("halving") and span.find("STAT", "REACTIVE"):
        effect.percent_off = effect.percent_off or 50


def _read_riders(spans: Sequence[Span], effect: Effect) -> None:
    """What an attack does besides its damage, where no figure pins it down."""
    if any_says(spans, "draining") and not effect.regen:
        effect.vague |= {"hp"}
    if any(_spells_out_rider(span) for span in spans):
        effect.harmful = True
        effect.vague |= effect.boosts.keys() & {"accuracy", "damage"}  # they may outlast this attack
    effect.unclear |= any(any_says(spans, cue) for cue in ("twist", "doubling", "tripling"))


def _spells_out_rider(span: Span) -> bool:
    """Whether its brackets hold a sentence, as in "Awl (1d8, goes straight through armour)"."""
    inside = (token for token, depth in zip(span.tokens, depths(span.tokens), strict=True) if depth)
    words = [one for one in inside if one.type in ("WORD", "YOU") and not span.line.is_cue(one, "descriptor")]
    return len(words) >= _WORDS_IN_A_RIDER and span.line.tokens[0].type != "LP"


def _vague_topics(spans: Sequence[Span], effect: Effect) -> frozenset[str]:
    """What a description speaks of without a figure that could be read."""
    topics = {*effect.vague, *(topic for span in spans for topic in _unfigured(span))}
    heals_unsaid = any_says(spans, "healing") and not (effect.heal or effect.regen)
    lessens_damage = "damage" in topics and any_says(spans, "lessening")
    if heals_unsaid or lessens_damage or any_says(spans, "evading"):
        topics.add("hp")
    if any_says(spans, "critical"):
        topics |= {"damage", "hp"}
    if any_says(spans, "extra_turn"):
        topics.add("actions")
    if effect.shields or effect.on_miss:
        topics -= {"hp", "damage"}
    return frozenset(topics - {"bp"} if effect.bp_factor else topics)


def _unfigured(span: Span) -> Iterator[str]:
    claims = [claim for claim in span.claims("stat", "accuracy") if claim.amounts]
    figured = {token.start for claim in claims for token in claim.tokens}
    figured |= {unit.start for claim in claims if means(claim, "cost") for unit in claim.after[:1]}  # "costs 5 HP"
    figured |= {one.start for one in span.tokens if span.line.is_cue(one, "battle")}
    return (_TOPIC_OF[one.meaning] for one in span.tokens if one.meaning in _TOPIC_OF and one.start not in figured)
