"""Runs a LALR grammar over the phrases in a line, stepping over the words that belong to none."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import lark
from lark.lexer import Lexer

from auditor import bundled

LONGEST_PHRASE = 40  # tokens

Phrase = lark.Tree[lark.Token]


class _Prepared(Lexer):
    """Hands the parser terminals that are already named. Each token's value is its place in the phrase."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, types: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(name, str(place)) for place, name in enumerate(types))


class Grammar:
    def __init__(self, name: str) -> None:
        path = bundled.folder("grammars") / f"{name}.lark"
        self._parser = lark.Lark.open(str(path), parser="lalr", lexer=_Prepared, maybe_placeholders=False)
        self._terminals = {symbol.name for rule in self._parser.rules for symbol in rule.expansion if symbol.is_term}
        self._parse = lru_cache(maxsize=20_000)(self._try)

    def longest(self, types: Sequence[str], start: int, end: int | None = None) -> tuple[Phrase | None, int]:
        """The longest phrase that begins at `start`, and its length."""
        limit = min(len(types) if end is None else end, start + LONGEST_PHRASE)
        best: tuple[Phrase | None, int] = (None, 0)
        for stop in range(start + 1, limit + 1):
            if types[stop - 1] not in self._terminals:
                break
            phrase, can_go_on = self._parse(tuple(types[start:stop]))
            if phrase is not None:
                best = (phrase, stop - start)
            if not can_go_on:
                break
        return best

    def _try(self, types: tuple[str, ...]) -> tuple[Phrase | None, bool]:
        try:
            return self._parser.parse(types), True
        except lark.UnexpectedToken as error:
            return None, error.token.type == "$END"


@cache
def grammar(name: str) -> Grammar:
    return Grammar(name)
