"""Works a figure out in every way that the rulebook and the thread leave open, and no more ways than that.

A mechanic is a function of an `Ask`. It asks for a reading only where it needs one, so only the settings
that this figure consulted are varied.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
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


@dataclass(slots=True)
class Choice:
    options: tuple[Any, ...]
    index: int

    @property
    def option(self) -> Any:
        return self.options[self.index]


class Ask:
    def __init__(self, readings: "Readings", script: Mapping[Hashable, int], with_slips: bool) -> None:
        self._readings, self._script, self.tries_slips = readings, script, with_slips
        self.choices: dict[Hashable, Choice] = {}

    def reading(self, setting: Setting) -> str:
        pinned = self._readings.pinned.get(setting.key)
        return pinned or self._lasting(setting, list(setting.readings))

    def unknown(self, description: str, options: Sequence[Option]) -> Option:
        return self._lasting(Unknown(description), options)

    def doubt(self, key: Hashable, options: Sequence[Option]) -> Option:
        """Something that this post leaves open. The likeliest option comes first."""
        if (choice := self.choices.get(key)) is None:
            distinct = tuple(dict.fromkeys(options) if len(options) > 1 else options)
            index = min(self._script[key], len(distinct) - 1) if key in self._script else 0
            choice = self.choices[key] = Choice(distinct, index)
        option: Option = choice.options[choice.index]
        return option

    def maybe(self, key: Hashable, likely: bool = False) -> bool:
        return self.doubt(key, (likely, not likely))

    def slip(self, rule: str, explanation: str, *, excusable: bool = False) -> bool:
        return self.tries_slips and self.maybe(Slip(rule, explanation, excusable))

    def _lasting(self, key: Setting | Unknown, options: Sequence[Option]) -> Option:
        if key not in self.choices and (fitting := self._readings.fitting.get(key)) is not None:
            options = sorted(options, key=lambda option: option not in fitting)
        return self.doubt(key, options)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    value: T
    choices: Mapping[Hashable, Choice]

    @property
    def slips(self) -> list[Slip]:
        return [key for key, choice in self.choices.items() if isinstance(key, Slip) and choice.option]

    def chose(self, key: Hashable) -> Any:
        return self.choices[key].option if key in self.choices else None


class TooOpenError(Exception):
    """So much is in doubt that the figure could be almost anything."""


@dataclass
class Readings:
    """The readings that still fit one fight."""

    pinned: Mapping[str, str] = field(default_factory=dict)
    fitting: dict[Hashable, set[Any]] = field(default_factory=dict)

    def default(self, compute: Callable[[Ask], T]) -> Outcome[T]:
        return next(self.outcomes(compute))

    def outcomes(self, compute: Callable[[Ask], T], *, with_slips: bool = False) -> Iterator[Outcome[T]]:
        """Every result, those with the fewest departures from the default first. Only one slip is tried at a time."""
        scripts: list[tuple[dict[Hashable, int], int]] = [({}, 0)]
        asked = 0
        for count, (script, settled) in enumerate(scripts):
            if count == MOST_OUTCOMES or asked > MOST_CHOICES:
                raise TooOpenError
            ask = Ask(self, script, with_slips)
            outcome = Outcome(compute(ask), ask.choices)
            asked += len(ask.choices)
            yield outcome
            for place, (key, choice) in enumerate(ask.choices.items()):
                if len(scripts) > MOST_OUTCOMES:
                    break
                if place >= settled and len(choice.options) > 1 and not (isinstance(key, Slip) and outcome.slips):
                    scripts += (({**script, key: index}, place + 1) for index in range(1, len(choice.options)))

    def without_slip(self, compute: Callable[[Ask], T], slipped: Outcome[T]) -> Outcome[T]:
        """The same choices, with the mistake left out."""
        ask = Ask(self, {key: choice.index for key, choice in slipped.choices.items()}, with_slips=False)
        return Outcome(compute(ask), ask.choices)

    def switches(self, outcome: Outcome[T]) -> list[Setting | Unknown]:
        """Where this outcome needs a reading that earlier posts ruled out."""
        return [
            key
            for key, choice in outcome.choices.items()
            if isinstance(key, Setting | Unknown) and choice.option not in self.fitting.get(key, choice.options)
        ]

    def keep(self, outcomes: Sequence[Outcome[T]]) -> None:
        """Keeps, of each setting that all these outcomes consulted, only the readings that one of them used."""
        for key in outcomes[0].choices:
            binding = isinstance(key, Unknown) or (isinstance(key, Setting) and not key.lenient)
            if binding and all(key in outcome.choices for outcome in outcomes):
                self.fitting[key] = {outcome.chose(key) for outcome in outcomes}
