"""What each action in a post is: an attack with its dice, a known technique, an ability, or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from auditor.games.fallen_grid.effects import KNOWN, TOPICS, Effect, read_effect
from auditor.games.fallen_grid.layout import Layout, Part
from auditor.reading.amounts import Dice
from auditor.reading.claims import WORD, Span
from auditor.reading.tokens import Token

_FILLER = frozenset({"first", "second", "third", "hit", "roll", "dice", "basic", "special", "technique", "attack"})
_LONGEST_NAME = 4  # words


@dataclass(eq=False)
class Die:
    """One roll in an action, with any EDIT note's say on it."""

    dice: Dice
    span: Span
    noted: tuple[int, ...] = ()  # the totals that a note may mean
    note: Span | None = None
    wrong_by: int = 0  # what a slip in adding up put on its total

    @property
    def natural(self) -> int | None:
        roll = self.dice.roll
        if roll.total is None and self.dice.written is not None:
            return self.dice.written - roll.modifier - self.dice.added
        return roll.natural

    @property
    def rolled(self) -> int | None:
        """The total before any note."""
        return None if self.natural is None else self.natural + self.dice.roll.modifier + self.dice.added

    @property
    def total(self) -> int | None:
        return self.noted[0] if self.noted else self.rolled if self.dice.written is None else self.dice.written


@dataclass(eq=False)
class Swing:
    """One attack: its accuracy roll and its damage dice."""

    accuracy: Die | None
    damage: list[Die] = field(default_factory=list)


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
    def span(self) -> Span:
        return self.part.spans[0]

    @property
    def key(self) -> str:
        return self.technique or " ".join(WORD.findall((self.name or "").casefold()))

    @property
    def label(self) -> str:
        return self.name or "the attack"


def read_actions(layout: Layout, known: dict[str, Effect]) -> list[Action]:
    """`known` holds the abilities that the site's table or earlier posts describe, by name."""
    actions = [_action(part, known) for part in layout.parts]
    _pair_loose_damage(actions)
    return actions


def _action(part: Part, known: dict[str, Effect]) -> Action:
    dice = [
        Die(token.dice, Span(span.line, token.start, token.end))
        for span in part.spans
        for token in span.tokens
        if token.type == "ROLL" and token.dice
    ]
    if any(die.dice.forum for die in dice):
        dice = list(_without_echoes(dice))
    if not dice and _declines(part.spans[0]) and (len(part.spans) == 1 or part.spans[0].says("unused")):
        return Action(part, None, None, Effect(), [], [], idle=True)
    name, technique = _name(part, known)
    swings = [] if technique == "flee" else _swings(dice)
    words = _without_rolls(part.spans) if swings else part.spans
    effect = read_effect(words, attack=bool(swings))
    action = Action(part, name, technique, effect, dice, swings)
    if technique in KNOWN:
        # The rulebook's own figures outrank the player's.
        standard = KNOWN[technique]
        action.effect = (
            standard.over(effect.over(known.get(technique))) if technique != "strike" else effect.over(standard)
        )
        action.effect = (
            Effect(**{**vars(action.effect), "defense_becomes": 0, "flat_off": 0, "vague": frozenset()})
            if technique != "strike"
            else action.effect
        )
        return action
    action.key in known or _adopt_name(action, known)
    action.effect = effect.over(known.get(action.key))
    if not swings and not dice and action.key not in known:
        named = name is not None and (name[0].isupper() or bool(effect.costs) or effect.does_something)
        described = part.reactive or any(span.says("ability_kind") for span in part.spans)
        refused = any(span.says("converting") or _declines(span) for span in part.spans[:1])
        action.idle = refused or not (named or (described and name is not None))
    if not swings and not action.idle and not action.effect.does_something:
        action.effect.vague = TOPICS
    return action


def _declines(span: Span) -> bool:
    lead = [
        token for token in span.tokens if token.is_word and token.type not in ("SLOT", "REACTIVE", "NAME", "ME", "AND")
    ]
    opening = Span(span.line, lead[0].start, lead[min(2, len(lead) - 1)].end) if lead else None
    return opening is None or (opening.says("unused") and not span.claims("stat", "uses"))


def _adopt_name(action: Action, known: dict[str, Effect]) -> None:
    """Players shorten a technique's name after its first use."""
    words = set(action.key.split())
    fuller = [name for name in known if words and (words < set(name.split()) or set(name.split()) < words)]
    if len(fuller) == 1:
        action.name = fuller[0].title()


def _without_echoes(dice: Sequence[Die]) -> Iterator[Die]:
    """Leaves out typed dice that only repeat a roll of the forum's in the same action."""
    rolled = {die.dice.roll.sides for die in dice if die.dice.forum}
    return (die for die in dice if die.dice.forum or die.dice.roll.sides not in rolled)


