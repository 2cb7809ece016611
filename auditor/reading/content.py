"""A line's plain text, words and tokens, and the shelf on which a very long thread's lines keep them packed."""

import re
from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Hashable
from functools import lru_cache
from operator import attrgetter
from string import ascii_lowercase
from sys import intern
from typing import Any

from auditor.reading.cues import Hints
from auditor.reading.excess import Excess
from auditor.reading.folding import with_rolls_of
from auditor.reading.lines import WORD, masked
from auditor.reading.tokens import Token
from auditor.thread import Line

START = attrgetter("start")

_ASCII_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")  # as `WORD` in plain ASCII text, and much quicker
_ONLY_LETTERS = bytes(code if chr(code) in ascii_lowercase else ord(" ") for code in range(256))  # quicker still
_KEPT_OPEN = 1_500  # lines


class Content:
    """Equal lines share one. The lists that it gives out are shared too, and must not be changed."""

    __slots__ = (
        *("excess", "hints", "types"),
        *("_meanings", "_notes", "_packed", "_plain", "_shelf", "_source", "_stretches", "_tokens", "_words"),
    )

    def __init__(self, source: Line, plain: str, tokens: list[Token], excess: Excess | None = None) -> None:
        self._source, self.excess = source, excess
        self._plain: str | None = plain
        self._tokens: list[Token] | None = tokens
        self.types = _shared(frozenset([token.type for token in tokens]))
        self._meanings: frozenset[str] | None = None
        self._notes: dict[Hashable, Any] | None = None
        self._words: list[str] | None = None
        self.hints: int | None = None  # the cues that it may say, once someone has asked
        self._stretches: dict[tuple[int, int], list[Token]] | None = None
        self._shelf: Shelf | None = None
        self._packed: array[int] | Content | None = None  # or a line that differs only in its rolls

    def with_tokens(self, tokens: list[Token]) -> "Content":
        other = Content(self._source, self.plain, tokens, self.excess)
        other._words, other.hints = self.words, self.hints
        return other

    def with_rolls_of(self, source: Line) -> "Content":
        """For a line that differs from this one only in what its rolls came to."""
        other = Content(source, self.plain, [], self.excess)
        other._tokens, other._packed = with_rolls_of(source, self.tokens), self
        other.types, other.hints = self.types, self.hints
        return other

    @property
    def model(self) -> "Content":
        """The first of the lines that differ from this one only in what their rolls came to."""
        return self._packed.model if isinstance(self._packed, Content) else self

    @property
    def notes(self) -> dict[Hashable, Any]:
        """What `recall` keeps."""
        if self._notes is None:
            self._open()
            self._notes = self._packed.notes if isinstance(self._packed, Content) else {}
        return self._notes

    @property
    def meanings(self) -> frozenset[str]:
        if self._meanings is None:
            if isinstance(self._packed, Content):
                self._meanings = self._packed.meanings
            else:
                self._meanings = _shared(frozenset([token.meaning for token in self.tokens]))
        return self._meanings

    @property
    def plain(self) -> str:
        if self._plain is None:
            self._open()
            self._plain = masked(self._source)
        return self._plain

    @property
    def tokens(self) -> list[Token]:
        if self._tokens is None:
            assert self._shelf
            assert self._packed
            if isinstance(self._packed, Content):
                tokens = with_rolls_of(self._source, self._packed.tokens)
            else:
                tokens = self._shelf.tokens_in(self._packed)
            self._open()
            self._tokens = tokens
        return self._tokens

    @property
    def words(self) -> list[str]:
        if isinstance(self._packed, Content):
            return self._packed.words
        if self._words is None and self._shelf and self._packed:
            self._open()
            self._words = self._shelf.words_in(self._packed)
        elif self._words is None:
            self._words = words_between(self.plain, 0, len(self.plain))
        return self._words

    def find_hints(self, hints: Hints) -> int:
        model = self.model
        if model.hints is None:
            model.hints = hints.of(self.words)
        self.hints = model.hints
        return self.hints

    def tokens_between(self, start: int, end: int) -> list[Token]:
        stretches = self._stretches or self._open()
        if (found := stretches.get((start, end))) is None:
            tokens = self.tokens
            found = tokens[bisect_left(tokens, start, key=START) : bisect_left(tokens, end, key=START)]
            stretches[start, end] = found
        return found

    def shelve(self, shelf: "Shelf") -> None:
        self._shelf, self._stretches = shelf, None
        self._open()

    def _open(self) -> dict[tuple[int, int], list[Token]]:
        if self._stretches is None:
            self._stretches = {}
            if self._shelf:
                self._shelf.make_room_for(self)
        return self._stretches

    def close(self) -> None:
        """Lets go of all that can be had again. Rolls are told apart by identity, so they are never packed."""
        assert self._shelf
        has_rolls = bool(self._source.rolls) and not isinstance(self._packed, Content)
        if self._packed is None:
            self._meanings = self.meanings  # asked of story too, which is seldom opened for anything else
            self._packed = self._shelf.pack([] if has_rolls else self.tokens, self.words)
        self._plain = self._words = self._stretches = self._notes = None
        self._tokens = self._tokens if has_rolls else None


class _Numbering(dict[Any, int]):
    def __init__(self) -> None:
        self.things: list[Any] = []

    def __missing__(self, thing: Any) -> int:
        self[thing] = len(self.things)
        self.things.append(thing)
        return self[thing]


class Shelf:
    """Keeps open only the lines that were used last. A token takes 150 bytes when open, and four when packed."""

    def __init__(self) -> None:
        self._open: deque[Content] = deque()
        self._numbers = _Numbering()  # of words, and of tokens without their places

    def make_room_for(self, content: Content) -> None:
        self._open.append(content)
        if len(self._open) > _KEPT_OPEN:
            self._open.popleft().close()

    def pack(self, tokens: list[Token], words: list[str]) -> "array[int]":
        """The count of tokens, their numbers, their starts, and the words' numbers."""
        number = self._numbers
        kinds = [number[one.type, one.text, one.end - one.start, one.meaning, one.amount, one.dice] for one in tokens]
        packed = [len(tokens), *kinds, *map(START, tokens), *map(number.__getitem__, words)]
        return array("H" if max(packed) < 2**16 else "L", packed)

    def tokens_in(self, packed: "array[int]") -> list[Token]:
        count = packed[0]
        kinds = map(self._numbers.things.__getitem__, packed[1 : count + 1])
        return [
            Token(kind, text, start, start + length, meaning, amount, dice)
            for (kind, text, length, meaning, amount, dice), start in zip(kinds, packed[count + 1 :], strict=False)
        ]

    def words_in(self, packed: "array[int]") -> list[str]:
        return list(map(self._numbers.things.__getitem__, packed[2 * packed[0] + 1 :]))


def words_between(plain: str, start: int, end: int) -> list[str]:
    """Without possessive endings."""
    text = plain[start:end]
    if "'" in text or not text.isascii():
        words = (_ASCII_WORD if text.isascii() else WORD).findall(text)
        return [intern(word.removesuffix("'s")) for word in words]
    return list(map(intern, text.encode().translate(_ONLY_LETTERS).decode().split()))


@lru_cache(maxsize=4096)
def _shared(types: frozenset[str]) -> frozenset[str]:
    return types
