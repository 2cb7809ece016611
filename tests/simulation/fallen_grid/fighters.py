"""Fallen Grid's tables, and fighters drawn to suit them."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil

from tests.simulation.forum import ACCOUNTS

_NAMES = ("Anselm", "Bettany", "Caspian", "Delphine", "Everard", "Fiorella", "Gulliver", "Horatia", "Leopold")
_SURNAMES = ("Achebe", "Lindqvist", "Moreau", "Nakagawa", "Okonkwo", "Vasquez")
_SPECIALS = ("Comet Heel", "Thunder Lariat", "Prism Lance", "Magma Knuckle", "Gale Cutter", "Zenith Ray")


@dataclass(frozen=True)
class Edge:
    level: int = 0
    accuracy: int = 0
    damage: int = 0  # and DR


EDGES = (Edge(), Edge(1, 0, 2), Edge(2, 5, 3), Edge(3, 10, 4), Edge(4, 15, 5))


def edge_between(bp, other_bp):
    return EDGES[sum(2 * bp >= halves * other_bp for halves in (3, 4, 6, 8))]


def powered_up(bp):
    return ceil(bp * Fraction(5, 4))


def bashed(bp):
    return ceil(bp * Fraction(19, 20))


@dataclass(frozen=True)
class Technique:
    name: str
    cost: int = 0
    dice: tuple | None = None  # count and sides; None when it is no attack
    ranged: bool = False
    hp_cost: int = 0
    bashing: bool = False
    temp_hp: int = 0


STRIKE = Technique("Strike", dice=(1, 8))
POWER_UP = Technique("Power Up", 10)
RAPID_MOVEMENT = Technique("Rapid Movement", 8)
DEFLECT = Technique("Deflect", 6)


@dataclass(eq=False)
class Fighter:
    name: str
    surname: str
    account: str
    fighting: int
    energy: int
    reflexes: int
    resilience: int
    max_hp: int
    cost_modifier: int
    opening_bp: int
    techniques: list
    hp: int = field(init=False)
    base_bp: int = field(init=False)
    bp: int = field(init=False)
    temp_hp: int = 0
    pool: int = 100
    powered: bool = False
    bashings: int = 0
    has_moved: bool = False
    pending: list = field(default_factory=list)  # attacks aimed at this fighter since their last turn

    def __post_init__(self):
        self.hp, self.base_bp, self.bp = self.max_hp, self.opening_bp, self.opening_bp

    @property
    def defense(self):
        return 40 + self.reflexes

    @property
    def damage_modifier(self):
        return self.fighting // 20

    @property
    def dr(self):
        return self.resilience // 20

    def price(self, technique):
        return technique.cost and technique.cost + self.cost_modifier

    def can_use(self, technique):
        return technique in self.techniques and self.price(technique) <= self.pool and technique.hp_cost < self.hp

    def bp_range(self):
        """The least and the most that any reading could take this fighter's BP to be, this turn or last."""
        most = powered_up(self.opening_bp) if POWER_UP in self.techniques else self.opening_bp
        least = self.opening_bp * Fraction(20 - self.bashings - sum(a.technique.bashing for a in self.pending), 20)
        return least - 1, max(most, self.bp) + 1

    def undisputed_edge(self, other):
        """The Edge over `other` if every reading agrees on what it gives, else None."""
        (least, most), (other_least, other_most) = self.bp_range(), other.bp_range()
        edge = edge_between(most, other_least)
        return edge if edge == edge_between(least, other_most) and edge.level < 2 else None  # higher rows may add up


def draw_fighters(rng, count):
    names = zip(rng.sample(_NAMES, count), rng.sample(_SURNAMES, count), rng.sample(ACCOUNTS, count), strict=True)
    specials = rng.sample(_SPECIALS, len(_SPECIALS))
    return [
        Fighter(
            *name,
            *(5 * rng.randint(low, high) for low, high in ((3, 9), (2, 8), (1, 5), (1, 9))),
            max_hp=5 * rng.randint(8, 13),
            cost_modifier=-rng.randint(0, 2),
            opening_bp=rng.choice((1000, 1000, 1200, 1500, 2000, 4200)) + rng.choice((0, rng.randint(1, 199))),
            techniques=_draw_techniques(rng, specials),
        )
        for name in names
    ]


def _draw_techniques(rng, specials):
    attacks = [
        Technique(
            specials.pop(),
            cost=rng.randint(8, 15),
            dice=rng.choice(((2, 6), (2, 8), (3, 6), (1, 12), (2, 10))),
            ranged=rng.random() < 0.5,
            hp_cost=rng.choice((0, 0, 0, 3, 5)),
            bashing=rng.random() < 0.25,
        )
        for _ in range(rng.randint(1, 2))
    ]
    shield = Technique(rng.choice(("Aegis Weave", "Quartz Skin")), 9, temp_hp=rng.randint(6, 12))
    return [STRIKE, *attacks, *(extra for extra in (POWER_UP, RAPID_MOVEMENT, DEFLECT, shield) if rng.random() < 0.55)]
