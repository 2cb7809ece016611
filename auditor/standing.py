"""Where a thread stands, in few enough words to keep for every thread: what the queue and the digests are made of."""

from dataclasses import dataclass
from datetime import datetime

from auditor.results import ReadingMet, Status, UnknownAbility, Verdict


@dataclass(frozen=True, slots=True)
class Flag:
    """A finding that has not been dismissed."""

    key: str
    verdict: Verdict
    rule: str
    post_id: str
    post_number: int | None  # None when the post is no longer visible
    posted_at: datetime | None
    url: str | None
    author: str
    message: str
    favours: str | None
    upset: bool  # put right, the result would differ
    death: bool  # a character's life is at stake in its fight
    confirmed: bool

    @property
    def waiting(self) -> bool:
        return self.verdict is not Verdict.NOTE and not self.confirmed

    @property
    def urgency(self) -> tuple[int, bool, bool]:
        """Sorts changed evidence first, then what alters a result or costs a life, then other errors and questions."""
        grave = self.verdict is not Verdict.NOTE and (self.upset or self.death)
        rank = list(Verdict).index(self.verdict)
        return (0 if self.verdict is Verdict.CHANGED else rank if grave else rank + 2), not self.death, not self.upset


@dataclass(frozen=True, slots=True)
class Result:
    """One fight."""

    kind: str
    winners: tuple[str, ...]  # empty while it is open
    dead: tuple[str, ...]
    high_stakes: bool  # Life or Death, or against a boss


@dataclass(frozen=True, slots=True)
class Standing:
    number: int  # the thread's, in the store
    key: str
    title: str
    url: str | None
    rules: str | None
    game_title: str | None
    status: Status
    label: str
    headline: str
    remarks: tuple[str, ...]
    complete: bool
    posts: int
    checked: int  # turns
    partial: int
    unchecked: int
    last_post_at: datetime | None
    flags: tuple[Flag, ...]
    dismissed: tuple[str, ...]  # keys
    results: tuple[Result, ...]
    graded: bool
    readings: tuple[ReadingMet, ...]
    unknown_abilities: tuple[UnknownAbility, ...]

    @property
    def finished(self) -> bool:
        return bool(self.results) and bool(self.results[-1].winners)

    @property
    def waiting(self) -> list[Flag]:
        return sorted((flag for flag in self.flags if flag.waiting), key=lambda flag: flag.urgency)
