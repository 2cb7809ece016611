"""What a digest is made from. These are stored as JSON: rename no field, and give each new one a default."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from auditor.results import Verdict

Why = Literal["new", "replaces", "graver", "stakes", "back", "lapsed", "resolved"]


@dataclass(frozen=True, slots=True)
class Item:
    """A finding, and why this digest names it."""

    why: Why
    key: str
    verdict: Verdict
    rule: str
    post_id: str
    post_number: int | None = None
    posted_at: datetime | None = None
    url: str | None = None
    author: str = ""
    message: str = ""
    favours: str | None = None
    upset: bool = False
    death: bool = False
    confirmed: bool = False
    lapsed: int = 0  # the number of a dismissal that no longer holds
    gone: bool = False  # it was no longer found by the time the digest could be sent

    @property
    def waiting(self) -> bool:
        return not (self.confirmed or self.gone or self.why == "resolved")


@dataclass(frozen=True, slots=True)
class Met:
    """An ambiguity or an unknown ability, as met in one thread."""

    topic: str
    name: str  # of the setting, or of the ability
    times: int
    news: bool
    question: str = ""
    reading: str = ""
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Coverage:
    complete: bool
    checked: int
    partial: int
    unchecked: int
    replayed: bool
    since: datetime  # the first copy
    notes: int = 0
    confirmed: int = 0
    dismissed: int = 0
    news: bool = False  # more is unchecked than the overseer has been told

    @property
    def has_gap(self) -> bool:
        return bool(self.unchecked) or not self.replayed


@dataclass(frozen=True, slots=True)
class Part:
    """One thread, or a board that could not be read."""

    state: str  # as `Visit.state`
    title: str
    url: str | None
    reason: str = ""
    new: bool = False
    thread: int | None = None
    rules: str | None = None
    game: str | None = None
    coverage: Coverage | None = None  # of a thread that this scan read
    items: tuple[Item, ...] = ()
    earlier: dict[str, bool] = field(default_factory=dict)  # findings that still wait, and whether each upsets a result
    result: str = ""  # of a fight that is ready to grade
    result_is_news: bool = False
    readings: tuple[Met, ...] = ()
    abilities: tuple[Met, ...] = ()
    in_doubt: bool = False  # newly skipped, though it holds dice or turns

    @property
    def has_news(self) -> bool:
        met = (*self.readings, *self.abilities)
        gap = self.in_doubt or (self.coverage and self.coverage.news)
        return bool(self.items or self.result_is_news or gap or any(one.news for one in met))


@dataclass(frozen=True, slots=True)
class Scan:
    """One overseer's share of a run, in figures."""

    started_at: datetime
    ended_at: datetime
    watches: int
    read: int = 0
    incomplete: int = 0  # of those read
    failed: int = 0
    resting: int = 0
    skipped: int = 0
    parts: int = 0  # as written, before any thread was forgotten
    missed: tuple[datetime, ...] = ()
    extra: bool = False
    all_clear: bool = False  # a digest was wanted even with nothing to say
    product: str = ""
    zone_name: str | None = None

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.zone_name) if self.zone_name else UTC


def worth_sending(scan: Scan, parts: list[Part]) -> bool:
    if scan.missed or any(part.has_news for part in parts):
        return True
    return not scan.extra and bool(scan.failed or scan.incomplete or scan.all_clear)
