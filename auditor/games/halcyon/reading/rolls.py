"""Tells a die from the other figures that follow a name, and starts its blow."""

from dataclasses import replace

from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.events import Blow, Riposte
from auditor.games.halcyon.reading.figures import name_before, numbers, rest_of_segment
from auditor.games.halcyon.reading.steps import add_to_riposte
from auditor.games.halcyon.tables import CRITICAL
from auditor.reading.claims import Claim
from auditor.replay.bout import Stated

_ADDING = frozenset({"plus", "bonus"})
_SUMMING = _ADDING | {"minus", "mitigation"}
_WORKING = _SUMMING | {"dealt", "total", "times"}
_LARGEST_DIE = 9  # a bare figure above this is HP


def read_die(cursor: Cursor, claim: Claim) -> None:
    dice = next((token.dice for token in claim.tokens if token.dice), None)
    rolled = _face(claim)
    if rolled is None:
        cursor.passage.strays.append(Stated(0, claim, sure=False))
    elif isinstance(cursor.current, Riposte) and _is_counters_die(cursor, cursor.current, claim):
        add_to_riposte(cursor.current, claim, Stated(rolled, claim))
    elif cursor.subject and not _is_for_a_counter(cursor, claim):
        blow = _strike(cursor, *_roller(cursor, cursor.subject, Stated(rolled, claim)))
        blow.sides = dice.roll.sides if dice else None
        if dice and dice.written is not None:
            blow.steps.append(Stated(dice.written, claim))


def read_bare_die(cursor: Cursor, claim: Claim, stated: Stated) -> bool:
    """Starts a blow if this unlabelled figure is a die, and says whether it was."""
    rest = [other.kind for other in rest_of_segment(claim)]
    if not cursor.subject or not _is_die(cursor, claim, stated.value, rest):
        return False
    sure = cursor.heading == "ROLLED" or _is_got(claim) or not _WORKING.isdisjoint(rest)
    _strike(cursor, cursor.subject, replace(stated, sure=sure))
    return True


def starts_a_sum(claim: Claim) -> bool:
    return any(other.kind in _ADDING for other in rest_of_segment(claim)[:1])


def _face(claim: Claim) -> int | None:
    token = claim.find("ROLL")
    if not (token and token.dice):
        found = numbers(claim)
        spelt_out = len(found) == 3 and found[0] == found[1] + found[2]  # "rolls 7 (3 + 4)"
        return found[1] if spelt_out else next(iter(found), None)
    # Copied text runs a roll into its expression, as "41d5". A sum after a space is not part of the roll.
    copied = token.text[0].isdigit() and token.text.split()[0].endswith("d5") and not token.dice.forum
    return token.dice.roll.total if copied else token.dice.roll.natural


def _is_got(claim: Claim) -> bool:
    return claim.kind == "number" and [token.type for token in claim.before[:1]] == ["GAINS"]


def _is_die(cursor: Cursor, claim: Claim, value: int, rest: list[str]) -> bool:
    if cursor.heading or claim.kind == "fraction" or claim.find("TO"):
        return cursor.heading == "ROLLED"
    if starts_a_sum(claim) or _is_got(claim):
        return value <= _LARGEST_DIE
    if earlier := cursor.passage.blow_by(cursor.subject):
        return not earlier.steps and earlier.die.value == value and bool(rest)
    ends_anothers_blow = cursor.struck_in_line and cursor.blow and cursor.blow.steps
    if ends_anothers_blow and {"dealt", "mitigation"}.isdisjoint(rest):
        return False
    if not _WORKING.isdisjoint(rest):
        return value <= CRITICAL + 1
    return value <= CRITICAL and cursor.passage.number is not None


def _roller(cursor: Cursor, subject: str, die: Stated) -> tuple[str, Stated]:
    """In "then he rolls a 5" the cat is probably the one that has not rolled yet."""
    done = cursor.passage.blow_by(subject)
    if not (done and done.steps) or die.span.line.whole.says("rerolling"):
        return subject, die
    waiting = [cat for cat in cursor.cats if not cursor.passage.blow_by(cat)]
    named = any(token.type == "NAME" and token.start < die.span.start for token in die.span.sentence.tokens)
    if named or len(waiting) != 1:
        return subject, die
    cursor.subject = waiting[0]
    return waiting[0], replace(die, sure=False)


def _is_for_a_counter(cursor: Cursor, claim: Claim) -> bool:
    return cursor.passage.blow_by(cursor.subject) is not None and claim.clause.find("COUNTER") is not None


def _is_counters_die(cursor: Cursor, riposte: Riposte, claim: Claim) -> bool:
    if riposte.span.line is not claim.line:
        return False
    named = name_before(claim) is not None
    if riposte.span.start >= claim.sentence.start and not named:
        return True
    worked_out = any(other.kind in _SUMMING for other in rest_of_segment(claim))
    return not worked_out and (cursor.passage.blow_by(cursor.subject) is not None or not named)


def _strike(cursor: Cursor, cat: str, die: Stated) -> Blow:
    """A die that was first only listed, and is now worked out, is one blow."""
    blow = cursor.passage.blow_by(cat)
    if not blow or blow.steps or (blow.die.sure and blow.die.value != die.value):
        blow = Blow(cat, die, len(cursor.passage.blows), cursor.target)
        cursor.passage.events.append(blow)
    elif not blow.die.sure:
        blow.die = die
    if cursor.early:
        blow.steps, blow.damage = cursor.early[-1:], cursor.early[-1:]
        cursor.early.clear()
    if die.span.line.whole.says("critical"):
        blow.words.add("critical")
    cursor.take_up(blow)
    return blow
