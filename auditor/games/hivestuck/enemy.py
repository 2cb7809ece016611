"""An enemy's pasted block: its name, HP, traits and dodge table."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile

from auditor.games.hivestuck.words import first_type
from auditor.reading.claims import Claim, ReadLine, ReadPost, Span
from auditor.reading.lines import WORD

_FEWEST_ROWS = 3
_LEAST_HP_EACH = 10
_LONGEST_NAME = 6  # words


@dataclass(frozen=True, slots=True)
class Row:
    span: Span
    taken: int | None  # None when it could not be read
    doubles: bool = False
    extra_dealt: int = 0
    deals_nothing: bool = False
    lasting: bool = False  # it has an effect that is not understood


@dataclass(frozen=True)
class Block:
    post: ReadPost
    rows: dict[int, Row]
    name: str | None
    starting_hp: tuple[int, ...]  # every figure that the post gives for it, the last said first
    hp_span: Span | None
    hp_per_fighter: int | None
    hp_traits: tuple[int, ...]
    taken_traits: tuple[int, ...]
    dealt_traits: tuple[int, ...]
    numbered_round: bool
    heading: tuple[ReadLine, ...]

    def same_table(self, other: "Block") -> bool:
        return all(face in other.rows and other.rows[face].taken == row.taken for face, row in self.rows.items())


def read_block(post: ReadPost) -> Block | None:
    rows = _rows(post, _spelled_out) or _rows(post, _numbered)
    if not rows:
        return None
    row_lines = {row.span.line for row in rows.values()}
    rest = [line for line in post.lines if line not in row_lines]
    heading = list(takewhile(lambda line: line not in row_lines, post.lines))
    formula = next((line for line in rest if line.whole.says("per_fighter") and line.whole.amounts), None)
    levels = [claim for line in rest for claim in line.whole.claims("hp", "level") if not claim.amount.signed]
    stated = [
        claim for claim in levels if claim.kind == "hp" and claim.line in heading and not claim.line.whole.find("AGE")
    ]
    starting = [claim.amount.value for claim in stated if claim.line is not formula or _has_total(claim)]
    restated = [claim.amount.value for claim in levels if claim.line not in heading and _about_enemy(claim)]
    hp_spans = [*stated, *([formula.whole] if formula else [])]
    traits = [claim for line in rest for claim in line.claims if _is_trait(claim)]
    return Block(
        post,
        rows,
        name=_name(heading),
        starting_hp=tuple(dict.fromkeys([*restated[::-1], *starting[::-1]])),
        hp_span=next(iter(hp_spans), None),
        hp_per_fighter=_per_fighter(formula) if formula else None,
        hp_traits=tuple(claim.amount.value for claim in traits if claim.clause.find("HP")),
        taken_traits=tuple(claim.amount.value for claim in traits if not claim.clause.find("HP")),
        dealt_traits=tuple(claim.amount.value for claim in traits if not claim.clause.find("HP", "TAKES", "TAKEN")),
        numbered_round=any(map(_opens_round, heading)),
        heading=tuple(heading),
    )


def _is_trait(claim: Claim) -> bool:
    """A modifier that is not a troll's own."""
    return claim.amount.signed and not claim.clause.find("GRADE", "AGE", "TOTAL", "TIER")


def _opens_round(line: ReadLine) -> bool:
    return any(line.source.bold or not Span(line, 0, cue.start).words for cue in line.whole.saying("round"))


def _has_total(claim: Claim) -> bool:
    """Tells "HP: 60 (30 per user)" from "HP: 30 per user"."""
    return bool(claim.amount.operands) or len(claim.line.whole.amounts) > 1


def _per_fighter(formula: ReadLine) -> int:
    figures = [number for amount in formula.whole.amounts for number in amount.operands or (amount.value,)]
    return min((number for number in figures if number >= _LEAST_HP_EACH), default=max(figures))


