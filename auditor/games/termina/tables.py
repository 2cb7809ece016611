"""Termina's numbers."""

from dataclasses import dataclass

BASE_SCORE = 2
LOWEST_SCORE, HIGHEST_SCORE = 3, 17
WOUND = 2
SWITCH_PENALTY = 2
MOST_FIGHTERS = 4
FACES = range(1, 7)
LEVELS = range(1, 5)
FATAL_UP_TO = {1: 1, 2: 2, 3: 4, 4: 6}  # by the attacker's level
EXPERIENCE_TIERS = ((2, 25), (4, 50), (6, 75))  # Combats survived, and days played
QUICK_RACES = frozenset({"deku", "ikana"})
SPAR_FAMILIES = frozenset({"sword", "axe", "boomerang"})
MOUNTED_WEAPONS = frozenset({"short_bow", "silver_spear", "horseback_spear"})

# Each bonus of a fixed size: its points, its rule and its name.
FLAT_BONUSES = {
    "runner": (1, "TM-19", "Fast Runner"),
    "evasiveness": (1, "TM-20", "Battle Evasiveness"),
    "shield": (1, "TM-23", "shield"),
    "silver_shield": (2, "TM-23", "Silver Gerudo shield"),
    "foresight": (1, "TM-24", "Combat Foresight"),
    "leader": (1, "TM-25", "leader"),
}

APPROACH_TURNS = {"walking": 4, "runner": 3, "fast": 2, "swimming": 2}
HIT_AREAS = {1: "left_leg", 2: "right_leg", 3: "left_arm", 4: "right_arm", 5: "torso", 6: "head"}
DEADLY_AREAS = frozenset({5, 6})
EXPLOSIVE_AREA = 6
KEGS_TO_DESTROY, BOMBS_TO_DESTROY = 3, 10
ODDS_SENT_UP, ODDS_DROPPED = 4, 3  # one in so many


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    family: str
    rule: str
    formula: tuple[int, int] | None  # so many times the level, plus so much; None when the make is not known
    advanced: int = 0

    def points(self, level: int | None) -> int | None:
        if self.family == "bow":
            return 0
        return None if self.formula is None or level is None else self.formula[0] * level + self.formula[1]


WEAPONS = {
    "terminian_sword": Weapon("Terminian Sword", "sword", "TM-12", (2, 0)),
    "razor_sword": Weapon("Razor Sword", "sword", "TM-12", (2, 0), 1),
    "gilded_sword": Weapon("Gilded Sword", "sword", "TM-12", (2, 0), 2),
    "snowhead_sword": Weapon("Sword of Snowhead", "sword", "TM-12", (2, 0)),
    "excalibur": Weapon("Excalibur of the Sea", "sword", "TM-12", (2, 0)),
    "deku_blade": Weapon("Deku blade", "sword", "TM-13", (2, -1)),
    "axe": Weapon("axe", "axe", "TM-13", (2, -1)),
    "two_handed_axe": Weapon("Two-Handed Axe", "axe", "TM-13", (2, -1), 1),
    "battleaxe": Weapon("Battleaxe", "axe", "TM-13", (2, -1)),
    "silver_spear": Weapon("Silver Gerudo Spear", "spear", "TM-13", (2, -1), 1),
    "standard_spear": Weapon("Standard Spear", "spear", "TM-14", (1, 0)),
    "horseback_spear": Weapon("Horseback Spear", "spear", "TM-14", (1, 0), 1),
    "gerudo_spear": Weapon("Gerudo spear", "spear", "TM-14", (1, 1)),
    "razor_boomerang": Weapon("Razor Boomerang", "boomerang", "TM-14", (1, -1)),
    "chakram": Weapon("Chakram", "boomerang", "TM-14", (1, -1)),
    "short_bow": Weapon("Short Bow", "bow", "TM-15", None),
    "long_bow": Weapon("Long Bow", "bow", "TM-15", None, 1),
    "elemental_bow": Weapon("Elemental Bow", "bow", "TM-15", None, 1),
    "sword": Weapon("sword", "sword", "TM-12", None),
    "spear": Weapon("spear", "spear", "TM-14", None),
    "boomerang": Weapon("boomerang", "boomerang", "TM-14", None),
    "bow": Weapon("bow", "bow", "TM-15", None),
}


def within_limits(score: int) -> int:
    return min(HIGHEST_SCORE, max(LOWEST_SCORE, score))


def experience_tier(combats: int, days: int) -> int:
    return sum(combats >= survived and days >= played for survived, played in EXPERIENCE_TIERS)
