"""Reads lines with a game's grammar, and tells bookkeeping from story."""

import re
from collections.abc import Mapping, Sequence

from auditor.reading.amounts import fold_amounts, single_amounts
from auditor.reading.claims import Claim, ReadLine, ReadPost
from auditor.reading.excess import REST_OF_POST, Excess, excess_of, lines_that_fit, start_of
from auditor.reading.lines import ROLL_MARK, WORD, masked
from auditor.reading.phrases import find_claims
from auditor.reading.tokens import SPELLED_FIGURE, tokenize
from auditor.reading.vocabulary import Term, Vocabulary
from auditor.thread import Line, Post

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
        lines = [
            self.line(line.source) if line.tokens and not self._names.keys().isdisjoint(line.whole.words) else line
            for line in read.lines
        ]
        return ReadPost(read.post, read.number, lines)

    def line(self, source: Line) -> ReadLine:
        """Players paste their stats from post to post, so most bookkeeping has been read before."""
        if source.rolls:  # equal rolls are still different rolls
            return self._parsed(source)
        if known := self._bookkeeping.get(source):
            return known.twin()
        line = self._parsed(source)
        if line.mechanical:
            self._bookkeeping[source] = line
        return line

    def _parsed(self, source: Line) -> ReadLine:
        line = ReadLine(source, masked(source), self._vocabulary)
        if excess := excess_of(line.plain):
            return self._left_out(source, excess)
        line.aside = bool(_OPENS_ASIDE.match(line.plain))
        if self._vocabulary.reads_story or not _is_plainly_story(line):
            tokens = tokenize(line.plain, self._vocabulary, self._names)
            if self._vocabulary.separate_figures:
                line.tokens = single_amounts(tokens, source)
            else:
                line.tokens = fold_amounts(tokens, source, only_dice=self._vocabulary.own_sums)
            line.claims = list(find_claims(line))
            line.mechanical = line.aside or _is_bookkeeping(line)
            line.doubtful = not line.mechanical and any(map(_ends_clause, line.claims))
            line.mechanical |= line.doubtful
            line.unread = _looks_unread(line)
        return line

    def _left_out(self, source: Line, excess: Excess) -> ReadLine:
        shown = start_of(source)
        return ReadLine(shown, " " * len(shown.text), self._vocabulary, unread=True, excess=excess)


def _is_plainly_story(line: ReadLine) -> bool:
    """The cheap test that spares most of a post the parser."""
    if line.aside or _HAS_FIGURE.search(line.plain) or SPELLED_FIGURE.search(line.plain):
        return False
    words = WORD.findall(line.plain)
    has_jargon = not line.vocabulary.key_words.isdisjoint(words) or line.whole.says("bookkeeping")
    return len(words) > _SHORT_LINE and not has_jargon


def _is_bookkeeping(line: ReadLine) -> bool:
    keys, whole = line.vocabulary.key_terminals, line.whole
    figures = [claim for claim in line.claims if claim.kind != "number" and claim.amounts]
    has_sum = any(amount.out_of is not None or amount.operands for amount in whole.amounts)
    if has_sum or len(figures) > 1 or any(claim.find(*keys) for claim in figures):
        return True
    return any(token.dice for token in line.tokens) or whole.says("bookkeeping") or _is_mostly_jargon(line)


def _is_mostly_jargon(line: ReadLine) -> bool:
    """A key word, or a box or label round the line, makes up for a few ordinary words."""
    words = [token.type for token in line.tokens if token.is_word or token.amount]
    jargon = sum(word not in _PLAIN_ENGLISH for word in words)
    key = sum(word in line.vocabulary.key_terminals for word in words)
    source = line.source
    set_apart = source.bold or source.spoiler or source.quotes or line.whole.find("COLON", "BAR")
    return jargon > 0 and words.count("WORD") <= jargon + 2 * key + (3 if set_apart else 0)


def _ends_clause(claim: Claim) -> bool:
    """As "and he stays at 33." does; "room for two" is story all the same."""
    closed = not claim.after or claim.after[0].type in ("STOP", "COMMA", "AND", "RP")
    return closed and claim.kind != "number" and bool(claim.amounts) and claim.tokens[0].type != "FOR"


def _looks_unread(line: ReadLine) -> bool:
    keyed = line.whole.find(*line.vocabulary.key_terminals)
    understood = any(claim.kind != "number" for claim in line.claims) or line.whole.find("ROLL")
    return bool(line.mechanical and keyed and line.whole.amounts and not understood)
