"""Tells a die from the other figures that follow a name, and starts its blow."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.events import Blow, Riposte
from auditor.games.halcyon.reading.figures import has_article, name_before, numbers, pronoun_before
from auditor.games.halcyon.reading.nearby import kinds, lead_in, rest_of_segment
from auditor.games.halcyon.reading.steps import add_to_riposte
from auditor.games.halcyon.tables import CRITICAL, FACES
from auditor.reading.claims import Claim, Span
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
    elif _is_remarked_on(cursor, claim, rolled):
        return
    elif pair := _both_rolling(cursor, claim):
        _strike_both(cursor, pair, [Stated(rolled, claim)] * 2)
    elif cursor.subject and not _is_for_a_counter(cursor, claim):
        blow = _strike(cursor, *_roller(cursor, cursor.subject, Stated(rolled, claim)))
        blow.sides = dice.roll.sides if dice else None
        if dice and dice.written is not None:
            blow.steps.append(Stated(dice.written, claim))


def _is_remarked_on(cursor: Cursor, claim: Claim, rolled: int) -> bool:
    """As in "... 6 damage. Natural 5, so Advantage"."""
    blow = cursor.blow
    if not (blow and cursor.struck_in_line and blow.cat == cursor.subject and blow.die.value == rolled):
        return False
    return claim.text.startswith("nat") and _WORKING.isdisjoint(other.kind for other in rest_of_segment(claim))


def read_bare_die(cursor: Cursor, claim: Claim, stated: Stated) -> bool:
    """Starts a blow if this unlabelled figure is a die, and says whether it was."""
    rest = [other.kind for other in rest_of_segment(claim)]
    if not cursor.subject or not _is_die(cursor, claim, stated.value, rest):
        return False
    sure = cursor.heading == "ROLLED" or _is_got(claim) or not _WORKING.isdisjoint(rest)
    sure |= claim.bracketed and rest[:2] == ["result", "result"]  # "Wren [4] > 6 > 3"
    _strike(cursor, cursor.subject, replace(stated, sure=sure))
    return True


def read_told_die(cursor: Cursor, claim: Claim, stated: Stated) -> bool:
    """Starts a blow for "Wren opens with a 5" or "a 3 from Wren", and says whether it did."""
    if not has_article(claim) or stated.value not in FACES or claim.clause.find("COUNTER"):
        return False
    following = claim.after[:2]
    if kinds(following) in (["FROM", "NAME"], ["FOR", "NAME"]):
        cat = following[1].meaning
    else:
        # "Wren starts well, with a 5"
        aside = ("COMMA",) if claim.line.plain[: claim.start].endswith(", with a ") else ()
        lead = next((token for token in claim.before if token.type not in ("WORD", "GAINS", *aside)), None)
        if aside and kinds(lead_in(claim, claim.sentence)).count("NAME") != 1:
            return False
        if lead is None or lead.type != "NAME":
            return False
        # In "Wren hits Ash with a 3" and "Wren catches Ash with a 3" the nearest name is the target's.
        cat = next(iter(claim.clause.names), lead.meaning)
        is_object = claim.line.plain[lead.end : claim.start].split() == ["with", "a"]
        if is_object and cat == lead.meaning:
            return False
    # Outside a round it may be talk of an earlier one.
    in_play = cursor.passage.number is not None or claim.line.whole.claims("dealt", "taken")
    blow = cursor.open_blow
    mid_sum = blow and not blow.steps and blow.die.span in claim.sentence.claims("die")  # "and Ash has a 4 to stop it"
    if cursor.passage.blow_by(cat) or mid_sum or not in_play:
        return False
    cursor.subject = cat
    _strike(cursor, cat, stated)
    return True


def read_two_dice(cursor: Cursor, claim: Claim) -> bool:
    """Starts both blows for "2 vs 4" at the head of a round, and says whether it did."""
    second = next((other for other in claim.line.claims if other.start >= claim.end), None)
    if claim.kind not in ("number", "die") or not second or second.kind != "mitigation" or second.find("MITIGATION"):
        return False
    dice = [Stated(value, one) for one in (claim, second) for value in numbers(one)]
    in_round = claim.kind == "die" or cursor.passage.number is not None
    lead = {other.kind for other in claim.line.claims if other.start < claim.start}
    if cursor.passage.blows or cursor.heading not in (None, "ROLLED") or not in_round or not lead <= {"round", "aim"}:
        return False
    pair = _pair(cursor)
    if not pair or len(dice) != 2 or any(die.value not in FACES for die in dice) or _rolls_follow(cursor, second):
        return False
    _strike_both(cursor, pair, dice)
    for blow in cursor.passage.blows:
        blow.guessed = True  # the order is only likely, and the second figure may be mitigation
    return True


def _rolls_follow(cursor: Cursor, claim: Claim) -> bool:
    """Whether the rest of the round has dice of its own."""
    claims = [other for line in cursor.lines for other in line.claims]
    rest = takewhile(lambda other: other.kind != "round", claims[claims.index(claim) + 1 :])
    return any(other.kind in ("die", "aim") for other in rest)


def _pair(cursor: Cursor) -> Sequence[str]:
    """The two cats being spoken of, in the order given."""
    if cursor.passage.pairs:
        return cursor.passage.pairs[-1]
    return cursor.cats if len(cursor.cats) == 2 else ()


def _both_rolling(cursor: Cursor, claim: Claim) -> Sequence[str]:
    """The cats of "both roll 4". After their rolls it is only a remark."""
    lead = lead_in(claim, claim.clause)
    if not any(token.text == "both" for token in lead[:2]) or lead[0].type == "NAME":
        return ()
    if "NUMBER" in kinds(claim.after[:2]):
        return ()  # "both roll: 2 and 4"
    named = list(dict.fromkeys(token.meaning for token in reversed(lead) if token.type == "NAME"))
    pair = named or _pair(cursor)
    return pair if len(pair) == 2 and not any(map(cursor.passage.blow_by, pair)) else ()


def _strike_both(cursor: Cursor, pair: Sequence[str], dice: Sequence[Stated]) -> None:
    cursor.target = None
    for cat, die in zip(pair, dice, strict=True):
        _strike(cursor, cat, die).guessed = False
    # What follows is nobody's until a cat is named.
    cursor.subject = cursor.current = cursor.blow = None


def starts_a_sum(claim: Claim) -> bool:
    return any(other.kind in _ADDING for other in rest_of_segment(claim)[:1])


def _face(claim: Claim) -> int | None:
    token = claim.find("ROLL")
    if not (token and token.dice):
        found = numbers(claim)
        spelt_out = len(found) == 3 and found[0] == found[1] + found[2]  # "rolls 7 (3 + 4)"
        return found[1] if spelt_out else next(iter(found), None)
    # Copied text runs a roll into its expression, as "41d5". A sum after a space is not part of the roll.
    copied = token.text[0].isdigit() and token.text.split()[0].endswith(("d5", "D5")) and not token.dice.forum
    return token.dice.roll.total if copied else token.dice.roll.natural


def _is_got(claim: Claim) -> bool:
    return claim.kind == "number" and claim.follows("GAINS")


def _is_die(cursor: Cursor, claim: Claim, value: int, rest: list[str]) -> bool:
    if cursor.heading or claim.kind == "fraction" or claim.find("TO"):
        return cursor.heading == "ROLLED" and not (claim.find("TO") and cursor.passage.blow_by(cursor.subject))
    if starts_a_sum(claim) or _is_got(claim):
        return value <= _LARGEST_DIE
    if earlier := cursor.passage.blow_by(cursor.subject):
        # Under a heading that was not read, "Wren (2) deals 2" opens the next round.
        rolls_again = not cursor.struck_in_line and value in FACES and rest[:1] == ["dealt"]
        return rolls_again if earlier.steps else earlier.die.value == value and bool(rest)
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
    named = "NAME" in kinds(lead_in(die.span, die.span.sentence))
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


def _is_named(cursor: Cursor, cat: str, die: Stated) -> bool:
    """In this round, by the end of the die's sentence."""
    so_far = [*cursor.passage.spans[:-1], Span(die.span.line, 0, die.span.sentence.end)]
    return any(cat in span.names for span in so_far)


def _strike(cursor: Cursor, cat: str, die: Stated) -> Blow:
    """A die that was first only listed, and is now worked out, is one blow."""
    blow = cursor.passage.blow_by(cat)
    if not blow or blow.steps or (blow.die.sure and blow.die.value != die.value):
        blow = Blow(cat, die, len(cursor.passage.blows), cursor.target)
        blow.guessed = not _is_named(cursor, cat, die) or pronoun_before(die.span) is not None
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
