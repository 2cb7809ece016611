"""The figures in a post's stat block, however it is laid out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditor.games.fallen_grid.reading.blocks import PLAIN_BLOCK, stat_claims
from auditor.games.fallen_grid.reading.quantities import POWERS
from auditor.games.fallen_grid.reading.whose import is_not_current, is_own
from auditor.games.fallen_grid.reading.words import means
from auditor.reading.amounts import Amount
from auditor.reading.claims import Claim, ReadLine, Span
from auditor.reading.recall import remembered
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

STAT_NAMES = {
    "fighting": "Fighting",
    "energy": "Energy Power",
    "reflexes": "Reflexes",
    "resilience": "Resilience",
    "hp": "HP",
    "temp": "temporary HP",
    "pool": "Morphing Pool",
    "bp": "Battle Power",
    "base_bp": "Base BP",
    "melee": "melee accuracy",
    "ranged": "ranged accuracy",
    "defense": "Defense",
    "damage_mod": "Damage Modifier",
    "cost_mod": "cost modifier",
    "dr": "DR",
}
_IN_A_BLOCK = {"damage": "damage_mod", "cost": "cost_mod"}
_UNSIGNED = ("dr", "cost_mod")  # the rulebook's model post writes DR 1 as "-1"

Stats = dict[str, Stated]


class _Given(NamedTuple):
    """What one claim in a stat block gives."""

    place: int  # among its line's claims
    values: tuple[tuple[str, int], ...]
    maxima: tuple[tuple[str, int], ...]
    sure: bool
    not_current: bool
    in_sum: bool
    from_edge: bool


def read_stats(sentences: Iterable[Span], own_name: str | None) -> tuple[Stats, dict[str, int]]:
    """The first figure given for each stat, and the maximum where one follows a slash."""
    stats: Stats = {}
    maxima: dict[str, int] = {}
    given = [(sentence.line, one) for sentence in sentences for one in _given_in(sentence, own_name)]
    on_line = Counter([line for line, _ in given])

    def rank(found: tuple[ReadLine, _Given]) -> tuple[bool, ...]:
        line, one = found
        # A row of stats outranks a remark that names one of them.
        return one.not_current, one.in_sum, on_line[line] < PLAIN_BLOCK, one.from_edge

    for line, one in sorted(given, key=rank):
        for name, value in one.values:
            if name not in stats:
                stats[name] = Stated(value, line.claims[one.place], one.sure)
        for label, most in one.maxima:
            maxima.setdefault(label, most)
    _settle_labels(stats)
    return stats, maxima


@remembered
def _given_in(sentence: Span, own_name: str | None) -> list[_Given]:
    return [_given(claim) for claim in stat_claims(sentence) if is_own(claim, own_name)]


def _given(claim: Claim) -> _Given:
    values, maxima = [], []
    for label, token in _labelled(claim):
        values += [(name, abs(value) if name in _UNSIGNED else value) for name, value in _values(label, token, claim)]
        if token.amount and token.amount.out_of and label in ("hp", "pool"):
            maxima.append((label, token.amount.value if claim.says("maximum_first") else token.amount.out_of))
    not_current = is_not_current(claim)
    sure = not not_current or claim.amount.out_of is not None
    # A figure before its label, in brackets, is usually part of a sum: "30 damage (10 temp, 20 HP)".
    # So is what Edge adds, in "Edge 2: +5 to hit, +3 damage".
    leads, from_edge = claim.tokens[0].amount is not None, _is_from_edge(claim)
    in_sum = leads and (claim.bracketed or (from_edge and claim.amount.signed))
    place = claim.line.claims.index(claim)
    return _Given(place, tuple(values), tuple(maxima), sure, not_current, in_sum, from_edge)


def _is_from_edge(claim: Claim) -> bool:
    """As in "That is Edge 1. +2 damage", which ranks below a stat on a line of its own."""
    return claim.line.holds("EDGE") and any(token.type == "EDGE" for token in claim.before)


def count_blocks(sentences: Iterable[Span]) -> int:
    """How many fighters' stats these sentences hold."""
    labels = [label for sentence in sentences for label in _labels_in(sentence)]
    return min(labels.count("hp"), labels.count("defense"))


@remembered
def _labels_in(sentence: Span) -> list[str]:
    return [label for claim in stat_claims(sentence) for label, _ in _labelled(claim)]


def _settle_labels(stats: Stats) -> None:
    # Beside "Melee", and with no Fighting, "Energy" is the ranged accuracy.
    has_pair = {"energy", "melee"} <= stats.keys() and stats.keys().isdisjoint({"ranged", "fighting"})
    if has_pair and stats["energy"].span.line is stats["melee"].span.line:
        stats["ranged"] = stats.pop("energy")
    if "current_bp" in stats:
        if "bp" in stats:
            stats.setdefault("base_bp", stats["bp"])
        stats["bp"] = stats.pop("current_bp")


