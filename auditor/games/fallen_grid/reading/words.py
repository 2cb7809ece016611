"""Small questions about the words in a span."""

from collections.abc import Iterable, Iterator

from auditor.reading.claims import ReadPost, Span
from auditor.reading.tokens import Token

_PLAIN_WORDS = ("bookkeeping_word", "descriptor", "roll_word", "verdict")  # cues
_TERSE = 7  # words; a line as short as this is a remark to the other player as often as it is story


def is_capital(span: Span, token: Token) -> bool:
    return span.line.has_capital(token.start)


def may_be_capital(span: Span, token: Token) -> bool:
    """In a post that capitalises nothing, any word but the most ordinary might have had a capital."""
    line = span.line
    if not line.caseless:
        return is_capital(span, token)
    return token.text not in line.vocabulary.stop_words and not any(line.is_cue(token, cue) for cue in _PLAIN_WORDS)


def any_says(spans: Iterable[Span], cue: str) -> bool:
    return any(span.says(cue) for span in spans)


def means(span: Span, *meanings: str) -> bool:
    return span.line.means(*meanings) and any(token.meaning in meanings for token in span.tokens)


def affirmed(span: Span, *meanings: str) -> list[Token]:
    """The tokens with one of these meanings whose clause does not deny them."""
    if not span.line.means(*meanings):
        return []
    meant = (token for token in span.tokens if token.meaning in meanings)
    return [token for token in meant if not span.line.span_of(token).clause.says("negation")]


def brackets_after(span: Span) -> Span:
    """Empty if none open straight after it."""
    closers = (token.end for token in span.after if token.type == "RP" and span.precedes("LP"))
    return Span(span.line, span.end, next(closers, span.end))


def depths(tokens: Iterable[Token]) -> Iterator[int]:
    """How many brackets are open after each token."""
    depth = 0
    for token in tokens:
        if token.type == "LP":
            depth += 1
        elif token.type == "RP":
            depth = max(0, depth - 1)
        yield depth


def figures(span: Span) -> list[int]:
    return [abs(number) for amount in span.amounts for number in (*amount.operands, amount.value)]


def plain_talk(post: ReadPost) -> list[Span]:
    """The lines that speak to the other player rather than tell the story."""
    return [line.whole for line in post.lines if line.mechanical or len(line.whole.words) <= _TERSE]


def announces(post: ReadPost, cue: str) -> bool:
    lines = {span.line for span in plain_talk(post)}
    return any(span.line in lines and not span.clause.says("negation") for span in post.saying(cue, in_story=True))
