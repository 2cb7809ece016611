"""Reads lines with a game's grammar, and tells bookkeeping from story."""

import re
from collections.abc import Iterator, Mapping, Sequence

from auditor.reading.amounts import fold_amounts
from auditor.reading.claims import WORD, Claim, ReadLine, ReadPost
from auditor.reading.lines import ROLL_MARK, masked
from auditor.reading.parsing import grammar
from auditor.reading.tokens import SPELLED_FIGURE, Token, tokenize
from auditor.reading.vocabulary import Term, Vocabulary
from auditor.thread import Line, Post

LONGEST_LINE = 5_000  # characters; a longer line is reported as unread if it holds a figure
_ABSURD_NUMBER = re.compile(r"\d[\d,.]{15}")
_HAS_FIGURE = re.compile(rf"[\d{ROLL_MARK}]")
_OPENS_ASIDE = re.compile(r"\W*(ooc|edit|eta)\b|\s*[(\[{]")
_SHORT_LINE = 12  # words
_LINKS = frozenset({"COLON", "EQUALS", "DASH", "ARROW"})
_PLAIN_ENGLISH = frozenset({"WORD", "AND", "FROM", "FOR", "OF", "YOU", "ME", "TO", "AT", "NAME", "NONE"})


def _ends_clause(claim: Claim) -> bool:
    following = claim.after[:1]
    closed = not following or following[0].type in ("STOP", "COMMA", "AND", "RP")
    return closed and claim.kind != "number" and bool(claim.amounts) and claim.tokens[0].type != "FOR"


class Reader:
    def __init__(self, vocabulary: Vocabulary, names: Mapping[str, Term] | None = None) -> None:
        self._vocabulary, self._names = vocabulary, names or {}

    def post(self, post: Post, number: int, lines: Sequence[Line]) -> ReadPost:
        return ReadPost(post, number, [self.line(line) for line in lines])

    def line(self, source: Line) -> ReadLine:
        line = ReadLine(source, masked(source), self._vocabulary)
        line.aside = bool(_OPENS_ASIDE.match(line.plain))
        has_figure, words = bool(_HAS_FIGURE.search(line.plain)), WORD.findall(line.plain)
        if len(line.plain) > LONGEST_LINE or _ABSURD_NUMBER.search(line.plain):
            line.unread = has_figure
        elif has_figure or line.aside or len(words) <= _SHORT_LINE or self._has_jargon(line, words):
            line.tokens = fold_amounts(tokenize(line.plain, self._vocabulary, self._names), source)
            line.claims = list(self._claims(line))
            line.mechanical = line.aside or self._is_bookkeeping(line)
            line.doubtful = not line.mechanical and any(map(_ends_clause, line.claims))
            line.mechanical |= line.doubtful
            line.unread = self._looks_unread(line)
        return line

    def _has_jargon(self, line: ReadLine, words: list[str]) -> bool:
        keyed = not self._vocabulary.key_words.isdisjoint(words)
        return keyed or line.whole.says("bookkeeping") or SPELLED_FIGURE.search(line.plain) is not None

    def _claims(self, line: ReadLine) -> Iterator[Claim]:
        tokens, phrases = line.tokens, grammar(self._vocabulary.game)
        types = [token.type for token in tokens]
        at = 0
        while at < len(tokens):
            phrase, length = phrases.longest(types, at)
            if length > 2 and tokens[at + length - 1].is_word and types[at + length : at + length + 1] == ["COLON"]:
                # A word before a colon labels what follows it.
                shorter = phrases.longest(types, at, at + length - 1)
                phrase, length = shorter if shorter[0] and types[at + length - 1] != "NAME" else (phrase, length)
            if phrase is None or self._takes_anothers_figure(tokens, at, length):
                at += 1
                continue
            yield Claim(line, tokens[at].start, tokens[at + length - 1].end, str(phrase.data))
            at += length

    def _takes_anothers_figure(self, tokens: Sequence[Token], at: int, length: int) -> bool:
        """In "full hp | 5 dmg" the 5 belongs to the unit after it, not to the label before."""
        types = [token.type for token in tokens[at : at + length + 2]] + ["STOP", "STOP"]
        keys = self._vocabulary.key_terminals
        if length == 2 and types[0] == "AMOUNT" and types[1] in keys and types[2] == "AMOUNT":
            # In "luck 3 def 50" the 3 has a label of its own, even if it is not a known one.
            touching = tokens[at + 1].end == tokens[at + 2].start
            return touching or (
                at > 0
                and tokens[at - 1].type == "WORD"
                and not self._vocabulary.is_common(tokens[at - 1].text)
                and tokens[at].amount.signed
            )
        spoken_of = "BAR" in types[:length] or (at > 0 and tokens[at - 1].type in ("WORD", "NONE"))
        labelled = (
            spoken_of and types[0] in keys and types[length - 1] == "AMOUNT" and _LINKS.isdisjoint(types[:length])
        )
        return labelled and types[length] in keys and types[length + 1] in ("STOP", "COMMA", "RP", "TO", "FROM")

    def _is_bookkeeping(self, line: ReadLine) -> bool:
        keys = self._vocabulary.key_terminals
        if any(token.dice for token in line.tokens) or line.whole.says("bookkeeping"):
            return True
        words = [token for token in line.tokens if token.is_word or token.amount]
        known = sum(token.type not in _PLAIN_ENGLISH for token in words)
        unknown = sum(token.type == "WORD" for token in words)
        keyed = sum(bool(claim.find(*keys)) and bool(claim.amounts) for claim in line.claims)
        ratios = sum(amount.out_of is not None or bool(amount.operands) for amount in line.whole.amounts)
        terms = sum(token.type in keys for token in words)
        source = line.source
        set_apart = source.bold or source.spoiler or bool(source.quotes) or line.whole.find("COLON", "BAR") is not None
        phrases = sum(claim.kind != "number" and bool(claim.amounts) for claim in line.claims)
        return bool(keyed or ratios) or phrases > 1 or (known > 0 and unknown <= known + 2 * terms + 3 * set_apart)

    def _looks_unread(self, line: ReadLine) -> bool:
        keyed = line.whole.find(*self._vocabulary.key_terminals)
        understood = any(claim.kind != "number" for claim in line.claims) or line.whole.find("ROLL")
        return bool(line.mechanical and keyed and line.whole.amounts and not understood)
