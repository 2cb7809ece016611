"""Guesses each account's character from how its posts are written. Names are often only in the story."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from auditor.reading.claims import ReadLine, ReadPost
from auditor.reading.lines import plain, words_of
from auditor.reading.mentions import Mention, is_inflected, mentions
from auditor.reading.nicknames import is_short_for

_OPENS_CLAUSE = re.compile(r"[\W\d]*[^\W\d]+(?:['\u2019]s| [a-z])")  # "Vex hits me" is no heading
_SET_OFF = re.compile(r"\W*[^\W\d]+ [^\W\d]+ ?[^\w\s.,'!?]")  # "vex tarmol | hp 20" is one
_HEADS_LISTING = re.compile(r"\W*([^\W\d]+) ([^\W\d]{3,}) (?:[(|]|- |//|::)")
_POSTS_LOOKED_AT = 20  # of each account
_WORDS_IN_A_STORY = 5
_WORDS_IN_A_HEADING = 3

# What speaks for a word being the character's name.
_OPENS_STORY = 1.5
_OPENS_BOOKKEEPING = 1.0
_IS_MENTIONED = 0.3
_COMES_FIRST = 2.5
_IN_TITLE_OR_ACCOUNT = 2
_VOUCHED_FOR = 4
_HEADS_OWN_STATS = 10
_LEAST_SCORE = 3
_LEAST_LIKENESS = 0.6


@dataclass(frozen=True, slots=True)
class _Wording:
    story: list[Mention]
    bookkeeping: list[Mention]

    @property
    def all(self) -> list[Mention]:
        return self.story + self.bookkeeping


def guess_names(
    posts: Mapping[str, Sequence[ReadPost]], title: str, things: Collection[str], likely: Collection[str]
) -> dict[str, str]:
    """The character of each account for which one can be found.

    `things` are words that are no names, and `likely` are words that probably are.
    """
    written = {account: list(_wordings(own[:_POSTS_LOOKED_AT])) for account, own in posts.items()}
    headings = {account: _headings(own[:_POSTS_LOOKED_AT]) for account, own in posts.items()}
    written = _with_capitals_restored(written, words_of(title), set().union(*headings.values()))
    likeness = _name_likeness([mention for own in written.values() for post in own for mention in post.all])
    called = _called(written)
    uses = Counter(one.word for own in written.values() for post in own for one in post.all)
    scores: dict[tuple[str, str], float] = {}
    handles = {plain(own[0].post.author): account for account, own in posts.items()}
    for account, own in written.items():
        shared = {word for other, heads in headings.items() if other != account for word in heads}
        signed = _signed_names(posts[account][:_POSTS_LOOKED_AT], headings[account] - shared)
        hints = (words_of(title), words_of(posts[account][0].post.author))
        is_known_by_account = any(uses[word] or word in hints[0] for word in hints[1])
        # Without capitals, only a word's place tells the account's own character from one that it aims at.
        own_words = {one.word for post in own for one in post.all if one.opens or not one.caseless}
        for word, score in _subject_scores(own, likeness, called[account].union(hints[1])).items():
            if handles.get(word, account) != account:
                continue  # another player's name
            if (
                uses[word] == 1
                and likeness[word] <= 1
                and is_known_by_account
                and all(word not in one for one in hints)
            ):
                continue  # it has a capital only because it opens a sentence
            score += sum(_IN_TITLE_OR_ACCOUNT for hint in hints if word in hint)
            score += _HEADS_OWN_STATS if word in signed else 0
            score += _VOUCHED_FOR if word in likely and word in own_words else 0
            scores[account, word] = score * likeness[word]
    names: dict[str, str] = {}
    taken = set(things)
    for (account, word), score in sorted(scores.items(), key=lambda item: -item[1]):
        if score >= _LEAST_SCORE and account not in names and word not in taken:
            name = _full_name([one for post in written[account] for one in post.all if one.word == word])
            names[account] = _with_surname(name, posts[account][0])
            taken.update(words_of(names[account]))
    return names


def _with_capitals_restored(
    written: Mapping[str, list[_Wording]], title: Collection[str], headings: Collection[str]
) -> dict[str, list[_Wording]]:
    """In posts that capitalise nothing, gives a capital to each word that behaves like a name.

    Such a word heads a player's stats; or it never follows "the" or "her", and two sources use it.
    """
    every = [(account, one) for account, own in written.items() for post in own for one in post.all]
    if not any(one.caseless for _, one in every):
        return dict(written)
    sources = Counter(word for _, word in {(account, one.word) for account, one in every}) + Counter(set(title))
    nouns = {one.word for _, one in every if one.after_determiner}
    subjects = {one.word for _, one in every if one.opens}.union(title)
    names = {word for word in subjects - nouns if sources[word] > 1}.union(headings)

    def restored(found: list[Mention]) -> list[Mention]:
        return [replace(one, capital=True) if one.caseless and one.word in names else one for one in found]

    return {
        account: [_Wording(restored(post.story), restored(post.bookkeeping)) for post in own]
        for account, own in written.items()
    }


def _wordings(own: Sequence[ReadPost]) -> Iterator[_Wording]:
    """A line that comes in post after post is a footer, and counts only the first time."""
    seen: set[str] = set()
    for post in own:
        fresh = {re.sub(r"\d", "", line.plain): line for line in post.lines}
        lines = [line for text, line in fresh.items() if text not in seen]
        seen.update(fresh)
        yield _Wording(
            [mention for line in lines if not line.mechanical for mention in _candidates(line)],
            [mention for line in lines if line.mechanical for mention in _candidates(line)],
        )


def _headings(own: Sequence[ReadPost]) -> set[str]:
    """The words that head a line of figures in a third or more of an account's posts."""
    counts = Counter(word for post in own for word in set(_heads(post)))
    return {word for word, count in counts.items() if count > 1 and 3 * count >= len(own)}


