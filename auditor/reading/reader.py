"""Reads lines with a game's grammar, and tells bookkeeping from story."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence

from auditor.reading.capitals import Case, case_of
from auditor.reading.claims import Claim, ReadLine, ReadPost
from auditor.reading.content import Content, Shelf
from auditor.reading.excess import REST_OF_POST, Excess, excess_of, lines_that_fit, start_of
from auditor.reading.folding import fold_amounts, single_amounts
from auditor.reading.lines import ROLL_MARK, WORD, masked
from auditor.reading.phrases import find_claims
from auditor.reading.tokens import NO_WORDS, SPELLED_FIGURE, Token, may_be_more_than_a_name, tokenize, with_names
from auditor.reading.vocabulary import Folds, Term, Vocabulary
from auditor.thread import Line, Post

_HAS_FIGURE = re.compile(rf"[\d{ROLL_MARK}]")
_OPENS_ASIDE = re.compile(r"\W*(ooc|edit|eta)\b|\s*[(\[{]")
_SHORT_LINE = 12  # words
_PLAIN_ENGLISH = frozenset({"WORD", "AND", "FROM", "FOR", "OF", "YOU", "ME", "TO", "AT", "NAME", "NONE"})
_NO_JARGON = _PLAIN_ENGLISH | (NO_WORDS - {"AMOUNT"})


class Reader:
    def __init__(
        self, vocabulary: Vocabulary, names: Mapping[str, Term] | None = None, shelf: Shelf | None = None
    ) -> None:
        self._vocabulary, self._names, self._shelf = vocabulary, names or {}, shelf
        # Players paste their stats from post to post, so most bookkeeping has been read before.
        self._known: dict[Hashable, ReadLine] = {}

    def post(self, post: Post, number: int, lines: Sequence[Line]) -> ReadPost:
        count = lines_that_fit(lines)
        rest = [self._left_out(line, REST_OF_POST) for line in lines[count : count + 1]]
        read = ReadPost(post, number, [*map(self.line, lines[:count]), *rest])
        if (case := case_of(lines[:count])) is not Case.MIXED:
            for line in read.lines:
                line.case = case
        return read

    def again(self, read: ReadPost) -> ReadPost:
        """A post that was read before the names were known. Its lines with a name in them are changed in place."""
        for line in read.lines:
            if found := self._names.keys() & line.content.words:
                self._put_names_in(line, found)
        return ReadPost(read.post, read.number, read.lines)

    def line(self, source: Line) -> ReadLine:
        shape = _shape(source)
        if known := self._known.get(shape):
            content = self._content_like(known, source)
            return ReadLine(source, content, self._vocabulary).read_as(known, content)
        plain = masked(source)
        if excess := excess_of(plain):
            return self._left_out(source, excess)
        line = ReadLine(source, Content(source, plain, []), self._vocabulary)
        line.aside = bool(_OPENS_ASIDE.match(plain))
        if self._vocabulary.reads_story or not _is_plainly_story(line):
            _judge(line, self._tokens(line))
        return self._kept(line, shape)

    def _put_names_in(self, line: ReadLine, found: Collection[str]) -> None:
        if known := self._known.get(shape := _shape(line.source)):
            line.read_as(known, self._content_like(known, line.source))
        elif line.tokens:
            afresh = any(may_be_more_than_a_name(word, self._vocabulary) for word in found)
            _judge(line, self._tokens(line) if afresh else with_names(line.tokens, line.plain, self._names))
            self._kept(line, shape)

    def _tokens(self, line: ReadLine) -> list[Token]:
        tokens = tokenize(line.plain, self._vocabulary, self._names)
        if self._vocabulary.folds is Folds.NOTHING:
            return single_amounts(tokens, line.source)
        return fold_amounts(tokens, line.source, only_dice=self._vocabulary.folds is Folds.DICE)

    def _kept(self, line: ReadLine, shape: Hashable) -> ReadLine:
        if line.mechanical or len(line.tokens) in range(1, _SHORT_LINE):
            self._known[shape] = line
        self._shelved(line.content)
        return line

    def _content_like(self, known: ReadLine, source: Line) -> Content:
        if not source.rolls:
            return known.content
        return self._shelved(known.content.with_rolls_of(source))

    def _shelved(self, content: Content) -> Content:
        if self._shelf:
            content.shelve(self._shelf)
        return content

    def _left_out(self, source: Line, excess: Excess) -> ReadLine:
        shown = start_of(source)
        line = ReadLine(shown, Content(shown, " " * len(shown.text), [], excess), self._vocabulary)
        line.unread = True
        return line


def _shape(line: Line) -> Hashable:
    """Equal for lines that differ only in what their rolls came to."""
    if not line.rolls:
        return line
    edges = [0, *(edge for placed in line.rolls for edge in (placed.start, placed.end)), len(line.text)]
    between = (line.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    dice = ((placed.roll.count, placed.roll.sides, placed.roll.modifier) for placed in line.rolls)
    return *edges, *between, *dice, line.struck, line.quotes, line.spoiler, line.bold


def _judge(line: ReadLine, tokens: list[Token]) -> None:
    line.content = line.content.with_tokens(tokens)
    line.claims = tuple(find_claims(line))
    line.mechanical = line.aside or _is_bookkeeping(line)
    line.doubtful = not line.mechanical and any(map(_ends_clause, line.claims))
    line.mechanical |= line.doubtful
    line.unread = line.mechanical and _looks_unread(line)


def _is_plainly_story(line: ReadLine) -> bool:
    """The cheap test that spares most of a post the parser."""
    if line.aside or len(line.content.words) <= _SHORT_LINE or _HAS_FIGURE.search(line.plain):
        return False
    keys = line.vocabulary.key_words
    # A line's words have lost their possessive endings, and "power's" is no key word.
    keyed = not keys.isdisjoint(WORD.findall(line.plain) if "'s" in line.plain else line.content.words)
    return not (keyed or line.whole.says("bookkeeping") or SPELLED_FIGURE.search(line.plain))


def _is_bookkeeping(line: ReadLine) -> bool:
    keys, whole = line.vocabulary.key_terminals, line.whole
    figures = [claim for claim in line.claims if claim.kind != "number" and claim.amounts]
    has_sum = line.holds("AMOUNT") and any(one.out_of is not None or one.operands for one in whole.amounts)
    if has_sum or len(figures) > 1 or any(claim.find(*keys) for claim in figures):
        return True
    return line.holds("DICE", "ROLL") or whole.says("bookkeeping") or _is_mostly_jargon(line)


def _is_mostly_jargon(line: ReadLine) -> bool:
    """A key word, or a box or label round the line, makes up for a few ordinary words."""
    types = [token.type for token in line.tokens]
    jargon = sum(map(types.count, line.content.types - _NO_JARGON))
    key = sum(map(types.count, line.content.types & line.vocabulary.key_terminals))
    source = line.source
    set_apart = source.bold or source.spoiler or source.quotes or line.holds("COLON", "BAR")
    return jargon > 0 and types.count("WORD") <= jargon + 2 * key + (3 if set_apart else 0)


def _ends_clause(claim: Claim) -> bool:
    """As "and he stays at 33." does; "room for two" is story all the same."""
    closed = not claim.after or claim.after[0].type in ("STOP", "COMMA", "AND", "RP")
    return closed and claim.kind != "number" and bool(claim.amounts) and claim.tokens[0].type != "FOR"


def _looks_unread(line: ReadLine) -> bool:
    understood = any(claim.kind != "number" for claim in line.claims) or line.holds("ROLL")
    return not understood and line.holds("AMOUNT") and line.holds(*line.vocabulary.key_terminals)
