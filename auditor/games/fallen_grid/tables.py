"""The rulebook's numbers."""

from dataclasses import dataclass
from fractions import Fraction

STANDARD_ACTIONS = 2
ALL_ACTIONS = 3
CRITICAL_FROM = 95
FUMBLE_UP_TO = 5
CRITICAL_DAMAGE = 5
ESCAPE_ROLL = 100
STRIKE_DICE = "1d8"
RAPID_MOVEMENT_DEFENSE = 25
DEFLECT_PERCENT = 30
RUSHING_PERCENT = 15
POWER_UP = Fraction(5, 4)
BASHING = Fraction(19, 20)


@dataclass(frozen=True, slots=True, eq=False)
class Edge:
    level: int
    ratio: Fraction  # of one's BP to the opponent's
    accuracy: int
    damage: int
    dr: int
    rule: str

    @property
    def title(self) -> str:
        return f"Edge {self.level}" if self.level else "no Edge"


EDGES = (
    Edge(0, Fraction(0), 0, 0, 0, "FG-63"),
    Edge(1, Fraction(3, 2), 0, 2, 2, "FG-63"),
    Edge(2, Fraction(2), 5, 3, 3, "FG-64"),
    Edge(3, Fraction(3), 10, 4, 4, "FG-65"),
    Edge(4, Fraction(4), 15, 5, 5, "FG-66"),
)