def _labelled(claim: Claim) -> Iterator[tuple[str, Token]]:
    """Each figure with its label. "a/b" labels a figure written as "1/2"."""
    tokens = claim.tokens
    figures = [token for token in tokens if token.amount or token.dice or token.type == "NONE"]
    labels = [_IN_A_BLOCK.get(one.meaning, one.meaning) for one in tokens if one.type in ("STAT", "REACH")]
    is_ratio = figures[0].amount is not None and figures[0].amount.out_of is not None
    if claim.kind == "accuracy":
        beside = tokens[tokens.index(figures[0]) + 1 :][:2]
        ranged_first = any(token.meaning in ("ranged", "energy") for token in beside)
        labels = ["ranged", "melee"] if ranged_first else ["melee", "ranged"]
        labels = ["melee/ranged"] if is_ratio else labels
    elif claim.kind == "pair" and len(figures) < len(labels):
        labels = ["/".join(labels[at : at + 2]) for at in range(0, len(labels), 2)]
    elif labels[0] in ("bp", "base_bp") and not is_ratio:
        labels = _trailing_label(claim) or labels
    elif labels[0] in ("hp", "pool") and not is_ratio:
        figures = _trailing_level(claim) or figures
    yield from zip(labels, figures, strict=False)


def _trailing_label(claim: Claim) -> list[str]:
    """In "BP 900 base -> 1125 current" each figure has its label after it."""
    claimed = {other.start for other in claim.line.claims}
    free = (token for token in claim.after[:1] if token.start not in claimed)
    return [token.meaning for token in free if token.meaning in ("base_bp", "current_bp")]


def _trailing_level(claim: Claim) -> list[Token]:
    """The 40 of "HP -10 (40/50)", "HP 80% (40/50)" and "HP 50 minus 10 is 40"."""
    amount = claim.amount
    match claim.after[:2]:
        case [Token(type="LP"), Token(amount=Amount(out_of=int())) as level] if amount.signed or amount.percent:
            return [level] if claim.tokens[-1].amount else []
        case [Token(type="AMOUNT") as level, *rest] if not amount.concluded and not any(one.is_word for one in rest):
            return [level]
    return []


def _values(label: str, token: Token, claim: Claim) -> Iterable[tuple[str, int]]:
    amount = token.amount
    if amount is None:
        return [(label, token.dice.roll.modifier if token.dice else 0)]
    if amount.percent or (label in ("base_bp", "current_bp") and _is_of_another_stat(claim)):
        return []
    if "/" in label:
        return zip(label.split("/"), (amount.value, amount.out_of or 0), strict=True)
    if label in ("hp", "pool") and amount.out_of and claim.says("maximum_first"):
        return [(label, amount.out_of)]
    if label == "bp":
        return _powers(amount, claim)
    if label in ("hp", "pool") and not amount.concluded:
        with_temp = label == "hp" and any(following.meaning == "temp" for following in claim.after[:1])
        return zip(("hp", "temp"), amount.operands, strict=False) if with_temp else []
    leads = claim.tokens[0].amount is not None
    summed_temp = leads and label == "temp" and amount.operands
    if summed_temp and any(one.text.split()[-1:] == ["of"] for one in claim.before[:1]):
        return [(label, amount.operands[-1])]  # "40 HP out of 50 plus 6 temporary"
    ends_a_sum = leads and label == "dr" and amount.operands  # "12 + 4 - 3 DR"
    is_a_blow = leads and means(claim, "damage") and not amount.signed  # "12 damage"
    return [] if ends_a_sum or is_a_blow else [(label, amount.value)]


def _is_of_another_stat(claim: Claim) -> bool:
    """The "base" of "Defense 75 (50 base)" is no Base BP."""
    label = next((token.meaning for token in claim.before if token.type in ("STAT", "REACH", "ACCURACY")), "bp")
    return claim.bracketed and len(claim.words) == 1 and label not in POWERS


def _powers(amount: Amount, claim: Claim) -> Iterable[tuple[str, int]]:
    """`other_bp` is a second figure that may be either Base or Current."""
    if claim.line.is_cue(claim.token_after, "thousands"):
        return []  # "1.3k" is rounded
    if amount.out_of:
        names = ("base_bp", "bp") if claim.words[-2:-1] == ["base"] else ("bp", "other_bp")
        return zip(names, (amount.value, amount.out_of), strict=True)
    if len(amount.operands) == 1:
        return [("bp", amount.value), ("other_bp", amount.operands[0])]
    return [("bp", amount.value)]
