"""Guesses each account's character from how its posts are written. Names are often only in the story."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from auditor.reading.claims import WORD
from auditor.reading.lines import masked, plain
from auditor.reading.vocabulary import Vocabulary
from auditor.thread import Line

_DETERMINERS = frozenset({"a", "an", "the", "his", "her", "their", "my", "your", "its", "that", "this", "some"})
_SENTENCE_END = re.compile(r"[.!?|\t(\[{]|\s{3}")
_LEAST_SCORE = 3
_WORDS_IN_A_STORY = 5


@dataclass(frozen=True, slots=True)
class Mention:
    word: str
    capital: bool
    opens: bool  # first in its sentence
    after_determiner: bool
    in_sentence_case: bool  # its line starts with a capital, so a name would have one too
    full: str  # with the capitalised words round it: "Vessik Tarmol"


def mentions(line: Line, vocabulary: Vocabulary) -> Iterator[Mention]:
    text = masked(line)
    found = list(WORD.finditer(text))
    words = [match[0].removesuffix("'s") for match in found]
    gaps = [text[before.end() : after.start()] for before, after in zip(found, found[1:], strict=False)]
    usable = [len(word) > 1 and "'" not in word and not vocabulary.is_common(word) for word in words]
    capital = [line.text[match.start()].isupper() for match in found]
    named = [usable[at] and capital[at] and words[at] not in vocabulary.titles for at in range(len(words))]
    for at, word in enumerate(words):
        if not usable[at] or word in vocabulary.titles:
            continue
        first = last = at
        while named[at] and first and named[first - 1] and gaps[first - 1] == " " and "'" not in found[first - 1][0]:
            first -= 1
        while (
            named[at]
            and last + 1 < len(words)
            and named[last + 1]
            and gaps[last] == " "
            and found[last][0] == words[last]
        ):
            last += 1
        opens = at == 0 or bool(_SENTENCE_END.search(gaps[at - 1])) or words[at - 1] in vocabulary.titles
        titled = capital[at] and at == 1 and words[0] == "the"
        full = line.text[found[first].start() : found[last].start() + len(words[last])]
        yield Mention(word, capital[at], opens or titled, not opens and words[at - 1] in _DETERMINERS, capital[0], full)


def guess_names(
    posts: Mapping[str, Sequence[Sequence[Line]]],
    authors: Mapping[str, str],
    title: str,
    vocabulary: Vocabulary,
    others: Collection[str],
    likely: Collection[str],
) -> dict[str, str]:
    """The character of each account for which one can be found. `posts` holds each account's own lines, by post."""
    seen = {
        account: [[mention for line in lines for mention in mentions(line, vocabulary)] for lines in _unrepeated(own)]
        for account, own in posts.items()
    }
    likeness = _name_likeness(seen)
    scores: dict[tuple[str, str], float] = {}
    for account, own in seen.items():
        hints = set(WORD.findall(plain(title))), set(WORD.findall(plain(authors[account])))
        for word, score in _subject_scores(own, likeness).items():
            scores[account, word] = (
                score + sum(2 * (word in hint) for hint in hints) + 4 * (word in likely)
            ) * likeness[word]
    names: dict[str, str] = {}
    taken = set(others)
    for (account, word), score in sorted(scores.items(), key=lambda item: -item[1]):
        if score >= _LEAST_SCORE and account not in names and word not in taken:
            names[account] = _full_name(word, [mention for post in seen[account] for mention in post])
            taken.update(WORD.findall(plain(names[account])))
    return names


def _unrepeated(own: Sequence[Sequence[Line]]) -> Iterator[list[Line]]:
    """Each post without the lines that earlier ones had twice already: a footer is no evidence of a name."""
    seen: Counter[str] = Counter()
    for lines in own:
        wording = [re.sub(r"\d", "", line.text) for line in lines]
        yield [line for line, text in zip(lines, wording, strict=True) if seen[text] < 2]
        seen.update(wording)


def _name_likeness(seen: Mapping[str, Sequence[Sequence[Mention]]]) -> dict[str, float]:
    """Near 1 for a word that behaves like a name, near 0 for one that behaves like a noun or a verb."""
    against: Counter[str] = Counter()
    total: Counter[str] = Counter()
    proper: set[str] = set()
    for own in seen.values():
        for mention in (mention for post in own for mention in post):
            total[mention.word] += 1
            against[mention.word] += not mention.capital and (mention.after_determiner or mention.in_sentence_case)
            if mention.capital and (not mention.opens or " " in mention.full):
                proper.add(mention.word)
    return {word: (1 - against[word] / count) ** 2 * (1.5 if word in proper else 1) for word, count in total.items()}


def _subject_scores(own: Sequence[Sequence[Mention]], likeness: Mapping[str, float]) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    first = next((post for post in own if len(post) >= _WORDS_IN_A_STORY), own[0])
    for number, post in enumerate(own):
        likely = [mention for mention in post if likeness[mention.word] > 0.6]
        opening = {mention.word for mention in likely if mention.opens}
        for word in dict.fromkeys(mention.word for mention in likely):
            scores[word] += (1.5 if word in opening else 0.3) / (1 + number / 4)
        if post is first:
            introduced = [mention for mention in likely if mention.capital and " " in mention.full]
            for mention in (*introduced[:1], *[mention for mention in likely if mention.opens][:1]):
                scores[mention.word] += 2.5
    return scores


def _full_name(word: str, own: Sequence[Mention]) -> str:
    forms = [mention.full for mention in own if mention.word == word]
    name = next((form for form in forms if form.count(" ") == 1 and not form.isupper()), None) or min(forms, key=len)
    return name.title() if name.isupper() or name.islower() else name
