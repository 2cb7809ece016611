"""The rulebook's numbers."""

from dataclasses import dataclass
from typing import NamedTuple


class Pools(NamedTuple):
    """Minors and Majors: what a fighter has, or what a round costs."""

    minor: int
    major: int


POOL_NAMES = ("Min", "Maj")
POOL_WORDS = ("MINOR", "MAJOR")  # the grammar's terminals
UNHURT = Pools(0, 0)
MOST_IN_A_ROUND = Pools(3, 2)  # under any reading
BASE_POOLS = Pools(4, 1)
NATURALS = (1, 20)
WIDE_GAP = 11
MAJOR_ROLL = 19
SURE_INJURY_ROLL = 24
MINOR_ROWS, CONCUSSION_ROW = 12, 12
RESPAWN_SIDES = 4
RAGE_DAYS, RAGE_PENALTY = 5, -3


@dataclass(frozen=True, slots=True)
class Trait:
    label: str
    values: tuple[int, ...]  # the rulebook's first; then those of whatever else players call by the same word
    rule: str
    lasting: bool = False  # part of the profile, rather than of the situation


TRAITS = {
    "hellborn": Trait("Hellborn", (1,), "HH-42", lasting=True),
    "hellhound": Trait("Hellhound", (1,), "HH-42", lasting=True),
    "human_born": Trait("human-born", (0,), "HH-42", lasting=True),
    "imp": Trait("Imp", (-2, -1), "HH-41", lasting=True),  # -1 where an Imp counts as Hellborn too
    "old_injury": Trait("an old injury", (-2,), "HH-41", lasting=True),
    "habit": Trait("habitual intoxication", (-2,), "HH-41", lasting=True),
    "senses": Trait("impaired senses", (-1, -2), "HH-41", lasting=True),
    "unarmed": Trait("unarmed combat", (1,), "HH-43", lasting=True),
    "blunt": Trait("blunt weapons", (1,), "HH-43", lasting=True),
    "experience": Trait("combat experience", (1,), "HH-43", lasting=True),
    "powers": Trait("combat powers", (2,), "HH-43", lasting=True),
    "royal_guard": Trait("the Royal Guard", (2,), "HH-43", lasting=True),
    "territory": Trait("a Territory", (3,), "HH-43", lasting=True),
    "limb": Trait("a lost limb", (-2,), "HH-45"),
    "blinded": Trait("being blinded or deafened", (-2, -1), "HH-45"),
    "drunk": Trait("being drunk or drugged", (-1, -2), "HH-45"),
    "compromised": Trait("being mentally compromised", (-1,), "HH-45"),
    "concussion": Trait("a concussion", (-1, -2), "HH-34"),
    "wins": Trait("the wins bonus", (), "HH-46"),
    "sneak": Trait("a sneak attack", (1,), "HH-47"),
    "lethal": Trait("a lethal weapon", (2,), "HH-48"),
    "weapon": Trait("a weapon", (2, 1), "HH-48"),
    "rage": Trait("Rage", (2, -3, -6, -9), "HH-49"),
    "aftermath": Trait("the aftermath of Rage", (-3, -6, -9), "HH-50"),
}
SPECIES = ("imp", "hellhound", "hellborn", "human_born")  # the narrower word wins
