"""The figures and names in one of the grammar's phrases."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.games.halcyon.reading.nearby import kinds, lead_in
from auditor.reading.claims import Claim, ReadLine, Span
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

_LINKS = frozenset({"COLON", "BAR", "LP", "GAINS", "DASH", "ARROW", "EQUALS"})


def numbers(span: Span) -> list[int]:
    """A minus sign is ignored: no figure here is below 0 but HP and damage, which `figure` reads."""
    return [value for token in span.tokens if (value := _value(token)) is not None]


def _value(token: Token) -> int | None:
    if token.type == "NONE":
        return 0
    text = token.meaning if token.type in ("COUNT", "ORDINAL") else token.text if token.type == "NUMBER" else ""
    return int(text) if text.isdecimal() else None


def figure(claim: Claim, *, sure: bool = True) -> Stated | None:
    found = numbers(claim)
    negative = claim.find("MINUS") and claim.kind in ("hp", "level", "fraction", "result", "dealt")
    return Stated(-found[0] if negative else found[0], claim, sure) if found else None


def name_before(claim: Span) -> Token | None:
    """The name that the phrase comes straight after."""
    nearest = next((token for token in claim.before if token.type not in _LINKS), None)
    return nearest if nearest and nearest.type == "NAME" else None


def pronoun_before(span: Span) -> str | None:
    """The pronoun that is the nearest subject in its sentence."""
    nearest = next((token for token in lead_in(span, span.sentence) if token.type in ("NAME", "PRONOUN")), None)
    return nearest.text if nearest and nearest.type == "PRONOUN" else None


def short_rolls(line: ReadLine) -> Iterator[Token]:
    """The "r" of "Wren r3 +2" is a roll. Without a name before it and a sum after, it is a round."""
    tokens = line.tokens
    for name, letter, die, sign in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        starts_sum = die.type == "NUMBER" and (
            sign.type in ("PLUS", "MINUS") or (sign.text, sign.start) == ("-", die.end)
        )
        if name.type in ("NAME", "WORD") and letter.text == "r" and starts_sum:
            yield replace(letter, type="ROLLED")


def has_article(span: Span) -> bool:
    """Dice are "a 4"; damage and HP are not."""
    return kinds(span.tokens) == ["NUMBER"] and span.line.plain[: span.start].split()[-1:] == ["a"]


def marked(claim: Claim, cue: str) -> bool:
    """A bare figure with a picture or a cue for its label."""
    return claim.kind == "number" and any(claim.line.span_of(one).says(cue) for one in claim.before[:1])


def is_possessive(token: Token) -> bool:
    return token.text.endswith("'s")
