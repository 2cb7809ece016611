"""Which signed figure in a line is the worth of which trait, and which is a total."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from auditor.games.helluva.figures import each_is, signed_numbers
from auditor.games.helluva.tables import TRAITS
from auditor.reading.claims import Claim, ReadLine, ReadPost, Span

_BORDERS = ("COMMA", "STOP", "BAR", "SLASH")
_GLUE = ("COMMA", "COLON", "LP", "FOR", "FROM", "EQUALS", "DASH")


class Use(Enum):
    NAMED = auto()  # a trait without a figure
    PRICED = auto()  # a trait with the figure that the rulebook gives it
    ODD = auto()  # a trait with another figure right beside it
    TOTAL = auto()
    LOOSE = auto()  # a signed figure that is none of these


@dataclass(frozen=True, slots=True)
class Term:
    use: Use
    trait: str | None
    value: int
    span: Span


def terms(post: ReadPost) -> list[Term]:
    return [term for line in post.lines for clause in _clauses(line) for term in _paired(clause)]


def _clauses(line: ReadLine) -> Iterator[list[Claim]]:
    clause: list[Claim] = []
    for claim in line.whole.claims("trait", "wins", "signed", "total"):
        between = Span(line, clause[-1].end if clause else claim.start, claim.start)
        if between.find(*_BORDERS) and not between.text.startswith(", which"):
            yield clause
            clause = []
        clause.append(claim)
    yield clause


def _trait(claim: Claim) -> str | None:
    return (claim.meaning("TRAIT") or "wins") if claim.kind in ("trait", "wins") else None


def _paired(clause: Sequence[Claim]) -> Iterator[Term]:
    free = [claim for claim in clause if _trait(claim)]
    found = []
    for at, claim in enumerate(clause):
        if _trait(claim) is None:
            term, owner = _figure(claim, [one for one in _neighbours(clause, at) if one in free])
            found.append(term)
            if (
                term.use is Use.PRICED
                and claim.kind == "total"
                and len(claim.line.whole.claims("total", "signed")) == 1
            ):
                found.append(Term(Use.TOTAL, None, term.value, claim))  # "Modifier: +2 (powers)"
            free = [one for one in free if one is not owner]
    found += (Term(Use.NAMED, _trait(claim), 0, claim) for claim in free)
    yield from sorted(found, key=lambda term: term.span.start)


def _neighbours(clause: Sequence[Claim], at: int) -> list[Claim]:
    """The trait before a figure, and the one after it unless that has a figure of its own."""
    claim, following = clause[at], clause[at + 1 : at + 3]
    figures_lead = _trait(clause[0]) is None
    spoken_for = len(following) == 2 and following[1].kind == "signed" and not figures_lead
    after = [] if spoken_for else list(following[:1])
    if _says_what_for(claim):
        return list(following[:1])
    if claim.kind == "total":
        return after if claim.tokens[0].type == "MODIFIER" and claim.find("PLUS", "MINUS") else []
    return [*reversed(clause[max(0, at - 2) : at]), *after]


def _says_what_for(claim: Claim) -> bool:
    """As in "so -3 for the Rage"."""
    return [token.type for token in claim.after[:2]] == ["FOR", "TRAIT"]


def _figure(claim: Claim, traits: Sequence[Claim]) -> tuple[Term, Claim | None]:
    figure = signed_numbers(claim.tokens)[-1]
    beside = [trait for trait in traits if _touching(claim, trait)]
    for trait in (*beside, *traits):
        name = _trait(trait) or ""
        if figure in TRAITS[name].values or (name == "wins" and trait in beside and claim.kind == "signed"):
            return Term(Use.PRICED, name, figure, _across(claim, trait)), trait
    if claim.kind == "total" and not (beside and _says_what_for(claim)):
        return Term(Use.TOTAL, None, figure, claim), None
    if len(beside) == len(traits) == 1:
        return Term(Use.ODD, _trait(beside[0]), figure, _across(claim, beside[0])), beside[0]
    return Term(Use.LOOSE, None, figure, claim), None


def _touching(one: Span, other: Span) -> bool:
    between = Span(one.line, min(one.end, other.end), max(one.start, other.start))
    has_its_own = other.precedes("NUMBER", "PLUS", "MINUS")
    if other.start > one.start and has_its_own and between.find("LP"):
        return False  # "+4 (hellborn 1, powers 2)"
    return each_is((token.text for token in between.tokens if token.type not in _GLUE), one.line, "is_worth")


def _across(one: Span, other: Span) -> Span:
    return Span(one.line, min(one.start, other.start), max(one.end, other.end))
