"""Stands between a figure that disagrees and an accusation: was everything that bears on it understood?

An ability that this post uses or names, and that touches the figure in words without a number, leaves the figure
unchecked. Anything else that was not fully understood turns an error into a question.
"""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace

from auditor.games.fallen_grid.reading.naming import credited_names
from auditor.games.fallen_grid.reading.restated import given_again
from auditor.games.fallen_grid.state import Battle, Boon, Turn
from auditor.reading.claims import Span
from auditor.reading.tokens import Token
from auditor.replay.bout import Ruling, W
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask, Outcome, Slip, TooOpenError
from auditor.results import UnknownAbility, Verdict

_NEARBY = 6  # tokens


def excusing(turn: Turn, topic: str) -> Boon | None:
    """An ability at work in this post that may change the topic, in a way that its words do not pin down."""
    fighter = turn.fighter
    for boon in reversed(fighter.live_boons):
        if topic in boon.effect.vague and (boon.since in (None, fighter.turns) or is_named(turn, boon.name)):
            return boon
    return None


def is_named(turn: Turn, name: str) -> bool:
    return not turn.words.isdisjoint(name.casefold().split()[-1:])


def excuse(battle: Battle, turn: Turn, name: str, gain: str, span: Span | None) -> None:
    """Leaves a figure unchecked on account of an ability that is not understood, and lists what it gained."""
    owner = turn.fighter.name
    battle.docket.unknown_abilities[owner, name] = UnknownAbility(name, owner, turn.post.post.id, gain)
    battle.docket.skip(turn.post, f"{name} is not known well enough to check, and is taken to give {gain}.", span)


def doubt_about(turn: Turn, topic: str) -> str | None:
    """A sentence on why a figure or a move that seems wrong may be right after all."""
    if ruling := turn.fighter.under_ruling:
        return f"The staff ruling in post {ruling.number} may explain it."
    unclear = [action.label for action in turn.deeds if action.effect.unclear]
    unclear += [boon.name for boon in turn.fighter.live_boons if boon.effect.unclear or topic in boon.effect.vague]
    unclear += _unknown_sources(turn, topic)
    return f"What {unclear[0]} does is not fully known, and may explain it." if unclear else None


def _unknown_sources(turn: Turn, topic: str) -> list[str]:
    """Names that the post gives credit to and nobody has described. Gear may stay hidden until it matters."""
    in_actions = [span for action in turn.deeds for span in action.spans]
    spans = [*turn.workings, *(line.whole for line in turn.post.lines if line.aside)]
    spans += in_actions if topic != "hp" else []
    keys = [key for fighter in (turn.fighter, *turn.foes) for key in fighter.abilities]
    known = {word for name in (*keys, *(action.key for action in turn.deeds)) for word in name.split()}
    names = (name for span in spans for name in credited_names(span))
    return [name for name in names if name.casefold() not in known]


def also_given(turn: Turn, ruling: Ruling[W], old: int | None) -> str | None:
    """A doubt, if the right figure stands under the same label, or later in a line that began with the old one."""
    if ruling.stated is None:
        return None
    span = ruling.stated.span
    others = [one.value for one in given_again(ruling.stated, turn.layout.stat_block, turn.fighter.name)]
    if ruling.played in (old, turn.fighter.life.start) or any(amount.signed for amount in span.amounts):
        # A second figure after a slash is a maximum only if it is no lower than the first.
        others += [one.out_of for one in span.amounts if one.out_of and one.out_of < one.value]
        others += [token.amount.value for token in span.after[:_NEARBY] if token.amount]
    return f"The post also gives {ruling.expected}, which may be meant." if ruling.expected in others else None


def credit_for(amount: int, spans: Iterable[Span], *, signed: bool = False) -> str | None:
    """A doubt, if just this amount is written beside a word that is not the game's, as in "-3 stoneskin"."""
    for span in spans:
        for token in span.tokens:
            figure = token.amount
            if figure is None or (signed and not figure.signed):
                continue
            if abs(amount) in map(abs, figure.operands or (figure.value,)) and (word := _source_of(span, token)):
                return f"The post seems to put the difference down to “{word}”, which is not known."
    return None


def _source_of(span: Span, token: Token) -> str | None:
    here = span.line.span_of(token)
    clause = here.clause
    if clause.find("EDGE"):
        return None
    near = (one for one in (*here.before[:2], *here.after[:2]) if clause.start <= one.start < clause.end)
    words = [*here.words, *(one.text for one in near if one.type == "WORD")]
    strange = (word for word in words if len(word) > 2 and not span.line.vocabulary.is_common(word))
    return next((word for word in strange if not span.line.is_cue(word, "bookkeeping_word")), None)


def breach(battle: Battle, turn: Turn, rule: str, message: str, spans: Iterable[Span], doubt: str | None) -> Verdict:
    """Reports a move that the rules forbid: an error, or a question if there is a doubt."""
    verdict = Verdict.QUESTION if doubt else Verdict.ERROR
    message = f"{message} {doubt}" if doubt else message
    battle.docket.report(turn.post, verdict, rule, message, spans, gain=Gain(turn.fighter.name))
    return verdict


def query(
    battle: Battle, turn: Turn, rule: str, message: str, spans: Iterable[Span], once: Hashable | None = None
) -> None:
    """Asks about something that would favour the fighter."""
    battle.docket.report(turn.post, Verdict.QUESTION, rule, message, spans, gain=Gain(turn.fighter.name), once=once)


def fault(
    battle: Battle,
    turn: Turn,
    ruling: Ruling[W],
    rule: str,
    what: str,
    gain: Gain | None,
    verdict: Verdict,
    doubt: str | None,
    once: Hashable | None = None,
) -> None:
    """Reports a figure that disagrees. With a doubt, it is a question at most."""
    if verdict is Verdict.ERROR and ruling.slip and ruling.slip.excusable:
        verdict = Verdict.QUESTION
    if verdict is Verdict.ERROR and doubt:
        slip = Slip(ruling.slip.rule, f"{ruling.slip.explanation} {doubt}") if ruling.slip else Slip(rule, doubt)
        verdict, ruling = Verdict.QUESTION, replace(ruling, slip=slip)
    battle.bout.fault(turn.post, ruling, rule, what, gain, verdict, once=once)


def legal_outcomes(battle: Battle, compute: Callable[[Ask], W]) -> list[Outcome[W]]:
    """The default first. Where there are too many to try, the likeliest of them."""
    outcomes: list[Outcome[W]] = []
    with suppress(TooOpenError):
        outcomes.extend(battle.bout.readings.outcomes(compute))
    return outcomes


def nearest(battle: Battle, turn: Turn, ruling: Ruling[W], outcomes: Iterable[Outcome[W]]) -> Ruling[W]:
    """Holds a wrong figure against the legal one closest to it, unless a slip or a correction shows what was meant."""
    if ruling.slip or battle.bout.correction(turn.post, ruling.expected):
        return ruling
    return replace(ruling, outcome=min(outcomes, key=lambda one: abs(one.value.working.total - ruling.played)))
