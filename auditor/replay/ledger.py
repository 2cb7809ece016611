"""Two ledgers of HP: one carries on from what the players wrote, the other puts every slip right."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from sys import intern

from auditor.reading.claims import ReadPost
from auditor.results import Action, Entry, Fighter, Finding, Stakes, Stat, Sum


@dataclass(eq=False)
class Life:
    """One fighter's HP. None until the thread gives a figure."""

    name: str
    account: str | None
    played: int | None = None
    corrected: int | None = None
    start: int | None = None
    left: bool = False  # walked away or fled
    would_fall_at: int | None = None  # the post at which the corrected ledger reaches 0

    def begin(self, hp: int) -> None:
        self.played = self.corrected = hp
        self.start = hp if self.start is None else self.start

    @property
    def down(self) -> bool:
        return self.played is not None and self.played <= 0

    @property
    def out(self) -> bool:
        return self.down or self.left

    def result(self, stats: Collection[Stat] = ()) -> Fighter:
        hp, corrected = (None if value is None else max(0, value) for value in (self.played, self.corrected))
        return Fighter(self.name, self.account, hp, corrected, self.start, tuple(map(_shared, stats)))


@lru_cache(maxsize=1024)
def _shared(stat: Stat) -> Stat:
    """A fighter brings the same stats to fight after fight."""
    return stat


@dataclass
class Ledger:
    entries: list[Entry] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)

    def enter(self, post: ReadPost, life: Life, working: Sum, played: int, claimed: int | None, owed: int = 0) -> None:
        """Moves a fighter's HP. `owed` is what slips in other figures wrongly took from the fighter in this step."""
        if life.played is None or life.corrected is None:
            life.begin(played)
        else:
            life.corrected += working.total - life.played + owed
            life.played = played
        corrected = life.corrected or 0
        life.would_fall_at = None if corrected > 0 else life.would_fall_at or post.number
        self.entries.append(Entry(post.post.id, life.name, working, claimed, max(0, played), max(0, corrected)))

    def act(self, post: ReadPost, life: Life, summary: str, working: Sum | None = None) -> None:
        self.actions.append(Action(post.post.id, life.name, intern(summary), working))


def stakes(winners: Collection[Life], losers: Collection[Life]) -> Stakes:
    """Whether the same dice, with every slip put right, give the same result."""
    if not winners:
        return Stakes.UNDECIDED
    never = float("inf")
    # A loser who walked away would have done so at any HP.
    losers_last = max((life.would_fall_at or never for life in losers if life.down), default=0)
    if max(life.would_fall_at or never for life in winners) < losers_last:
        return Stakes.OTHER_WINNER
    return Stakes.FIGHT_GOES_ON if losers_last == never else Stakes.SAME_WINNER


def stakes_of(finding: Finding, fight: Stakes, losers: Collection[Life]) -> Stakes:
    if fight is Stakes.UNDECIDED:
        return fight
    if any(life.name == finding.favours for life in losers):
        return Stakes.SAME_WINNER  # it helped someone who lost all the same
    return Stakes.UNKNOWN if finding.gain is None else fight
