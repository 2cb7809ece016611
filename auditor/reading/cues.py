"""Searching text for a cue: any of a list of phrases, in which `*` stands for the rest of a word."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from os.path import commonprefix

_WORD_START = re.compile(r"(?<![^\W\d_])(?<!\*)[^\W\d_]+\*?")
_GAP = re.compile(r"[ *]")
_WORDS_REMEMBERED = 20_000


def pattern_for(phrases: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){_any_of(sorted(dict.fromkeys(phrases), key=len, reverse=True))}(?!\w)")


def _any_of(phrases: Sequence[str]) -> str:
    """Tries them in order. Those that begin alike share their beginning, which is quicker to compile and to search."""
    if len(phrases) < 2 or any(phrase.startswith(("*", "-")) for phrase in phrases):
        return f"(?:{'|'.join(map(_spelled, phrases))})"
    alike: dict[str, list[str]] = defaultdict(list)
    for phrase in phrases:
        alike[phrase[:1]].append(phrase)
    options = []
    for group in alike.values():
        shared = commonprefix(group)  # noqa: RUF071 (these are no paths)
        literal = shared.partition("*")[0]
        rest = _any_of([phrase[len(literal) :] for phrase in group]) if len(group) > 1 else None
        options.append(_spelled(shared) if rest is None else _spelled(literal) + rest)
    return f"(?:{'|'.join(options)})"


def _spelled(phrase: str) -> str:
    return re.escape(phrase).replace(r"\ ", "[ -]+").replace(r"\*", r"\w*")


class LongText:
    """A whole thread's text, to be searched for several cues."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._words = " ".join(set(text.split(" ")))

    def find_all(self, phrases: Sequence[str]) -> Iterator[str]:
        """As `findall`, but the pattern is tried only where the first word of a phrase that may be there stands."""
        parts = (_GAP.split(phrase) for phrase in phrases)
        openings = {literal[0] for literal in parts if all(part in self._words for part in literal)}
        starts = sorted({at for opening in openings for at in _places(opening, self.text)})
        pattern, end = pattern_for(phrases), 0
        for start in starts:
            if start >= end and (found := pattern.match(self.text, start)):
                end = found.end()
                yield found[0]


def _places(part: str, text: str) -> Iterator[int]:
    at = -1
    while (at := text.find(part, at + 1)) >= 0:
        yield at


class _Memo(dict[str, int]):
    """Twice as quick as `lru_cache`, and it is asked about every word of a thread."""

    def __init__(self, look_up: Callable[[str], int]) -> None:
        self._look_up = look_up

    def __missing__(self, word: str) -> int:
        if len(self) >= _WORDS_REMEMBERED:
            self.clear()
        return self.setdefault(word, self._look_up(word))


class Hints:
    """Tells from a line's words which cues it cannot hold, and so spares most searches.

    Each phrase is known by its last uncommon word. A set of cues is an integer, with a bit for each.
    """

    def __init__(self, cues: Mapping[str, Sequence[str]], common: Container[str]) -> None:
        self.bits = {name: 1 << place for place, name in enumerate(cues)}
        self._by_word: dict[str, int] = defaultdict(int)
        for name, phrases in cues.items():
            for phrase in phrases:
                # A line's words have lost their possessive endings.
                words = [word for word in _WORD_START.findall(phrase) if word not in ("s", "s*")]
                telling = [word for word in words if word not in common] or sorted(words, key=len) or [""]
                self._by_word[telling[-1]] |= self.bits[name]
        self._of_word = _Memo(self._look_up).__getitem__

    def of(self, words: Iterable[str]) -> int:
        return reduce(or_, filter(None, map(self._of_word, words)), self._by_word.get("", 0))

    def _look_up(self, word: str) -> int:
        parts = word.split("'")
        stems = (f"{part[:length]}*" for part in parts for length in range(1, len(part) + 1))
        return reduce(or_, (self._by_word.get(key, 0) for key in (*parts, *stems)))
