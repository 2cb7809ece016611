"""Whether a labelled figure is the writer's own, and as it stands now."""

from itertools import takewhile

from auditor.reading.claims import Claim, Span
from auditor.reading.recall import remembered
from auditor.reading.tokens import Token


def is_own(claim: Claim, own_name: str | None) -> bool:
    """Not another fighter's figure, nor a bonus in "Edge 2 (+3 DR)"."""
    before = claim.before
    if not before:
        return True
    if claim.line.holds("EDGE") and claim.bracketed:
        in_cell = takewhile(lambda token: token.type != "BAR", before)
        if any(token.type == "EDGE" for token in in_cell):
            return False
    if (before[0].type == "YOU" or _comes_after("opposing", claim)) and claim.tokens[0].is_word:
        return False
    if not claim.line.holds("NAME", "YOU"):
        return True
    owner = next((token for token in before[:2] if token.type == "NAME"), None) or _heading(claim)
    return owner is None or owner.meaning == own_name or any(token.type == "TO" for token in before[:3])


def _heading(claim: Claim) -> Token | None:
    """The name at the head of a row such as "Vex's stats: HP 50, Defense 60"."""
    first, before = claim.line.tokens[0], claim.before
    if first.type not in ("NAME", "YOU") or any(token.type in ("NAME", "ME", "STOP") for token in before[:-1]):
        return None
    lead = Span(claim.line, first.end, claim.line.claims[0].start)
    is_heading = all(claim.line.is_cue(word, "stats_heading") for word in lead.words) and lead.find("COMMA") is None
    return first if is_heading and not Span(claim.line, first.end, claim.start).says("own") else None


def is_not_current(claim: Claim) -> bool:
    """As in "Max HP 50", "was on 50 HP" and "10 HP lost"."""
    label = claim.find("STAT")
    if label is None or label.meaning not in ("hp", "temp", "pool"):
        return False
    if any(claim.line.is_cue(word, "not_current") for word in claim.line.span_of(label).words):
        return True
    trailing = claim.line.is_cue(claim.token_after, "lost") and label == claim.tokens[-1]
    return trailing or _comes_after("not_current", claim)


def _comes_after(cue: str, claim: Claim) -> bool:
    line = claim.line
    return line.may_say(cue) and len(line.plain[: claim.start].rstrip()) in _ends_of(line.whole, cue)


@remembered
def _ends_of(whole: Span, cue: str) -> tuple[int, ...]:
    return tuple(one.end for one in whole.saying(cue))
