"""Reads lines with a game's grammar, and tells bookkeeping from story."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from auditor.reading.amounts import fold_amounts, single_amounts
from auditor.reading.claims import Claim, ReadLine, ReadPost
from auditor.reading.excess import REST_OF_POST, Excess, excess_of, lines_that_fit, start_of
from auditor.reading.lines import ROLL_MARK, WORD, masked
from auditor.reading.phrases import find_claims
from auditor.reading.tokens import NO_WORDS, SPELLED_FIGURE, Token, may_be_more_than_a_name, tokenize, with_names
from auditor.reading.vocabulary import Folds, Term, Vocabulary
from auditor.thread import Line, Post

T = TypeVar("T")

_HAS_FIGURE = re.compile(rf"[\d{ROLL_MARK}]")
_OPENS_ASIDE = re.compile(r"\W*(ooc|edit|eta)\b|\s*[(\[{]")
_SHORT_LINE = 12  # words
_PLAIN_ENGLISH = frozenset({"WORD", "AND", "FROM", "FOR", "OF", "YOU", "ME", "TO", "AT", "NAME", "NONE"})


class Reader:
    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, Term] | None = None) -> None:
        self._vocabulary, self._names = vocabulary, names or {}
        self._bookkeeping: dict[Line, ReadLine] = {}

    def post(self, post: Post, number: int, lines: Sequence[Line]) -> ReadPost:
        count = lines_that_fit(lines)
        rest = [self._left_out(line, REST_OF_POST) for line in lines[count : count + 1]]
        return ReadPost(post, number, [*map(self.line, lines[:count]), *rest])

    def again(self, read: ReadPost) -> ReadPost:
        """A post that was read before the names were known. Only lines with a name in them can differ."""
        return ReadPost(read.post, read.number, [self._named(line) for line in read.lines])

    def line(self, source: Line) -> ReadLine:
        return self._once(source, self._parsed, source)

    def _named(self, line: ReadLine) -> ReadLine:
        found = self._names.keys() & line.whole.words if line.tokens else ()
        if any(may_be_more_than_a_name(word, self._vocabulary) for word in found):
            return self.line(line.source)
        return self._once(line.source, self._renamed, line) if found else line

    def _once(self, source: Line, read: Callable[[T], ReadLine], given: T) -> ReadLine:
        """Players paste their stats from post to post, so most bookkeeping has been read before."""
        if source.rolls:  # equal rolls are still different rolls
            return read(given)
        if known := self._bookkeeping.get(source):
            return known.twin()
        line = read(given)
        if line.mechanical:
            self._bookkeeping[source] = line
        return line

    def _parsed(self, source: Line) -> ReadLine:
        line = ReadLine(source, masked(source), self._vocabulary)
        if excess := excess_of(line.plain):
            return self._left_out(source, excess)
        line.aside = bool(_OPENS_ASIDE.match(line.plain))
        if not self._vocabulary.reads_story and _is_plainly_story(line):
            return line
        tokens = tokenize(line.plain, self._vocabulary, self._names)
        if self._vocabulary.folds is Folds.NOTHING:
            return _judged(line, single_amounts(tokens, source))
        return _judged(line, fold_amounts(tokens, source, only_dice=self._vocabulary.folds is Folds.DICE))

    def _renamed(self, line: ReadLine) -> ReadLine:
        return _judged(line.blank(), with_names(line.tokens, line.plain, self._names))

    def _left_out(self, source: Line, excess: Excess) -> ReadLine:
        shown = start_of(source)
        return ReadLine(shown, " " * len(shown.text), self._vocabulary, unread=True, excess=excess)


def _judged(line: ReadLine, tokens: list[Token]) -> ReadLine:
    line.tokens = tokens
    line.claims = list(find_claims(line))
    line.mechanical = line.aside or _is_bookkeeping(line)
    line.doubtful = not line.mechanical and any(map(_ends_clause, line.claims))
    line.mechanical |= line.doubtful
    line.unread = line.mechanical and _looks_unread(line)
    return line


def _is_plainly_story(line: ReadLine) -> bool:
    """The cheap test that spares most of a post the parser."""
    if line.aside or len(line.whole.words) <= _SHORT_LINE or _HAS_FIGURE.search(line.plain):
        return False
    keys = line.vocabulary.key_words
    # A line's words have lost their possessive endings, and "power's" is no key word.
    keyed = not keys.isdisjoint(WORD.findall(line.plain) if "'s" in line.plain else line.whole.words)
    return not (keyed or line.whole.says("bookkeeping") or SPELLED_FIGURE.search(line.plain))


def _is_bookkeeping(line: ReadLine) -> bool:
    keys, whole = line.vocabulary.key_terminals, line.whole
    figures = [claim for claim in line.claims if claim.kind != "number" and claim.amounts]
    has_sum = any(amount.out_of is not None or amount.operands for amount in whole.amounts)
    if has_sum or len(figures) > 1 or any(claim.find(*keys) for claim in figures):
        return True
    return any(token.dice for token in line.tokens) or whole.says("bookkeeping") or _is_mostly_jargon(line)


def _is_mostly_jargon(line: ReadLine) -> bool:
    """A key word, or a box or label round the line, makes up for a few ordinary words."""
    words = [token.type for token in line.tokens if token.type not in NO_WORDS or token.amount]
    terms = [word for word in words if word != "WORD"]
    jargon = sum(word not in _PLAIN_ENGLISH for word in terms)
    key = sum(word in line.vocabulary.key_terminals for word in terms)
    source = line.source
    set_apart = source.bold or source.spoiler or source.quotes or line.whole.find("COLON", "BAR")
    return jargon > 0 and len(words) - len(terms) <= jargon + 2 * key + (3 if set_apart else 0)


def _ends_clause(claim: Claim) -> bool:
    """As "and he stays at 33." does; "room for two" is story all the same."""
    closed = not claim.after or claim.after[0].type in ("STOP", "COMMA", "AND", "RP")
    return closed and claim.kind != "number" and bool(claim.amounts) and claim.tokens[0].type != "FOR"


def _looks_unread(line: ReadLine) -> bool:
    understood = any(claim.kind != "number" for claim in line.claims) or line.whole.find("ROLL")
    return bool(not understood and line.whole.amounts and line.whole.find(*line.vocabulary.key_terminals))
