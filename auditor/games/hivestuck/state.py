"""The state of one Hivestuck fight."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.enemy import Block
from auditor.games.hivestuck.figures import Figures, label_of
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Mention, Strength
from auditor.games.hivestuck.profile import Profile, possible_bonuses
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.replay.bout import Bout, Stated
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask, Slip
from auditor.replay.turns import Turns
from auditor.results import Origin, Sum
from auditor.thread import Roll

UNSAID = "would explain it, and the post does not say that it was used."


class Mode(StrEnum):
    REGULAR = "regular"
    MINI_BOSS = "mini-boss"
    BOSS = "boss"


@dataclass(eq=False)
class Hit:
    """Damage on its way to a troll, whose player deducts it in their next post."""

    label: str
    amounts: tuple[int, ...]  # as posted first, then any other that the target may fairly take; empty if unknown
    targets: list["Troll"]  # more than one when the post does not say whom it is for
    attacker: "Troll | None" = None
    excess: int = 0  # what a slip added to the posted amount
    kind: Kind | None = None
    max_hp_losses: dict[str, int] = field(default_factory=dict)  # offensive A, by reading
    volley: object = None  # shared by the two hits of agility B
    optional: bool = False  # the target may fairly ignore it
    rule: str = "HS-33"
    slips: tuple[tuple[Slip, int], ...] = ()
    misleading: dict[int, "Told"] = field(default_factory=dict)  # other figures in the attacker's post


@dataclass(eq=False)
class Heal:
    label: str
    amounts: tuple[int, ...]
    targets: list["Troll"]
    excess: int = 0
    stacked: int = 0  # a second heal before the target's turn, which does not count


@dataclass(eq=False)
class Wound:
    maker: "Troll"
    ability: Ability
    fresh: bool = True  # the victim has not replied to the hit yet
    blocked: bool = False
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Guard:
    """Agility A, waiting for the next attack or dodge."""

    ability: Ability
    sure: bool
    round: int = 0
    outlasted_attack: bool = False


@dataclass(frozen=True, slots=True)
class Use:
    ability: Ability
    span: Span | None
    sure: bool = True
    missed: bool = False
    round: int = 0


@dataclass(frozen=True, slots=True)
class Told:
    """A figure in another player's post, which this troll's player may copy."""

    post: ReadPost
    stated: Stated
    working: Sum


@dataclass(eq=False)
class Troll:
    profile: Profile
    life: Life
    possible_hp: list[int] = field(default_factory=list)  # empty while unknown; as played first
    max_hp: list[int] = field(default_factory=list)
    pending: list[Hit | Heal] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)
    guard: Guard | None = None
    uses: list[Use] = field(default_factory=list)
    foes: set["Troll"] = field(default_factory=set)
    told: Told | None = None
    protector: "Troll | None" = None
    joined: bool = False
    just_revived: bool = False
    was_guarded: bool = False  # its last turn raised agility A
    last_was_late: bool = False  # its last new round attack may have been for the round before
    afflicted: bool = False  # by a row of the enemy's table that was not understood
    has_stated_hp: bool = False
    lusus_blocked: bool = False
    second_wind_spent: bool = False
    fell_in: ReadPost | None = None
    settled_at: int = 0  # how many turns the fight had had when its wounds last ticked
    rounds: list[int] = field(default_factory=list)  # those in which it made a new round attack
    action_times: list[datetime | None] = field(default_factory=list)  # in this boss round
    labels: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        return self.life.name

    @property
    def is_kid(self) -> bool:
        return self.profile.age == "kid"

    @property
    def is_lone_kid(self) -> bool:
        return self.is_kid and self.life.start == tables.LONE_KID_HP

    def bonus(self, ask: Ask, working: Sum) -> Sum:
        options = possible_bonuses(self.profile, self.life.start)
        amount = ask.unknown(f"{self.name}'s bonus to damage", options)
        from_age = tables.AGE_BONUS.get(self.profile.age or "", 0)
        if len(options) > 1 or amount < from_age:
            return working.plus(amount, "age and weapon", Origin.INFERRED)
        working = working.plus(from_age, self.profile.age or "age", self.profile.origin("age"))
        return working.plus(amount - from_age, "weapon", self.profile.origin("weapon"))

    def by_habit(self, role: str, figures: Iterable[Stated]) -> list[Stated]:
        """Trusts a figure under a label of the player's own once that label has twice meant this."""
        return [replace(one, sure=True) if self.labels[role, label_of(one.span)] >= 2 else one for one in figures]


