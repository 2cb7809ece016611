"""Finds rounds that are set out as tables, or as pairs of figures, where only its place says what a figure is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from auditor.games.halcyon.reading.cells import Entry, cells_of, label_of
from auditor.games.halcyon.reading.figures import numbers
from auditor.games.halcyon.reading.nearby import kinds
from auditor.reading.claims import Claim, ReadLine, Span

_JOINS = ("SLASH", "AND", "VS")


@dataclass
class Row:
    entries: list[Entry]
    number: int | None = None  # of the round
    rest: list[Claim] | None = None  # of a line that goes on in the ordinary way


@dataclass
class Grid:
    """Remembers the head of the latest table in a post."""

    cats: Sequence[str]
    head: list[Span] = field(default_factory=list)
    pair: Sequence[str] = ()  # named in a heading, above lines like "Rolls: 4/2"
    pair_rolled: bool = False

    def read(self, line: ReadLine) -> Row | None:
        cells = cells_of(line)
        if len(cells) <= 2:
            return self._under_a_pair(line) or _in_pairs(line, self.cats)
        labels = [label_of(cell) for cell in cells]
        has_figures = any(
            numbers(cell) or cell.find("ROLL") for cell, label in zip(cells, labels, strict=True) if label != "round"
        )
        if not has_figures and ("die" in labels or len(_columns(cells)) == 2):
            is_head = "die" in labels or not line.whole.find("RANK")
            self.head = cells if is_head else self.head
            number = next((value for cell in cells for value in numbers(cell)), None)
            return Row([], number) if "die" in labels else None
        if self.head and 0 <= len(self.head) - len(cells) <= 1 and not line.whole.find("RANK"):
            by_row = any(label_of(cell) == "die" for cell in self.head)
            return self._under_labels(cells) if by_row else self._under_names(cells)
        return self._under_a_pair(line) or _in_pairs(line, self.cats)

    def _under_a_pair(self, line: ReadLine) -> Row | None:
        if line.whole.find("NAME"):
            self.pair, self.pair_rolled = _joined(line.whole), False
            return None
        found = next(_paired_figures(line), None)
        if not (found and self.pair) or len([one for one in line.tokens if one.type not in ("COLON", "STOP")]) != 4:
            return None
        label, cells = found
        # "Roll: 4/5" is one die.
        self.pair_rolled |= label == "die" and line.is_cue(line.tokens[0], "several_dice")
        entries = [Entry(cat, label, cell) for cat, cell in zip(self.pair, cells, strict=True)]
        return Row(entries) if self.pair_rolled else None

    def _under_labels(self, cells: list[Span]) -> Row | None:
        columns = [(head, label_of(head), cell) for head, cell in zip(self.head, cells, strict=False)]
        named = [name for _, label, cell in columns if label is None for name in cell.names]
        own = next(iter(named), None)
        target = next((name for name in named if name != own), None)
        aimed = any(head.says("opposing") and cell.names for head, _, cell in columns) or any(
            cell.claims("aim") for cell in cells
        )
        target = target if aimed else None
        row = Row([])
        for at, (head, label, cell) in enumerate(columns):
            if label == "round" or (at == 0 and head.text.strip() == "#" and not own):
                row.number = next(iter(numbers(cell)), None)
            elif cat := next(iter(head.names), own):
                if label == "hp" and head.says("opposing"):
                    label = "their hp"
                elif label == "hp" and not head.names:
                    rolled = any(one.label == "die" for one in row.entries)
                    label = "either hp" if rolled else "opening hp"
                elif label == "damage" and head.names and head.find("TO"):
                    label = "taken"
                elif label == "damage" and target:
                    label = "dealt"
                row.entries.append(Entry(cat, label, cell, target))
        rolls = any(one.label == "die" and (numbers(one.cell) or one.cell.find("ROLL")) for one in row.entries)
        return row if rolls else None

    def _under_names(self, cells: list[Span]) -> Row | None:
        columns = _columns(self.head)
        lead = next((cell for cell in cells if cell.tokens), cells[0])
        label = label_of(lead)
        if numbers(lead) or lead.find("NAME") or max(columns) >= len(cells):
            return None
        return Row([Entry(cat, label, cells[at]) for at, cat in columns.items()])


def _columns(cells: Sequence[Span]) -> dict[int, str]:
    """The cells that hold a name and nothing else."""
    return {at: cell.names[0] for at, cell in enumerate(cells) if kinds(cell.tokens) == ["NAME"]}


def _joined(span: Span) -> list[str]:
    """Its only two names, as in "Wren/Ash" and "Wren and Ash"."""
    at = [index for index, token in enumerate(span.tokens) if token.type == "NAME"]
    joined = len(set(span.names)) == len(at) == 2 and at[1] == at[0] + 2 and span.tokens[at[0] + 1].type in _JOINS
    return span.names if joined else []


def _in_pairs(line: ReadLine, cats: Sequence[str]) -> Row | None:
    """As in "Wren and Ash roll 4 and 2, dealing 3 and 1" and "R2: rolls 4/2, damage 3/1"."""
    pairs = list(_paired_figures(line))
    if not pairs or [label for label, _ in pairs].count("die") != 1 or pairs[0][0] != "die":
        return None
    first, second = pairs[0][1]
    # Figures after a name are that cat's alone.
    pairs = [
        pair for pair in pairs if not Span(line, max(second.end, pair[1][0].sentence.start), pair[1][0].start).names
    ]
    lead = Span(line, 0, first.start)
    guessed = not lead.names
    both = cats if guessed else _joined(lead)
    # "Rolls 4/5, HP 17/20" and "rolls 4 vs 3" may be one cat's.
    plainly_two = any(label not in ("die", "hp") for label, _ in pairs) or (lead.find("AND") and not guessed)
    if len(both) != 2 or not plainly_two:
        return None
    entries = [
        Entry(cat, label, cell, guessed=guessed)
        for label, cells in pairs
        for cat, cell in zip(both, cells, strict=True)
    ]
    rounds = (value for claim in line.claims[:1] if claim.kind == "round" for value in numbers(claim))
    later = Span(line, second.end, len(line.plain)).claims()
    rest = [claim for claim in later if not any(claim.start <= one.cell.start < claim.end for one in entries)]
    return Row(entries, next(rounds, None), rest)


def _paired_figures(line: ReadLine) -> Iterator[tuple[str, tuple[Span, Span]]]:
    tokens = [token for token in line.tokens if token.type != "COLON"]
    for lead, first, join, second in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        paired = first.type == second.type == "NUMBER" and join.type in _JOINS
        if paired and (label := label_of(line.span_of(lead))) not in (None, "round"):
            yield str(label), (line.span_of(first), line.span_of(second))
