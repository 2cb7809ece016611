"""Tells which game a thread is played by, from its dice and its jargon."""

from collections.abc import Iterable, Iterator

from auditor.reading.cues import LongText
from auditor.reading.lettering import ordinary
from auditor.reading.lines import plain
from auditor.reading.vocabulary import jargon_of
from auditor.replay.game import Game
from auditor.thread import Thread

_LEAST_SIGNS = 2
_SIGNS_SHOWN = 4
_POSTS_AT_ONCE = 500


def detect(thread: Thread, games: Iterable[Game]) -> tuple[Game | None, str | None]:
    """The likeliest game and the signs of it; no game when there are too few signs, or as many for another."""
    seen_dice = {roll.dice for post in thread.posts for roll in post.rolls}
    met: list[tuple[Game, dict[str, None]]] = [(game, {}) for game in games]
    for text in _texts(thread):
        for game, jargon in met:
            seen_dice.update([dice for dice in game.signature_dice - seen_dice if dice in text.text])
            jargon.update(dict.fromkeys(text.find_all(jargon_of(game.name))))
    signs = []
    for game, jargon in met:
        dice = sorted(game.signature_dice & seen_dice)
        signs.append(([f"{name} rolls" for name in dice] + [f"“{word}”" for word in jargon] if jargon else [], game))
    (best, game), *others = sorted(signs, key=lambda pair: -len(pair[0]))
    if len(best) < _LEAST_SIGNS or any(len(other) == len(best) for other, _ in others):
        return None, None
    return game, ", ".join(best[:_SIGNS_SHOWN])


def _texts(thread: Thread) -> Iterator[LongText]:
    for start in range(0, len(thread.posts) or 1, _POSTS_AT_ONCE):
        lines = dict.fromkeys(line.text for post in thread.posts[start : start + _POSTS_AT_ONCE] for line in post.lines)
        yield LongText(" ".join([plain(ordinary(line)) for line in (lines if start else [thread.title, *lines])]))
