"""Folds numbers, sums and dice into single tokens, by grammars/amounts.lark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import lark

from auditor.reading.parsing import Phrase, grammar
from auditor.reading.tokens import PUNCTUATION, Token
from auditor.thread import Line, Roll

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


@dataclass(frozen=True, slots=True)
class Amount:
    """A figure as written. For a sum with a result, `value` is the result that the writer gave."""

    exact: Fraction
    out_of: int | None = None
    signed: bool = False
    percent: bool = False
    operands: tuple[int, ...] = ()  # the figures that lead up to it
    worked: Fraction | None = None  # what those come to
    concluded: bool = True  # False for a sum without a result
    value: int = field(init=False, compare=False, repr=False)  # without any fraction

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", int(self.exact))


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice named in a line: rolled by the forum, typed with a result, or only mentioned."""

    roll: Roll
    forum: bool = False
    added: int = 0  # a modifier written after the roll instead of inside it
    written: int | None = None  # the total that the writer gives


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
            folded += [*tokens[free:at], _folded(phrase, tokens[at : at + length], line)]
            free = at + length
    return folded + tokens[free:]


def _folded(phrase: Phrase, tokens: list[Token], line: Line) -> Token:
    if len(tokens) == 1 and (lone := tokens[0]).type == "NUMBER":
        amount = _figure(("NUMBER", lone.text))
        return Token("AMOUNT", line.text[lone.start : lone.end], lone.start, lone.end, "", amount)
    return _Builder(tokens, line).token(phrase)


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
    out: list[Token] = []
    for token in tokens:
        if token.type == "NUMBER" and out and out[-1].text in ("of", "out of"):
            span = 2 if [before.text for before in out[-2:]] == ["out", "of"] else 1
            if len(out) > span and out[-span - 1].type == "NUMBER":
                out[-span:] = [replace(out[-1], type="SLASH")]
        out.append(token)
    return out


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


class _Builder:
    """Turns one parsed phrase into its token."""

    def __init__(self, tokens: Sequence[Token], line: Line) -> None:
        self._tokens, self._line = tokens, line

    def token(self, phrase: Phrase) -> Token:
        start, end = self._tokens[0].start, self._tokens[-1].end
        text = self._line.text[start:end]
        if phrase.data == "dice":
            return Token("DICE", text, start, end, dice=Dice(self._expression(phrase)))
        if phrase.data in ("typed_roll", "forum_roll"):
            dice = self._typed(phrase) if phrase.data == "typed_roll" else self._rolled(phrase)
            return Token("ROLL", text, start, end, dice=dice)
        return Token("AMOUNT", text, start, end, amount=self._amount(phrase))

    def _text(self, leaf: lark.Token) -> str:
        return self._tokens[int(leaf)].text

    def _number(self, leaf: lark.Token) -> Fraction:
        return _number(self._text(leaf))

    def _amount(self, phrase: Phrase) -> Amount:
        if phrase.data == "figure":
            return self._figure(phrase)
        parts = _branches(phrase)
        if phrase.data == "plain":
            return self._figure(parts[0])
        result, working = (parts[0], parts[1]) if phrase.data == "explained" else (parts[-1], parts[0])
        figures = [figure for part in parts if part is not result or len(parts) == 1 for figure in _figures(part)]
        operands = tuple(self._figure(figure).value for figure in figures)
        if phrase.data == "open_sum":
            return Amount(self._worked(working), operands=operands, worked=self._worked(working), concluded=False)
        worked = None if working.data == "figure" else self._worked(working)
        return replace(self._figure(result), operands=operands, worked=worked)

    def _figure(self, figure: Phrase) -> Amount:
        return _figure(*[(leaf.type, self._text(leaf)) for leaf in _leaves(figure)])

    def _worked(self, phrase: Phrase) -> Fraction:
        if phrase.data == "figure":
            figure = self._figure(phrase)
            return figure.exact / 100 if figure.percent else figure.exact
        terms: list[Fraction] = []
        operator, depth = "PLUS", 0
        for child in _flattened(phrase):
            if isinstance(child, lark.Token):
                depth += (child.type == "LP") - (child.type == "RP")
                if depth or child.type != "NUMBER":
                    operator = (
                        child.type if not depth and child.type in ("PLUS", "DASH", "MINUS", "TIMES") else operator
                    )
                    continue
            value = self._number(child) if isinstance(child, lark.Token) else self._worked(_inner(child))
            if operator == "TIMES":
                terms[-1] *= value
            else:
                terms.append(value if operator == "PLUS" else -value)
        return sum(terms, Fraction())

    def _modifier(self, phrase: Phrase) -> int:
        leaves = _leaves(phrase)
        signed = ((sign, number) for sign, number in pairwise(leaves) if number.type == "NUMBER")
        return sum(int(self._number(number)) * (1 if sign.type == "PLUS" else -1) for sign, number in signed)

    def _expression(self, dice: Phrase) -> Roll:
        count, _, sides = self._text(_leaves(dice)[0]).partition("d")
        return Roll(int(count or 1), int(sides), self._modifier(dice))

    def _typed(self, phrase: Phrase) -> Dice:
        dice, result = sorted(_branches(phrase), key=lambda part: part.data != "dice")
        roll, amount = self._expression(dice), self._amount(result)
        if not amount.operands:
            return Dice(replace(roll, total=amount.value))
        natural = amount.operands[0]
        added = int(amount.worked or natural) - natural - roll.modifier
        return Dice(replace(roll, total=natural + roll.modifier), added=added, written=amount.value)

    def _rolled(self, phrase: Phrase) -> Dice:
        roll = next(placed.roll for placed in self._line.rolls if placed.start == self._tokens[0].start)
        written = [self._figure(figure).value for figure in _branches(phrase)]
        return Dice(roll, forum=True, added=self._modifier(phrase), written=written[0] if written else None)


@lru_cache(maxsize=4096)
def _number(text: str) -> Fraction:
    return Fraction(re.sub("[, ']", "", text))


@lru_cache(maxsize=4096)
def _figure(*leaves: tuple[str, str]) -> Amount:
    """From the terminal and the text of each of its tokens."""
    kinds = [kind for kind, _ in leaves]
    numbers = [_number(text) for kind, text in leaves if kind == "NUMBER"]
    return Amount(
        -numbers[0] if kinds[0] == "MINUS" else numbers[0],
        out_of=int(numbers[1]) if len(numbers) > 1 else None,
        signed=kinds[0] != "NUMBER",
        percent="PERCENT" in kinds,
    )


def _leaves(phrase: Phrase) -> list[lark.Token]:
    return [child for child in phrase.children if isinstance(child, lark.Token)]


def _branches(phrase: Phrase) -> list[Phrase]:
    return [child for child in phrase.children if isinstance(child, lark.Tree)]


def _inner(phrase: Phrase) -> Phrase:
    return _branches(phrase)[0] if phrase.data == "group" else phrase


def _flattened(phrase: Phrase) -> Iterator[Phrase | lark.Token]:
    for child in phrase.children:
        if isinstance(child, lark.Tree) and child.data == "sum":
            yield from _flattened(child)
        else:
            yield child


def _figures(phrase: Phrase) -> list[Phrase]:
    return [phrase] if phrase.data == "figure" else [figure for part in _branches(phrase) for figure in _figures(part)]
