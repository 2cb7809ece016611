"""A second figure for a stat, where the first may be the old one or may be misread."""

from collections.abc import Iterable
from math import ceil

from auditor.games.fallen_grid.reading.blocks import stat_claims
from auditor.games.fallen_grid.reading.whose import is_not_current, is_own
from auditor.reading.amounts import Amount
from auditor.reading.claims import Span
from auditor.replay.bout import Stated


def given_again(given: Stated, sentences: Iterable[Span], own_name: str) -> list[Stated]:
    """The other figures that a post puts under the same label."""
    label = given.span.meaning("STAT", "REACH")
    claims = (claim for sentence in sentences for claim in stat_claims(sentence) if claim is not given.span)
    alike = (claim for claim in claims if claim.meaning("STAT", "REACH") == label and claim.amounts)
    return [Stated(one.amount.value, one) for one in alike if is_own(one, own_name) and not is_not_current(one)]


def changed_to(given: Stated) -> Stated | None:
    """What a figure becomes, if it is the old one: "50, now 41", "50 (-9)", "1000 (+25%) 1250", "1000 (x1.25)"."""
    span, changed = given.span, None
    bare = {claim.start for claim in span.line.claims if claim.kind in ("number", "level")}
    for token in span.after:
        if token.amount is None:
            if token.is_word and token.type not in ("TO", "AT"):
                break
            bare |= {one.start for one in span.line.span_of(token).after[:1] if token.start in bare}
        elif token.start not in bare:
            break
        else:
            changed = Stated(_after_change(given.value, token.amount, span.line.span_of(token)), span)
    return changed


def subtracted(given: Stated) -> Stated | None:
    """What "50 - 9" comes to. A dash with room round it was read as parting two figures, which it may also do."""
    less = given.span.figure_after("DASH")
    return None if less is None else Stated(given.value - less, given.span)


def _after_change(old: int, change: Amount, place: Span) -> int:
    if place.follows("TIMES"):
        return ceil(old * change.exact)
    if change.percent:
        return ceil(old * (1 + change.exact / 100)) if change.signed else old
    return old + change.value if change.signed else change.value