def _about_enemy(claim: Claim) -> bool:
    return claim.line.mechanical and not claim.sentence.find("AGE", "NAME", "GRADE")


def _spelled_out(line: ReadLine) -> Claim | None:
    return next(iter(line.whole.claims("row")), None)


def _numbered(line: ReadLine) -> Claim | None:
    """A row such as "3: take 2 dmg" or "Rolled 1-2 - 5 damage"."""
    if not line.claims or (first := line.claims[0]).kind not in ("number", "rolled", "level"):
        return None
    hurts = line.holds("DAMAGE", "TAKES") or line.whole.says("unhurt")
    return first if hurts and first.token_before is None else None


def _rows(post: ReadPost, opener: Callable[[ReadLine], Claim | None]) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for line in post.lines:
        if start := opener(line):
            row = _row(Span(line, start.end, len(line.plain)))
            rows |= dict.fromkeys(_faces(start), row)
    complete = len({row.span.line for row in rows.values()}) >= _FEWEST_ROWS and {1, 2, 3, 4} <= rows.keys()
    return rows if complete else {}


def _faces(start: Claim) -> range:
    numbers = [
        abs(number) for amount in start.amounts for number in amount.operands or (amount.value, amount.out_of or 0)
    ]
    faces = [number for number in numbers if 1 <= number <= 6]
    return range(min(faces), max(faces) + 1) if faces else range(0)


def _row(text: Span) -> Row:
    losses = [
        claim for claim in text.claims("taken", "damage", "hp") if not claim.amount.signed or claim.amount.value < 0
    ]
    dealing = [claim for claim in text.claims("dealt", "damage", "bonus", "number") if claim not in losses[:1]]
    own = [claim for claim in dealing if claim.amount.value and (claim.kind != "number" or claim.amount.signed)]
    extra = [claim for claim in own if claim.amount.signed or claim.clause.says("extra")]
    tail = Span(text.line, losses[0].start if losses else text.start, text.end)
    misses = any(claim.kind == "dealt" and claim.find("NONE") for claim in dealing) or bool(tail.claims("miss"))
    unhurt = None if text.amounts else 0
    return Row(
        Span(text.line, 0, text.end),
        abs(losses[0].amount.value) if losses else unhurt,
        doubles=any(cue.clause.find("DAMAGE") for cue in text.saying("doubling")),
        extra_dealt=extra[0].amount.value if extra else 0,
        deals_nothing=misses and bool(losses),
        lasting=tail.says("lasting_effect") or len(own) > len(extra[:1]),
    )


def _name(heading: list[ReadLine]) -> str | None:
    """From a short line above the table, a bold one first; or else from a label such as "Creature: Moss Hound"."""
    for line in sorted(heading, key=lambda line: not line.source.bold):
        label = line.whole.find("COLON")
        border = line.whole.find("LP", "BAR", "COLON")
        if label and (head := Span(line, 0, label.start)).says("creature") and not head.find("HP"):
            name = _uncommon_words(Span(line, label.end, label.end).clause, after=label.end)
        elif line.whole.find("HP"):
            lead = Span(line, 0, border.start) if border and line.source.bold else None
            name = _uncommon_words(lead) if lead and not lead.find("HP") else None
        else:
            is_title = len(line.whole.words) <= _LONGEST_NAME and not line.plain.rstrip().endswith(".")
            # A numbered line is one of a list to roll on, and a signed figure is a trait.
            is_option = first_type(line.tokens) == "AMOUNT" or any(amount.signed for amount in line.whole.amounts)
            name = _uncommon_words(line.whole) if is_title and not is_option else None
        if name:
            return name.title() if name.isupper() else name
    return None


def _uncommon_words(span: Span, after: int = 0) -> str | None:
    line = span.line
    words = [word for word in WORD.finditer(line.plain, after, span.end) if not line.vocabulary.is_common(word[0])]
    return line.source.text[words[0].start() : words[-1].end()] if 0 < len(words) <= _LONGEST_NAME else None
