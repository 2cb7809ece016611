"""What stands round a phrase in its line."""

from collections.abc import Iterable

from auditor.reading.claims import Claim, Span
from auditor.reading.tokens import Token


def kinds(tokens: Iterable[Token]) -> list[str]:
    return [token.type for token in tokens]


def lead_in(span: Span, part: Span) -> list[Token]:
    """The tokens before it in its clause or sentence, nearest first."""
    return [token for token in span.before if token.start >= part.start]


def segment(claim: Claim) -> list[Claim]:
    """The phrases round it, from one cat's name to the next."""
    found: list[Claim] = []
    for other in claim.line.claims:
        if other.kind not in ("name", "aim"):
            found.append(other)
        elif other.start > claim.start:
            break
        else:
            found = []
    return found


def rest_of_segment(claim: Claim) -> list[Claim]:
    return [other for other in segment(claim) if other.start >= claim.end]
