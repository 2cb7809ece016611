"""Picks a game's phrases out of a line, from left to right, and settles which label a figure belongs to."""

from collections.abc import Iterator, Sequence
from sys import intern

from auditor.reading.claims import Claim, ReadLine
from auditor.reading.parsing import grammar
from auditor.reading.tokens import Token
from auditor.reading.vocabulary import Vocabulary

_LINKS = frozenset({"COLON", "EQUALS", "DASH", "ARROW"})
_AFTER_A_UNIT = frozenset({"STOP", "COMMA", "RP", "TO", "FROM"})
_LINE_END = Token("STOP", "", -1, -1)


def find_claims(line: ReadLine) -> Iterator[Claim]:
    phrases = grammar(line.vocabulary.game)
    tokens = [_LINE_END, *line.tokens, _LINE_END, _LINE_END]
    types = [token.type for token in tokens]
    free = 1
    for at in phrases.openings(types):
        if at < free:
            continue
        phrase, length = phrases.longest(types, at, len(line.tokens) + 1)
        if phrase is None:
            continue
        last = tokens[at + length - 1]
        if length > 2 and last.is_word and last.type != "NAME" and types[at + length] == "COLON":
            # A word before a colon labels what follows it.
            shorter = phrases.longest(types, at, at + length - 1)
            phrase, length = shorter if shorter[0] else (phrase, length)
        elif length > 3 and _starts_next_item(types[at + length - 2 : at + length + 2], line.vocabulary):
            shorter = phrases.longest(types, at, at + length - 2)
            phrase, length = shorter if shorter[0] else (phrase, length)
        before, own, after = tokens[at - 1], tokens[at : at + length], tokens[at + length : at + length + 2]
        around = (before, own, after, line.vocabulary)
        if phrase is not None and not _takes_a_label(*around) and not _takes_a_figure(*around):
            yield Claim(line, own[0].start, own[-1].end, intern(str(phrase.data)))
            free = at + length


def _starts_next_item(types: Sequence[str], vocabulary: Vocabulary) -> bool:
    """In "rolled 5 and 2, 6 damage" the last figure goes with its unit, and is no third die."""
    return types[:2] == ["COMMA", "AMOUNT"] and types[2] in vocabulary.key_terminals and types[3] in _AFTER_A_UNIT


def _takes_a_label(before: Token, own: Sequence[Token], after: Sequence[Token], vocabulary: Vocabulary) -> bool:
    """In "luck +3 def 50" and "3 def50" the label goes with the figure after it."""
    figure, label = own[0].amount, own[-1]
    if len(own) != 2 or figure is None or label.type not in vocabulary.key_terminals or after[0].amount is None:
        return False
    has_its_own = before.type == "WORD" and not vocabulary.is_common(before.text) and figure.signed
    return has_its_own or label.end == after[0].start


def _takes_a_figure(before: Token, own: Sequence[Token], after: Sequence[Token], vocabulary: Vocabulary) -> bool:
    """In "full hp | 5 dmg" the 5 goes with the unit after it, not with the label before."""
    if after[0].type not in vocabulary.key_terminals or after[1].type not in _AFTER_A_UNIT:
        return False
    types = {token.type for token in own}
    labelled = own[0].type in vocabulary.key_terminals and own[-1].amount is not None and types.isdisjoint(_LINKS)
    only_spoken_of = "BAR" in types or before.type in ("WORD", "NONE")
    return labelled and only_spoken_of
