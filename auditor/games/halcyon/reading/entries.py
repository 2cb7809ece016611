"""Makes one round's blows, Counters and HP out of the entries of a table."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.halcyon.reading.cells import Entry, die_in, figure_in
from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.events import Blow, Level, Riposte
from auditor.games.halcyon.reading.figures import numbers
from auditor.replay.bout import Stated


def enter(cursor: Cursor, entries: Sequence[Entry]) -> None:
    """The HP goes last, as a table gives it for the end of the round."""
    passage = cursor.passage
    for entry in entries:
        if entry.label == "die" and (die := die_in(entry.cell)):
            passage.events.append(Blow(entry.cat, die, len(passage.blows), entry.target, guessed=entry.guessed))
    for entry in entries:
        _damage(cursor, entry)
    for entry in entries:
        _remark(cursor, entry)
    for entry in entries:
        _level(cursor, entry)
    if entries:
        cursor.subject = cursor.current = cursor.blow = cursor.heading = None


def _rival(cursor: Cursor, entry: Entry) -> str | None:
    """Of several pairs, each is taken to have neighbouring rows."""
    rolled = list(cursor.cats) if len(cursor.cats) == 2 else [blow.cat for blow in cursor.passage.blows]
    if entry.target or entry.cat not in rolled or len(rolled) % 2:
        return entry.target
    return rolled[rolled.index(entry.cat) ^ 1]


def _damage(cursor: Cursor, entry: Entry) -> None:
    figure = figure_in(entry.cell) if entry.label in ("dealt", "damage", "taken") else None
    blow = cursor.passage.blow_by(_rival(cursor, entry) if entry.label == "taken" else entry.cat)
    if entry.label == "final" and blow and blow.damage:
        figure = figure_in(entry.cell)
    if figure and blow and not (blow.damage and entry.label == "taken"):
        # What a cat takes may include a Counter.
        blow.damage = [replace(figure, sure=entry.label == "dealt")]
        blow.steps += blow.damage
        blow.may_be_taken = entry.label == "damage"


def _remark(cursor: Cursor, entry: Entry) -> None:
    passage, cell = cursor.passage, entry.cell
    own = passage.blow_by(entry.cat)
    if own:
        own.words.update(token.meaning for token in cell.tokens if token.type == "STATUS")
    # A Counter may stand in the row of either cat, so it goes to the hit that was blocked.
    blows = [blow for blow in (passage.blow_by(_rival(cursor, entry)), own) if blow]
    blocked = next((blow for blow in blows if any(step.value == 0 for step in blow.damage)), None)
    in_other_words = blocked and entry.label in (None, "counter") and cell.find("WORD", "HITS")
    if cell.find("COUNTER") or in_other_words or (entry.label == "counter" and any(numbers(cell))):
        passage.events.append(Riposte(None, cell, blocked))
    elif entry.label is None:
        passage.strays += (Stated(value, cell, sure=False) for value in numbers(cell))


def _level(cursor: Cursor, entry: Entry) -> None:
    owners = {"hp": entry.cat, "opening hp": entry.cat, "their hp": _rival(cursor, entry), "either hp": None}
    figure, own = figure_in(entry.cell), cursor.passage.blow_by(entry.cat)
    if figure and entry.label in owners:
        full = numbers(entry.cell)[-1] if entry.cell.find("SLASH") else None
        figure = replace(figure, sure=not entry.guessed)
        cursor.passage.events.append(Level(owners[entry.label], figure, own, full, entry.label == "opening hp"))
