"""Rolls that players type without naming the dice, as in "atk 14+3 = 17"."""

from collections.abc import Iterator
from itertools import takewhile

from auditor.games.helluva.figures import additions, value
from auditor.games.helluva.told import told_rolls
from auditor.reading.claims import Claim, ReadLine, Span
from auditor.reading.parsing import LONGEST_PHRASE, grammar
from auditor.thread import Roll

_FACES = range(1, 21)
_ROLES = ("attack", "defence", "attack_alone", "defence_alone", "flight", "pursuit")
_LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "BAR", "LP", "RP", "ROLLED", "NATURAL", "DICE", "OF")
_BORDERS = ("STOP", "COMMA", "BAR", "SLASH", "NUMBER")
_POOLS = ("MINOR", "MAJOR", "HP")


def typed_rolls(line: ReadLine, above: ReadLine | None) -> Iterator[tuple[Roll, Span, Span, int | None]]:
    """Each roll with its label, its figures and the total given. A figure without its sum is a roll of no value."""
    free = 0
    told = told_rolls(line) if line.whole.find("PLUS") else {}
    for at, token in enumerate(line.tokens):
        if token.type != "NUMBER" or token.start < free:
            continue
        figure = line.span_of(token)
        leads = [one.type for one in line.tokens[at + 1 : at + 3]] == ["LP", "NUMBER"]  # "17 (14+3)"
        working, label = _sum_at(line, at + 2 * leads), _label_before(figure)
        addition = next(additions(working), None) if working else None
        in_words = told.get(token.start)
        if working and addition and addition.start in _FACES:
            free = working.end
            if label := _settled(label, working, above):
                roll = Roll(1, 20, addition.added, addition.start + addition.added)
                yield roll, label, working, value(token) if leads else addition.result
                continue
        if in_words:
            free = in_words[2].end
            yield in_words
        elif label and _is_a_lone_total(figure, label):
            yield Roll(1, 20), label, figure, value(token)


def _sum_at(line: ReadLine, at: int) -> Claim | None:
    """Parsed afresh, since "nat 20" and "5 Min" take a figure of the sum for themselves."""
    rest = line.tokens[at : at + LONGEST_PHRASE]
    if [token.type for token in line.tokens[max(0, at - 2) : at + 2]] == ["DICE", "LP", "NUMBER", "RP"]:
        del rest[1]  # "1d20 (9) + 4"
    types = list(takewhile(lambda name: name not in ("VS", "TO", "BEATS", *_POOLS), (token.type for token in rest)))
    phrase, length = grammar(line.vocabulary.game).longest(types, 0)
    if phrase is None or phrase.data != "sum":
        return None
    runs_into_a_tally = types[length - 2] == "NUMBER" and any(one.type in _POOLS for one in rest[length : length + 1])
    return None if runs_into_a_tally else Claim(line, rest[0].start, rest[length - 1].end, "sum")


def _label_before(figure: Span) -> Span | None:
    """The words that lead up to a figure, if the last of them says that it is a roll."""
    line, before = figure.line, figure.before
    if [token.type for token in before[:2]] == ["COLON", "NUMBER"]:  # "Attack 2:"
        before = before[2:]
    link = list(takewhile(lambda token: token.type in _LINKS or token.text == "with", before))
    words = list(takewhile(lambda token: token.type not in _BORDERS, before[len(link) :]))
    label = Span(line, (words or link or figure.tokens)[-1].start, figure.start)
    return label if (words and _is_role(line, words[0].text)) or label.find("ROLLED") else None


def _settled(label: Span | None, working: Span, above: ReadLine | None) -> Span | None:
    """The role may also follow the sum, as in "14+3 to hit", or head it. Another's roll has no label."""
    line, sentence = working.line, working.sentence
    if label and label.find("ROLLED") and not _names_a_side(label):
        label = sentence
    elif label is None and not any(token.is_word for token in working.before if token.start >= sentence.start):
        tail = Span(line, working.end, working.clause.end)
        if _is_role(line, tail.text) or _is_role(line, tail.text.removeprefix(" to ")):
            label = tail
        elif above and not working.before and _is_role(above, " ".join(above.whole.words)):
            label = above.whole
    return label if label and not (label.find("YOU") or label.says("supposing")) else None


def _is_role(line: ReadLine, words: str) -> bool:
    return any(line.may_say(cue) and line.is_cue(words.strip(), cue) for cue in _ROLES)


def _names_a_side(label: Span) -> bool:
    return label.says("attack") or label.says("defence")


def _is_a_lone_total(figure: Span, label: Span) -> bool:
    """As in "Attack: 17". Without a role, nothing tells "rolled 9" from a roll on the injury table."""
    following = figure.after[:1]
    goes_on = any(one.type == "COLON" or (one.is_word and one.type not in ("VS", "AND", "SO")) for one in following)
    return _names_a_side(label) and figure.line.mechanical and not (goes_on or label.find("DICE", "YOU"))
