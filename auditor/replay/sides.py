"""Who is against whom, as the attacks show it, and so who has won."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from auditor.replay.ledger import Life


@dataclass
class Sides:
    _foes: dict[Life, set[Life]] = field(default_factory=lambda: defaultdict(set))

    def oppose(self, one: Life, other: Life) -> None:
        self._foes[one].add(other)
        self._foes[other].add(one)

    def foes(self, life: Life) -> set[Life]:
        return self._foes[life]

    def allied(self, one: Life, other: Life) -> bool:
        """They share a foe and have not fought each other."""
        return other not in self._foes[one] and bool(self._foes[one] & self._foes[other])

    def decided(self, lives: Collection[Life]) -> bool:
        standing = {life for life in lives if not life.out}
        return len(standing) < len(lives) and not any(self._foes[life] & standing for life in standing)

    def rival(self, life: Life, lives: Sequence[Life]) -> str | None:
        """Who gains when this fighter loses."""
        others = [other for other in lives if other is not life]
        return " and ".join(other.name for other in others if other in self._foes[life] or len(others) == 1) or None

    def result(self, lives: Sequence[Life], *, called: bool = False) -> tuple[list[Life], list[Life]]:
        """Winners and losers. `called` is for a fight that its players ended with foes still standing."""
        fallen = [life for life in lives if life.out]
        standing = [life for life in lives if not life.out]
        if not self.decided(lives):
            standing = [life for life in standing if called and self._foes[life].intersection(fallen)]
        beaten = {foe for life in standing for foe in self._foes[life]}
        winners = [life for life in standing if self._foes[life] or not beaten]
        winners += [life for life in fallen if winners and life not in beaten and self._foes[life] & beaten]
        return winners, [life for life in fallen if life not in winners]
