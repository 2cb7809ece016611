"""One cell of a table: what its label stands for, and which of its figures counts."""

from dataclasses import dataclass
from itertools import pairwise

from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.reading.nearby import kinds
from auditor.reading.claims import ReadLine, Span
from auditor.replay.bout import Stated

_RULES = frozenset("|\t│┃║¦")
_LABELS = {
    "ROUND": "round",
    "COUNTER": "counter",
    "TAKES": "taken",
    "HP": "hp",
    "DEALS": "dealt",
    "DAMAGE": "damage",
    "ROLLED": "die",
    "DICE": "die",
    "MITIGATION": "working",
    "BONUS": "working",
    "STAT": "working",
    "TOTAL": "working",
}


@dataclass(frozen=True)
class Entry:
    cat: str
    label: str | None
    cell: Span
    target: str | None = None
    guessed: bool = False  # only the order of the match-up says whose it is


def cells_of(line: ReadLine) -> list[Span]:
    rules = [token for token in line.tokens if token.type == "BAR" and _RULES.issuperset(token.text)]
    edges = [(0, 0), *((rule.start, rule.end) for rule in rules), (len(line.plain), 0)]
    return [Span(line, left[1], right[0]) for left, right in pairwise(edges)]


def label_of(cell: Span) -> str | None:
    """Plain "damage" may be dealt or taken. A "working" is a figure on the way, which the ranks give anyway."""
    types = kinds(cell.tokens)
    label = next((label for kind, label in _LABELS.items() if kind in types), None)
    if label in ("hp", "damage") and cell.says("beforehand"):
        return "working"
    if label == "hp" and cell.says("losing"):
        return "taken"
    if label == "die" and cell.find("PLUS", "TOTAL", "BONUS", "STAT"):
        return "working"
    if label == "damage" and cell.says("dealing"):
        return "dealt"
    if label is None and cell.says("final"):
        return "final"
    if label is None and cell.says("dice_mark"):
        return "die"
    return "hp" if label is None and cell.says("heart") else label


def die_in(cell: Span) -> Stated | None:
    rolled = next((token.dice.roll.natural for token in cell.tokens if token.dice), None)
    face = next(iter(numbers(cell)), None) if rolled is None else rolled
    return None if face is None else Stated(face, _trimmed(cell))


def figure_in(cell: Span) -> Stated | None:
    """The 8 of "8", "8 (x2)", "8/20" and "4 x2 = 8". A sum that is left open has none."""
    tokens = [token for token in cell.tokens if token.type != "BAR"]
    start = max((at + 1 for at, token in enumerate(tokens) if token.type in ("EQUALS", "ARROW")), default=0)
    types = kinds(tokens[start:])
    if "LP" in types[1:]:
        if types[-1] != "RP":
            return None
        types = types[: types.index("LP", 1)]
    if types not in (["NUMBER"], ["NUMBER", "HP"], ["NUMBER", "DAMAGE"], ["NUMBER", "SLASH", "NUMBER"]):
        return None
    text = tokens[start].text
    return Stated(int(text), _trimmed(cell)) if text.isdecimal() else None


def _trimmed(cell: Span) -> Span:
    return Span(cell.line, cell.tokens[0].start, cell.tokens[-1].end)
