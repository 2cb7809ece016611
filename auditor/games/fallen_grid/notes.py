"""EDIT notes, which put a roll's modifier right while its die stands, and totals written beside a roll."""

from collections.abc import Sequence

from auditor.games.fallen_grid.actions import Die
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import Span
from auditor.replay.docket import Gain
from auditor.results import Origin, Sum, Verdict

_LEAST_ACCURACY_FIX = 10


def apply_notes(battle: Battle, turn: Turn) -> None:
    dice = [die for action in turn.actions for die in action.dice if die.natural is not None]
    for die in dice:
        _check_written(battle, turn, die)
    asides = [span.line.whole for span in turn.layout.remarks if span.line.whole.says("edit_note")]
    for note in {span.line: span for span in (*asides, *turn.layout.notes)}.values():
        figures = [number for amount in note.amounts for number in (*amount.operands, amount.value)]
        if figures and dice and not note.says("critical"):
            _apply(battle, turn, note, dice)


def _check_written(battle: Battle, turn: Turn, die: Die) -> None:
    written, natural = die.dice.written, die.natural or 0
    if written is None or written == die.rolled:
        return
    if die.dice.forum and not die.dice.added:
        # "<roll> = 87" adds a modifier that is written nowhere; the modifier's own check judges it.
        return
    working = Sum().plus(natural, "die", Origin.DICE).plus((die.rolled or 0) - natural, "modifier", Origin.DECLARED)
    _report(battle, turn, die, die.span, written, working)


def _apply(battle: Battle, turn: Turn, note: Span, dice: Sequence[Die]) -> None:
    plain = [
        abs(number) for amount in note.amounts if not amount.signed for number in (*amount.operands[:1], amount.value)
    ]
    signed = [amount.value for amount in note.amounts if amount.signed] + [
        number for amount in note.amounts for number in amount.operands[1:]
    ]
    named = [die for die in dice if die.rolled in plain or die.natural in plain]
    subjects = _subjects(turn, note, dice, named, signed)
    for die in subjects:
        rolled, natural = die.rolled or 0, die.natural or 0
        fair = [start + change for change in (*signed, sum(signed)) for start in (rolled, natural)]
        fair += [rolled - abs(change) for change in signed]
        given = [number for number in plain if number not in (rolled, natural) and number not in map(abs, signed)]
        agreed = [number for number in given if number in fair]
        die.note = note
        battle.docket.read(turn.post, "EDIT note", note)
        if agreed or (given and not signed and len(subjects) == 1):
            die.noted = ((agreed or given)[-1:][0],)
        elif given and signed and len(subjects) == 1 and die in named and len(given) == 1:
            die.noted = (given[0],)
            start = natural if len(signed) > 1 else rolled
            working = Sum().plus(start, "roll", Origin.DICE).plus(signed[-1], "the note's modifier", Origin.DECLARED)
            _report(battle, turn, die, note, given[0], working)
        else:
            die.noted = tuple(dict.fromkeys([*(fair if signed else ()), rolled, *given]))


def _subjects(turn: Turn, note: Span, dice: Sequence[Die], named: Sequence[Die], signed: Sequence[int]) -> list[Die]:
    """The rolls that a note is about: those whose figures it repeats, or else the nearest above it."""
    lines = turn.post.lines
    above = [
        die for die in dice if (lines.index(die.span.line), die.span.start) <= (lines.index(note.line), note.start)
    ]
    about_damage = any(token.meaning in ("damage", "damage_mod") for token in note.tokens)
    about_aim = note.find("ACCURACY") is not None or any(abs(change) >= _LEAST_ACCURACY_FIX for change in signed)

    def suits(die: Die) -> bool:
        return about_aim == about_damage or (die.dice.roll.sides == 100) == about_aim

    if found := [die for die in named if suits(die)]:
        several = (
            bool({"both", "all", "each"} & set(note.words))
            or len({die.rolled for die in found}) > 1
            and all(die.dice.roll.sides == 100 for die in found)
        )
        return (
            found
            if several
            else sorted(
                found, key=lambda die: (die.dice.roll.sides != 100 and not about_damage, die not in above[-2:])
            )[:1]
        )
    fitting = [die for die in above or dice if suits(die)]
    return (fitting if {"both", "all", "each"} & set(note.words) else fitting[-1:]) if signed else []


def _report(battle: Battle, turn: Turn, die: Die, span: Span, written: int, working: Sum) -> None:
    die.wrong_by = written - working.total
    harmless = die.wrong_by < 0 and not battle.life_or_death
    message = f"The total is given as {written}, and comes to {working.total}."
    gain = Gain(turn.fighter.name, f"{die.wrong_by} on the roll") if die.wrong_by > 0 else None
    battle.docket.report(
        turn.post, Verdict.NOTE if harmless else Verdict.ERROR, "FG-38", message, [span], working=working, gain=gain
    )
