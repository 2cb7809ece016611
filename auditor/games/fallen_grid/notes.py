"""Sums that a player writes out: EDIT notes, totals beside a roll, and shares of damage."""

from collections.abc import Sequence
from dataclasses import dataclass

from auditor.games.fallen_grid.reading.dice import Die
from auditor.games.fallen_grid.reading.words import figures, means
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import Span
from auditor.replay.docket import Gain
from auditor.results import Origin, Sum, Verdict

_LEAST_ACCURACY_FIX = 10


@dataclass(frozen=True)
class _Note:
    """An EDIT note, which puts a roll's modifier right while its die stands."""

    span: Span
    totals: list[int]  # of the roll before the note, or after it
    changes: list[int]

    def repeats(self, die: Die) -> bool:
        return die.rolled in self.totals or die.natural in self.totals

    @property
    def steps(self) -> dict[int, int | None]:
        """Each figure that it starts from, and its result: the 45 of "5 gets +40 and is 45" names no other roll."""
        steps: dict[int, int | None] = {}
        start = None
        for total in self.totals:
            if start is not None and total != start and total - start in (*self.changes, sum(self.changes)):
                steps[start], start = total, None
            else:
                steps.setdefault(start := total, None)
        return steps


def apply_notes(battle: Battle, turn: Turn) -> None:
    dice = [die for action in turn.actions for die in action.dice if die.natural is not None]
    for die in dice:
        _check_written(battle, turn, die)
    asides = [span.line.whole for span in turn.layout.remarks if span.line.whole.says("edit_note")]
    for span in {span.line: span for span in (*asides, *turn.layout.notes)}.values():
        if figures(span) and not span.says("critical"):
            note = _read_note(span)
            subjects = _subjects(turn, note, dice)
            for die in subjects:
                _apply(battle, turn, note, die, alone=len(subjects) == 1)
    for line in turn.post.mechanics:
        _check_share(battle, turn, line.whole)


def _read_note(span: Span) -> _Note:
    plain = [amount for amount in span.amounts if not amount.signed]
    totals = [abs(number) for amount in plain for number in (*amount.operands[:1], amount.value)]
    changes = [amount.value for amount in span.amounts if amount.signed]
    return _Note(span, totals, changes + [number for amount in span.amounts for number in amount.operands[1:]])


def _check_written(battle: Battle, turn: Turn, die: Die) -> None:
    written, natural = die.dice.written, die.natural or 0
    # "<roll> = 87" adds a modifier that is written nowhere; the modifier's own check judges it.
    if written is None or written == die.rolled or (die.dice.forum and not die.dice.added):
        return
    working = Sum().plus(natural, "die", die.origin).plus((die.rolled or 0) - natural, "modifier", Origin.DECLARED)
    _report(battle, turn, die, die.span, written, working, Verdict.ERROR)


def _subjects(turn: Turn, note: _Note, dice: Sequence[Die]) -> list[Die]:
    """The rolls that a note is about: those whose figures it repeats, or else the nearest above it."""
    span, place = note.span, {line: at for at, line in enumerate(turn.post.lines)}
    above = [die for die in dice if (place[die.span.line], die.span.start) <= (place[span.line], span.start)]
    about_damage = means(span, "damage", "damage_mod")
    about_aim = span.find("ACCURACY") is not None or any(abs(one) >= _LEAST_ACCURACY_FIX for one in note.changes)
    suitable = [die for die in dice if about_aim == about_damage or die.is_aim == about_aim]
    if repeated := [die for die in suitable if note.repeats(die)]:
        return repeated if span.says("several") else _one_for_each_figure(note, repeated, above, about_damage)
    if not note.changes:
        return []
    nearby = [die for die in suitable if die in above or not above]
    return nearby if span.says("several") else nearby[-1:]


def _one_for_each_figure(note: _Note, repeated: list[Die], above: list[Die], about_damage: bool) -> list[Die]:
    """Two rolls may show the same figure, and only accuracy rolls share a note."""
    starts = note.steps

    def remoteness(die: Die) -> tuple[bool, ...]:
        return not (die.is_aim or about_damage), die not in above, die.rolled not in starts, die not in above[-2:]

    showing = ([die for die in repeated if start in (die.rolled, die.natural)] for start in starts)
    likeliest = [min(alike, key=remoteness) for alike in showing if alike]
    if len({die.rolled for die in likeliest}) > 1 and all(die.is_aim for die in repeated):
        return [die for die in repeated if die in likeliest]
    return [min(likeliest or repeated, key=remoteness)]


def _apply(battle: Battle, turn: Turn, note: _Note, die: Die, *, alone: bool) -> None:
    rolled, natural, changes = die.rolled or 0, die.natural or 0, note.changes
    fair = [start + change for change in (*changes, sum(changes)) for start in (rolled, natural)]
    fair += [rolled - abs(change) for change in changes]
    given = [number for number in note.totals if number not in (rolled, natural, *map(abs, changes))]
    agreed = [number for number in given if number in fair]
    die.note = note.span
    battle.docket.read(turn.post, "EDIT note", note.span)
    if not alone and (result := note.steps.get(rolled)) is not None:
        die.noted = (result,)
    elif agreed or (given and alone and not changes):
        die.noted = ((agreed or given)[-1],)
    elif alone and len(given) == 1 and note.repeats(die):
        die.noted = (given[0],)
        working = Sum().plus(natural if len(changes) > 1 else rolled, "roll", die.origin)
        working = working.plus(changes[-1], "the note's modifier", Origin.DECLARED)
        # The other figure may be something else, such as the Defense that the roll now meets.
        sure = not means(note.span, "defense", "hp", "pool", "dr")
        _report(battle, turn, die, note.span, given[0], working, Verdict.ERROR if sure else Verdict.QUESTION)
    else:
        die.noted = tuple(dict.fromkeys([*(fair if changes else ()), rolled, *given]))


def _report(battle: Battle, turn: Turn, die: Die, span: Span, written: int, working: Sum, verdict: Verdict) -> None:
    die.wrong_by = written - working.total
    gain = Gain(turn.fighter.name, f"{die.wrong_by} on the roll") if die.wrong_by > 0 else None
    if gain is None and not battle.life_or_death:
        verdict = Verdict.NOTE
    message = f"The total is given as {written}, and comes to {working.total}."
    battle.docket.report(turn.post, verdict, "FG-38", message, [span], working=working, gain=gain)


def _check_share(battle: Battle, turn: Turn, line: Span) -> None:
    """An attacker's "Rushing deals 15% of 9 = 2", where damage dealt rounds down."""
    if turn.fighter.pending or not means(line, "rushing"):
        return  # a target who works it out is judged by the HP
    for share, of, result in zip(line.tokens, line.tokens[1:], line.tokens[2:], strict=False):
        percent, worked = share.amount, result.amount
        if not (percent and percent.percent and of.type == "OF" and worked and len(worked.operands) == 1):
            continue
        due = percent.value * worked.operands[0] // 100
        if worked.value > due:
            message = f"{percent.value}% of {worked.operands[0]} is given as {worked.value}, and rounds down to {due}."
            gain, span = (
                Gain(turn.fighter.name, f"{worked.value - due} damage"),
                Span(line.line, share.start, result.end),
            )
            battle.docket.report(turn.post, Verdict.ERROR, "FG-55", message, [span], gain=gain)
            for foe in turn.foes:
                foe.afflicted = True
