"""Tells which game a thread is played by, from its dice and its jargon."""

from collections.abc import Iterable

from auditor.reading.cues import find_all
from auditor.reading.lettering import ordinary
from auditor.reading.lines import plain
from auditor.reading.vocabulary import jargon_of
from auditor.replay.game import Game
from auditor.thread import Thread

_LEAST_SIGNS = 2
_SIGNS_SHOWN = 4


def detect(thread: Thread, games: Iterable[Game]) -> tuple[Game | None, str | None]:
    """The likeliest game and the signs of it; no game when there are too few signs, or as many for another."""
    text = plain(" ".join(map(ordinary, [thread.title, *(line.text for post in thread.posts for line in post.lines)])))
    rolled = {roll.dice for post in thread.posts for roll in post.rolls}
    signs = []
    for game in games:
        dice = sorted(dice for dice in game.signature_dice if dice in rolled or dice in text)
        jargon = dict.fromkeys(find_all(jargon_of(game.name), text))
        signs.append(([f"{name} rolls" for name in dice] + [f"“{word}”" for word in jargon] if jargon else [], game))
    (best, game), *others = sorted(signs, key=lambda pair: -len(pair[0]))
    if len(best) < _LEAST_SIGNS or any(len(other) == len(best) for other, _ in others):
        return None, None
    return game, ", ".join(best[:_SIGNS_SHOWN])
