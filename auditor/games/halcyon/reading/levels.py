"""Reads HP, and whose it is."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.halcyon.reading.cursor import Cursor
from auditor.games.halcyon.reading.events import Level
from auditor.games.halcyon.reading.figures import figure, name_before, numbers
from auditor.games.halcyon.reading.nearby import kinds, lead_in, rest_of_segment
from auditor.games.halcyon.reading.steps import add_step
from auditor.reading.claims import Claim
from auditor.replay.bout import Stated

_RECALLING = ("was ", "out of ", "down from ")  # what the HP used to be
_OPERATIONS = frozenset({"die", "plus", "bonus", "minus", "mitigation", "reduced", "times", "status", "total"})


def read_level(cursor: Cursor, claim: Claim) -> None:
    stated, current = figure(claim), cursor.current
    if stated is None:
        return
    if cursor.open_blow and not cursor.open_blow.damage and _is_mid_sum(claim):
        add_step(cursor.open_blow, claim, stated)
    elif isinstance(current, Level) and _shares_sentence(current, claim):
        if claim.line.plain.endswith(_RECALLING, 0, claim.start):
            return
        # In "Wren is at 6 and Smudge is at 11" the second name may be one that is not known.
        current.figure = replace(current.figure, sure=False) if _has_own_subject(claim) else stated
    else:
        _add(cursor, claim, stated)


def carry_level(level: Level, claim: Claim, stated: Stated) -> None:
    """In "20 - 3 = 17" and "20 > 17" the HP is the last figure."""
    if claim.bracketed and not level.figure.span.bracketed:
        return
    if claim.kind == "result" and not claim.find("FOR"):
        level.figure = stated
    elif claim.kind == "minus":
        level.figure = replace(level.figure, sure=False)


def _is_mid_sum(claim: Claim) -> bool:
    """As in "mitigated down to 3", "doubled, going to 6" and "the 4 left is doubled"."""
    earlier = [other.kind for other in claim.line.claims if other.end <= claim.start]
    if claim.line.vocabulary.cue("moving").match(claim.text):
        return not _OPERATIONS.isdisjoint(earlier[-1:])
    if claim.find("LEFT") and claim.line.plain[: claim.start].endswith("the "):
        return True
    return claim.text.startswith("down to") and not name_before(claim) and not claim.find("HP", "SLASH")


def _has_own_subject(claim: Claim) -> bool:
    lead = claim.before[:2]
    opens_clause = kinds(lead) in (["WORD", "AND"], ["WORD", "COMMA"])
    return (
        opens_clause
        and not claim.line.vocabulary.is_common(lead[0].text)
        and (claim.line.caseless or claim.line.source.text[lead[0].start].isupper())
    )


def _shares_sentence(level: Level, claim: Claim) -> bool:
    return level.figure.span.line is claim.line and level.figure.span.start >= claim.sentence.start


def _add(cursor: Cursor, claim: Claim, stated: Stated) -> None:
    cats = _owners(cursor, claim)
    full = numbers(claim)[1] if claim.find("SLASH") and len(numbers(claim)) > 1 else None
    may_be_a_loss = stated.value < 0 and full is None and not claim.line.whole.claims("result")
    for cat in cats:
        by_pronoun = cat is None and claim.clause.says("pronoun")
        sure = not (may_be_a_loss or by_pronoun or (len(cats) == 1 and _is_loose(claim)))
        before_roll = any(other.kind == "die" for other in rest_of_segment(claim))
        level = Level(cat, replace(stated, sure=sure), cursor.blow, full, before_roll)
        cursor.passage.events.append(level)
        cursor.current = level if len(cats) == 1 else None


def _is_loose(claim: Claim) -> bool:
    """The figure may be another cat's ("17 HP Wren", "Wren and Ash: 17/18"), or no HP at all ("1 HP behind")."""
    earlier = kinds(lead_in(claim, claim.clause))
    names_after = "NAME" not in earlier and claim.precedes("NAME")
    nearest = earlier[earlier.index("NAME") :][:3] if "NAME" in earlier else []
    shared = nearest in (["NAME", "AND", "NAME"], ["NAME", "SLASH", "NAME"])
    lead = kinds(claim.sentence.tokens)
    lists_damage = lead[0] in ("DAMAGE", "TAKES", "TOTAL") and "COLON" in lead and "HP" not in lead
    return names_after or shared or lists_damage or claim.clause.says("comparing")


def _owners(cursor: Cursor, claim: Claim) -> Sequence[str | None]:
    """None stands for one of the two cats in the blow beside it."""
    if kinds(claim.after[:2]) == ["FOR", "NAME"] and not name_before(claim):
        return [claim.after[1].meaning]
    cats, blow = cursor.spoken_of(claim), cursor.blow
    if len(cats) > 1 or not blow:
        return cats or ([] if cursor.passage.blows else cursor.cats)
    in_own_blow = cursor.struck_in_line and cursor.subject == blow.cat
    introduced = cursor.named_in_line and not in_own_blow and not claim.clause.find("PRONOUN")
    return cats if introduced or (name_before(claim) and not claim.find("EQUALS")) else [None]
