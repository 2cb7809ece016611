"""The state of one Fallen Grid battle."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.effects import Effect
from auditor.games.fallen_grid.reading.layout import Layout
from auditor.games.fallen_grid.reading.stats import Stats
from auditor.reading.claims import ReadPost, Span
from auditor.replay.contest import Contest
from auditor.replay.ledger import Life
from auditor.replay.roster import Character
from auditor.replay.turns import Turns


@dataclass(eq=False)
class Boon:
    """An ability that is, or may be, in force."""

    name: str
    effect: Effect
    span: Span | None  # None for one that only a sheet gives
    since: int | None = None  # the owner's turn on which it was used; None for a passive

    def expired(self, turn: int) -> bool:
        """Players differ on whether the turn of use counts, so one more is allowed."""
        lasts = self.effect.turns
        return self.since is not None and lasts is not None and turn - self.since > lasts


@dataclass(eq=False)
class Attack:
    """An attack that waits for its target's turn."""

    attacker: "Combatant"
    name: str
    targets: list["Combatant"]  # more than one when the post does not say whom it is for
    natural: int | None
    totals: tuple[int, ...] = ()  # as posted first, then any other that the target may fairly use; empty if unknown
    damages: tuple[int, ...] = ()  # likewise, without a critical's bonus
    right_total: int | None = None  # only where its maker slipped
    right_damage: int | None = None
    edge_accuracy: int = 0
    extras: tuple[int, ...] = ()  # what its maker's remarks may be asking the target to add
    on_miss: int = 0  # percent
    bashing: bool | None = False  # None when the attacker has Bashing and does not say on which attacks
    called_critical: tuple[ReadPost, Span] | None = None  # where its maker says so, though it is none
    ruled_out: tuple["Combatant", ...] = ()  # possible targets, until another's HP seemed to account for it
    optional: bool = False
    dying: bool = False  # made in the post in which its maker fell
    unclear: bool = False  # it may do more, or less, than was understood
    void: bool = False


class Power(NamedTuple):
    base: int
    current: int


@dataclass(eq=False)
class Combatant:
    character: Character
    life: Life
    abilities: dict[str, Effect]  # all that the site's table or the thread describes, by key
    opening: dict[str, int] = field(default_factory=dict)  # as introduced
    wordings: dict[str, list[list[str]]] = field(default_factory=dict)  # each label given to a stat's opening figure
    baseline: dict[str, int] = field(default_factory=dict)  # the opening stats, with changes that were accepted
    shown: dict[str, int] = field(default_factory=dict)  # in the latest stat block
    introduced_in: ReadPost | None = None
    initiative: int | None = None
    turns: int = 0
    may_have_had_turn: bool = False
    unread_turn: ReadPost | None = None  # a post before its first known turn, which may have been one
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
    boons: list[Boon] = field(default_factory=list)
    live_boons: list[Boon] = field(default_factory=list)  # those whose time is not up
    uses: Counter[str] = field(default_factory=Counter)
    counters: dict[str, set[int]] = field(default_factory=dict)
    stacks: dict[str, tuple[int, int]] = field(default_factory=dict)  # the count last shown, and on which turn
    fell_in: ReadPost | None = None
    under_ruling: ReadPost | None = None  # a staff post since its last turn, which may have changed anything

    @property
    def name(self) -> str:
        return self.life.name

    @property
    def fresh_boons(self) -> list[Boon]:
        """Those used in this turn."""
        return [boon for boon in self.boons if boon.since == self.turns]

    @property
    def in_force(self) -> list[Effect]:
        return [boon.effect for boon in self.live_boons]

    @property
    def may_hit_harder(self) -> bool:
        """Whether it has an ability whose extra damage the target may be adding for it."""
        return any(one.harmful or one.unclear or "damage" in {*one.vague, *one.boosts} for one in self.in_force)

    def grant(self, boon: Boon) -> None:
        """Puts an ability in force, in place of an earlier use of it."""
        self.boons = [*(other for other in self.boons if other.name.casefold() != boon.name.casefold()), boon]
        self._drop_expired()

    def begin_turn(self) -> None:
        self.turns += 1
        self._drop_expired()

    def _drop_expired(self) -> None:
        self.live_boons = [boon for boon in self.boons if not boon.expired(self.turns)]

    def allow_hp(self, figures: Iterable[int]) -> None:
        """The next turn may follow from one of these."""
        temps = dict.fromkeys(temp for _, temp in self.possible_hp)
        self.possible_hp += [(hp, temp) for hp in figures for temp in temps]

    def holds_back(self, stat: str) -> bool:
        return stat in self.shown and self.shown[stat] < self.baseline.get(stat, 0)


