"""What a fighter has to keep count of: uses, stacks and durations."""

from collections.abc import Iterator

from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.words import is_capital
from auditor.games.fallen_grid.state import Battle, Boon, Turn
from auditor.reading.claims import Claim, Span
from auditor.replay.docket import Gain
from auditor.results import Verdict

_LARGEST_LIMIT = 10


def check_counters(battle: Battle, turn: Turn) -> None:
    for action in turn.deeds:
        if action.key:
            _check_uses(battle, turn, action)
    stacking = [boon for boon in turn.fighter.boons if boon.effect.most_stacks or boon.effect.stacks_a_turn]
    for boon in stacking:
        _check_stacks(battle, turn, boon)
    if not stacking:
        _check_declared_stacks(battle, turn)
    _check_durations(battle, turn)


def _report(battle: Battle, turn: Turn, verdict: Verdict, rule: str, message: str, span: Span, about: str) -> None:
    gain = None if verdict is Verdict.NOTE else Gain(turn.fighter.name)
    battle.docket.report(turn.post, verdict, rule, message, [span], gain=gain, once=(turn.fighter, about))


def _check_uses(battle: Battle, turn: Turn, action: Action) -> None:
    fighter, key, name = turn.fighter, action.key, action.name
    fighter.uses[key] += 1
    count = _use_count(action, first_use=fighter.uses[key] == 1)
    limit, earlier = action.effect.limit, fighter.counters.setdefault(key, set())
    if not limit:
        return
    if (uses := max(fighter.uses[key], count or 0)) > limit:
        message = f"This is use {uses} of {name}, which allows {limit}."
        _report(battle, turn, Verdict.QUESTION, "FG-30", message, action.span, key)
    elif count in earlier:
        message = f"The counter of {name} shows {count}, as it did at an earlier use."
        _report(battle, turn, Verdict.QUESTION, "FG-30", message, action.span, key)
    elif count is not None:
        earlier.add(count)
    elif not any(_shows_uses(line.whole, limit) for line in turn.post.mechanics):
        message = f"{name} has a limit of {limit}, and no count of its uses was found."
        _report(battle, turn, Verdict.NOTE, "FG-18", message, action.span, key)


def _shows_uses(span: Span, limit: int) -> bool:
    return bool(span.claims("uses")) or any(amount.out_of == limit for amount in span.amounts)


def _use_count(action: Action, *, first_use: bool) -> int | None:
    """The 2 of "2/3". At an ability's first use, the 3 is taken for its limit."""
    spans, effect = action.spans, action.effect
    counter = next((claim for span in spans for claim in span.claims("number", "uses") if _is_counter(claim)), None)
    if counter is None:
        return None
    if first_use and not effect.limit and not any(span.find("TURNS", "STACKS") for span in spans):
        effect.limit = counter.amount.out_of
    return counter.amount.value if counter.amount.out_of == effect.limit else None


def _is_counter(claim: Claim) -> bool:
    small = 0 < (claim.amount.out_of or 0) <= _LARGEST_LIMIT
    return small and not claim.amount.signed and not claim.clause.says("other_counter")


def _check_stacks(battle: Battle, turn: Turn, boon: Boon) -> None:
    fighter = turn.fighter
    count = next(_stack_counts(turn, _stack_names(boon)), None)
    if count is None:
        return
    shown, (before, since) = count.amount.value, fighter.stacks.get(boon.name, (0, 0))
    fighter.stacks[boon.name] = (shown, fighter.turns)
    most, rate = boon.effect.most_stacks, boon.effect.stacks_a_turn
    if most and shown > most:
        # With two kinds of stack in the post, this count may be of the other.
        alone = len({claim.amount.value for claim in _stack_counts(turn, set())} | {shown}) == 1
        message = f"{shown} stacks are shown, and the most allowed is {most}."
        _report(battle, turn, Verdict.ERROR if alone else Verdict.QUESTION, "FG-19", message, count, boon.name)
    elif rate and shown > before + rate * (fighter.turns - since):
        sure = boon.effect.strict_rate and since == fighter.turns - 1 > 0 and not turn.uses_ability
        message = f"The stacks go from {before} to {shown}, and a turn gives {rate}."
        _report(battle, turn, Verdict.ERROR if sure else Verdict.QUESTION, "FG-19", message, count, boon.name)


def _check_declared_stacks(battle: Battle, turn: Turn) -> None:
    """With no rule known, the count may still be held to the gain that the same post declares."""
    if not turn.post.claims("stacks"):
        return
    fighter, counts = turn.fighter, list(_stack_counts(turn, set()))
    gains = [claim for claim in turn.post.claims("stacks") if claim.sentence.says("gain")]
    if len(counts) != 1:
        return
    shown, (before, since) = counts[0].amount.value, fighter.stacks.get("", (0, None))
    fighter.stacks[""] = (shown, fighter.turns)
    gained = sum(claim.amount.value for claim in gains)
    is_a_rate = any(claim.sentence.says("rate") for claim in gains)
    if gains and not is_a_rate and since == fighter.turns - 1 and shown > before + gained:
        message = f"The stacks go from {before} to {shown}, and the post gains {gained}."
        _report(battle, turn, Verdict.QUESTION, "FG-19", message, counts[0], "")


def _stack_names(boon: Boon) -> set[str]:
    """What its stacks may be called: as its description calls them, or else any word there that has a capital."""
    if boon.effect.stack_name:
        return {boon.effect.stack_name}
    line = boon.span.line.whole if boon.span else None
    if line is None:
        return set(boon.name.casefold().split())
    words = (token for token in line.tokens if token.type in ("WORD", "USES"))
    marked = {token.text for token in words if token.type == "USES" or is_capital(line, token)}
    return marked | set(boon.name.casefold().split()) if line.line.caseless else marked


def _stack_counts(turn: Turn, names: set[str]) -> Iterator[Claim]:
    """As in "3 stacks", "Momentum x3" or "Charge [3]"."""
    for line in (line.whole for line in turn.post.lines if line.claims):
        # The rule may stand in brackets after the count: "Momentum x3 (I gain one stack a turn)".
        bracket = line.find("LP") if line.says("gain") else None
        shown = Span(line.line, line.start, bracket.start) if bracket else line
        if line.find("ROLL") or shown.says("gain"):
            continue
        for claim in shown.claims("stacks", "number", "uses"):
            label = [one for one in claim.before if one.type not in ("COLON", "LP", "TIMES", "DASH", "EQUALS")][:1]
            counts = claim.kind == "stacks" or any(token.text in names for token in (*label, *claim.tokens))
            if counts and not claim.amount.signed and not claim.clause.says("most"):
                yield claim


def _check_durations(battle: Battle, turn: Turn) -> None:
    """An effect whose time is up, and which the post still lists with turns to run."""
    fighter = turn.fighter
    stale = [boon for boon in fighter.boons if boon.effect.turns and boon.expired(fighter.turns)]
    for claim in (claim for span in turn.layout.effects for claim in span.claims("turns") if claim.amount.value > 0):
        clause = claim.clause
        for boon in stale:
            listed = boon.name.casefold() in clause.text and not clause.says("cooldown")
            if listed and not battle.docket.has_finding(turn.post):
                message = f"{boon.name} is still listed, though its {boon.effect.turns}-turn duration is over."
                _report(battle, turn, Verdict.QUESTION, "FG-31", message, clause, boon.name)
