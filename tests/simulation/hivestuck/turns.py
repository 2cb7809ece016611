"""What happened in one Hivestuck post: all that the rules hand to the writing."""

from dataclasses import dataclass, field
from datetime import datetime

from tests.simulation.hivestuck.trolls import Ability, Troll


@dataclass(eq=False)
class Enemy:
    name: str
    hp: int
    max_hp: int
    evasion: int = 0
    wounds: dict = field(default_factory=dict)  # by the troll who left them


@dataclass(frozen=True)
class Row:
    damage: int
    doubles: bool = False


@dataclass
class EnemyPost:
    """A mini-boss's block, a boss's round, or with no table the boss's last word."""

    at: datetime
    hp: int
    table: tuple
    round: int | None = None
    fault: None = None


@dataclass(eq=False)
class Blow:
    target: Troll | Enemy | None
    damage: int  # 0 for a miss
    die: int = 0
    ability: Ability | None = None
    doubled: bool = False

    def is_by(self, kind):
        return self.ability is not None and self.ability.kind == kind


@dataclass(eq=False)
class Heal:
    target: Troll
    amount: int
    ability: Ability


@dataclass
class Turn:
    troll: Troll
    at: datetime
    role: str  # intro, turn, new round, bonus, half hour, second wind or faulty
    hp_before: int
    sides: int = 6
    faces: tuple = ()
    taken: int = 0  # after any defence, and without ongoing damage
    ongoing: int = 0
    healed: int = 0
    defence: Ability | None = None
    lusus_blocked: bool = False
    saved: int = 0
    dodge_boost: int = 0
    evasion: Ability | None = None
    blows: list = field(default_factory=list)
    heal: Heal | None = None
    enemy_ongoing: int = 0
    hp: int = 0
    max_hp: int = 0
    enemy_hp: int | None = None
    uses: dict = field(default_factory=dict)
    fault: str | None = None

    @property
    def used_ability(self):
        return bool(self.defence or self.evasion or self.heal or any(blow.ability for blow in self.blows))