@dataclass(eq=False)
class Enemy:
    life: Life
    blocks: list[Block]
    possible_hp: list[int] = field(default_factory=list)
    working: Sum = field(default_factory=Sum)  # since its HP was last stated
    excess: int = 0
    dealt: int = 0  # in all, so far
    unticked: int = 0  # ongoing damage since its HP was last stated
    wounds: list[Wound] = field(default_factory=list)

    @property
    def block(self) -> Block:
        return self.blocks[-1]


@dataclass(eq=False)
class Turn:
    post: ReadPost
    troll: Troll
    roll: Roll | None
    figures: Figures
    mentions: dict[Ability, Mention]
    typed: Claim | None = None  # the dice header, when the roll is only typed
    uses: list[Use] = field(default_factory=list)
    void: bool = False  # an illegal move, whose effect the corrected ledger leaves out
    lusus_blocked: bool = False
    saved: int = 0  # HP, by a defence
    late: bool = False  # made just after a boss opened the next round
    incoming: frozenset[int] = frozenset()  # the damage figures that it answers

    @property
    def dice(self) -> str | None:
        return self.roll.dice if self.roll else None

    @property
    def faces(self) -> tuple[int, ...]:
        return self.roll.faces if self.roll else ()

    def abilities(self, *kinds: Kind, at_least: Strength = Strength.ABSENT) -> list[Ability]:
        """The troll's abilities of these kinds, the most plainly used first."""
        found = (ability for ability, mention in self.mentions.items() if mention.strength >= at_least)
        return sorted(
            (ability for ability in found if ability.kind in kinds), key=lambda ability: -self.strength(ability)
        )

    def strength(self, ability: Ability) -> Strength:
        return self.mentions[ability].strength if ability in self.mentions else Strength.ABSENT

    def span(self, ability: Ability) -> Span | None:
        span = self.mentions[ability].span if ability in self.mentions else None
        return span.clause if span else None


@dataclass(eq=False)
class Fight:
    bout: Bout
    trolls: dict[str, Troll]
    mode: Mode = Mode.REGULAR
    enemy: Enemy | None = None
    turns: Turns[Troll] = field(default_factory=Turns)
    round: int = 1
    blows: list[tuple[ReadPost, int]] = field(default_factory=list)  # every hit's damage, whomever it was for

    @property
    def docket(self) -> Docket:
        return self.bout.docket

    @property
    def joined(self) -> list[Troll]:
        return [troll for troll in self.trolls.values() if troll.joined]

    @property
    def standing(self) -> list[Troll]:
        return [troll for troll in self.joined if not troll.life.down]

    def others(self, troll: Troll) -> list[Troll]:
        return [other for other in self.trolls.values() if other is not troll]

    @property
    def over(self) -> bool:
        if self.enemy:
            return self.enemy.life.down or bool(self.joined and not self.standing)
        hostile = any(foe in self.standing for troll in self.standing for foe in troll.foes)
        return len(self.standing) < len(self.joined) and not hostile

    def rival(self, troll: Troll) -> str | None:
        """Who gains when this troll loses."""
        foes = [foe.name for foe in self.others(troll) if foe in troll.foes or len(self.trolls) == 2]
        return self.enemy.life.name if self.enemy else " and ".join(foes) or None


def spans(*found: Span | None) -> Sequence[Span]:
    return [span for span in found if span]
