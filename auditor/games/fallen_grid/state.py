"""The state of one Fallen Grid battle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from auditor.games.fallen_grid.actions import Action
from auditor.games.fallen_grid.effects import Effect
from auditor.games.fallen_grid.layout import Layout
from auditor.games.fallen_grid.stats import Stats
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.roster import Character
from auditor.replay.turns import Turns
from auditor.results import UnknownAbility


@dataclass(eq=False)
class Boon:
    """An ability that is, or may be, in force."""

    name: str
    effect: Effect
    span: Span
    since: int | None = None  # the owner's turn on which it was used; None for a passive
    activated: bool = False  # described in advance, and in force only when an action uses it

    def age(self, turn: int) -> int:
        return 0 if self.since is None else turn - self.since

    def expired(self, turn: int) -> bool:
        """Players differ on whether the turn of use counts, so one more is allowed."""
        lasts = self.effect.turns
        return self.since is not None and lasts is not None and self.age(turn) > lasts


@dataclass(eq=False)
class Attack:
    """An attack that waits for its target's turn."""

    attacker: "Combatant"
    name: str
    targets: list["Combatant"]  # more than one when the post does not say whom it is for
    natural: int | None
    totals: tuple[int, ...]  # as posted first, then any other that the target may fairly use; empty if unknown
    damages: tuple[int, ...]  # likewise, without a critical's bonus
    right_total: int | None = None  # with the attacker's slips put right
    right_damage: int | None = None
    edge_accuracy: int = 0
    on_miss: int = 0  # percent
    bashing: bool | None = False  # None when the attacker has Bashing and does not say on which attacks
    called_critical: tuple[ReadPost, Span] | None = None  # where its maker says so, though it is none
    optional: bool = False
    void: bool = False


@dataclass(frozen=True, slots=True)
class Power:
    base: int
    current: int


@dataclass(eq=False)
class Combatant:
    character: Character
    life: Life
    opening: dict[str, int] = field(default_factory=dict)  # as introduced
    baseline: dict[str, int] = field(default_factory=dict)  # the opening stats, with changes that were accepted
    shown: dict[str, int] = field(default_factory=dict)  # in the latest stat block
    introduced_in: ReadPost | None = None
    initiative: int | None = None
    turns: int = 0
    may_have_had_turn: bool = False
    was_attacked: bool = False
    afflicted: bool = False  # by something that may cost HP beyond the hits
    possible_hp: list[tuple[int, int]] = field(default_factory=list)  # (HP, temporary HP), as played first
    possible_pool: list[int] = field(default_factory=list)
    maxima: dict[str, int] = field(default_factory=dict)
    unpaid: tuple[int, ...] = (0,)  # the last turn's costs, for a player who shows the pool before paying
    power: Power | None = None
    factors: list[Fraction] = field(default_factory=list)  # on BP, in force
    power_may_lapse: bool = False  # its last post says that something ends
    suppressed: bool = False
    pending: list[Attack] = field(default_factory=list)
    abilities: dict[str, Effect] = field(default_factory=dict)
    boons: list[Boon] = field(default_factory=list)
    uses: Counter[str] = field(default_factory=Counter)
    counters: dict[str, list[int]] = field(default_factory=dict)
    stacks: dict[str, tuple[int, int]] = field(default_factory=dict)  # the count last shown, and on which turn
    fell_in: ReadPost | None = None

    @property
    def name(self) -> str:
        return self.life.name

    def passives(self) -> list[Effect]:
        return [boon.effect for boon in self.boons if not boon.expired(self.turns)]

    @property
    def may_hit_harder(self) -> bool:
        """Whether it has an ability whose extra damage the target may be adding for it."""
        return any(
            effect.harmful or "damage" in effect.vague or "damage" in effect.boosts for effect in self.passives()
        )

    def holds_back(self, stat: str) -> bool:
        return self.shown.get(stat, 0) < self.baseline.get(stat, 0)


@dataclass(eq=False)
class Turn:
    post: ReadPost
    fighter: Combatant
    layout: Layout
    actions: list[Action]
    stats: Stats
    before: dict[str, int]  # the stats as the fighter last showed them
    power_before: Power | None
    fighter_foes: list[Combatant]
    lost: int = 0  # HP, in this post
    bashed: tuple[int, ...] = (0,)  # how many Bashing hits it may have taken, the likeliest first
    void: bool = False

    @property
    def deeds(self) -> list[Action]:
        return [action for action in self.actions if not action.idle]

    def vague_about(self, topic: str) -> Boon | None:
        """An ability in force that may change this, in a way that its words do not pin down."""
        fighter = self.fighter
        for boon in reversed(fighter.boons):
            named_again = bool(self.post.words & set(boon.name.casefold().split()[-1:]))
            current = boon.since in (None, fighter.turns) or named_again
            if topic in boon.effect.vague and current and not boon.expired(fighter.turns):
                return boon
        return None


@dataclass(eq=False)
class Battle:
    bout: Bout
    fighters: list[Combatant]
    life_or_death: bool
    turns: Turns[Combatant] = field(default_factory=Turns)

    @property
    def docket(self) -> Docket:
        return self.bout.docket

    @property
    def joined(self) -> list[Combatant]:
        return [fighter for fighter in self.fighters if fighter.introduced_in]

    def foes_of(self, fighter: Combatant) -> list[Combatant]:
        return [other for other in self.joined if other is not fighter and not other.life.out]

    def rival(self, fighter: Combatant) -> str | None:
        return self.bout.sides.rival(fighter.life, [other.life for other in self.joined])

    def excuse(self, turn: Turn, boon: Boon, gain: str, span: Span | None) -> None:
        """Leaves a figure unchecked on account of an ability that is not understood, and lists what it gained."""
        key = (turn.fighter.name, boon.name)
        self.docket.unknown_abilities[key] = UnknownAbility(boon.name, turn.fighter.name, turn.post.post.id, gain)
        self.docket.skip(
            turn.post, f"{boon.name} is not known well enough to check, and is taken to give {gain}.", span
        )


def sums_of(amounts: Iterable[int]) -> list[int]:
    """Every total that some of these amounts make, with all of them first."""
    totals = [0]
    for amount in amounts:
        totals = list(dict.fromkeys([*(total + amount for total in totals), *totals]))
    return totals
