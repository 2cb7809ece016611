"""What was read in a post: its lines, the phrases in them, and the stretch of text round each."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from auditor.reading.amounts import Amount
from auditor.reading.bots import is_command
from auditor.reading.capitals import Case, in_one_case
from auditor.reading.content import START, Content, words_between
from auditor.reading.excess import Excess
from auditor.reading.tokens import Token
from auditor.reading.vocabulary import Vocabulary
from auditor.results import Excerpt
from auditor.thread import Line, Post

_NOTHING = Amount(Fraction())
_CELL = frozenset({"BAR"})
_SENTENCE = _CELL | {"STOP"}
_CLAUSE = _SENTENCE | {"COMMA"}

excerpt_of = lru_cache(maxsize=4096)(Excerpt)  # an audit keeps them all, and most are of lines that repeat


class ReadLine:
    __slots__ = ("aside", "case", "claims", "content", "doubtful", "mechanical", "source", "unread", "vocabulary")

    def __init__(self, source: Line, content: Content, vocabulary: Vocabulary) -> None:
        self.source, self.content, self.vocabulary = source, content, vocabulary
        self.claims: tuple[Claim, ...] = ()
        self.case = Case.MIXED  # of its whole post
        self.mechanical = False  # bookkeeping or talk between players, rather than story
        self.doubtful = False  # taken for bookkeeping only because a clause ends in a figure
        self.aside = False  # out of character
        self.unread = False  # it looks like mechanics, and nothing in it could be read

    @property
    def excess(self) -> Excess | None:
        """The limit that it is past; only its start is kept then."""
        return self.content.excess

    @property
    def whole(self) -> "Span":
        return _Whole(self, 0, len(self.source.text))

    @property
    def plain(self) -> str:
        return self.content.plain

    @property
    def tokens(self) -> list[Token]:
        """Empty for a line that is plainly story."""
        return self.content.tokens

    def may_say(self, cue: str) -> bool:
        hints = self.vocabulary.hints
        if (possible := self.content.hints) is None:
            possible = self.content.find_hints(hints)
        return possible & hints.bits[cue] != 0

    def holds(self, *types: str) -> bool:
        """Whether it has a token of one of these types, which is known without going through them."""
        return not self.content.types.isdisjoint(types)

    def means(self, *meanings: str) -> bool:
        return not self.content.meanings.isdisjoint(meanings)

    def is_cue(self, said: Token | str | None, cue: str) -> bool:
        """Whether it is one of the cue's phrases, and nothing more."""
        text = said.text if isinstance(said, Token) else said
        return text is not None and self.vocabulary.cue(cue).fullmatch(text) is not None

    def span_of(self, token: Token) -> "Span":
        return Span(self, token.start, token.end)

    def read_as(self, other: "ReadLine", content: Content) -> "ReadLine":
        """Takes over what was read in a like line. Games tell claims apart by identity, so it has its own."""
        self.content, self.aside = content, other.aside
        self.mechanical, self.doubtful, self.unread = other.mechanical, other.doubtful, other.unread
        self.claims = tuple([Claim(self, claim.start, claim.end, claim.kind) for claim in other.claims])
        return self

    @property
    def in_one_case(self) -> bool:
        """Typed without capitals, or at length in nothing else, so that they cannot mark a name."""
        return self.case is Case.UPPER or in_one_case(self.source.text)

    @property
    def caseless(self) -> bool:
        """Its post capitalises no word, so a word without a capital may still be a name."""
        return self.case is not Case.MIXED

    def has_capital(self, at: int) -> bool:
        return self.source.text[at : at + 1].isupper() and not self.in_one_case


