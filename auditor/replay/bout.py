"""One fight being replayed: compares written figures with computed ones, and decides how grave a difference is."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain
from typing import Generic, Protocol, TypeVar

from auditor.reading.claims import ReadPost, Span
from auditor.reading.tokens import spelled_out
from auditor.replay.docket import Docket, Gain
from auditor.replay.ledger import Ledger, Life, stakes, stakes_of
from auditor.replay.readings import Ask, Outcome, Readings, Setting, Slip, TooOpenError, Unknown
from auditor.replay.sides import Sides
from auditor.results import Encounter, Fighter, Origin, ReadingMet, Stakes, Sum, Verdict
from auditor.site import Pin

_CORRECTION_WINDOW = 4  # posts
_STARRED = re.compile(r"\*\d")  # "*14" under a post mends a figure in it


class Worked(Protocol):
    @property
    def working(self) -> Sum: ...


T = TypeVar("T")
W = TypeVar("W", bound=Worked)


@dataclass(slots=True)
class Figure:
    """A result with nothing to it but its sum."""

    working: Sum


@dataclass(frozen=True, slots=True)
class Stated:
    """A figure in a post, taken to mean one thing. One that is not `sure` can confirm but never accuse."""

    value: int
    span: Span
    sure: bool = True


@dataclass(slots=True)
class Ruling(Generic[W]):
    outcome: Outcome[W]  # the way that fits, or else the default
    stated: Stated | None = None  # None when nothing could be compared
    agrees: bool = True
    slip: Slip | None = None  # the mistake that would give the stated figure

    @property
    def value(self) -> W:
        return self.outcome.value

    @property
    def expected(self) -> int:
        return self.value.working.total

    @property
    def played(self) -> int:
        """The figure that play goes on from."""
        return self.expected if self.agrees or self.stated is None else self.stated.value

    @property
    def excess(self) -> int:
        return self.played - self.expected


class Bout:
    def __init__(self, docket: Docket, first: ReadPost, pins: Iterable[Pin]) -> None:
        began = first.post.posted_at and docket.thread.earliest_day(first.post.posted_at)
        # A ruling made after a fight began does not rejudge it.
        binding = sorted((pin for pin in pins if pin.since <= (began or date.min)), key=lambda pin: pin.since)
        self.readings = Readings({pin.setting: pin.reading for pin in binding})
        self.docket, self.ledger, self.sides = docket, Ledger(), Sides()
        self._first_finding = len(docket.findings)

    def pinned(self, setting: Setting) -> str | None:
        """The reading that the site has ruled for this fight, if any."""
        return self.readings.pinned.get(setting.key)

    def likeliest(self, compute: Callable[[Ask], T]) -> T:
        return self.readings.default(compute).value

    def possible(self, compute: Callable[[Ask], T]) -> list[T]:
        """Every legal result, the likeliest first. Asking settles no reading."""
        return [outcome.value for outcome in self.readings.outcomes(compute)]

    def totals(self, compute: Callable[[Ask], Worked]) -> list[int]:
        """The different figures that those results come to."""
        return list(dict.fromkeys(outcome.value.working.total for outcome in self.readings.outcomes(compute)))

    def weigh(
        self, post: ReadPost, what: str, compute: Callable[[Ask], W], stated: Sequence[Stated], *, floored: bool = False
    ) -> Ruling[W]:
        """Looks for a legal way to reach one of the stated figures. With `floored`, all figures below 1 agree."""

        def match(outcome: Outcome[W]) -> Stated | None:
            total = outcome.value.working.total
            for one in heeded:
                if one.value == total or (floored and max(one.value, total) <= 0):
                    return one
            return None

        heeded = [one for one in stated if one.sure] or list(stated)
        outcomes = self.readings.outcomes(compute)
        default = next(outcomes)
        if not heeded:
            return Ruling(default)
        if not heeded[-1].sure:
            # A figure that may mean something else settles no doubt.
            if agreed := match(default):
                self.docket.verified(post)
                self.docket.read(post, what, agreed.span)
            return Ruling(default, agreed)
        try:
            best = self.readings.narrow_to(filter(match, chain([default], outcomes)))
        except TooOpenError:
            return Ruling(default)
        if best:
            self._adopt(post, what, best, heeded[-1].span)
            agreed = match(best) or heeded[0]
            self.docket.verified(post)
            self.docket.read(post, what, agreed.span)
            return Ruling(best, agreed)
        self.docket.read(post, what, heeded[-1].span)
        try:
            slipped = next(filter(match, self.readings.outcomes(compute, with_slips=True)), None)
        except TooOpenError:
            slipped = None
        if slipped is None:
            return Ruling(default, heeded[-1], agrees=False)
        return Ruling(self.readings.without_slip(compute, slipped), match(slipped), False, slipped.slips[0])

    def permits(self, post: ReadPost, what: str, legal: Callable[[Ask], bool], span: Span) -> bool:
        """Whether some reading allows a move that has no figure. The fight then keeps to such readings."""

        def breaches(ask: Ask) -> Figure:
            return Figure(Sum() if legal(ask) else Sum().plus(1, "breach", Origin.RULE))

        return self.weigh(post, what, breaches, [Stated(0, span)]).agrees

    def _adopt(self, post: ReadPost, what: str, best: Outcome[W], span: Span) -> None:
        if self.readings.switches(best):
            self._ask_about_switch(post, what, best, span)
        for key, option in best.choices.items():
            if isinstance(key, Setting) and option != next(iter(key.readings)):
                met = ReadingMet(key.key, key.question, option, key.readings[option], post.post.id)
                self.docket.readings.setdefault((key.key, option), met)

    def _ask_about_switch(self, post: ReadPost, what: str, outcome: Outcome[W], span: Span) -> None:
        key = self.readings.switches(outcome)[0]
        self.readings.fitting[key].add(outcome.chose(key))
        if isinstance(key, Unknown):
            rule, reason = "ALL-02", f"{key.description} differs from what earlier posts imply"
        else:
            rule, reason = "ALL-01", f"“{key.readings[outcome.chose(key)]}” is the rule, and earlier posts took another"
        working = outcome.value.working if outcome.value.working.terms else None
        subject = f"The figure for {what}" if working else f"{what[0].upper()}{what[1:]}"
        message = f"{subject} is right only if {reason}."
        self.docket.report(post, Verdict.QUESTION, rule, message, [span], working=working)

    def fault(
        self,
        post: ReadPost,
        ruling: Ruling[W],
        rule: str,
        what: str,
        gain: Gain | None,
        verdict: Verdict = Verdict.ERROR,
        *,
        once: Hashable | None = None,
    ) -> None:
        """Reports a figure that disagrees. One that a later post puts right is only a note."""
        if ruling.stated is None:
            return
        message = f"{what[0].upper()}{what[1:]} is given as {ruling.stated.value}, and comes to {ruling.expected}."
        if ruling.slip:
            rule, message = ruling.slip.rule, f"{message} {ruling.slip.explanation}"
        if ruling.stated.span.line.doubtful and verdict is Verdict.ERROR:
            verdict = Verdict.QUESTION
        if correction := self.correction(post, ruling.expected) or _adjusted(post, abs(ruling.excess)):
            verdict, message, gain = Verdict.NOTE, f"{message} Post {correction.number} puts it right.", None
        self.docket.verified(post)
        spans = [ruling.stated.span]
        self.docket.report(post, verdict, rule, message, spans, working=ruling.value.working, gain=gain, once=once)

    def correction(self, post: ReadPost, right: int) -> ReadPost | None:
        """A post soon after this one, or a note in it, that owns up to a slip and gives the right figure."""
        for later in (post, *self.docket.after(post, _CORRECTION_WINDOW)):
            own_follow_up = later is not post and later.post.account == post.post.account
            for cue in later.saying("correction", in_story=not later.post.rolls and later is not post):
                amounts = [amount for line in later.lines for amount in line.whole.amounts]
                nearby = amounts if own_follow_up and not later.post.rolls else _note_at(cue, later).amounts
                if any(amount.value == right for amount in nearby):
                    return later
        starred = (line.whole for line in post.lines[-1:] if _STARRED.match(line.plain))
        return post if any(amount.value == right for line in starred for amount in line.amounts[:1]) else None

    def close(self, kind: str, fighters: Sequence[Fighter], winners: Sequence[Life], losers: Sequence[Life]) -> None:
        self.close_as(kind, fighters, winners, losers, stakes(winners, losers), "HP")

    def close_as(
        self,
        kind: str,
        fighters: Sequence[Fighter],
        winners: Sequence[Life],
        losers: Sequence[Life],
        result: Stakes,
        measure: str,
    ) -> None:
        """For a game that is not won on HP, and so names its own measure and judges the stakes itself."""
        names = tuple(life.name for life in winners)
        ledger = self.ledger
        self.docket.encounters.append(
            Encounter(kind, tuple(fighters), names, tuple(ledger.entries), tuple(ledger.actions), result, measure)
        )
        findings = self.docket.findings
        for at in range(self._first_finding, len(findings)):
            if findings[at].verdict is not Verdict.NOTE:
                findings[at] = replace(findings[at], stakes=stakes_of(findings[at], result, losers))


def _note_at(cue: Span, post: ReadPost) -> Span:
    """Its line, or the next if it is only a heading such as "EDIT:"."""
    below = post.lines[post.lines.index(cue.line) + 1 :] if cue.line.whole.words == cue.words else []
    return below[0].whole if below and not cue.line.whole.amounts else cue.line.whole


def _adjusted(post: ReadPost, by: int) -> ReadPost | None:
    """The post itself, if a note in it such as "EDIT: two lower" moves a figure by just so much."""
    notes = (cue.line.whole for cue in post.saying("correction") if cue.line.aside)
    clauses = (cue.clause for note in notes for cue in note.saying("adjusting"))
    figures = ((*spelled_out(clause.words), *(abs(one.value) for one in clause.amounts)) for clause in clauses)
    return post if any(by in given for given in figures) else None


def hp_gain(fighter: str, rival: str | None, amount: int) -> Gain | None:
    """Who is better off when `fighter` is `amount` HP up on the right figure."""
    favoured = fighter if amount > 0 else rival
    return Gain(favoured, f"{abs(amount)} HP") if favoured and amount else None
