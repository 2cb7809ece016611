"""Two cats, and what is known of them between rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from auditor.games.halcyon.tables import ADVANTAGE, STALWART, STRENGTH, VITALITY, VULNERABLE
from auditor.reading.claims import ReadPost, Span
from auditor.replay.contest import Contest
from auditor.replay.docket import Gain
from auditor.replay.hindsight import Suspended
from auditor.replay.ledger import Life
from auditor.replay.readings import Ask, Setting
from auditor.results import Origin, Sum, Verdict
from auditor.site import Sheet, Site

STATUSES = (ADVANTAGE, VULNERABLE, STALWART)


@dataclass(frozen=True)
class Held:
    """How many times over a cat has a status. That may hang on a reading, or on something that was not read."""

    times: int = 0
    setting: Setting | None = None
    otherwise: Mapping[str, int] = field(default_factory=dict)  # by reading
    doubtful: bool = False

    @property
    def possible(self) -> bool:
        return self.doubtful or any((self.times, *self.otherwise.values()))

    def count(self, ask: Ask, key: object) -> int:
        if self.doubtful:
            return int(ask.maybe(key, likely=self.times > 0))
        return self.otherwise.get(ask.reading(self.setting), self.times) if self.setting else self.times


@dataclass
class Skill:
    """Strength or Vitality, and what it adds or takes off."""

    rank: str | None = None
    worth: int | None = None
    origin: Origin = Origin.DECLARED
    firm: bool = False  # the rulebook, the site or staff's own sums bear `worth` out
    risen: int | None = None  # its worth after a rank gained in mid-battle
    also: set[int] = field(default_factory=set)  # other worths that staff have used, and been told of


@dataclass(eq=False)
class Cat:
    life: Life
    sheet: Sheet | None
    skills: dict[str, Skill] = field(default_factory=lambda: {STRENGTH: Skill(), VITALITY: Skill()})
    held: dict[str, Held] = field(default_factory=lambda: dict.fromkeys(STATUSES, Held()))
    hp: set[int] = field(default_factory=set)  # every figure that it may have; empty when not known
    hp_firm: bool = True  # False when the figure may only be confirmed
    otherwise: set[int] = field(default_factory=set)  # what it has if its last figure, which did not fit, was misread
    suspended: Suspended | None = None  # the finding on that figure
    hp_before: set[int] = field(default_factory=set)  # as the last round began
    blocked_last_round: bool = False
    owed: int = 0  # HP that slips in this round wrongly took

    @property
    def name(self) -> str:
        return self.life.name

    @property
    def surely_down(self) -> bool:
        return self.hp_firm and bool(self.hp) and max(self.hp) <= 0

    def doubt(self, *statuses: str) -> None:
        for status in statuses or STATUSES:
            self.held[status] = replace(self.held[status], doubtful=True)


@dataclass(frozen=True)
class Lapse:
    """A finding that a later correction may answer."""

    index: int
    post: ReadPost
    right: int | None


@dataclass(eq=False)
class Duel(Contest):
    site: Site
    cats: tuple[Cat, Cat]
    among_others: bool = False  # the thread has more cats, whose figures may be taken for these two's
    rounds: int = 0
    number: int | None = None  # of the last round, as staff count
    numbered: bool = False  # staff head their rounds with numbers
    tallied: bool = False  # the last round gave HP
    bare_dice: bool = False  # staff have called a critical that only the bare die explains
    spends_at_once: bool = False  # staff have used a Vulnerable in the round in which it was earned
    lists_damage_taken: bool | None = None  # in a table's plain "Damage" column
    unnamed_is_own: bool | None = None  # HP beside a blow, with no name, is the attacker's and not the target's
    dice: set[tuple[str, int]] = field(default_factory=set)  # of the last round
    shaky: bool = False  # this round may have been misread, so nothing in it is an error
    winner: Cat | None = None
    lapses: list[Lapse] = field(default_factory=list)

    def cat(self, name: str) -> Cat:
        return next(cat for cat in self.cats if cat.name == name)

    def rival(self, cat: Cat) -> Cat:
        return self.cats[cat is self.cats[0]]

    def has_lapse(self, post: ReadPost) -> bool:
        return any(lapse.post is post for lapse in self.lapses)

    def last_lapse_in(self, post: ReadPost) -> Lapse | None:
        return self.lapses[-1] if self.lapses and self.lapses[-1].post is post else None

    def lose_track(self) -> None:
        for cat in self.cats:
            cat.doubt()
            cat.hp, cat.blocked_last_round = set(), True
            cat.otherwise, cat.suspended = set(), None

    def report(
        self,
        post: ReadPost,
        verdict: Verdict,
        rule: str,
        message: str,
        *spans: Span,
        working: Sum | None = None,
        gain: Gain | None = None,
    ) -> None:
        docket = self.docket
        if self.shaky and verdict is Verdict.ERROR:
            verdict, message = Verdict.QUESTION, f"{message} It is not certain which cat rolled which die, or at whom."
        self.lapses.append(Lapse(len(docket.findings), post, working.total if working else None))
        docket.report(post, verdict, rule, message, spans, working=working, gain=gain)
