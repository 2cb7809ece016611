"""The modifiers that a fighter may roll with, as the posts so far allow."""

from dataclasses import dataclass, field

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.tables import TRAITS
from auditor.games.helluva.terms import Term, Use
from auditor.reading.claims import ReadPost
from auditor.replay.readings import Ask

_WIDEST = 30  # no modifier is further from 0


def wins_bonus(ask: Ask, wins: int) -> int:
    if wins < 2:
        return 0
    return {"pairs": wins // 2, "flat": 1, "each": wins - 1}[ask.reading(open_point.WINS_BONUS)]


def widened(figures: set[int], changes: set[int]) -> set[int]:
    """Each figure as it is, and with each of the changes."""
    return figures | {one + change for one in figures for change in changes if abs(one + change) <= _WIDEST}


def _is_prop(term: Term) -> bool:
    """A knife in the story, with no figure on its line."""
    return term.trait == "weapon" and not term.span.line.whole.find("PLUS", "DICE")


@dataclass(frozen=True, slots=True)
class Penalty:
    trait: str
    post: ReadPost
    before: int  # the modifier in use until then
    announced: bool  # the player said that it applies from now on


@dataclass
class Modifiers:
    """Any effect that a post mentions may be on or off, since players seldom say when one ends."""

    allowed: set[int] = field(default_factory=set)  # empty until a figure is known
    usual: int | None = None  # the last one stated or used
    stated: bool = False  # a post or a sheet gives the modifier outright
    effects: dict[str, set[int]] = field(default_factory=dict)
    penalty: Penalty | None = None
    penalty_applied: bool = False

    def hear(self, term: Term) -> None:
        if term.use is Use.TOTAL:
            self.state(term.value)
        elif term.trait is None or term.use is Use.ODD:
            self.admit(term.value)
        elif not TRAITS[term.trait].lasting and not _is_prop(term):
            values = {term.value} if term.use is Use.PRICED else set(TRAITS[term.trait].values[:1])
            self.add_effect(term.trait, values)

    def admit(self, figure: int) -> None:
        """A figure that may be a change or a total."""
        if self.allowed:
            self.allowed = widened(self.allowed, {figure}) | {figure}

    def state(self, total: int) -> None:
        """A total may or may not hold each effect named so far."""
        options = {total}
        for values in self.effects.values():
            options = widened(options, {-value for value in values})
        self.allowed |= options
        self.usual = total

    def add_effect(self, name: str, values: set[int]) -> None:
        fresh = values - self.effects.setdefault(name, set())
        self.effects[name] |= fresh
        self.allowed = widened(self.allowed, fresh)
