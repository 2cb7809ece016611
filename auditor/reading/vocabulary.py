"""The words that a game's grammar knows, from grammars/*.toml and from a site's own labels."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any

from auditor import bundled
from auditor.reading.cues import Hints, pattern_for
from auditor.reading.lettering import ordinary
from auditor.reading.lines import plain

_ALTERNATIVES = re.compile(r"\{([^{}]*)\}")
_PIECE = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+|[/@&]")


class Folds(StrEnum):
    """Which runs of figures and signs become one token before the game's grammar sees them."""

    SUMS = "sums"  # and dice
    DICE = "dice"  # the game's grammar takes other numbers and signs one by one
    NOTHING = "nothing"  # for a game in which "3+2+6" is three dice


@dataclass(frozen=True, slots=True)
class Term:
    terminal: str
    meaning: str


@dataclass(slots=True)
class Branch:
    """The terms that begin with certain words, as a tree."""

    term: Term | None = None
    longer: dict[str, "Branch"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    game: str
    terms: Mapping[tuple[str, ...], Term]
    cue_phrases: Mapping[str, Sequence[str]]
    hints: Hints
    key_terminals: frozenset[str]  # one of these makes a line worth parsing, and a figure beside it a sure one
    stop_words: frozenset[str]
    titles: frozenset[str]
    first_words: Mapping[str, Branch]  # of the terms, with and without a possessive ending
    key_words: frozenset[str]
    folds: Folds = Folds.SUMS
    reads_story: bool = False  # no line is passed over, for a game whose moves are made in prose
    spelled_figures: bool = False  # every number word is a figure, for a game whose sums are told in prose
    _cues: dict[str, re.Pattern[str]] = field(default_factory=dict)

    def cue(self, name: str) -> re.Pattern[str]:
        if name not in self._cues:
            self._cues[name] = pattern_for(self.cue_phrases[name])
        return self._cues[name]

    def is_common(self, word: str) -> bool:
        """Whether the word is too ordinary, in English or in this game, to be a name."""
        return word in self.stop_words or (word,) in self.terms or word in self.cue_phrases["bookkeeping"]

    @property
    def labels(self) -> set[str]:
        """What a site may add words to."""
        return {term.meaning for term in self.terms.values()} | set(self.cue_phrases)


def pieces(phrase: str) -> tuple[str, ...]:
    return tuple(_PIECE.findall(phrase.casefold()))


def load_vocabulary(game: str, labels: Mapping[str, Sequence[str]] | None = None) -> Vocabulary:
    return _load(
        game, tuple((label, tuple(plain(ordinary(word)) for word in words)) for label, words in (labels or {}).items())
    )


def jargon_of(game: str) -> list[str]:
    """The phrases that give a game away. Telling the game needs only these and its dice, and none of its code."""
    return [phrase for name in ("common", game) for phrase in _phrases(_file(name)["cues"].get("jargon", ""))]


def signature_dice_of(game: str) -> frozenset[str]:
    return frozenset(_file(game)["signature_dice"])


@lru_cache(maxsize=64)
def _load(game: str, labels: tuple[tuple[str, tuple[str, ...]], ...]) -> Vocabulary:
    common, own = _file("common"), _file(game)
    terms: dict[tuple[str, ...], Term] = {}
    cues: dict[str, list[str]] = {}
    for source in (common, own):
        for terminal, meanings in source["words"].items():
            for meaning, phrases in meanings.items():
                terms |= {pieces(phrase): Term(terminal, meaning) for phrase in _phrases(phrases)}
        for name, phrases in source["cues"].items():
            cues.setdefault(name, []).extend(_phrases(phrases))
    by_meaning = {term.meaning: term for term in terms.values()}
    for label, words in labels:
        if label in by_meaning:
            terms |= {pieces(word): by_meaning[label] for word in words}
        if label in cues:
            cues[label].extend(word.casefold() for word in words)
    keys = frozenset(own["key_terminals"])
    stop_words = frozenset(common["names"]["stop_words"].split())
    key_words = {word for phrase, term in terms.items() if term.terminal in keys for word in phrase}
    return Vocabulary(
        game,
        terms,
        cues,
        Hints(cues, stop_words),
        keys,
        stop_words,
        frozenset(common["names"]["titles"].split()),
        _tree(terms),
        frozenset(key_words - stop_words),
        folds=Folds(own.get("folds", Folds.SUMS)),
        spelled_figures=own.get("spelled_figures", False),
        reads_story=own.get("reads_story", False),
    )


def _tree(terms: Mapping[tuple[str, ...], Term]) -> dict[str, Branch]:
    root = Branch()
    for phrase, term in terms.items():
        branch = root
        for word in phrase:
            branch = branch.longer.get(word) or branch.longer.setdefault(word, Branch())
        branch.term = term
    _allow_possessives(root)
    return root.longer


def _allow_possessives(branch: Branch) -> None:
    for word, longer in list(branch.longer.items()):
        branch.longer.setdefault(f"{word}'s", longer)
        _allow_possessives(longer)


@cache
def _file(name: str) -> dict[str, Any]:
    return tomllib.loads((bundled.folder("grammars") / f"{name}.toml").read_text(encoding="utf-8"))


def _phrases(listing: str) -> Iterator[str]:
    for phrase in listing.split(","):
        yield from _spell_out(phrase)


def _spell_out(phrase: str) -> Iterator[str]:
    if choice := _ALTERNATIVES.search(phrase):
        for option in choice[1].split("|"):
            yield from _spell_out(phrase[: choice.start()] + option + phrase[choice.end() :])
    elif phrase.strip():
        yield " ".join(phrase.split())