@dataclass(eq=False)
class Turn:
    post: ReadPost
    fighter: Combatant
    layout: Layout
    actions: list[Action]
    stats: Stats
    maxima: dict[str, int]
    before: dict[str, int]  # the stats as the fighter last showed them
    power_before: Power | None
    foes: list[Combatant]
    lost: int = 0  # HP, in this post
    bashed: tuple[int, ...] = (0,)  # how many Bashing hits it may have taken, the likeliest first
    void: bool = False
    out_of_order: bool = False  # so its targets may ignore its attacks

    @cached_property
    def words(self) -> frozenset[str]:
        return self.post.words

    @cached_property
    def deeds(self) -> list[Action]:
        return [action for action in self.actions if not action.idle]

    @property
    def uses_ability(self) -> bool:
        return any(not action.swings and not action.technique for action in self.deeds)

    @cached_property
    def speaks_of_edge(self) -> bool:
        return any(line.holds("EDGE") for line in self.post.lines)

    @property
    def asides(self) -> list[Span]:
        """The bookkeeping that is neither an action nor the stat block."""
        return [*self.layout.taken, *self.layout.remarks, *self.layout.effects]

    @property
    def workings(self) -> list[Span]:
        """Wherever the player may account for a figure, which some do in the middle of the story."""
        story = (line.whole for line in self.post.lines if not line.mechanical)
        figured = [line for line in story if any(claim.kind != "number" for claim in line.claims())]
        return [*self.asides, *self.layout.notes, *figured]

    @cached_property
    def extras(self) -> tuple[int, ...]:
        """The figures in remarks such as "add 2 to each of those" and "+2 a hit from my ring"."""
        filed = {span.line for span in (*self.layout.stat_block, *self.layout.taken)}
        filed |= {span.line for action in self.actions for span in action.spans}
        remarks = [line.whole for line in self.post.lines if line not in filed and line.holds("AMOUNT")]
        return tuple(one.value for span in remarks for one in span.amounts if one.signed or span.says("adding"))

    def effects_on(self, action: Action) -> list[Effect]:
        return [action.effect, *self.fighter.in_force]

    def named_foes(self, action: Action) -> list[Combatant]:
        names = dict.fromkeys(name for span in action.spans if span.line.holds("NAME") for name in span.names)
        return [foe for name in names for foe in self.foes if foe.name == name]


@dataclass(frozen=True)
class Survey:
    """What is true of the whole thread."""

    last_post: dict[str, int]  # by account
    last_roll: dict[str, int]
    has_forum_rolls: bool
    dice_misread: bool  # some total is one that its dice cannot give


@dataclass(eq=False)
class Battle(Contest):
    survey: Survey
    fighters: list[Combatant]
    life_or_death: bool
    turns: Turns[Combatant] = field(default_factory=Turns)
    abandoned: str | None = None  # why it cannot be followed

    @property
    def joined(self) -> list[Combatant]:
        return [fighter for fighter in self.fighters if fighter.introduced_in]

    @property
    def decided(self) -> bool:
        return self.bout.sides.decided([fighter.life for fighter in self.joined])

    def foes_of(self, fighter: Combatant) -> list[Combatant]:
        return [other for other in self.joined if other is not fighter and not other.life.out]

    def rival(self, fighter: Combatant) -> str | None:
        return self.bout.sides.rival(fighter.life, [other.life for other in self.joined])

    def rolls_again(self, post: ReadPost) -> bool:
        return self.survey.last_roll.get(post.post.account, 0) > post.number


def sums_of(amounts: Iterable[int]) -> list[int]:
    """Every total that some of these amounts make, with all of them first."""
    totals = [0]
    for amount in amounts:
        totals = list(dict.fromkeys([*(total + amount for total in totals), *totals]))
    return totals
