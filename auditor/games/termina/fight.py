"""One Combat or Spar as it stands."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from auditor.games.termina.attacks import Attack
from auditor.games.termina.state import Warrior
from auditor.reading.claims import ReadPost, Span
from auditor.replay.contest import Contest
from auditor.replay.docket import Gain
from auditor.results import Verdict

_RECENT = 12  # attacks


@dataclass(eq=False)
class Blow:
    """An attack, with who made it on whom."""

    post: ReadPost
    attack: Attack
    attacker: Warrior
    target: Warrior | None
    named: bool  # the post says who attacks; otherwise it goes by whose turn it is
    borne_out: bool = False  # the ES to beat is the target's, and cannot be the attacker's
    succeeded: bool = False
    disarmed: bool = False
    earlier_faces: list[int] = field(default_factory=list)  # of the attacker's turn before

    @property
    def two_turns(self) -> str:
        return " and then ".join(", ".join(map(str, faces)) for faces in (self.earlier_faces, self.attack.faces))

    @property
    def verdict(self) -> Verdict:
        """For a fault that rests on who the attacker is."""
        return Verdict.ERROR if self.named else Verdict.QUESTION


@dataclass(frozen=True, eq=False)
class HitRoll:
    blow: Blow
    span: Span
    face: int
    level: int
    called_fatal: bool
    readings: frozenset[str]  # those of the fatal rule that give the posted result


@dataclass(eq=False)
class Fight(Contest):
    warriors: dict[str, Warrior]
    spar: bool
    blows: list[Blow] = field(default_factory=list)
    attacks_made: Counter[tuple[ReadPost, Warrior]] = field(default_factory=Counter)
    hit_rolls: list[HitRoll] = field(default_factory=list)
    winners: list[Warrior] = field(default_factory=list)
    declared_winner: Warrior | None = None  # by the Overseer, with no attack or shot since
    surprise: bool = False
    ambusher: Warrior | None = None  # the one whom the Overseer gives the surprise
    opener: Warrior | None = None  # the one who is said to go first
    rolled_for: dict[int, Warrior] = field(default_factory=dict)  # by total: a dice bot's throws that name the attacker
    order_known: bool = True  # False when an attack may have gone unread, or a turn been given up
    owed_disarm: Blow | None = None
    stranger: str | None = None  # a name that attacks or is attacked, and is no known fighter's
    exchanged: list[ReadPost] = field(default_factory=list)  # with an attack that fits better the other way round

    @property
    def standing(self) -> list[Warrior]:
        return [warrior for warrior in self.warriors.values() if not warrior.fate]

    @property
    def recent(self) -> list[Blow]:
        return self.blows[-_RECENT:]

    def foe_of(self, warrior: Warrior) -> Warrior | None:
        """The opponent, when there can be only one."""
        others = [other for other in self.standing if other is not warrior]
        others = others or [other for other in self.warriors.values() if other is not warrior]
        return others[0] if len(others) == 1 else None

    def report(
        self, blow: Blow, verdict: Verdict, rule: str, message: str, gain: Gain | None = None, once: Hashable = None
    ) -> None:
        self.docket.report(blow.post, verdict, rule, message, [blow.attack.span], gain=gain, once=once)

    def lose_track(self) -> None:
        """After something that was not understood, nothing is held against a figure until it is stated again."""
        self.order_known, self.owed_disarm = False, None
        for warrior in self.warriors.values():
            warrior.sure, warrior.last_faces = False, []
