"""Works a figure out in every way that the rulebook and the thread leave open, and no more ways than that.

A mechanic is a function of an `Ask`. It asks for a reading only where it needs one, so only the settings
that this figure consulted are varied.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Option = TypeVar("Option", bound=Hashable)

MOST_OUTCOMES = 3_000  # past this a figure is too open to be judged
MOST_CHOICES = 100_000  # in all its outcomes together, which a post of hundreds of attacks reaches first


@dataclass(frozen=True, eq=False)
class Setting:
    """An ambiguity in a rulebook."""

    key: str
    question: str
    readings: Mapping[str, str]  # each with its meaning; the first is the default
    lenient: bool = False  # any reading will do at any time, even if the fight used another before


def settings_in(module: ModuleType) -> tuple[Setting, ...]:
    """In the order in which they are written there."""
    return tuple(value for value in vars(module).values() if isinstance(value, Setting))


@dataclass(frozen=True, slots=True)
class Unknown:
    """Something that the thread never states but that stays the same, such as a troll's weapon."""

    description: str


@dataclass(frozen=True, slots=True)
class Slip:
    """A common mistake. Tried only to explain a figure that nothing legal explains."""

    rule: str
    explanation: str
    excusable: bool = False  # legal if the post had said so, which it may have done in words that were not read


class Ask:
    __slots__ = ("_readings", "_script", "choices", "forks", "tries_slips")

    def __init__(self, readings: "Readings", script: Mapping[Hashable, int], with_slips: bool) -> None:
        self._readings, self._script, self.tries_slips = readings, script, with_slips
        self.choices: dict[Hashable, Any] = {}
        self.forks: list[tuple[Hashable, int]] = []  # each choice that had several options, with how many

    def reading(self, setting: Setting) -> str:
        pinned = self._readings.pinned.get(setting.key)
        return pinned or self._lasting(setting, list(setting.readings))

    def unknown(self, description: str, options: Sequence[Option]) -> Option:
        return self._lasting(Unknown(description), options)

    def doubt(self, key: Hashable, options: Sequence[Option]) -> Option:
        """Something that this post leaves open. The likeliest option comes first."""
        option: Option
        if key in self.choices:
            option = self.choices[key]
            return option
        option = options[0]
        if len(options) > 1 and options.count(option) < len(options):
            distinct = list(dict.fromkeys(options))
            self.forks.append((key, len(distinct)))
            if key in self._script:
                option = distinct[min(self._script[key], len(distinct) - 1)]
        self.choices[key] = option
        return option

    def maybe(self, key: Hashable, likely: bool = False) -> bool:
        return self.doubt(key, (likely, not likely))

    def slip(self, rule: str, explanation: str, *, excusable: bool = False) -> bool:
        return self.tries_slips and self.maybe(Slip(rule, explanation, excusable))

    def _lasting(self, key: Setting | Unknown, options: Sequence[Option]) -> Option:
        if key not in self.choices and (fitting := self._readings.fitting.get(key)) is not None:
            options = sorted(options, key=lambda option: option not in fitting)
        return self.doubt(key, options)


@dataclass(slots=True)
class Outcome(Generic[T]):
    value: T
    choices: Mapping[Hashable, Any]
    script: Mapping[Hashable, int] = field(default_factory=dict)  # the place of each option that was not the first

    @property
    def slips(self) -> list[Slip]:
        return [key for key, option in self.choices.items() if isinstance(key, Slip) and option]

    def chose(self, key: Hashable) -> Any:
        return self.choices.get(key)


class TooOpenError(Exception):
    """So much is in doubt that the figure could be almost anything."""


@dataclass
class Readings:
    """The readings that still fit one fight."""

    pinned: Mapping[str, str] = field(default_factory=dict)
    fitting: dict[Hashable, set[Any]] = field(default_factory=dict)

    def default(self, compute: Callable[[Ask], T]) -> Outcome[T]:
        return self._by_script(compute, {})

    def without_slip(self, compute: Callable[[Ask], T], slipped: Outcome[T]) -> Outcome[T]:
        """The same choices, with the mistake left out."""
        return self._by_script(compute, slipped.script)

    def _by_script(self, compute: Callable[[Ask], T], script: Mapping[Hashable, int]) -> Outcome[T]:
        ask = Ask(self, script, with_slips=False)
        return Outcome(compute(ask), ask.choices, script)

    def outcomes(self, compute: Callable[[Ask], T], *, with_slips: bool = False) -> Iterator[Outcome[T]]:
        """Every result, those with the fewest departures from the default first. Only one slip is tried at a time."""
        scripts: list[tuple[dict[Hashable, int], int]] = [({}, 0)]
        asked = 0
        for count, (script, settled) in enumerate(scripts):
            if count == MOST_OUTCOMES or asked > MOST_CHOICES:
                raise TooOpenError
            ask = Ask(self, script, with_slips)
            outcome = Outcome(compute(ask), ask.choices, script)
            asked += len(ask.choices)
            yield outcome
            slipped = with_slips and outcome.slips
            for passed, (key, options) in enumerate(ask.forks[settled:], settled + 1):
                if len(scripts) > MOST_OUTCOMES:
                    break
                if not (slipped and isinstance(key, Slip)):
                    scripts += [({**script, key: index}, passed) for index in range(1, options)]

    def switches(self, outcome: Outcome[T]) -> list[Setting | Unknown]:
        """Where this outcome needs a reading that earlier posts ruled out."""
        if self.fitting.keys().isdisjoint(outcome.choices):
            return []
        lasting = ((key, option) for key, option in outcome.choices.items() if isinstance(key, Setting | Unknown))
        return [key for key, option in lasting if key in self.fitting and option not in self.fitting[key]]

    def narrow_to(self, outcomes: Iterable[Outcome[T]]) -> Outcome[T] | None:
        """Keeps, of each setting that all these outcomes consulted, only the readings that one of them used.

        Returns the first. Those that `switch` count only if all do, and then nothing is narrowed. No more of them
        are drawn than could change what is kept.
        """
        first = switching = None
        used: dict[Hashable, set[Any]] = {}
        try:
            for outcome in outcomes:
                if self.switches(outcome):
                    switching = switching or outcome
                    continue
                if first is None:
                    first, used = outcome, {key: set() for key in outcome.choices if _binds(key)}
                used = {key: {*seen, outcome.choices[key]} for key, seen in used.items() if key in outcome.choices}
                if all(seen == self.fitting.get(key) for key, seen in used.items()):
                    break
        except TooOpenError:
            if not (first or switching):
                raise
        self.fitting |= used
        return first or switching


def _binds(key: Hashable) -> bool:
    return isinstance(key, Unknown) or (isinstance(key, Setting) and not key.lenient)
