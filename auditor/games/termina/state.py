"""A character in a fight, and the Evasiveness Score that it has at the moment."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.games.termina import ambiguities
from auditor.games.termina.scores import advanced_bonus
from auditor.games.termina.setups import Arm, SetUp
from auditor.games.termina.tables import LOWEST_SCORE, SWITCH_PENALTY, WOUND, within_limits
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Figure
from auditor.replay.docket import Gain
from auditor.replay.hindsight import Suspended
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask
from auditor.replay.roster import Character
from auditor.results import Entry, Fighter, Gauge, Origin, Stat, Sum

MEASURE = "Evasiveness Score"


@dataclass(eq=False)
class Switch:
    """A change of weapon, from the Overseer's word until the switcher's next attack."""

    old: Arm | None
    attacks: int = 0  # made on the switcher since
    penalised: bool = False  # one of them was at -2, or may have been
    unpenalised: tuple[ReadPost, Span] | None = None


@dataclass(eq=False)
class Warrior:
    character: Character
    setup: SetUp
    start: int | None = None  # the ES in the set-up, before the cap
    first_arm: Arm | None = None  # the weapon that `start` counts
    adds_up: bool = False  # `start` is what the rulebook makes it
    in_hand: list[Arm | None] = field(default_factory=list)  # what it may be holding, the likeliest first
    dropped: list[Arm] = field(default_factory=list)
    wounds: int = 0
    wounds_at_change: int = 0
    # What posted figures have added to the sum. The first is played on; a later post may go back to another.
    drifts: list[int] = field(default_factory=lambda: [0])
    slipped_drifts: set[int] = field(default_factory=set)  # those of them that the corrected ledger leaves out
    excess: int = 0  # how much of the played ES comes from slips in the set-up or in wounds
    sure: bool = True  # False once something that was not understood may have changed the ES
    in_doubt: bool = False  # since its ES was last stated, something may have been ruled on it
    suspended: Suspended | None = None  # the finding on its last ES, if that may have been only talk
    suspended_drift: int = 0  # what that figure added
    switch: Switch | None = None
    asked_to_switch: bool = False  # a switch was spoken of, and the Overseer's word on it has not been read
    declared_arms: list[Arm] = field(default_factory=list)  # what its player said outright that it switches to
    own_figure: tuple[ReadPost, Span, int] | None = None  # the ES that its player last worked out
    last_faces: list[int] = field(default_factory=list)
    fate: str | None = None  # "dead", "beaten" or "fled"
    fleeing: Span | None = None
    attacks_before_flight: int | None = None  # in the whole fight, when its player first spoke of fleeing
    active: bool = False  # it has attacked or been attacked

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def arm(self) -> Arm | None:
        return self.in_hand[0] if self.in_hand else None

    @property
    def life(self) -> Life:
        return Life(self.name, self.character.author)

    def begin(self, score: int, arm: Arm | None) -> None:
        self.start, self.first_arm, self.in_hand = score, arm, [arm]

    def allow_correction(self, excess: int, *, counts: bool) -> None:
        """The Overseer may use the right figure in place of the posted one."""
        self.drifts.append(-excess)
        if counts:
            self.excess += excess
            self.slipped_drifts.add(-excess)

    def may_hold(self, *arms: Arm | None) -> None:
        self.in_hand = list(dict.fromkeys([*self.in_hand, *arms]))

    def may_switch(self, arms: Sequence[Arm]) -> None:
        if arms and not self.switch:
            self.may_hold(*arms)
            self.asked_to_switch = True

    def raw_score(self, ask: Ask, *, penalised: bool | None = None) -> Sum:
        working = Sum().plus(self.start or 0, "set-up", Origin.DECLARED)
        change = self._weapon_change(ask)
        wounds = 1 if self.wounds > 1 and ask.reading(ambiguities.WOUND_STACK) == "once" else self.wounds
        working = working.plus(-WOUND * wounds, "wounds" if wounds > 1 else "wound", Origin.RULE)
        sunk = LOWEST_SCORE - (self.start or 0) + WOUND * min(wounds, self.wounds_at_change)
        if change > 0 < sunk and ask.reading(ambiguities.FLOOR_STORAGE) == "clamped":
            working = working.plus(sunk, "kept at 3", Origin.RULE)
        working = working.plus(change, "change of weapon", Origin.RULE)
        working = working.plus(ask.doubt("drift", self.drifts), "as posted earlier", Origin.DECLARED)
        if (self.switch or self.asked_to_switch) and (
            ask.maybe("switch penalty", likely=bool(self.switch)) if penalised is None else penalised
        ):
            working = working.plus(-SWITCH_PENALTY, "switching", Origin.RULE)
        return working

    def score(self, ask: Ask, *, penalised: bool | None = None) -> Figure:
        raw = self.raw_score(ask, penalised=penalised)
        gap = within_limits(raw.total) - raw.total
        return Figure(raw.plus(gap, "floor of 3" if gap > 0 else "cap of 17", Origin.RULE))

    def _weapon_change(self, ask: Ask) -> int:
        arm = ask.doubt("in hand", self.in_hand or [None])
        if self.switch:
            arm = {"new": arm, "old": self.switch.old, "none": None}[ask.reading(ambiguities.SWITCH_ES)]
        if arm is None and self.dropped and ask.reading(ambiguities.DISARMED_ES) == "keeps":
            arm = self.dropped[-1]
        return 0 if arm is self.first_arm else self._worth(ask, arm) - self._worth(ask, self.first_arm)

    def _worth(self, ask: Ask, arm: Arm | None) -> int:
        if arm is None:
            return 0
        points = arm.weapon.points(arm.level)
        bonus = advanced_bonus(ask, self.setup, arm).points
        # An advanced bonus that was never claimed is not there to lose.
        counted = not bonus or (arm is self.first_arm and self.adds_up)
        claimed = bonus if counted or ask.maybe(("advanced", arm), likely=True) else 0
        return (ask.doubt(("points", arm), range(9)) if points is None else points) + claimed

    def entry(self, post: ReadPost, working: Sum, claimed: int | None, raw: int | None = None) -> Entry:
        played = (self.start or 0) if raw is None else raw
        corrected = played - self.excess - (self.drifts[0] if self.drifts[0] in self.slipped_drifts else 0)
        return Entry(post.post.id, self.name, working, claimed, within_limits(played), within_limits(corrected))

    def result(self, last: Entry | None) -> Fighter:
        start = None if self.start is None else within_limits(self.start)
        gauge = Gauge(start, last.played, last.corrected) if last else Gauge(start, start, start)
        wounds = f"{self.wounds} wound{'s' * (self.wounds != 1)}" if self.wounds else None
        condition = ", ".join(filter(None, (wounds, self.fate))) or "unhurt"
        stats = [Stat("race", self.setup.race.title(), Origin.DECLARED)] if self.setup.race else []
        stats += (Stat(arm.weapon.name, f"level {arm.level or '?'}", Origin.DECLARED) for arm in self.setup.arms)
        return Fighter(self.name, self.character.author, None, stats=tuple(stats), gauge=gauge, condition=condition)


def gain_for(warrior: Warrior | None, amount: str | None = None) -> Gain | None:
    return Gain(warrior.name, amount) if warrior else None
