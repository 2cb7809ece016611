"""From plain text to the grammar's terminals: Lark lexes, then the vocabulary and the cast name the words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from sys import intern

from lark import Lark

from auditor import bundled
from auditor.reading.amounts import Amount, Dice
from auditor.reading.vocabulary import Branch, Term, Vocabulary

PUNCTUATION = frozenset({"ARROW", "EQUALS", "PLUS", "MINUS", "DASH", "TIMES", "PERCENT", "SLASH"}) | frozenset(
    {"LP", "RP", "COLON", "COMMA", "STOP", "BAR"}
)
NO_WORDS = PUNCTUATION | {"NUMBER", "AMOUNT", "DICE", "ROLL"}
_SPELLED = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(f"{_SPELLED} eighteen nineteen twenty".split(), 1)},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 3)},
    "zero": 0,
}
_PLAIN_WORD = r"(?!x\b)[a-z]++(?![\w'])"  # can only be a WORD, and a run of them is most of any story
_HEART_BESIDE_NUMBER = re.compile(r"\d[♥❤♡💗💖]|[♥❤♡💗💖][\d:]")
SPELLED_FIGURE = re.compile(rf"\b(?:at|to|on|for|takes?|took|does|deals?) (?:{'|'.join(_NUMBER_WORDS)})\b")
_BEFORE_SPELLED_NUMBER = frozenset(
    {"FOR", "TAKES", "DEALS", "AT", "NEED", "ROLLED", "HEAL", "PLUS", "MINUS", "NATURAL"}
)


@dataclass(slots=True, unsafe_hash=True)
class Token:
    """Never changed once it is given out. A frozen one would take four times as long to make."""

    type: str
    text: str
    start: int
    end: int
    meaning: str = ""  # which of its terminal's meanings; for a NAME, the character
    amount: Amount | None = None
    dice: Dice | None = None

    @property
    def is_word(self) -> bool:
        return self.type not in NO_WORDS


@cache
def _lexer() -> re.Pattern[str]:
    """The terminals of tokens.lark in Lark's own order, as one pattern. Lark's loop round them is five times slower."""
    lark = Lark.open(str(bundled.folder("grammars") / "tokens.lark"), parser=None, lexer="basic")
    patterns = {terminal.name: terminal.pattern.to_regexp() for terminal in lark.lexer.terminals}  # type: ignore[attr-defined]
    ignored = "|".join(patterns.pop(name) for name in lark.ignore_tokens)
    named = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(f"(?:{ignored})*+(?:(?P<PROSE>{_PLAIN_WORD}(?: {_PLAIN_WORD})*+)|{named}|)")


def lex(text: str) -> list[Token]:
    tokens = []
    for found in _lexer().finditer(text):
        if (kind := found.lastgroup) == "PROSE":
            start = found.start(kind)
            for word in found[kind].split():
                end = start + len(word)
                tokens.append(Token("WORD", intern(word), start, end))
                start = end + 1
        elif kind:
            tokens.append(Token(kind, found[kind], found.start(kind), found.end()))
    return tokens


def tokenize(text: str, vocabulary: Vocabulary, names: Mapping[str, Term]) -> list[Token]:
    tokens = _spelled_numbers(_named(_without_dots(lex(text), vocabulary), text, vocabulary, names), vocabulary)
    types = {token.type for token in tokens}
    if "FILLER" in types:
        tokens = [token for token in tokens if token.type != "FILLER"]
    if "RP" in types:
        tokens = _unboxed_labels(tokens, vocabulary)
    if "SLASH" in types:
        tokens = _slashes_as_bars(tokens, vocabulary)
    return _ellipsis_as_colon(tokens, vocabulary)


def spelled_out(words: Iterable[str]) -> list[int]:
    """The numbers among these words, which are tokens of their own only where a figure is expected."""
    return [_NUMBER_WORDS[word] for word in words if word in _NUMBER_WORDS]


def may_be_more_than_a_name(word: str, vocabulary: Vocabulary) -> bool:
    return word in vocabulary.first_words or word in _NUMBER_WORDS


def with_names(tokens: Sequence[Token], text: str, names: Mapping[str, Term]) -> list[Token]:
    """What `tokenize` would have given had it known the names, if none of them `may_be_more_than_a_name`."""
    named: list[Token] = []
    for token in tokens:
        if token.type == "WORD" and (term := names.get(token.text.removesuffix("'s"))):
            start = token.start
            last = named[-1] if named else token
            if Term(last.type, last.meaning) == term and not text[last.end : start].strip(" \"'#_."):
                start = named.pop().start
            token = Token(term.terminal, text[start : token.end], start, token.end, term.meaning)
        named.append(token)
    return named


def _unboxed_labels(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Reads "[HP] 40 [DR] 1" as "HP: 40 | DR: 1". In "+25 (melee) +10 (ranged)" the labels follow their figures."""
    types = [token.type for token in tokens]
    closers = (at for at in range(2, len(types) - 1) if types[at] == "RP" and types[at - 2] == "LP")
    boxes = [at for at in closers if types[at - 1] in vocabulary.key_terminals and _figure_follows(types, at)]
    lead = set(types[: boxes[0] - 2]) if boxes else set()
    if lead & {"NUMBER", "DICE", "ROLL"} or (len(boxes) == 1 and lead - PUNCTUATION):
        return tokens
    unboxed = {at - 2: "BAR" for at in boxes} | dict.fromkeys(boxes, "COLON")
    retyped = (replace(token, type=unboxed[at]) if at in unboxed else token for at, token in enumerate(tokens))
    return [token for at, token in enumerate(retyped) if at or at not in unboxed]


