"""The words in a line that could be names, and how each is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from auditor.reading.capitals import Case, in_one_case
from auditor.reading.lines import WORD, masked
from auditor.reading.vocabulary import Vocabulary
from auditor.thread import Line

_DETERMINERS = frozenset({"a", "an", "the", "his", "her", "their", "my", "your", "its", "that", "this", "some"})
_SENTENCE_END = re.compile(r"[.!?|\t(\[{]|\s{3}")
_INFLECTED = re.compile(r"(?:[^su]s|ed|ing|ly)$")
_WORDS_IN_A_NAME = 8


@dataclass(frozen=True, slots=True)
class Mention:
    word: str
    capital: bool
    opens: bool  # first in its sentence
    after_determiner: bool
    in_sentence_case: bool  # its line starts with a capital, so a name would have one too
    caseless: bool  # capitals say nothing in its post
    full: str  # with the capitalised words round it: "Vessik Tarmol"

    @property
    def proper(self) -> bool:
        """Its capital is not just that of a sentence."""
        return self.capital and (not self.opens or " " in self.full)


def is_inflected(word: str) -> bool:
    """It ends as a plural, a verb or an adverb does, and as few names do."""
    return _INFLECTED.search(word) is not None


def mentions(line: Line, vocabulary: Vocabulary, case: Case) -> Iterator[Mention]:
    """Each word of the line that is not too common to be a name. `case` is that of its post."""
    text = masked(line)
    found = list(WORD.finditer(text))
    words = [match[0].removesuffix("'s") for match in found]
    gaps = [text[before.end() : after.start()] for before, after in pairwise(found)]
    capital = [line.text[match.start()].isupper() for match in found]
    if case is Case.UPPER or (all(capital) and in_one_case(line.text)):
        capital = [False] * len(found)
    usable = [len(word) > 1 and "'" not in word and not vocabulary.is_common(word) for word in words]
    usable = [fit and word not in vocabulary.titles for fit, word in zip(usable, words, strict=True)]

    def joined(left: int) -> bool:
        both_names = all(usable[at] and capital[at] for at in (left, left + 1))
        return both_names and gaps[left] == " " and found[left][0] == words[left]

    for at in (at for at, fit in enumerate(usable) if fit):
        first = last = at
        while first and at - first < _WORDS_IN_A_NAME and joined(first - 1):
            first -= 1
        while last + 1 < len(words) and last - at < _WORDS_IN_A_NAME and joined(last):
            last += 1
        opens = at == 0 or bool(_SENTENCE_END.search(gaps[at - 1])) or words[at - 1] in vocabulary.titles
        after_determiner = not opens and words[at - 1] in _DETERMINERS
        titled = capital[at] and at == 1 and words[0] == "the"
        full = line.text[found[first].start() : found[last].start() + len(words[last])]
        yield Mention(
            words[at], capital[at], opens or titled, after_determiner, capital[0], case is not Case.MIXED, full
        )
