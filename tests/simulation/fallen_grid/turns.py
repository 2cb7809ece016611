"""What happened in one Fallen Grid post: all that the rules hand to the writing."""

from dataclasses import dataclass, field

from tests.simulation.fallen_grid.fighters import Edge, Fighter, Technique


@dataclass(eq=False)
class Attack:
    attacker: Fighter
    target: Fighter
    technique: Technique
    edge: Edge
    natural: int
    accuracy: int  # the whole modifier, Edge included
    dice: tuple
    rolled: int
    bonus: int  # to damage, Edge included and a critical's 5 left out

    @property
    def total(self):
        return self.natural + self.accuracy

    @property
    def critical(self):
        return self.natural >= 95

    @property
    def damage(self):
        return self.rolled + self.bonus + 5 * self.critical

    def hits(self, defense):
        return self.critical or (self.natural > 5 and self.total >= defense)


@dataclass
class Action:
    slot: str  # Standard or Bonus
    technique: Technique
    attack: Attack | None = None
    against: Attack | None = None  # what a Deflect was used on


@dataclass
class Receipt:
    """One attacker's damage, as its target adds it up."""

    attacker: Fighter
    hits: list
    dr: int
    per_hit: bool = False

    @property
    def total(self):
        if self.per_hit:
            return sum(max(hit - self.dr, 0) for hit in self.hits)
        return max(sum(self.hits) - self.dr, 0)


@dataclass
class Turn:
    fighter: Fighter
    starting_roll: int | None = None  # only in an introduction
    yields_to: Fighter | None = None  # such a post is no turn
    actions: list = field(default_factory=list)
    receipts: list = field(default_factory=list)
    bashed: bool = False
    flee_roll: int | None = None
    after: Fighter | None = None  # a copy of the fighter as the post leaves them
    edges: dict = field(default_factory=dict)
    fault: str | None = None
