"""A line as one flat run: each phrase of the grammar, and each token that belongs to none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from auditor.games.termina.tables import FACES
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.reading.tokens import Token

_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "tenth": 10}
_MARKS = {**dict.fromkeys("✓✔✅", "SUCCESS"), **dict.fromkeys("✗✘❌", "MISS")}
_STORY = ("WORD", "TERRAIN", "BARRIER", "FROM")
_DIE_LABELS = {"CLASH": "contact", "CONTACT": "contact", "HIT_ROLL": "hit_roll"}
_DENIALS = ("NOT", "NONE")
_WORDS_DENIED = 3  # how far back "no" reaches: "no shield or fairy"


@dataclass(slots=True, eq=False)
class Item:
    """Never changed once it is made. There is one for nearly every word, and a frozen one is slow to make."""

    kind: str  # a phrase of the grammar, in lower case, or a terminal, in capitals
    span: Span
    tokens: tuple[Token, ...]
    sentence: int  # counted within its line

    @property
    def numbers(self) -> list[int]:
        return [number for number in map(_number, self.tokens) if number is not None]

    @property
    def value(self) -> int:
        """Its last figure, which is the result where it has several."""
        return self.numbers[-1] if self.numbers else 0

    @property
    def meaning(self) -> str:
        return self.tokens[0].meaning

    def holds(self, terminal: str) -> str | None:
        return next((token.meaning or token.text for token in self.tokens if token.type == terminal), None)

    def is_just(self, cue: str) -> bool:
        """The cue is the whole of it: "blade", and not "Deku blade"."""
        return self.span.line.is_cue(self.span.text, cue)

    def beside(self, other: "Item") -> bool:
        return self.span.line is other.span.line and self.sentence == other.sentence

    @property
    def hedged(self) -> bool:
        """Asked, wished or planned, rather than done."""
        return self.span.sentence.says("hedged") or self.span.asked

    @property
    def is_declared(self) -> bool:
        """Stated outright, though a later clause may hedge: "switching to the bow, if I hit I want it to count"."""
        sentence, clause = self.span.sentence, self.span.clause
        asked = self.span.asked or (self.hedged and sentence.says("asks_leave"))
        intended = clause.says("intends") and not sentence.says("conditional")
        hedged = Span(clause.line, sentence.start, clause.end).says("hedged") and not intended
        return not (asked or hedged or clause.says("refused"))

    @property
    def is_a_ruling(self) -> bool:
        """As "a wound" is, and "her cut finds only air" is not: said plainly, with next to no story round it."""
        clause = self.span.clause
        story = sum(token.type in _STORY and token.start >= self.span.end for token in clause.tokens)
        return story < 2 and not clause.says("refused") and not clause.says("hedged")

    @property
    def happens(self) -> bool:
        return not self.hedged and not self.span.clause.says("refused")


def _number(token: Token) -> int | None:
    if token.amount:
        return token.amount.value
    if token.type == "ROLL" and token.dice:
        return token.dice.roll.total
    return _ORDINALS[token.meaning] if token.type == "ORDINAL" else None


def _kind(token: Token) -> str:
    if token.type == "BAR":
        return _MARKS.get(token.text[0], "BAR")
    return "WOUND" if token.type == "TOUCH" else token.type


def items_of(line: ReadLine) -> list[Item]:
    claims = {claim.start: claim for claim in line.claims}
    items: list[Item] = []
    sentence = claimed = 0
    for token in line.tokens:
        if token.start < claimed:
            continue
        if token.start in claims:
            claim = claims[token.start]
            items.append(Item(claim.kind, claim, tuple(claim.tokens), sentence))
            claimed = claim.end
        elif kind := _die_asked_for(items, token):
            label = items[-2]
            sentence = label.sentence
            items[-2:] = [Item(kind, Span(line, label.span.start, token.end), (*label.tokens, token), sentence)]
        elif not (token.type == "STOP" and items and items[-1].is_just("versus")):
            kind = "WORD" if token.type == "WORD" else _kind(token)
            items.append(Item(kind, Span(line, token.start, token.end), (token,), sentence))
            sentence += kind == "STOP"
    return items


def _die_asked_for(items: Sequence[Item], token: Token) -> str | None:
    """The phrase that "Clash? 3" makes, whose question mark ends no sentence."""
    if token.type not in ("AMOUNT", "ROLL") or len(items) < 2 or items[-1].tokens[0].text != "?":
        return None
    one_die = token.dice.roll.count == 1 if token.dice else _number(token) in FACES
    return _DIE_LABELS.get(items[-2].kind) if one_die else None


def post_items(post: ReadPost) -> list[Item]:
    return [item for line in post.without_commands for item in items_of(line)]


def sentences(items: Iterable[Item]) -> Iterator[list[Item]]:
    return (list(group) for _, group in groupby(items, attrgetter("span.line", "sentence")))


def sentence_of(items: Sequence[Item]) -> Span:
    return items[0].span.sentence


def happening(items: Iterable[Item], kind: str) -> bool:
    return any(item.kind == kind and item.happens for item in items)


def of_kind(items: Iterable[Item], *kinds: str) -> list[Item]:
    return [item for item in items if item.kind in kinds]


def first_of(items: Iterable[Item], *kinds: str) -> Item | None:
    for item in items:
        if item.kind in kinds:
            return item
    return None


def kind_at(items: Sequence[Item], at: int) -> str:
    return items[at].kind if 0 <= at < len(items) else ""


def denied(items: Sequence[Item], at: int) -> bool:
    """As in "no shield", "Shield: none" and "Armour/fairies: none"."""
    for before in reversed(items[max(0, at - _WORDS_DENIED) : at]):
        if before.kind in _DENIALS:
            return True
        if before.kind not in ("WORD", "OR", "SLASH", "EXTRA", "BONUS", "ON", "TERRAIN"):
            break
    after = [item.kind for item in items[at + 1 : at + 7] if item.kind not in ("SLASH", "EXTRA", "AND")]
    return len(after) > 1 and after[0] in ("COLON", "DASH", "STOP", "EQUALS") and after[1] == "NONE"


def stretch(first: Item, last: Item) -> Span:
    """From one item to another, or to the end of the first one's line."""
    line = first.span.line
    return Span(line, first.span.start, last.span.end if last.span.line is line else len(line.plain))
