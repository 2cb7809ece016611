"""Takes down a post phrase by phrase, giving each figure to the blow, Counter or HP that it belongs to."""

from collections.abc import Callable

from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.events import Blow, Ending, Grant, Level, Riposte
from auditor.games.halcyon.reading.figures import figure, is_possessive, marked, name_before
from auditor.games.halcyon.reading.levels import carry_level, read_level
from auditor.games.halcyon.reading.nearby import kinds, rest_of_segment
from auditor.games.halcyon.reading.rolls import read_bare_die, read_die, read_told_die, read_two_dice, starts_a_sum
from auditor.games.halcyon.reading.steps import add_step, add_to_riposte, start_riposte
from auditor.games.halcyon.reading.traits import read_traits
from auditor.reading.claims import Claim
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

_HP_KINDS = ("number", "fraction", "hp", "level")
_TRAIT_KINDS = ("bonus", "mitigation", "plus")


def take_down(cursor: Cursor, claim: Claim) -> None:
    if any(blow.die.span is claim for blow in cursor.passage.blows) or read_two_dice(cursor, claim):
        return
    if cursor.heading == "ROLLED" and _is_past_the_dice(cursor, claim):
        cursor.heading = None
    if marked(claim, "heart"):
        read_level(cursor, claim)
    elif marked(claim, "dice_mark"):
        read_die(cursor, claim)
    elif marked(claim, "shield_mark"):
        return  # the mitigation of either cat
    elif claim.kind not in ("round", "spare_die"):
        _READERS.get(claim.kind, _figure)(cursor, claim)


def _is_past_the_dice(cursor: Cursor, claim: Claim) -> bool:
    """A list of dice ends where the damage begins."""
    return claim.kind in ("dealt", "taken") and all(map(cursor.passage.blow_by, cursor.cats))


def _name(cursor: Cursor, claim: Claim) -> None:
    owns_a_term = is_possessive(claim.tokens[0]) and claim.precedes("NUMBER", "MITIGATION")
    if owns_a_term and cursor.struck_in_line and claim.start > claim.sentence.start + 1:
        return  # "less Wren's 3" is still about the attacker
    cursor.subject, cursor.target, cursor.named_in_line = claim.names[0], None, True
    cursor.leave_level()
    cursor.leave_riposte(claim)


def _aim(cursor: Cursor, claim: Claim) -> None:
    cursor.subject, cursor.target = first, second = claim.names
    cursor.named_in_line = True
    cursor.passage.pairs.append((first, second))
    cursor.current = cursor.blow = cursor.passage.blow_by(first) if claim.find("HITS") else None


def _target(cursor: Cursor, claim: Claim) -> None:
    blow, cat = cursor.blow, claim.names[0]
    hp_follows = any(other.kind in _HP_KINDS for other in rest_of_segment(claim)[:1]) and not claim.find("VS")
    announces = claim.find("VS") and cursor.named_in_line and not cursor.struck_in_line and blow and blow.steps
    if blow is None or not claim.before or announces or (hp_follows and blow.steps):
        _name(cursor, claim)
    elif cursor.open_blow and cat != blow.cat and cursor.struck_in_line:
        blow.target = cat


def _heading(cursor: Cursor, claim: Claim) -> None:
    is_label = claim.find("COLON") or (claim.find("HP") and claim.precedes("COLON"))
    if is_label or not cursor.named_in_line:
        cursor.heading = claim.tokens[0].type


def _trait(cursor: Cursor, claim: Claim) -> None:
    if not cursor.struck_in_line:
        for cat in cursor.spoken_of(claim):
            cursor.passage.events += read_traits(claim, cat)


def _operation(cursor: Cursor, claim: Claim) -> None:
    if cursor.open_blow:
        add_step(cursor.open_blow, claim, None)


def _blocked(cursor: Cursor, claim: Claim) -> None:
    if cursor.open_blow and cursor.struck_in_line and not cursor.open_blow.damage:
        add_step(cursor.open_blow, claim, Stated(0, claim))


def _figure(cursor: Cursor, claim: Claim) -> None:
    stated, current = figure(claim), cursor.current
    if stated is None:
        _operation(cursor, claim)
    elif marked(claim, "numbering"):
        _bout_number(cursor, claim)
    elif read_told_die(cursor, claim, stated) or _sums_up(cursor, claim):
        return
    elif _awaits_die(cursor, claim):
        cursor.early.append(stated)
    elif claim.kind == "fraction" or _leads(cursor, claim):
        _lead(cursor, claim, stated)
    elif claim.kind in _TRAIT_KINDS and not cursor.passage.blows and not isinstance(current, Riposte):
        _trait(cursor, claim)
    elif isinstance(current, Level):
        carry_level(current, claim, stated)
    elif isinstance(current, Riposte) and (current.span.line is claim.line or not cursor.named_in_line):
        add_to_riposte(current, claim, stated)
    elif blow := _blow_for(cursor, claim):
        add_step(blow, claim, stated)
    elif claim.text != "one":
        cursor.passage.strays.append(stated)


def _sums_up(cursor: Cursor, claim: Claim) -> bool:
    """As in "Wren loses 7 altogether", after the hit and the Counter have each had their figure."""
    if claim.kind not in ("dealt", "taken") or not any(one.damage for one in cursor.passage.ripostes):
        return False
    return all(blow.damage for blow in cursor.passage.blows) and claim.clause.says("summing_up")


