"""Whose turn was passed over."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Generic, TypeVar

from auditor.reading.claims import ReadPost

Who = TypeVar("Who", bound=Hashable)


@dataclass
class Turns(Generic[Who]):
    taken: list[tuple[Who, ReadPost]] = field(default_factory=list)
    _settling: int = 0

    def last(self, who: Who) -> ReadPost | None:
        return next((post for taker, post in reversed(self.taken) if taker == who), None)

    def take(self, who: Who, post: ReadPost, standing: Collection[Who]) -> list[Who]:
        """Records a turn, and returns those standing who have had no turn since this fighter's last."""
        previous = self.last(who)
        self.taken.append((who, post))
        if self._settling:
            # Getting back into order after one jump looks like more jumps.
            self._settling -= 1
            return []
        if previous is None:
            return []
        since = {taker for taker, _ in takewhile(lambda turn: turn[1] is not previous, reversed(self.taken))}
        passed = [other for other in standing if other not in since]
        self._settling = len(standing) if passed and len(standing) > 2 else 0
        return passed

    def between(self, who: Who, posts: Sequence[ReadPost]) -> Sequence[ReadPost]:
        """The posts between this fighter's last two turns."""
        last, before = islice((post.number for taker, post in reversed(self.taken) if taker == who), 2)
        return posts[before : last - 1]
