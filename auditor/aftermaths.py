"""What the fights in a site's other threads left behind."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache

from auditor.referee import audit_thread
from auditor.replay.game import Game
from auditor.results import Aftermath
from auditor.store import Neighbour
from auditor.thread import Thread

_REMEMBERED = 20_000


@dataclass
class _Known:
    """Of one copy. Each thread of a scan asks about every other, and none should be replayed twice for that."""

    posted_until: float | None = None
    left: tuple[Aftermath, ...] | None = None


def aftermaths_before(thread: Thread, game: Game, neighbours: Sequence[Neighbour]) -> list[Aftermath]:
    """Each neighbour is replayed by itself, with its own settings, and only if it is recent enough to matter."""
    began = min((post.posted_at for post in thread.posts if post.posted_at), default=None)
    if began is None or game.memory is None:
        return []
    same_game = (one for one in neighbours if one.rules in (None, game.name))
    return [left for one in same_game for left in _left_by(one, game, began - game.memory)]


def _left_by(neighbour: Neighbour, game: Game, since: datetime) -> tuple[Aftermath, ...]:
    known = _known(neighbour.hashes, neighbour.rules, game.name)
    unpack = cache(neighbour.unpack)
    if known.posted_until is None:
        times = (post.posted_at.timestamp() for post in unpack().thread.posts if post.posted_at)
        known.posted_until = max(times, default=float("-inf"))
    if known.posted_until < since.timestamp():
        return ()
    if known.left is None:
        copy = unpack()
        audit = audit_thread(copy.thread, copy.rules, copy.site)
        known.left = audit.aftermaths if audit.rules == game.name else ()
    return known.left


@lru_cache(_REMEMBERED)
def _known(_hashes: tuple[str, str], _rules: str | None, _game: str) -> _Known:
    return _Known()