def _bout_number(cursor: Cursor, claim: Claim) -> None:
    """The 2 of "Fight 2" is no figure of the fight, and "Fight 2 to Wren" is its result."""
    if kinds(claim.after[:2]) == ["TO", "NAME"]:
        cursor.passage.events.append(Ending(claim.after[1].meaning, True, claim.clause))


def _awaits_die(cursor: Cursor, claim: Claim) -> bool:
    """As in "Wren hits for 3 (rolled 4)"."""
    is_damage = claim.kind == "dealt" or (claim.kind == "result" and claim.find("FOR") is not None)
    rolled_later = any(other.kind == "die" and other.bracketed for other in rest_of_segment(claim))
    return is_damage and rolled_later and not cursor.passage.blow_by(cursor.subject)


def _leads(cursor: Cursor, claim: Claim) -> bool:
    """A bare figure that comes straight after a name, or opens a cat's roll."""
    bare = claim.kind in ("number", "result") or (claim.kind == "minus" and claim.tokens[0].type == "DASH")
    if not bare or not cursor.subject:
        return False
    if name := name_before(claim):
        after_aim = cursor.target is not None and cursor.blow is None
        return after_aim or (name.meaning == cursor.subject and not claim.find("FOR"))
    busy = isinstance(cursor.current, Level | Riposte) or cursor.passage.blow_by(cursor.subject)
    if busy or claim.kind != "number":
        return False
    first_of_round = cursor.blow is None and cursor.passage.number is not None
    return starts_a_sum(claim) or (first_of_round and claim.sentence.find("NAME") is not None)


def _lead(cursor: Cursor, claim: Claim, stated: Stated) -> None:
    if cursor.heading in ("DAMAGE", "TAKES"):
        cursor.passage.strays.append(stated)  # dealt or taken, in this round or in all
    elif not read_bare_die(cursor, claim, stated):
        read_level(cursor, claim)


def _blow_for(cursor: Cursor, claim: Claim) -> Blow | None:
    own, named = cursor.passage.blow_by(cursor.subject), name_before(claim) is not None
    if claim.kind == "taken" and not claim.clause.find("PRONOUN"):
        if own and own is cursor.blow and not named:
            return None  # it may be what this cat takes, or what its target does
        against = next((blow for blow in reversed(cursor.passage.blows) if blow.cat != cursor.subject), None)
        if against and against is cursor.blow and cursor.struck_in_line and named and len(cursor.cats) > 2:
            against.target = against.target or cursor.subject
        return against if against and (against is cursor.blow or not against.damage) else None
    returned_to = cursor.named_in_line and (named or not cursor.struck_in_line) and claim.kind != "mitigation"
    if own and not own.steps and returned_to:
        cursor.take_up(own)
    is_chat = (
        not cursor.struck_in_line and claim.line.whole.find("WORD") and claim.kind in ("number", "result", "minus")
    )
    return None if is_chat and cursor.blow and cursor.blow.damage else cursor.blow


def _counter(cursor: Cursor, claim: Claim) -> None:
    current = cursor.current
    if not isinstance(current, Riposte) or current.span.line is not claim.line or name_before(claim):
        cursor.current = start_riposte(claim, cursor.blow)
        cursor.passage.events.append(cursor.current)


def _status(cursor: Cursor, claim: Claim) -> None:
    status, name = claim.tokens[0].meaning, _holder(claim)
    if blow := (cursor.passage.blow_by(name.meaning) if name else cursor.blow):
        blow.words.add(status)
    if cursor.subject and not claim.clause.says("spending"):
        in_a_sum = claim.bracketed or claim.clause.find("NUMBER", "TIMES")
        heads_a_name = claim.precedes("COLON", "NAME")
        sure = name is not None and not is_possessive(name) and not (in_a_sum or heads_a_name)
        # In "4 to Wren, advantage" and "Wren | advantage Ash" the name belongs to another phrase.
        aimed_at = any(
            name in other.tokens for other in claim.line.whole.claims("target", "aim") if other.end <= claim.start
        )
        shared = any(token.type == "NAME" and token is not name for token in claim.clause.tokens)
        apart = name not in claim.clause.tokens
        # "Vulnerable to Wren" may give the status to Wren, or say who can make use of it.
        follows = name in claim.after
        in_story = claim.precedes("OF")  # "the advantage of height"
        sure = sure and not (aimed_at or follows or in_story or (shared and apart))
        cursor.passage.events.append(Grant(name.meaning if name else cursor.subject, status, claim, sure))


def _holder(claim: Claim) -> Token | None:
    """In "advantage for Wren" the name comes last, but "Ash is vulnerable to Wren" is about Ash."""
    before = name_before(claim)
    if before in claim.clause.tokens:
        return before
    names_after = kinds(claim.after[:2]) in (["FOR", "NAME"], ["TO", "NAME"])
    return claim.after[1] if names_after and not claim.clause.find("PRONOUN") else before


def _ending(cursor: Cursor, claim: Claim) -> None:
    if not claim.clause.says("negation"):
        cursor.passage.events += (Ending(cat, claim.kind == "win", claim) for cat in claim.names)


_READERS: dict[str, Callable[[Cursor, Claim], None]] = {
    "name": _name,
    "aim": _aim,
    "target": _target,
    "heading": _heading,
    "rank": _trait,
    "ranks": _trait,
    "lone_rank": _trait,
    "die": read_die,
    "times": _operation,
    "blocked": _blocked,
    "hp": read_level,
    "level": read_level,
    "counter": _counter,
    "status": _status,
    "win": _ending,
    "loss": _ending,
}
