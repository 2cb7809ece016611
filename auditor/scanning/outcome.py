"""What a scan met, from which the digests are written."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

State = Literal["read", "resting", "skipped", "failed", "left"]
_PRECEDENCE = ("read", "failed", "left", "resting", "skipped")


@dataclass(frozen=True, slots=True)
class Visit:
    """One thread, or a board that could not be read whole."""

    # "read": a copy was stored. "resting": a known fight that is graded or long quiet. "skipped": no fight.
    # "failed": it could not be read. "left": it was not asked for, because its host had refused us or was down.
    state: State
    title: str
    url: str | None
    key: str | None = None  # of the stored thread, if there is one, whatever became of this visit
    reason: str = ""  # for a failure, the cause and the way out; for "read", only what is missing
    new: bool = False  # a fight, or a skipped thread, that this scan met first or that is newly in doubt
    in_doubt: bool = False  # skipped, though it holds dice or turns

    @property
    def in_part(self) -> bool:
        return self.state == "read" and bool(self.reason)


@dataclass(frozen=True, slots=True)
class Watched:
    number: int
    title: str
    url: str
    overseers: tuple[str, ...]  # mail addresses, and the names of channels in the settings
    visits: tuple[Visit, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    run: int
    started_at: datetime
    ended_at: datetime
    watches: tuple[Watched, ...]
    missed: tuple[datetime, ...] = ()  # the times since the last scan at which one was due and did not run
    extra: bool = False  # a look at the closely watched fights between two nights


def distinct_visits(watches: Iterable[Watched]) -> list[Visit]:
    """One for each thread, however many of the watches met it."""
    chosen: dict[str, Visit] = {}
    for visit in (visit for watch in watches for visit in watch.visits):
        name = visit.key or visit.url or visit.title
        other = chosen.get(name, visit)
        best = min(other, visit, key=lambda one: _PRECEDENCE.index(one.state))
        chosen[name] = replace(best, new=visit.new or other.new)
    return list(chosen.values())