def _heads(post: ReadPost) -> Iterator[str]:
    for line, below in zip(post.lines, [*post.lines[1:], None], strict=False):
        figures = below if _is_short(line) and not line.whole.amounts else line
        if _opens_clause(line):
            continue
        if figures and figures.mechanical and figures.whole.amounts and not figures.aside:
            first = line.whole.words[:1]
            yield from (mention.word for mention in _candidates(line) if mention.word in first)


def _opens_clause(line: ReadLine) -> bool:
    if not line.caseless:
        return _OPENS_CLAUSE.match(line.source.text) is not None
    labelled = not line.vocabulary.key_words.isdisjoint(line.whole.words[1:2])  # "vex hp 20"
    return not labelled and not _SET_OFF.match(line.plain) and _OPENS_CLAUSE.match(line.plain) is not None


def _is_short(line: ReadLine) -> bool:
    return len(line.whole.words) <= _WORDS_IN_A_HEADING


def _signed_names(own: Sequence[ReadPost], headings: Collection[str]) -> set[str]:
    """The subjects of the account's first story that head its stats, in full or shortened."""
    stories = ([line for line in post.lines if not line.mechanical and not _is_short(line)] for post in own)
    told = (mention for line in next(filter(None, stories), []) for mention in _candidates(line))
    names = {mention.word for mention in told if mention.opens}
    signed = {name for name in names if name in headings or any(is_short_for(head, name) for head in headings)}
    introduced = (mention for line in own[0].lines for mention in _candidates(line) if not mention.opens)
    in_full = {one.word for one in introduced if plain(one.full).startswith(f"{one.word} ") and not one.full.isupper()}
    signed = signed or in_full.intersection(headings)
    return {name for name in signed if not any(other.startswith(name) for other in signed - {name})}


def _candidates(line: ReadLine) -> Iterator[Mention]:
    jargon = {word for phrase in line.vocabulary.cue("jargon").findall(line.plain) for word in phrase.split()}
    return (mention for mention in mentions(line.source, line.vocabulary, line.case) if mention.word not in jargon)


def _name_likeness(every: Sequence[Mention]) -> dict[str, float]:
    """Near 1 for a word that behaves like a name, near 0 for one that behaves like a noun or a verb."""
    total = Counter(mention.word for mention in every)
    against = Counter(one.word for one in every if not one.capital and (one.after_determiner or one.in_sentence_case))
    proper = {mention.word for mention in every if mention.proper}
    return {word: (1 - against[word] / count) ** 2 * (1.5 if word in proper else 1) for word, count in total.items()}


def _called(written: Mapping[str, list[_Wording]]) -> dict[str, set[str]]:
    """For each account, those of its words that another player capitalises, and no other makes a story's subject."""
    capitals = {who: {one.word for post in own for one in post.all if one.capital} for who, own in written.items()}
    subjects = {who: {one.word for post in own for one in post.story if one.opens} for who, own in written.items()}
    users, tellers = (Counter(word for words in by.values() for word in words) for by in (capitals, subjects))
    return {who: {word for word in own if users[word] > 1 and tellers[word] == 1} for who, own in subjects.items()}


def _subject_scores(
    own: Sequence[_Wording], likeness: Mapping[str, float], called: Collection[str]
) -> dict[str, float]:
    """`called` are words by which the character may be known to others."""

    def namelike(found: Sequence[Mention]) -> list[Mention]:
        return [mention for mention in found if likeness[mention.word] > _LEAST_LIKENESS]

    scores: dict[str, float] = defaultdict(float)
    for number, post in enumerate(own):
        weights = dict.fromkeys((mention.word for mention in namelike(post.all)), _IS_MENTIONED)
        weights |= {mention.word: _OPENS_BOOKKEEPING for mention in namelike(post.bookkeeping) if mention.opens}
        weights |= {mention.word: _OPENS_STORY for mention in namelike(post.story) if mention.opens}
        for word, weight in weights.items():
            scores[word] += weight / (1 + number / 4)
    introduction = next((post for post in own if len(post.all) >= _WORDS_IN_A_STORY), own[0])
    introduced = namelike(introduction.story) or namelike(introduction.bookkeeping)
    in_full = [mention for mention in introduced if mention.capital and " " in mention.full]
    leading = [mention for mention in introduced if mention.opens or mention.proper]
    # The first word of "Eleven cars stood empty. Vex walked on" has a capital only because it comes first.
    if leading and not leading[0].proper and leading[0].word not in called:
        once = sum(one.word == leading[0].word for post in own for one in post.all) == 1
        leading = [one for one in leading if once and one.opens and one.word in called] or leading
    for mention in (*in_full[:1], *leading[:1]):
        scores[mention.word] += _COMES_FIRST
    return scores


def _with_surname(name: str, introduction: ReadPost) -> str:
    """In one case, a surname is known only where it heads a listing: "vex tarmol (adult, 40 hp)"."""
    for line in introduction.lines:
        found = _HEADS_LISTING.match(line.plain)
        if found and not (line.caseless or line.source.text[: found.end()].isupper()):
            continue
        first, second = found.groups() if found else ("", "")
        if first == plain(name) and not line.vocabulary.is_common(second) and not is_inflected(second):
            return f"{name} {second.title()}"
    return name


def _full_name(found: Sequence[Mention]) -> str:
    forms = [mention.full for mention in found]
    name = next((form for form in forms if form.count(" ") == 1 and not form.isupper()), None) or min(forms, key=len)
    return name.title() if name.isupper() or name.islower() else name
