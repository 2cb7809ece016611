"""Small questions about tokens, which several of the readers here ask."""

from collections.abc import Iterable, Iterator, Sequence

from auditor.reading.claims import ReadLine, Span
from auditor.reading.other_times import is_of_another_time
from auditor.reading.tokens import Token


def places(lines: Iterable[ReadLine], *types: str) -> Iterator[Span]:
    """Every token of these types."""
    holding = (line for line in lines if line.holds(*types))
    return (line.span_of(token) for line in holding for token in line.tokens if token.type in types)


def first_type(tokens: Sequence[Token]) -> str | None:
    return tokens[0].type if tokens else None


def follows_cue(span: Span, cue: str) -> bool:
    """Straight after the cue, which may be a word that leaves no token."""
    return any(lead.end == span.start - 1 for lead in Span(span.line, 0, span.start).saying(cue))


def is_noun(line: ReadLine, token: Token | None) -> bool:
    """A word that neither the game nor plain English grammar accounts for."""
    return token is not None and token.type == "WORD" and token.text not in line.vocabulary.stop_words


def is_aside(span: Span) -> bool:
    """Out of character: on a line of its own, or in double brackets."""
    return span.line.aside or span.line.plain.count("((", 0, span.end) > span.line.plain.count("))", 0, span.start)


def is_about_another_post(span: Span) -> bool:
    """Words that look back, look ahead or ask declare nothing."""
    if is_of_another_time(span):
        return True
    return span.clause.says("recalling") or span.clause.says("postponed") or span.asked


def spans(*found: Span | None) -> list[Span]:
    return [span for span in found if span]
