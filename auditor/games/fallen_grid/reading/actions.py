"""What each action in a post is: an attack with its dice, a known technique, an ability, or nothing."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from auditor.games.fallen_grid.reading.descriptions import read_effect
from auditor.games.fallen_grid.reading.dice import Die, Swing, pair_loose_damage, read_dice, swings_of
from auditor.games.fallen_grid.reading.effects import KNOWN, TOPICS, Effect
from auditor.games.fallen_grid.reading.layout import Layout
from auditor.games.fallen_grid.reading.naming import action_name, is_title, key_of
from auditor.games.fallen_grid.reading.parts import Part
from auditor.games.fallen_grid.reading.slots import names_its_use
from auditor.games.fallen_grid.reading.words import any_says
from auditor.reading.claims import Span
from auditor.reading.recall import remembered, remembered_together

_FIGURES = ("percent_off", "boosts", "bp_factor")


@dataclass(eq=False)
class Action:
    part: Part
    name: str | None
    technique: str | None  # one that the rulebook itself describes
    effect: Effect
    dice: list[Die]
    swings: list[Swing]
    idle: bool = False

    @property
    def spans(self) -> list[Span]:
        return self.part.spans

    @property
    def span(self) -> Span:
        return self.part.spans[0]

    @property
    def key(self) -> str:
        return self.technique or key_of(self.name or "")

    @property
    def label(self) -> str:
        return self.name or ("an attack" if self.swings else "an ability")

    @property
    def deals_damage(self) -> bool:
        return any(swing.damage for swing in self.swings)


def read_actions(layout: Layout, known: Mapping[str, Effect]) -> list[Action]:
    """`known` holds the abilities that the site's table or earlier posts describe, by key."""
    actions, known = [], dict(known)
    for part in layout.parts:
        actions.append(action := _action(part, known))
        if action.swings and action.name and not action.technique:
            known.setdefault(action.key, action.effect)  # a second use in one post is seldom described again
    rolled = {action.key for action in actions if action.swings and action.name}
    for action in actions:
        # "At-Will: +6 on Hammer" beside the Hammer itself is no second Hammer to pay for.
        if not action.dice and action.key in rolled and not read_effect(action.spans, attack=False).costs:
            action.effect = replace(action.effect, costs=())
    pair_loose_damage([swing for action in actions for swing in action.swings])
    return actions


def _action(part: Part, known: Mapping[str, Effect]) -> Action:
    dice, first = read_dice(part), part.spans[0]
    name, technique = _name_of(part.spans)
    declined = not dice and _declines(first) and (len(part.spans) == 1 or first.says("unused"))
    if declined or (not dice and _reports_result(first, name, technique)):
        return Action(part, None, None, Effect(), [], [], idle=True)
    swings = [] if technique == "flee" else swings_of(dice)
    effect = read_effect(list(_without_rolls(part.spans)) if swings else part.spans, attack=bool(swings))
    if technique:
        return Action(part, name, technique, _by_the_book(technique, effect, known, part), dice, swings)
    action = Action(part, _in_full(name, known), None, effect, dice, swings)
    action.effect = effect.over(known.get(action.key))
    if not dice and action.key not in known:
        action.idle = not _is_ability(action)
    if not (swings or action.idle or action.effect.dice or action.effect.does_something):
        action.effect = replace(action.effect, vague=TOPICS)
    return action


@remembered_together
def _name_of(spans: Sequence[Span]) -> tuple[str | None, str | None]:
    return action_name(Part(None, list(spans)))


def _reports_result(span: Span, name: str | None, technique: str | None) -> bool:
    """As in "Bonus Strike misses" and "Standard 1 hits", which are about the opponent's actions."""
    unnamed = technique == "strike" or name is None or span.line.is_cue(name.casefold(), "verdict")
    return unnamed and span.says("verdict") and not span.find("COLON", "DASH", "BAR", "REACTIVE")


def _by_the_book(technique: str, written: Effect, known: Mapping[str, Effect], part: Part) -> Effect:
    """The rulebook's figures outrank the player's, but what is said of a Strike may come from gear."""
    if technique == "strike":
        strike = written.over(known.get("strike") if "strike" in known and known["strike"].listed else None)
        strike = strike.over(KNOWN[technique])
        strike.dice_bonus = 0
        return strike
    effect = KNOWN[technique].over(written.over(known.get(technique)))
    differs = any(getattr(written, name) and getattr(written, name) != getattr(effect, name) for name in _FIGURES)
    improved = differs and (any_says(part.spans, "crediting") or any_says(part.spans, "thanking"))
    return replace(effect, defense_becomes=0, flat_off=0, vague=frozenset(), unclear=improved)


def _is_ability(action: Action) -> bool:
    """Tells "Bonus: Tin Wall" from "Bonus: catching her breath"."""
    if action.name is None or _only_converts(action) or _declines(action.span):
        return False
    described = action.part.reactive or any_says(action.spans, "ability_kind")
    named = is_title(action.name, action.span)
    return described or named or bool(action.effect.costs) or action.effect.does_something


def _only_converts(action: Action) -> bool:
    """Tells "Standard: traded for a Bonus" from "Standard traded for a Bonus: Tin Wall, 6 MP"."""
    span = action.span
    if any(token.type == "SLOT" and names_its_use(span.line.span_of(token)) for token in span.tokens):
        return False
    colon = span.find("COLON")
    in_label = colon is not None and not Span(span.line, colon.end, span.end).says("converting")
    return span.says("converting") and not (in_label and (action.effect.costs or action.effect.does_something))


@remembered
def _declines(span: Span) -> bool:
    lead = [one for one in span.tokens if one.is_word and one.type not in ("SLOT", "REACTIVE", "NAME", "ME", "AND")]
    if not lead or [token.type for token in span.tokens[:3]] == ["NONE", "SLOT", "COMMA"]:
        return True
    if _is_forgone(span):
        return True
    return Span(span.line, lead[0].start, lead[:3][-1].end).says("unused") and not span.claims("stat", "uses")


def _is_forgone(span: Span) -> bool:
    """As in "Bonus - (I was going to Strike)", where brackets hold all that follows the label."""
    opening, named = span.find("LP"), span.find("TECHNIQUE")
    if opening is None or named is None or Span(span.line, span.start, opening.start).find("WORD", "TECHNIQUE"):
        return False
    return Span(span.line, opening.end, named.start).says("forgone")


def _in_full(name: str | None, known: Mapping[str, Effect]) -> str | None:
    """Players shorten a technique's name after its first use."""
    if name is None or key_of(name) in known:
        return name
    words = set(key_of(name).split())
    own = (key for key in known if key and key not in KNOWN)
    fuller = [key for key in own if words < set(key.split()) or set(key.split()) < words]
    return fuller[0].title() if words and len(fuller) == 1 else name


def _without_rolls(spans: Sequence[Span]) -> Iterator[Span]:
    """An attack's description, without the results that a player works out after its dice."""
    for span in spans:
        rolls = [token for token in span.tokens if token.type == "ROLL"]
        if not rolls:
            yield span
            continue
        yield Span(span.line, span.start, rolls[0].start)
        if not (tail := Span(span.line, rolls[-1].end, span.end)).says("critical"):
            yield tail
