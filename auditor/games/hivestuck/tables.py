"""The rulebook's numbers. Tables by tier run novice, adept, expert."""

from enum import StrEnum


class Kind(StrEnum):
    OFFENSIVE_A = "offensive_a"
    OFFENSIVE_B = "offensive_b"
    DEFENSIVE_A = "defensive_a"
    DEFENSIVE_B = "defensive_b"
    AGILITY_A = "agility_a"
    AGILITY_B = "agility_b"
    SUPPORT_A = "support_a"
    SUPPORT_B = "support_b"

    @property
    def title_case(self) -> str:
        return self.replace("_", " ").title()

    @property
    def family(self) -> str:
        return self.split("_")[0]


DEFENCES = (Kind.DEFENSIVE_A, Kind.DEFENSIVE_B)
SUPPORTS = (Kind.SUPPORT_A, Kind.SUPPORT_B)
BESIDE_AN_ATTACK = (*DEFENCES, Kind.AGILITY_A)
KIND_BY_DICE = {"1d6": Kind.OFFENSIVE_A, "4d6": Kind.AGILITY_B}  # dice that nothing else rolls

TIERS = ("novice", "adept", "expert")
BATTLES_FOR_TIER = (0, 7, 17)
STARTING_HP = {"kid": 40, "teen": 20, "adult": 40, "ancestor": 60}
LONE_KID_HP = 1
AGE_BONUS = {"kid": 0, "teen": 0, "adult": 1, "ancestor": 2}
WEAPON_BONUS = {"starter": 0, "military": 1, "masterwork": 2, "legendary": 3}
TRINKET_LIMIT = {"kid": 1, "teen": 2, "adult": 4}

HITS_ON = 3
OFFENSIVE_A_EXTRA = (1, 1, 2)
DEFENSIVE_A_REDUCTION = (2, 3, 4)
AGILITY_A_EXTRA = (1, 2, 3)  # onto the accuracy needed, or onto a dodge roll
AGILITY_B_ACCURACY = 1
FULL_HEAL_FROM = (4, 3, 3)
SECOND_WIND_FACES = frozenset({1, 4})
USES = dict.fromkeys(Kind, (1, 2, 3)) | {Kind.OFFENSIVE_A: (2, 3, 4), Kind.DEFENSIVE_A: (3, 4, 5)}
MOST_USES = max(map(max, USES.values()))
SMALLEST_GROUP = 3  # trolls, for support and second wind
