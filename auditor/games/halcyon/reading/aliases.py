"""Turns "she", "his 4", initials and "Ox" into names, where the thread shows which cat is meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from auditor.games.halcyon.reading.events import Passage
from auditor.games.halcyon.reading.figures import pronoun_before, short_rolls
from auditor.games.halcyon.reading.nearby import kinds
from auditor.games.halcyon.tables import STRENGTH
from auditor.reading.claims import ReadLine, ReadPost
from auditor.reading.phrases import find_claims
from auditor.reading.tokens import Token

_SUBJECT = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_PRONOUN = re.compile(r"\b(he|him|his|she|her)\b")
_OWNS_A_DIE = re.compile(
    r"(?:^|[.!?;:,]|\band|\bwhile)\s*(his|her) (?=roll|die\b|[1-5]\b(?! *(?:mit|str|hp|bonus|vit)))"
)
_CONTRACTED = re.compile(r"\b(he|she)'s\b")
_OWN_STRENGTH = re.compile(r"\b(his|her) $")
_INITIAL = re.compile(r"(?<![\w'/.])[A-Za-z](?![\w/])")
_AFTER_AN_INITIAL = frozenset({"ROLLED", "ROLL", "DICE", "COLON", "NUMBER", "ARROW", "EQUALS", "DASH", "HP"})


def learn_pronouns(passages: Sequence[Passage], cats: Sequence[str]) -> dict[str, str]:
    """Who "he" and "she" are. Empty unless staff use both for two cats, and all the signs agree."""
    lines = [span.line for passage in passages for span in passage.spans]
    sums = (claim.sentence for line in lines for claim in line.whole.claims("die", "dealt", "taken"))
    used = {_SUBJECT[word] for sentence in sums for word in _PRONOUN.findall(sentence.text)}
    if len(cats) != 2 or len(used) != 2:
        return {}
    signs = [sign for passage in passages for sign in _by_elimination(passage, cats)]
    signs += (sign for line in lines for sign in _by_strength(line))
    orders = {(pronoun == "she") == (cat == cats[0]) for pronoun, cat in signs}
    return dict(zip(("she", "he") if True in orders else ("he", "she"), cats, strict=True)) if len(orders) == 1 else {}


def _by_elimination(passage: Passage, cats: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each cat rolls once, so when one is named the pronoun is the other."""
    named = [blow.cat for blow in passage.blows if not blow.guessed]
    pronouns = [word for blow in passage.blows if (word := pronoun_before(blow.die.span)) in _SUBJECT]
    if len(passage.blows) == 2 and len(named) == len(pronouns) == 1:
        yield _SUBJECT[pronouns[0]], cats[named[0] == cats[0]]
    elif len(passage.blows) == len(pronouns) == 2 and pronouns[0] == pronouns[1]:
        yield from ((_SUBJECT[pronouns[0]], cat) for cat in cats)  # it is used for both


def _by_strength(line: ReadLine) -> Iterator[tuple[str, str]]:
    """In "Wren rolls 3, plus her strength" the Strength is the roller's."""
    for token in line.tokens:
        if token.meaning == STRENGTH and (owner := _OWN_STRENGTH.search(line.plain, 0, token.start)):
            earlier = [one for one in line.tokens if one.start < token.start]
            opening = max((at for at, one in enumerate(earlier) if one.type in ("STOP", "BAR")), default=-1)
            named = [one for one in earlier[opening + 1 :] if one.type in ("NAME", "PRONOUN")]
            if kinds(named) == ["NAME"] and named[0] is earlier[opening + 1]:
                yield _SUBJECT[owner[1]], named[0].meaning


def with_names(post: ReadPost, cats: Sequence[str], pronouns: Mapping[str, str]) -> list[ReadLine]:
    """The post's lines, with a name for each pronoun or initial that stands for a cat."""
    initials = _initials(post, cats)
    return [
        _renamed(
            line, [*_pronouns(line, pronouns), *_letters(line, initials), *_clipped(line, cats), *short_rolls(line)]
        )
        for line in post.lines
    ]


def _initials(post: ReadPost, cats: Sequence[str]) -> dict[str, str]:
    """A lone "A" or "I" is a word, so two different letters must each head a figure."""
    letters = [cat[0].upper() for cat in cats]
    unique = {letter: cat for letter, cat in zip(letters, cats, strict=True) if letters.count(letter) == 1}
    used = {
        name.text.upper()
        for line in post.lines
        for name in _letters(line, unique)
        if next((one.type for one in line.tokens if one.start >= name.end), None) in _AFTER_AN_INITIAL
    }
    return {letter: unique[letter] for letter in used} if len(used) > 1 else {}


def _letters(line: ReadLine, initials: Mapping[str, str]) -> Iterator[Token]:
    for found in _INITIAL.finditer(line.source.text):
        in_a_term = any(one.start <= found.start() < one.end and len(one.text) > 1 for one in line.tokens)
        letter = found[0].upper()
        known = letter in initials and line.plain[found.start()] == letter.lower()
        if known and not in_a_term and _may_be_initial(line, found):
            yield Token("NAME", letter.lower(), *found.span(), initials[letter])


def _may_be_initial(line: ReadLine, letter: re.Match[str]) -> bool:
    """Where capitals cannot tell, the "a" of "rolls a 3" is known by the word before it."""
    if not line.caseless:
        return letter[0].isupper()
    lead = line.plain[: letter.start()].rstrip()
    return letter[0] not in "aA" or not lead[-1:].isalpha() or lead.endswith((" and", " vs", "hp"))


def _clipped(line: ReadLine, cats: Sequence[str]) -> Iterator[Token]:
    """Two letters are too few for a nickname in story, but will do among figures."""
    for token in line.tokens if line.whole.find("NUMBER", "ROLL") else ():
        word = token.text.removesuffix("'s")
        if token.type == "WORD" and len(word) == 2 and not line.vocabulary.is_common(word):
            meant = [cat for cat in cats if cat.lower().startswith(word)]
            if len(meant) == 1:
                yield replace(token, type="NAME", meaning=meant[0])


def _pronouns(line: ReadLine, pronouns: Mapping[str, str]) -> Iterator[Token]:
    if not pronouns:
        return
    # "His" and "she's" are fillers, and have no token.
    for found in (*_OWNS_A_DIE.finditer(line.plain), *_CONTRACTED.finditer(line.plain)):
        yield Token("NAME", found[1], *found.span(1), pronouns[_SUBJECT[found[1]]])
    for token in line.tokens:
        if token.type in ("PRONOUN", "AT") and (word := _PRONOUN.search(token.text)):
            end = token.start + word.end()
            yield Token("NAME", token.text[: word.end()], token.start, end, pronouns[_SUBJECT[word[1]]])


def _renamed(line: ReadLine, names: Sequence[Token]) -> ReadLine:
    if not names or not line.tokens:
        return line
    taken = {name.start: name for name in names}
    tokens = list(taken.values())
    for token in line.tokens:
        if (name := taken.get(token.start)) is None:
            tokens.append(token)
        elif token.end > name.end:  # the "on" of "leaves her on"
            tokens.append(replace(token, text=line.plain[name.end : token.end], start=name.end))
    content = line.content.with_tokens(sorted(tokens, key=lambda token: token.start))
    renamed = ReadLine(line.source, content, line.vocabulary).read_as(line, content)
    renamed.case = line.case
    renamed.claims = tuple(find_claims(renamed))
    return renamed
