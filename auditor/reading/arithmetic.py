"""Works out a phrase of grammars/amounts.lark: a figure, a sum or a roll."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import lark

from auditor.reading.amounts import Amount, Dice
from auditor.reading.parsing import Phrase
from auditor.reading.tokens import Token
from auditor.thread import Line, Roll


def token_of(phrase: Phrase, tokens: list[Token], line: Line) -> Token:
    """The one token that stands for these, which make up the phrase."""
    if len(tokens) == 1 and (lone := tokens[0]).type == "NUMBER":
        amount = _figure(("NUMBER", lone.text))
        return Token("AMOUNT", line.text[lone.start : lone.end], lone.start, lone.end, "", amount)
    return _Builder(tokens, line).token(phrase)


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
