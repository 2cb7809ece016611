"""The figures in a phrase: signs, sums and comparisons."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from auditor.reading.claims import Claim, ReadLine, Span
from auditor.reading.tokens import Token

_SIGNS = {"PLUS": 1, "MINUS": -1, "DASH": -1}


def value(token: Token) -> int:
    return int(re.sub("[, ']", "", token.text).partition(".")[0] or 0)


def numbers(tokens: Sequence[Token]) -> list[int]:
    return [value(token) for token in tokens if token.type == "NUMBER"]


def signed_numbers(tokens: Sequence[Token]) -> list[int]:
    signs = [1, *(_SIGNS.get(token.type, 1) for token in tokens)]
    return [sign * value(token) for sign, token in zip(signs, tokens, strict=False) if token.type == "NUMBER"]


def denied(span: Span) -> bool:
    """Its clause says that it is not so, or only wonders."""
    return span.asked or span.clause.says("negation")


def is_only(span: Span, cue: str) -> bool:
    """Its words are one of the cue's phrases and nothing else."""
    return span.line.is_cue(" ".join(span.words), cue)


def each_is(words: Iterable[str], line: ReadLine, cue: str) -> bool:
    return all(line.is_cue(word, cue) for word in words)


@dataclass(frozen=True, slots=True)
class Addition:
    """A roll with a modifier added by hand."""

    start: int
    added: int
    result: int | None
    span: Span


def additions(claim: Claim) -> Iterator[Addition]:
    for tokens in sides(claim):
        figures = signed_numbers(tokens)
        concluded = len(figures) > 2 and tokens[-2].type not in _SIGNS
        if len(figures) > 1:
            added = sum(figures[1 : -1 if concluded else None])
            yield Addition(figures[0], added, figures[-1] if concluded else None, claim)


def sides(claim: Claim) -> list[list[Token]]:
    """The tokens on each side of a "vs"."""
    parts: list[list[Token]] = [[]]
    for token in claim.tokens:
        if token.type in ("VS", "TO", "BEATS"):
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def compared(claim: Claim) -> list[int]:
    """The two figures of "9+5=14 vs 21"."""
    return [numbers(side)[-1] for side in sides(claim)]
