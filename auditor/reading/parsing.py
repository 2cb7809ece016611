"""Runs a LALR grammar over the phrases in a line, stepping over the words that belong to none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import lark
from lark.lexer import Lexer

from auditor import bundled

LONGEST_PHRASE = 40  # tokens
_RUNS_REMEMBERED = 20_000

Phrase = lark.Tree[lark.Token]


class _Prepared(Lexer):
    """Hands the parser terminals that are already named. Each token's value is its place in the phrase."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, types: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(name, str(place)) for place, name in enumerate(types))


@dataclass(slots=True)
class _Run:
    """What the parser made of a run of terminals, and of each longer run that it has been asked about."""

    phrase: Phrase | None = None
    can_go_on: bool = True
    longer: dict[str, "_Run"] = field(default_factory=dict)


class Grammar:
    def __init__(self, name: str) -> None:
        path = bundled.folder("grammars") / f"{name}.lark"
        self._parser = lark.Lark.open(str(path), parser="lalr", lexer=_Prepared, maybe_placeholders=False)
        self._terminals = {symbol.name for rule in self._parser.rules for symbol in rule.expansion if symbol.is_term}
        # Threads share these without a lock: at worst a run is parsed twice.
        self._runs, self._run_count = _Run(), 0
        self._openers = {name for name in self._terminals if self._try([name]).can_go_on}

    def openings(self, types: Sequence[str]) -> list[int]:
        """The places at which a phrase could begin."""
        return [at for at, name in enumerate(types) if name in self._openers]

    def longest(self, types: Sequence[str], start: int, end: int | None = None) -> tuple[Phrase | None, int]:
        """The longest phrase that begins at `start`, and its length."""
        run, best, length = self._runs, None, 0
        for at in range(start, min(len(types) if end is None else end, start + LONGEST_PHRASE)):
            if (name := types[at]) not in self._terminals:
                break
            run = run.longer.get(name) or self._remember(run, types[start : at + 1])
            if run.phrase is not None:
                best, length = run.phrase, at + 1 - start
            if not run.can_go_on:
                break
        return best, length

    def _remember(self, shorter: _Run, types: Sequence[str]) -> _Run:
        self._run_count += 1
        if self._run_count > _RUNS_REMEMBERED:
            self._runs, self._run_count = _Run(), 0
        return shorter.longer.setdefault(types[-1], self._try(types))

    def _try(self, types: Sequence[str]) -> _Run:
        try:
            phrase = self._parser.parse(types)
        except lark.UnexpectedToken as error:
            return _Run(can_go_on=error.token.type == "$END")
        for branch in phrase.iter_subtrees():
            branch.data = str(branch.data)  # Lark's own tokens are slow to compare
        return _Run(phrase)


@cache
def grammar(name: str) -> Grammar:
    return Grammar(name)
