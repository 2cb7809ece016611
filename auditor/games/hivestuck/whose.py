"""Whom a figure in a post is about."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from auditor.games.hivestuck.words import first_type
from auditor.reading.claims import Claim
from auditor.reading.tokens import Token

ENEMY, SELF, FOE = "<enemy>", "<self>", "<foe>"
PARTIES = ("NAME", "ENEMY", "LUSUS", "YOU", "ME")
LEVELS = ("hp", "level", "number")  # the claims that may be someone's HP
_OBJECT_MARKS = ("TO", "AT", "HIT", "ATTACK", "MISS", "FROM", "FOR")
_BORDERS = ("COMMA", "STOP", "BAR", "RP")


@dataclass(frozen=True)
class Viewpoint:
    """What is known of the fight that bears on whose figure is whose."""

    name: str = ""
    own_maxima: Collection[int] = ()
    enemy_maxima: Collection[int] = ()
    has_enemy: bool = False
    ability_words: Collection[str] = ()


def subject_of(claim: Claim, view: Viewpoint) -> str | None:
    """The party that the clause makes its subject: a troll's name, ENEMY, SELF or FOE. None when it names none."""
    if loss := _loss_before(claim):
        return subject_of(loss, view)
    if claim.kind == "dealt" and claim.follows("AND") and (level := _level_before(claim)):
        return subject_of(level, view)
    if victim := _victim_before_bracket(claim):
        return _party(victim, view)
    if holder := _holder_after(claim):
        return _party(holder, view)
    before = claim.before
    in_brackets = False
    for place, token in enumerate(before):
        earlier = before[place + 1 :]
        if token.type in PARTIES:
            owned_lusus = token.type == "LUSUS" and first_type(earlier) == "NAME"
            party, lead = (earlier[0], earlier[1:]) if owned_lusus else (token, earlier)
            if not _is_object(claim, lead, in_brackets):
                return _party(party, view)
        elif _ends_search(claim, token) and not (place == 0 and _follows_name_cell(claim)):
            return None
        in_brackets |= token.type == "LP"
    return None


def _loss_before(claim: Claim) -> Claim | None:
    """In "the golem loses 4 (7 left)" and "loses 4 and is at 7", the rest goes on about the same party."""
    return _claim_before(claim, "taken", ("LP", "AND") if claim.kind == "level" else ("LP",))


def _level_before(claim: Claim) -> Claim | None:
    """In "Vex is on 12 and deals 4" both are Vex's, which they are not in "leaves Vex on 12 and deals 4"."""
    ends = [token.end for token in claim.before[1:2]]
    level = next((other for other in claim.line.claims if other.end in ends and other.kind in LEVELS), None)
    return level if level and [token.type for token in level.lead_up.tokens] == ["NAME"] else None


def _victim_before_bracket(claim: Claim) -> Token | None:
    """As in "hits the golem for 4 (7 left)"."""
    blow = _claim_before(claim, "dealt", ("LP",)) if claim.kind == "level" else None
    if blow is None or not blow.find("FOR") or not blow.follows("NAME", "ENEMY"):
        return None
    return blow.before[0]


def _holder_after(claim: Claim) -> Token | None:
    """As in "12 HP left on the golem" and "HP 12 (Vex)"."""
    after = claim.after
    linked = first_type(after) in ("TO", "FOR") and first_type(after[1:]) in ("NAME", "ENEMY")
    if claim.kind == "hp" and [token.type for token in after[:3]] == ["LP", "NAME", "RP"]:
        return after[1]
    return after[1] if linked and claim.kind in LEVELS and claim.says("remaining") else None


def _claim_before(claim: Claim, kind: str, links: Collection[str]) -> Claim | None:
    before = claim.before
    if claim.kind not in LEVELS or len(before) < 2 or before[0].type not in links:
        return None
    return next((other for other in claim.line.claims if other.end == before[1].end and other.kind == kind), None)


def _is_object(claim: Claim, lead: Sequence[Token], in_brackets: bool) -> bool:
    """Whether the party after `lead` is acted on. In "hits Vex (12 HP)" the brackets are about it all the same."""
    if not lead:
        return False
    if in_brackets and claim.kind in LEVELS and lead[0].type != "FROM":
        return False
    struck_for = claim.find("FOR") is not None and lead[0].is_word
    return lead[0].type in _OBJECT_MARKS or struck_for


def _ends_search(claim: Claim, token: Token) -> bool:
    if token.type == "AND":
        return claim.kind != "level"  # "and is down to 4" keeps its subject
    return token.amount is not None or token.type in _BORDERS


def _follows_name_cell(claim: Claim) -> bool:
    """As in "Vex | 12 HP"."""
    before = claim.before
    if len(before) < 2 or before[0].type != "BAR" or before[1].type not in PARTIES:
        return False
    return len(claim.line.span_of(before[1]).cell.tokens) == 1


def _party(token: Token, view: Viewpoint) -> str:
    if token.type == "ENEMY":
        return ENEMY if view.has_enemy else FOE
    if token.type == "NAME":
        return SELF if token.meaning == view.name else token.meaning
    return FOE if token.type == "YOU" else SELF