def _slashes_as_bars(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """In "HP 20 / 5 damage" each figure has its own label, so they are no fraction."""
    keys = vocabulary.key_terminals
    for at in [at for at, token in enumerate(tokens[2:-2], 2) if token.type == "SLASH"]:
        figure, slash, following, unit, *rest = tokens[at - 1 : at + 4]
        label = tokens[at - 3 if at > 2 and tokens[at - 2].type == "COLON" else at - 2]
        apart = figure.type == following.type == "NUMBER" and figure.end < slash.start and slash.end < following.start
        ends = not rest or rest[0].type in ("STOP", "BAR", "SLASH", "COMMA", "RP")
        if apart and ends and label.type in keys and unit.type in keys and label.type != unit.type:
            tokens[at] = replace(slash, type="BAR")
    return tokens


def _figure_follows(types: Sequence[str], at: int) -> bool:
    following = (kind for kind in types[at + 1 : at + 4] if kind not in ("COLON", "DASH", "PLUS", "MINUS", "LP"))
    return next(following, None) == "NUMBER"


def _ellipsis_as_colon(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """The dots after a label that opens a line, as in "Bonus... Snow Fort", end no sentence."""
    match tokens:
        case [label, dots, _, *_] if label.type in vocabulary.key_terminals and dots.text.startswith(".."):
            return [label, replace(dots, type="COLON"), *tokens[2:]]
    return tokens


def _without_dots(raw: list[Token], vocabulary: Vocabulary) -> list[Token]:
    return [token for at, token in enumerate(raw) if token.text != "." or not _shortens(raw, at, vocabulary)]


def _shortens(raw: list[Token], at: int, vocabulary: Vocabulary) -> bool:
    """The full stop of "Def. 50" and the last of "S.A." end no sentence."""
    if not 0 < at < len(raw) - 1 or raw[at - 1].end != raw[at].start:
        return False
    shortened = vocabulary.cue("abbreviation")
    word, lead, following = raw[at - 1], raw[max(0, at - 2)], raw[at + 1]
    is_label = shortened.fullmatch(word.text) and lead.type not in ("NUMBER", "ROLL")
    if is_label and (following.type != "WORD" or shortened.fullmatch(following.text)):
        return True
    return word.type == "WORD" and len(word.text) == 1 and lead.text == "."


def _named(raw: Sequence[Token], text: str, vocabulary: Vocabulary, names: Mapping[str, Term]) -> list[Token]:
    """Renames the lexer's tokens in place, since nobody else has seen them yet."""
    named: list[Token] = []
    after, first_words = 0, vocabulary.first_words
    for at, first in enumerate(raw):
        if at < after:
            continue
        named.append(first)
        term = None
        if first.type == "WORD":
            if first.text in first_words:
                branch = first_words[first.text]
                term, after = _longest_term(raw, at + 1, branch) if branch.longer else (branch.term, at + 1)
            if term is None and names and (term := names.get(first.text.removesuffix("'s"))):
                after = at + 1
                while after < len(raw) and names.get(raw[after].text.removesuffix("'s")) == term:
                    after += 1
        elif first.type == "BAR" and _HEART_BESIDE_NUMBER.search(text, max(0, first.start - 1), first.end + 1):
            term, after = vocabulary.terms.get(("hp",)), at + 1
        if term is not None:
            first.type, first.meaning = term.terminal, term.meaning
            if after > at + 1:
                first.end = raw[after - 1].end
                first.text = text[first.start : first.end]
    return named


def _longest_term(raw: Sequence[Token], after: int, branch: Branch) -> tuple[Term | None, int]:
    """`branch` is of the word before `after`."""
    term, end = branch.term, after if branch.term else 0
    while after < len(raw):
        token = raw[after]
        after += 1
        if token.text in branch.longer:
            branch = branch.longer[token.text]
            if branch.term:
                term, end = branch.term, after
        elif token.text not in ("-", ".") or not _joins_words(token, raw[after - 2]):
            break
    return term, end


def _joins_words(token: Token, before: Token) -> bool:
    """As in "at-will" and "off. A"; a full stop after a whole word ends a sentence."""
    shortened = token.text == "." and len(before.text) <= 3 and before.text not in ("hp", "mp", "bp", "dr", "dmg")
    return token.start == before.end and (token.text == "-" or shortened)


def _spelled_numbers(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """Turns "five damage" and "down to twenty-one" into figures, and leaves "the second one" alone."""
    if _NUMBER_WORDS.keys().isdisjoint([token.text for token in tokens]):
        return tokens
    out: list[Token] = []
    after = 0
    for at, token in enumerate(tokens):
        if at < after:
            continue
        if token.text in _NUMBER_WORDS:
            value, after = _NUMBER_WORDS[token.text], at + 1
            unit = after + (after < len(tokens) and tokens[after].text == "-")
            if value >= 20 and unit < len(tokens) and _NUMBER_WORDS.get(tokens[unit].text, 10) < 10:
                value, after = value + _NUMBER_WORDS[tokens[unit].text], unit + 1
            has_unit = after < len(tokens) and tokens[after].type in (*vocabulary.key_terminals, "LEFT")
            ends_clause = after == len(tokens) or not tokens[after].is_word or tokens[after].type == "AND"
            lead = out[-1].type if out else None
            announced = lead in _BEFORE_SPELLED_NUMBER or (lead in ("TO", "COLON") and ends_clause)
            if has_unit or announced or vocabulary.spelled_figures:
                token = replace(token, type="NUMBER", text=str(value), end=tokens[after - 1].end)
            else:
                after = at + 1
        out.append(token)
    return out