def _swings(dice: Sequence[Die]) -> list[Swing]:
    aims = [die for die in dice if die.dice.roll.sides == 100]
    damage = [die for die in dice if die not in aims]
    if len(aims) == 1:
        return [Swing(aims[0], damage)]
    if aims and dice[: len(aims)] == aims and len(damage) == len(aims):
        return [Swing(aim, [die]) for aim, die in zip(aims, damage, strict=True)]
    swings = [Swing(aim) for aim in aims]
    for die in damage if aims else ():
        earlier = [swing for swing in swings if swing.accuracy and dice.index(swing.accuracy) < dice.index(die)]
        (earlier or swings[:1])[-1].damage.append(die)
    if (
        aims
        and dice[: len(aims)] == aims
        and len(damage) == 1
        and any(die.span.line.whole.says("multi_hit") for die in dice)
    ):
        for swing in swings:
            swing.damage = list(damage)
    return swings


def _pair_loose_damage(actions: Sequence[Action]) -> None:
    """Some players roll all their accuracy first and all their damage after."""
    swings = [swing for action in actions for swing in action.swings]
    if len(swings) > 1 and not any(swing.damage for swing in swings[:-1]) and len(swings[-1].damage) == len(swings):
        for swing, die in zip(swings, list(swings[-1].damage), strict=True):
            swing.damage = [die]


def _without_rolls(spans: Sequence[Span]) -> list[Span]:
    """An attack's description, without the results that a player works out after its dice."""
    kept = []
    for span in spans:
        rolls = [token for token in span.tokens if token.type == "ROLL"]
        kept.append(Span(span.line, span.start, rolls[0].start) if rolls else span)
        tail = Span(span.line, rolls[-1].end, span.end) if rolls else None
        kept += [tail] if tail and not tail.says("critical") else []
    return kept


def _name(part: Part, known: dict[str, Effect]) -> tuple[str | None, str | None]:
    """The action's name as written, and which of the rulebook's techniques it is."""
    span = part.spans[0]
    run: list[Token] = []
    tokens = _outside_brackets(part.spans[0]) or (part.spans[1].tokens if len(part.spans) > 1 else [])
    capitals = [
        at
        for at, token in enumerate(tokens)
        if at
        and token.type in ("WORD", "TECHNIQUE", "STAT", "REACH")
        and token.text not in span.line.vocabulary.stop_words
        and (token.type == "TECHNIQUE" or _next_is_capital(span, token) or token.type == "WORD")
        and span.line.source.text[token.start : token.start + 1].isupper()
    ]
    in_sentence = (
        bool(capitals)
        and tokens[capitals[0] - 1].is_word
        and not any(token.type in ("COLON", "DASH", "BAR", "EQUALS") for token in tokens[: capitals[0]])
    )
    for token in tokens[capitals[0] :] if in_sentence and capitals[0] > 1 else tokens:
        if run and (
            not token.is_word
            or token.type in ("TO", "AT", "FROM", "FOR", "NAME", "SLOT", "ACCURACY", "AND")
            or len(run) == _LONGEST_NAME
        ):
            break
        ordinary = token.text in span.line.vocabulary.stop_words or token.text in _FILLER or len(token.text) == 1
        capital = span.line.source.text[token.start : token.start + 1].isupper()
        if run and (
            ordinary
            and not capital
            or token.text in _FILLER
            or token.type in ("STAT", "REACH")
            and not capital
            or run[0].type == "TECHNIQUE"
            and not capital
        ):
            break
        if (
            run
            or token.type == "TECHNIQUE"
            or (token.type == "WORD" and not ordinary)
            or (token.type in ("STAT", "REACH", "WORD") and capital and _next_is_capital(span, token))
        ):
            run.append(token)
    anywhere = next(
        (token for token in part.tokens if token.type == "TECHNIQUE" and token.meaning not in ("bashing", "rushing")),
        None,
    )
    if not run or (
        anywhere
        and anywhere.meaning != "strike"
        and (anywhere.meaning == "flee" or not span.line.source.text[run[0].start].isupper())
    ):
        return (anywhere.text.title(), anywhere.meaning) if anywhere else (None, None)
    is_technique = (
        run[0].type == "TECHNIQUE"
        and all(token.type != "WORD" for token in run[1:])
        and run[0].meaning not in ("bashing", "rushing")
    )
    if is_technique:
        return run[0].text.title().replace("Strikes", "Strike"), run[0].meaning
    return span.line.source.text[run[0].start : run[-1].end], None


def _next_is_capital(span: Span, token: Token) -> bool:
    following = Span(span.line, token.start, token.end).after[:1]
    return (
        bool(following)
        and following[0].type == "WORD"
        and following[0].text not in _FILLER
        and span.line.source.text[following[0].start].isupper()
    )


def _outside_brackets(span: Span) -> list[Token]:
    depth, kept = 0, []
    for token in span.tokens[span.tokens[0].type == "LP" :]:
        if token.type == "ROLL":
            break
        depth = max(0, depth - (token.type == "RP"))
        kept += [token] if not depth else []
        depth += token.type == "LP"
    return kept if any(token.type in ("WORD", "TECHNIQUE") for token in kept) else []
