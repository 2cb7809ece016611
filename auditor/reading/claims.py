"""What was read in a post: its lines, the phrases in them, and the stretch of text round each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from auditor.reading.amounts import Amount
from auditor.reading.lines import WORD, words_of
from auditor.reading.tokens import Token
from auditor.reading.vocabulary import Vocabulary
from auditor.results import Excerpt
from auditor.thread import Line, Post

__all__ = ["WORD", "Claim", "ReadLine", "ReadPost", "Span"]

_CELL = frozenset({"BAR"})
_SENTENCE = _CELL | {"STOP"}
_CLAUSE = _SENTENCE | {"COMMA"}


@dataclass(eq=False)
class ReadLine:
    source: Line
    plain: str
    vocabulary: Vocabulary
    tokens: list[Token] = field(default_factory=list)  # empty for a line that is plainly story
    claims: list["Claim"] = field(default_factory=list)
    mechanical: bool = False  # bookkeeping or talk between players, rather than story
    doubtful: bool = False  # taken for bookkeeping only because a clause ends in a figure
    aside: bool = False  # out of character
    unread: bool = False  # it looks like mechanics, and nothing in it could be read

    @cached_property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.plain))


@dataclass(frozen=True, eq=False)
class Span:
    line: ReadLine
    start: int
    end: int

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.line.source.text, self.start, self.end)

    @property
    def text(self) -> str:
        return self.line.plain[self.start : self.end]

    @cached_property
    def words(self) -> list[str]:
        return words_of(self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for token in self.line.tokens if self.start <= token.start < self.end]

    def claims(self, *kinds: str) -> list["Claim"]:
        inside = (claim for claim in self.line.claims if self.start <= claim.start < self.end)
        return [claim for claim in inside if not kinds or claim.kind in kinds]

    def says(self, cue: str) -> bool:
        return self.line.vocabulary.cue(cue).search(self.line.plain, self.start, self.end) is not None

    def find(self, *types: str) -> Token | None:
        return next((token for token in self.tokens if token.type in types), None)

    def meaning(self, *types: str) -> str | None:
        return token.meaning if (token := self.find(*types)) else None

    @property
    def amounts(self) -> list[Amount]:
        return [token.amount for token in self.tokens if token.amount]

    @property
    def names(self) -> list[str]:
        """The characters that it names, in order."""
        return [token.meaning for token in self.tokens if token.type == "NAME"]

    @cached_property
    def before(self) -> list[Token]:
        """The line's tokens before this span, nearest first."""
        return [token for token in reversed(self.line.tokens) if token.start < self.start]

    @cached_property
    def after(self) -> list[Token]:
        return [token for token in self.line.tokens if token.start >= self.end]

    @cached_property
    def clause(self) -> "Span":
        return self._widened(_CLAUSE)

    @cached_property
    def sentence(self) -> "Span":
        return self._widened(_SENTENCE)

    @cached_property
    def cell(self) -> "Span":
        return self._widened(_CELL)

    @property
    def bracketed(self) -> bool:
        """Inside brackets that follow other words, where players put workings and rule text."""
        opened = [token for token in self.before if token.type in ("LP", "RP")]
        if not opened or opened[0].type == "RP":
            return False
        lead = Span(self.line, opened[0].start, opened[0].end).before
        return bool(lead) and lead[0].type not in ("RP", "LP", "STOP", "BAR", "COLON")

    def _widened(self, borders: frozenset[str]) -> "Span":
        start = next((token.end for token in self.before if token.type in borders), 0)
        end = next((token.start for token in self.after if token.type in borders), len(self.line.plain))
        return Span(self.line, start, end)


@dataclass(frozen=True, eq=False)
class Claim(Span):
    """One phrase of a game's grammar. What it means in the fight is for the game to decide."""

    kind: str

    @property
    def amount(self) -> Amount:
        """Its first figure; "none" and "no" count as 0."""
        return next(iter(self.amounts), Amount(Fraction()))


@dataclass(eq=False)
class ReadPost:
    post: Post
    number: int
    lines: list[ReadLine]

    def claims(self, *kinds: str) -> list[Claim]:
        return [claim for line in self.lines for claim in line.claims if not kinds or claim.kind in kinds]

    @property
    def mechanics(self) -> list[ReadLine]:
        return [line for line in self.lines if line.mechanical]

    def saying(self, cue: str, *, in_story: bool = False) -> Iterator[Span]:
        for line in self.lines:
            if in_story or line.mechanical:
                yield from (Span(line, *found.span()) for found in line.vocabulary.cue(cue).finditer(line.plain))

    def says(self, cue: str, *, in_story: bool = False) -> bool:
        return any(self.saying(cue, in_story=in_story))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for line in self.lines for word in line.whole.words)

    @cached_property
    def numbers(self) -> frozenset[int]:
        """Every figure in the bookkeeping, understood or not."""
        amounts = (amount for line in self.mechanics for amount in line.whole.amounts)
        return frozenset(abs(number) for amount in amounts for number in (amount.value, *amount.operands))
