"""Where the sum in a set-up went wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.games.termina.items import Item, of_kind
from auditor.games.termina.scores import Score
from auditor.games.termina.setups import Arm, SetUp, arm_named
from auditor.games.termina.tables import BASE_SCORE
from auditor.games.termina.terms import Term, source_of
from auditor.reading.claims import Span
from auditor.results import Verdict


@dataclass(frozen=True, slots=True)
class Flaw:
    verdict: Verdict
    rule: str
    why: str
    excess: int = 0
    span: Span | None = None


def find_flaw(setup: SetUp, total: int, right: Score) -> Flaw | None:
    added = sum(term.value for term in setup.terms)
    sources = {source_of(term) for term in setup.terms}
    unlisted = 0 if "base" in sources else BASE_SCORE
    wrong = next(wrong_terms(setup, right), None)
    if setup.terms and total in (added, added + unlisted):
        return wrong or _unlabelled_flaw(setup, right) or _omission(setup, total, right)
    if not wrong and added == right.working.total and not _hides_a_source(setup):
        return Flaw(Verdict.ERROR, "TM-10", f"The terms that it lists add up to {added}.")
    if total > right.working.total and not setup.terms and setup.arms and not _hides_a_source(setup):
        return Flaw(Verdict.QUESTION, "TM-10", "The set-up does not say where the rest comes from.")
    return None


def _hides_a_source(setup: SetUp) -> bool:
    """Something that was not understood stands among the terms, or a thing of unknown worth was listed."""
    paired = {(term.span.line, term.span.start) for term in setup.terms}
    lines = {line for line, _ in paired}
    figures = sum(len(item.numbers) for item in setup.items if item.span.line in lines and item.kind == "AMOUNT")
    unknown_words = [item for item in of_kind(setup.items, "WORD") if item.span.line in lines]
    strange = any(not item.span.line.vocabulary.is_common(item.span.text) for item in unknown_words)
    among_terms = any(_among_terms(setup, item) for item in unknown_words) and strange
    return among_terms or figures > len(setup.terms) + len(setup.totals)


def _among_terms(setup: SetUp, item: Item) -> bool:
    starts = [term.span.start for term in setup.terms if term.span.line is item.span.line]
    return item.span.start > min(starts) and not item.span.clause.amounts and not item.span.clause.says("refused")


def wrong_terms(setup: SetUp, right: Score) -> Iterator[Flaw]:
    yield from _wrong_weapon_terms(setup, right)
    for term in setup.terms:
        source = source_of(term) or ""
        due = right.dues.get("silver_shield" if source == "shield" and source not in right.dues else source)
        if due is None or source in ("weapon", "advanced") or term.value == due.points:
            continue
        forfeited = term.value < due.points and source not in ("base", "race")
        why = f"It counts {term.value} for {due.label}, which is worth {due.points}."
        yield Flaw(Verdict.NOTE if forfeited else Verdict.ERROR, due.rule, why, term.value - due.points, term.span)


def _wrong_weapon_terms(setup: SetUp, right: Score) -> Iterator[Flaw]:
    """Level points and the advanced bonus are taken together, since either may be labelled with the weapon."""
    terms = [term for term in setup.terms if source_of(term) in ("weapon", "advanced")]
    if not terms or right.arm is None:
        return
    points, advanced = right.dues["weapon"], right.dues["advanced"]
    given = sum(term.value for term in terms)
    only_bonus = all(source_of(term) == "advanced" for term in terms)
    if given in (points.points + advanced.points, advanced.points if only_bonus else points.points):
        return
    excess = given - points.points - advanced.points
    if spare := next((term for term in terms if _arm_of(setup, term) not in (None, right.arm)), None):
        yield Flaw(Verdict.ERROR, "TM-16", "It counts a weapon that is not in hand.", excess, spare.span)
    elif only_bonus or (len(terms) > 1 and terms[0].value == points.points):
        why = f"It counts {terms[-1].value} for the {advanced.label}, which is worth {advanced.points}."
        yield Flaw(Verdict.ERROR if excess > 0 else Verdict.NOTE, advanced.rule, why, excess, terms[-1].span)
    else:
        why = f"It counts {terms[0].value} for the {points.label}, which is worth {points.points}."
        yield Flaw(Verdict.ERROR, points.rule, why, terms[0].value - points.points, terms[0].span)


def _arm_of(setup: SetUp, term: Term) -> Arm | None:
    return arm_named(setup.arms, term.label.meaning) if term.label and term.label.kind == "WEAPON" else None


def _unlabelled_flaw(setup: SetUp, right: Score) -> Flaw | None:
    """In a bare sum, one figure that stands where one other is due."""
    if all(term.label for term in setup.terms):
        return None
    given = Counter(term.value for term in setup.terms if term.value)
    owed = Counter(due.points for due in right.dues.values() if due.points)
    extra, lacking = list((given - owed).elements()), list((owed - given).elements())
    weapon = right.dues.get("weapon")
    if weapon and len(extra) == 1 and lacking == [weapon.points] and weapon.points > 1:
        why = f"It counts {extra[0]} where the {weapon.label} is worth {weapon.points}."
        return Flaw(Verdict.ERROR, weapon.rule, why)
    arm, race = right.arm, right.dues["race"]
    if arm and arm.weapon.family == "bow" and extra == [arm.level] != [1] and not lacking:
        return Flaw(Verdict.ERROR, "TM-15", "It counts the level of a bow, which adds nothing.")
    if (
        setup.race
        and len(extra) == 1
        and lacking == [race.points]
        and [term.value for term in setup.terms[:2]] == [BASE_SCORE, *extra]
    ):
        return Flaw(Verdict.ERROR, race.rule, f"It counts {extra[0]} where {race.label} is worth {race.points}.")
    if extra and not _hides_a_source(setup) and not any(_has_unknown_label(setup, term) for term in setup.terms):
        return Flaw(Verdict.QUESTION, "TM-10", f"Nothing that it lists is worth the {extra[0]} in the sum.")
    return None


def _has_unknown_label(setup: SetUp, term: Term) -> bool:
    """As in "sheeld +1": something is listed for the figure, in a word that is not known."""
    words = (item.span for item in of_kind(setup.items, "WORD") if item.span.line is term.span.line)
    gaps = (
        word.line.plain[min(word.end, term.span.end) : max(word.start, term.span.start)]
        for word in words
        if not word.line.vocabulary.is_common(word.text)
    )
    signed = term.span.line.plain[: term.span.start].rstrip().endswith("+")
    among_labels = sum(one.label is not None for one in setup.terms) > 1
    return term.label is None and signed and among_labels and any(not gap.strip(" +:(") for gap in gaps)


def _omission(setup: SetUp, total: int, right: Score) -> Flaw | None:
    short = right.working.total - total
    sources = {source_of(term) for term in setup.terms}
    if short <= 0 or "extra" in sources or any(term.value < 0 for term in setup.terms):
        return None
    missing = {source for source, due in right.dues.items() if due.points and source not in sources}
    if None not in sources and "base" in missing and short == BASE_SCORE:
        return Flaw(Verdict.ERROR, "TM-10", "The base of 2 is left out.")
    if None not in sources and missing == {"race"}:
        return Flaw(Verdict.QUESTION, "TM-11", "The race bonus is left out.")
    return Flaw(Verdict.NOTE, "TM-07", "A bonus that is not counted is forfeited.")