@dataclass(slots=True, eq=False)
class Span:
    """Never changed once it is made. A long thread has very many, so they keep little."""

    line: ReadLine
    start: int
    end: int

    @property
    def excerpt(self) -> Excerpt:
        return excerpt_of(self.line.source.text, self.start, self.end)

    @property
    def text(self) -> str:
        return self.line.plain[self.start : self.end]

    @property
    def words(self) -> list[str]:
        """Without possessive endings."""
        return words_between(self.line.plain, self.start, self.end)

    @property
    def tokens(self) -> list[Token]:
        return self.line.content.tokens_between(self.start, self.end)

    def claims(self, *kinds: str) -> list["Claim"]:
        start, end = self.start, self.end
        return [one for one in self.line.claims if start <= one.start < end and (not kinds or one.kind in kinds)]

    def says(self, cue: str) -> bool:
        line = self.line
        return line.may_say(cue) and line.vocabulary.cue(cue).search(line.plain, self.start, self.end) is not None

    def saying(self, cue: str) -> Iterator["Span"]:
        line = self.line
        if line.may_say(cue):
            for found in line.vocabulary.cue(cue).finditer(line.plain, self.start, self.end):
                yield Span(line, *found.span())

    def opens_with(self, cue: str, within: int = 1) -> bool:
        """One of its first so many words is the cue."""
        return self.line.may_say(cue) and any(self.line.is_cue(word, cue) for word in self.words[:within])

    def find(self, *types: str) -> Token | None:
        if not self.line.content.types.isdisjoint(types):
            for token in self.tokens:
                if token.type in types:
                    return token
        return None

    def meaning(self, *types: str) -> str | None:
        return token.meaning if (token := self.find(*types)) else None

    @property
    def amounts(self) -> list[Amount]:
        return [token.amount for token in self.tokens if token.amount]

    @property
    def names(self) -> list[str]:
        """The characters that it names, in order."""
        return [token.meaning for token in self.tokens if token.type == "NAME"]

    @property
    def before(self) -> list[Token]:
        """The line's tokens before this span, nearest first."""
        return self.line.tokens[: bisect_left(self.line.tokens, self.start, key=START)][::-1]

    @property
    def after(self) -> list[Token]:
        return self.line.tokens[bisect_left(self.line.tokens, self.end, key=START) :]

    @property
    def token_before(self) -> Token | None:
        at = bisect_left(self.line.tokens, self.start, key=START)
        return self.line.tokens[at - 1] if at else None

    @property
    def token_after(self) -> Token | None:
        at = bisect_left(self.line.tokens, self.end, key=START)
        return self.line.tokens[at] if at < len(self.line.tokens) else None

    def follows(self, *types: str) -> bool:
        return (token := self.token_before) is not None and token.type in types

    def precedes(self, *types: str) -> bool:
        return (token := self.token_after) is not None and token.type in types

    def figure_after(self, mark: str) -> int | None:
        """The figure that comes next, with just this mark between: the 5 of "HP 15 - 5"."""
        match self.after[:2]:
            case [between, Token(amount=Amount() as amount)] if between.type == mark:
                return amount.value
        return None

    @property
    def clause(self) -> "Span":
        return self._widened(_CLAUSE)

    @property
    def sentence(self) -> "Span":
        return self._widened(_SENTENCE)

    @property
    def cell(self) -> "Span":
        return self._widened(_CELL)

    @property
    def lead_up(self) -> "Span":
        """The words of its clause that come before it."""
        return Span(self.line, self.clause.start, self.start)

    @property
    def asked(self) -> bool:
        """Its sentence is a question."""
        return self.line.plain.startswith("?", self.sentence.end)

    @property
    def bracketed(self) -> bool:
        """Inside brackets that follow other words, where players put workings and rule text."""
        opened = [token for token in self.before if token.type in ("LP", "RP")]
        if not opened or opened[0].type == "RP":
            return False
        lead = self.line.span_of(opened[0]).before
        return bool(lead) and lead[0].type not in ("RP", "LP", "STOP", "BAR", "COLON")

    def _widened(self, borders: frozenset[str]) -> "Span":
        start, end = 0, len(self.line.source.text)
        for token in self.line.tokens:
            if token.type in borders:
                if token.start < self.start:
                    start = token.end
                elif token.start >= self.end:
                    end = token.start
                    break
        return Span(self.line, start, end)


class _Whole(Span):
    __slots__ = ()

    @property
    def words(self) -> list[str]:
        return self.line.content.words

    @property
    def tokens(self) -> list[Token]:
        return self.line.content.tokens


@dataclass(slots=True, eq=False)
class Claim(Span):
    """One phrase of a game's grammar. What it means in the fight is for the game to decide."""

    kind: str

    @property
    def amount(self) -> Amount:
        """Its first figure; "none" and "no" count as 0."""
        return next(iter(self.amounts), _NOTHING)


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

    @property
    def commands(self) -> list[ReadLine]:
        """The lines that ask a dice bot for a roll."""
        return [line for line in self.lines if is_command(line.source)]

    @property
    def without_commands(self) -> list[ReadLine]:
        return [line for line in self.lines if not is_command(line.source)]

    def saying(self, cue: str, *, in_story: bool = False) -> Iterator[Span]:
        for line in self.lines:
            if (in_story or line.mechanical) and line.may_say(cue):
                yield from line.whole.saying(cue)

    def says(self, cue: str, *, in_story: bool = False) -> bool:
        return any(self.saying(cue, in_story=in_story))

    @property
    def words(self) -> frozenset[str]:
        return frozenset().union(*[line.content.words for line in self.lines])

    @cached_property
    def numbers(self) -> frozenset[int]:
        """Every figure in the bookkeeping, understood or not."""
        amounts = (amount for line in self.mechanics for amount in line.whole.amounts)
        return frozenset(abs(number) for amount in amounts for number in (amount.value, *amount.operands))
