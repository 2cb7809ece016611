"""Whether a turn had the actions that it spends, and spends the right kind on each thing."""

from collections import Counter
from collections.abc import Iterable, Sequence

from auditor.games.fallen_grid.doubts import breach, doubt_about, excuse, excusing
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.words import any_says
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.games.fallen_grid.tables import ALL_ACTIONS, STANDARD_ACTIONS
from auditor.reading.claims import Span
from auditor.replay.docket import Gain
from auditor.results import Verdict

_TOO_CHEAP = {"standard": ("bonus", "at_will"), "bonus": ("at_will",), "either": ("at_will",)}
_ACTION_NAMES = {"standard": "a Standard", "bonus": "a Bonus", "either": "a Standard or Bonus", "at_will": "an At-Will"}


def check_actions(battle: Battle, turn: Turn) -> None:
    if turn.actions:
        battle.docket.verified(turn.post)
    _check_budget(battle, turn)
    _check_at_wills(battle, turn)
    for action in turn.deeds:
        _check_kind(battle, turn, action)


def _is_paid(action: Action) -> bool:
    """Of rolls without a label, only one with damage dice is surely an action."""
    if action.part.slot == "at_will" or action.technique == "flee":
        return False
    return bool(action.part.slot) or action.part.reactive or action.deals_damage


def _count(actions: Iterable[Action]) -> int:
    """Each Strike takes an action, even when several share a line."""
    return sum(max(1, len(action.swings)) if action.technique == "strike" else 1 for action in actions)


def _standards(actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if action.part.slot == "standard"]


def _fits(actions: Sequence[Action]) -> bool:
    return _count(actions) <= ALL_ACTIONS and _count(_standards(actions)) <= STANDARD_ACTIONS


def _check_budget(battle: Battle, turn: Turn) -> None:
    paid = [action for action in turn.deeds if _is_paid(action)]
    effects = (*turn.fighter.in_force, *(action.effect for action in turn.deeds))
    if _fits(paid) or any(effect.extra_action for effect in effects):
        return
    boon = excusing(turn, "actions")
    if boon and all(action.name != boon.name for action in paid):
        excuse(battle, turn, boon.name, "an extra action", paid[-1].span)
    else:
        _report_overspent(battle, turn, paid)


def _report_overspent(battle: Battle, turn: Turn, paid: Sequence[Action]) -> None:
    name, total, standard = turn.fighter.name, _count(paid), _count(_standards(paid))
    spans, doubt = [action.span for action in paid], doubt_about(turn, "actions")
    if _fits([action for action in paid if not action.part.reactive]):
        reaction = next(action for action in paid if action.part.reactive)
        message = f"With {reaction.label}, {name} takes {total} actions, {standard} of them Standard."
        breach(battle, turn, "FG-28", message, spans, None)
    elif total > ALL_ACTIONS:
        if _count(action for action in paid if _is_certain(action)) <= ALL_ACTIONS:
            doubt = "One of them may be a part of another."
        breach(battle, turn, "FG-22", f"{name} takes {total} actions, and a turn has {ALL_ACTIONS}.", spans, doubt)
    else:
        message = f"{name} takes {standard} Standard actions, and a turn has {STANDARD_ACTIONS}."
        if all(action.technique != "strike" for action in _standards(paid)):
            breach(battle, turn, "FG-24", message, spans, doubt)
            return
        verdict = Verdict.QUESTION if any_says(turn.asides, "converting") else Verdict.NOTE
        message = f"{message} Strike may be a Bonus action, so only the label is wrong."
        battle.docket.report(turn.post, verdict, "FG-24", message, spans, gain=Gain(name))


def _is_certain(action: Action) -> bool:
    """An attack without a label may be a further hit of another, and a label without a name only a heading."""
    if not action.dice and _may_only_be_mentioned(action):
        return False
    return bool(action.technique or (action.part.slot and (action.swings or action.name)))


def _may_only_be_mentioned(action: Action) -> bool:
    """In the middle of an aside, among words that declare nothing, or with all its uses still left."""
    span = action.span
    counts = (claim.amount for claim in span.claims("uses") if claim.clause.says("still_left"))
    if any(count.value == count.out_of for count in counts):
        return True
    first = next((token.type for token in span.tokens if token.is_word), None)
    if not span.amounts and _is_in_a_sentence(span) and (not span.says("declaring") or span.says("negation")):
        return True
    return span.line.aside and first not in ("SLOT", "REACTIVE", "TECHNIQUE") and not span.says("note_head")


def _is_in_a_sentence(span: Span) -> bool:
    """Several ordinary words stand before the technique, where a field has its label and no more."""
    named = span.find("TECHNIQUE", "COLON")
    lead = Span(span.line, span.start, named.start).tokens if named else []
    return sum(token.type == "WORD" for token in lead) > 1


def _check_at_wills(battle: Battle, turn: Turn) -> None:
    at_wills = [one for one in turn.deeds if one.part.slot == "at_will" and one.key and not one.effect.repeatable]
    for key, count in Counter(action.key for action in at_wills).items():
        if count > 1:
            uses = [action for action in at_wills if action.key == key]
            message = f"The At-Will action {uses[0].name} is used more than once in one turn."
            doubt = "Its description may allow that." if any(one.span.says("multi_hit") for one in uses) else None
            breach(battle, turn, "FG-25", message, [action.span for action in uses], doubt)


def _check_kind(battle: Battle, turn: Turn, action: Action) -> None:
    effect, used = action.effect, action.part.slot
    if effect.takes and used and used in _TOO_CHEAP.get(effect.takes, ()):
        message = (
            f"{action.label} takes {_ACTION_NAMES[effect.takes]} action, and is paid for with {_ACTION_NAMES[used]}."
        )
        sure = effect.listed or action.swings
        doubt = doubt_about(turn, "actions") if sure else "Its description may have been misread."
        breach(battle, turn, "FG-26", message, [action.span], doubt)
    elif effect.listed in ("utility", "defensive") and action.deals_damage and not effect.dice:
        message = f"{action.label} is listed as a {effect.listed} technique, and is rolled as an attack."
        doubt = "The dice may be for what it does." if effect.does_something else None
        breach(battle, turn, "FG-40", message, [action.span], doubt)
