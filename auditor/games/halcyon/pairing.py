"""Sorts a thread's passages by pair, and into rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from auditor.games.halcyon.reading.events import Blow, Event, Level, Passage, Riposte, Trait

Pair = frozenset[str]


@dataclass
class Pairing:
    """Each pair's own passages. What is said of a cat before it is paired goes to its first pair."""

    cats: Sequence[str]
    passages: dict[Pair, list[Passage]] = field(default_factory=dict)
    unplaced: list[tuple[Passage, Blow]] = field(default_factory=list)
    fallen: dict[str, tuple[Passage, Blow]] = field(default_factory=dict)  # who rolls in a brawl after reaching 0 HP
    _down: set[str] = field(default_factory=set)
    _current: dict[str, Pair] = field(default_factory=dict)
    _waiting: list[Passage] = field(default_factory=list)

    def add(self, passage: Passage) -> None:
        for first, second in self._matches(passage):
            self._match(first, second, passage)
        self._waiting.append(replace(passage, events=[one for one in passage.events if _is_set_up(one)], strays=[]))
        self.unplaced += ((passage, blow) for blow in passage.blows if blow.cat not in self._current)
        aimed = [pair for blow in passage.blows if (pair := self._pair_of(blow))]
        for pair in dict.fromkeys([*self._current.values(), *aimed]):
            events = [_within(pair, event) for event in passage.events if self._pair_of(event) == pair]
            if events or (passage.amends and not passage.events):
                own = replace(passage, events=events, crowded=self._is_crowded(pair, passage))
                own.interleaved = _is_interleaved(pair, passage)
                self.passages[pair] += _rounds(own)
                self._notice_fallen(own)
        for level in passage.levels:
            if level.cat and level.figure.sure:
                (self._down.add if level.figure.value <= 0 else self._down.discard)(level.cat)

    def _is_crowded(self, pair: Pair, passage: Passage) -> bool:
        if len(self.cats) == 2 or not passage.blows:
            return False
        others = (self._pair_of(blow) for blow in passage.blows)
        overlaps = any(other is None or (other != pair and other & pair) for other in others)
        return overlaps or any(self._current[cat] != pair for cat in pair)

    def _notice_fallen(self, passage: Passage) -> None:
        """A brawl's HP is not followed from round to round, so no one pair would see it."""
        for blow in passage.blows if passage.crowded and not passage.amends else ():
            if blow.cat in self._down and not blow.guessed:
                self.fallen.setdefault(blow.cat, (passage, blow))

    def _pair_of(self, event: Event) -> Pair | None:
        if (
            isinstance(event, Blow)
            and event.target
            and (aimed := frozenset({event.cat, event.target})) in self.passages
        ):
            return aimed
        cat = event.cat
        if cat is None and isinstance(event, Level | Riposte) and event.after:
            cat = event.after.cat
        if cat is None and len(self.passages) == 1:
            return next(iter(self.passages))
        return self._current.get(cat or "")

    def _matches(self, passage: Passage) -> Iterator[tuple[str, str]]:
        if len(self.cats) == 2:
            yield self.cats[0], self.cats[1]
            return
        yield from passage.pairs
        yield from ((blow.cat, blow.target) for blow in passage.blows if blow.target)
        rolling = list(dict.fromkeys(blow.cat for blow in passage.blows))
        for first, second in pairwise(rolling):
            if not any(self._current.get(cat, frozenset({""})) <= set(rolling) for cat in (first, second)):
                yield first, second

    def _match(self, first: str, second: str, passage: Passage) -> None:
        pair = frozenset({first, second})
        if len(pair) < 2 or self._current.get(first) == self._current.get(second) == pair:
            return
        fresh = pair - self._current.keys()
        earlier = [_before_pairing(one, pair, fresh) for one in self._waiting] if pair not in self.passages else []
        self.passages.setdefault(pair, []).extend(one for one in earlier if one.events)
        if fresh != pair:
            self.passages[pair].append(Passage(passage.post, breaks=True))
        self._current |= dict.fromkeys(pair, pair)


def _is_interleaved(pair: Pair, passage: Passage) -> bool:
    own = [blow for blow in passage.blows if blow.cat in pair][:2]
    unsaid = not any(blow.target for blow in own) and pair not in map(frozenset, passage.pairs)
    return len(own) == 2 and unsaid and own[1].place - own[0].place > 1


def _within(pair: Pair, event: Event) -> Event:
    """What follows a blow of another battle is no answer to that blow."""
    if isinstance(event, Level | Riposte) and event.after and event.after.cat not in pair:
        return replace(event, after=None)
    return event


def _is_set_up(event: Event) -> bool:
    return isinstance(event, Trait | Level)


def _before_pairing(passage: Passage, pair: Pair, fresh: Pair) -> Passage:
    """Ranks carry over from an earlier battle. The rulebook does not say that HP does."""
    kept = (one for one in passage.events if one.cat in (pair if isinstance(one, Trait) else fresh))
    return replace(passage, events=list(kept))


def _rounds(passage: Passage) -> Iterator[Passage]:
    """Under no heading, or under one that was not read, a new round starts when both cats have rolled."""
    current = replace(passage, events=[])
    for at, event in enumerate(passage.events):
        if isinstance(event, Blow) and len({blow.cat for blow in current.blows}) == 2:
            answered = any(isinstance(later, Blow) and later.cat != event.cat for later in passage.events[at:])
            if answered or passage.number is None or _is_summed_up(current):
                yield current
                current = replace(passage, events=[], number=None)
        current.events.append(event)
    yield current


def _is_summed_up(passage: Passage) -> bool:
    """Both cats' HP follows its last blow."""
    since = passage.events[passage.events.index(passage.blows[-1]) :]
    return sum(isinstance(event, Level) for event in since) > 1
