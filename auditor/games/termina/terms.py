"""Pairs the figures of a set-up with their sources, whichever is written first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from auditor.games.termina.items import Item, kind_at
from auditor.games.termina.tables import LOWEST_SCORE
from auditor.reading.claims import Span

_LABELS = frozenset({"BASE", "RACE", "WEAPON", "ARMS", "BONUS", "EXTRA", "ES", "LEVEL"})
_LINKS = frozenset({"LP", "RP", "COLON", "EQUALS", "DASH", "PLUS", "ARROW", "AT", "OF", "FOR", "TOTAL"})
_DETAILS = frozenset({"level", "count", "formula"})
_LEADS_TO_LABEL = frozenset({"LP", "FOR", "FROM", "level"})
_SOURCES = {
    "BASE": "base",
    "RACE": "race",
    "WEAPON": "weapon",
    "ARMS": "weapon",
    "LEVEL": "weapon",
    "EXTRA": "extra",
    "ES": "evasiveness",
    "count": "experience",
}
_SUMS = frozenset({"dice", "score", "progress", "needs", "against"})
_MOST_POINTS = 30


@dataclass(frozen=True, eq=False)
class Term:
    value: int
    span: Span
    label: Item | None


def source_of(term: Term) -> str | None:
    return _SOURCES.get(term.label.kind, term.label.meaning) if term.label else None


def read_terms(lines: Sequence[Sequence[Item]]) -> tuple[list[Term], list[Item]]:
    """The terms, and each figure that may be the total."""
    terms: list[Term] = []
    totals: list[Item] = []
    for line in lines:
        items = list(_taken_apart(line))
        claimed: set[Item] = set()
        for at, item in enumerate(items):
            if item.kind not in ("AMOUNT", "penalty") or item.value > _MOST_POINTS:
                continue
            label = _label_before(items, at, claimed)
            if _is_total(items, at, label, len(terms)):
                totals.append(item)
                claimed.update([label] if label else [])
            elif term := _term(items, at, label):
                terms.append(term)
                claimed.update([term.label] if term.label else [])
    return terms, totals


def _taken_apart(items: Sequence[Item]) -> Iterator[Item]:
    """In a set-up "2+1+4" is no throw of the dice, and "ES 2" only starts a sum."""
    for item in items:
        if item.kind in _SUMS:
            for token in item.tokens:
                yield replace(item, kind=token.type, span=item.span.line.span_of(token), tokens=(token,))
        else:
            yield item


def _label_before(items: Sequence[Item], at: int, claimed: set[Item]) -> Item | None:
    depth = 0  # inside a bracket that has closed, anything may stand: "experience (3 Combats, 44 days) = 1"
    for place in range(at - 1, -1, -1):
        item = items[place]
        depth = max(0, depth + (item.kind == "RP") - (item.kind == "LP"))
        if item.kind == "AMOUNT":
            return None
        if item.kind in _LABELS and (not depth or item.kind == "ES"):
            return None if item in claimed else item
        beside_detail = item.kind in ("COMMA", "SLASH", "AND") and not _DETAILS.isdisjoint({kind_at(items, place + 1)})
        beside_detail |= place == at - 1 and _follows_a_level(items, at)
        if not (depth or beside_detail or item.kind in _LINKS | _DETAILS or item.is_just("yes")):
            return None
    return None


def _follows_a_level(items: Sequence[Item], at: int) -> bool:
    """As the 3 does in "axe level 2, 3 / shield 1", where it has no label after it."""
    stands_alone = (
        kind_at(items, at + 1) in ("SLASH", "COMMA", "STOP", "BAR", "") and kind_at(items, at + 2) != "AMOUNT"
    )
    return (kind_at(items, at - 2), kind_at(items, at - 1)) == ("level", "COMMA") and stands_alone


def _label_after(items: Sequence[Item], at: int) -> Item | None:
    if kind_at(items, at + 1) in ("FOR", "FROM") and kind_at(items, at + 2) == "count":
        return items[at + 2]  # "+1 for 2 Combats and 30 days"
    following = (item for item in items[at + 1 : at + 5] if item.kind not in _LEADS_TO_LABEL)
    label = next(following, None)
    return label if label and label.kind in _LABELS else None


def _is_total(items: Sequence[Item], at: int, label: Item | None, terms_so_far: int) -> bool:
    before, after = kind_at(items, at - 1), kind_at(items, at + 1)
    if items[at].value < LOWEST_SCORE or items[at].kind == "penalty" or before == "PLUS":
        return False
    if label:
        return label.kind == "ES"
    if after in ("ES", "TOTAL") or "TOTAL" in (before, kind_at(items, at - 2)):
        return after != "PLUS"
    concludes = before in ("EQUALS", "ARROW", "AT") or (before in ("BAR", "FOR") and after in ("", "STOP"))
    return concludes and terms_so_far > 1 and after != "PLUS"


def _term(items: Sequence[Item], at: int, before: Item | None) -> Term | None:
    item, after = items[at], _label_after(items, at)
    if before and before.kind == "ES" and (item.value != 1 or before.span.text == "es"):
        before = None  # it heads the sum; only with 1 beside it is "Evasiveness" the skill
    opens_sum = after is not None and after.kind == "BASE" and item.value == 2
    label = after if opens_sum and not (before and before.kind in ("BASE", "RACE")) else before or after
    if label is None and item.kind != "penalty" and "PLUS" not in (kind_at(items, at - 1), kind_at(items, at + 1)):
        return None
    ends = [item.span, *([label.span] if label else [])]
    span = Span(item.span.line, min(end.start for end in ends), max(end.end for end in ends))
    return Term(-item.value if item.kind == "penalty" else item.value, span, label)
