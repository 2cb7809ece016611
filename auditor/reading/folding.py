"""Folds numbers, sums and dice into single tokens, by grammars/amounts.lark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from auditor.reading.amounts import Dice
from auditor.reading.arithmetic import token_of
from auditor.reading.parsing import grammar
from auditor.reading.tokens import PUNCTUATION, Token
from auditor.thread import Line

_SPOKEN_SIGNS = {
    **dict.fromkeys(("less", "minus"), "DASH"),
    "plus": "PLUS",
    "times": "TIMES",
    **dict.fromkeys(("makes", "equals", "becomes", "leaves", "leaving", "gives"), "EQUALS"),
}
_FIGURES = frozenset({"NUMBER", "DICE", "ROLL"})
_ARITHMETIC = _FIGURES | PUNCTUATION
_DICE_PHRASES = ("dice", "typed_roll", "forum_roll")
_MOST_DICE = 10  # a larger count is a total run together with its expression, as copied text shows a roll
_LETTERS = {"NUMBER": "n", "WORD": "w", "LP": "(", "RP": ")", "PLUS": "+", "DASH": "+", "EQUALS": "=", "ARROW": "="}
_FIRST_NOTE = re.compile(r"(?<!\+)n(\(w{1,3}\))(?=(?:\+n(?:w|\(w{1,3}\))?)+=n)")


def fold_amounts(tokens: list[Token], line: Line, *, only_dice: bool = False) -> list[Token]:
    kinds = {token.type for token in tokens}
    if kinds.isdisjoint(_FIGURES):
        return tokens
    tokens = _spoken_ratios(tokens)
    if "DICE" in kinds:
        tokens = list(_unglued(tokens))
    types, sums = _arithmetic_types(tokens), grammar("amounts")
    folded: list[Token] = []
    free = 0
    for at in sums.openings(types):
        phrase, length = sums.longest(types, at) if at >= free else (None, 0)
        if phrase is not None and (not only_dice or phrase.data in _DICE_PHRASES):
            folded += [*tokens[free:at], token_of(phrase, tokens[at : at + length], line)]
            free = at + length
    return folded + tokens[free:]


def single_amounts(tokens: list[Token], line: Line) -> list[Token]:
    """Each number and roll by itself, with the signs between them left for the game's grammar."""
    return [fold_amounts([one], line)[0] if one.type in _FIGURES else one for one in _spoken_ratios(tokens)]


def with_rolls_of(line: Line, tokens: list[Token]) -> list[Token]:
    """The folded tokens of a like line, with this line's rolls in them."""
    rolls = {placed.start: placed.roll for placed in line.rolls}

    def rolled(token: Token, dice: Dice) -> Token:
        own = Dice(rolls[token.start], True, dice.added, dice.written)
        return Token(token.type, line.text[token.start : token.end], token.start, token.end, dice=own)

    return [rolled(token, token.dice) if token.dice and token.dice.forum else token for token in tokens]


def _spoken_ratios(tokens: list[Token]) -> list[Token]:
    """Reads "70 of 70" and "9 out of 20" as 70/70 and 9/20."""
    numbers = [at for at, token in enumerate(tokens) if token.type == "NUMBER"]
    for first, second in reversed(list(pairwise(numbers))):
        if second - first <= 3 and " ".join(one.text for one in tokens[first + 1 : second]) in ("of", "out of"):
            tokens = [*tokens[: first + 1], replace(tokens[second - 1], type="SLASH"), *tokens[second:]]
    return tokens


def _unglued(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        count = token.text.partition("d")[0]
        if token.type == "DICE" and count and int(count) > _MOST_DICE and not count.endswith("0"):
            cut = len(count) - 1
            yield Token("NUMBER", count[:cut], token.start, token.start + cut)
            yield Token("DICE", token.text[cut:], token.start + cut, token.end)
        else:
            yield token


def _arithmetic_types(tokens: Sequence[Token]) -> list[str]:
    """The terminals of amounts.lark. Only a dash and a spoken sign depend on what is round them."""
    types = [
        _sign_type(tokens, at)
        if token.type == "DASH" or token.text in _SPOKEN_SIGNS
        else (token.type if token.type in _ARITHMETIC else "WORD")
        for at, token in enumerate(tokens)
    ]
    if "LP" in types and ("EQUALS" in types or "ARROW" in types):
        _unbracket_first_notes(types)
    return types


def _unbracket_first_notes(types: list[str]) -> None:
    """In "14 (base) + 6 = 20" the bracket holds a note. The grammar, seeing one token ahead, expects a working."""
    letters = "".join(_LETTERS.get(kind, ".") for kind in types)
    for found in _FIRST_NOTE.finditer(letters):
        types[found.start(1)] = types[found.end(1) - 1] = "WORD"


def _sign_type(tokens: Sequence[Token], at: int) -> str:
    token = tokens[at]
    if token.is_word:
        between = 0 < at < len(tokens) - 1 and tokens[at + 1].type in ("NUMBER", "PLUS")
        sign = _SPOKEN_SIGNS.get(token.text, "WORD") if between else "WORD"
        return sign if sign == "WORD" or tokens[at - 1].type in ("NUMBER", "ROLL") or sign == "EQUALS" else "WORD"
    if token.type == "DASH" and at and token.start > tokens[at - 1].end:
        # A dash with room round it parts two figures, unless the sum is brought to a result.
        for later in tokens[at + 1 :]:
            if later.type in ("EQUALS", "RP") or _SPOKEN_SIGNS.get(later.text) == "EQUALS":
                return "DASH"
            if later.type in ("BAR", "STOP", "COLON", "SLASH", "ROLL", "DICE"):
                break
        return "BAR"
    return token.type
