"""Tells which game a thread is played by, from its dice and its jargon."""

from collections.abc import Iterable, Iterator

from auditor.reading.cues import LongText
from auditor.reading.lettering import ordinary
from auditor.reading.lines import plain
from auditor.reading.vocabulary import jargon_of, signature_dice_of
from auditor.thread import Thread

_LEAST_SIGNS = 2
_SIGNS_SHOWN = 4
_POSTS_AT_ONCE = 200
_PLAIN_LEAD = 6  # signs; the rest of a long thread is not searched once one game is this far ahead


def detect(thread: Thread, games: Iterable[str]) -> tuple[str | None, str | None]:
    """The likeliest game and the signs of it; no game when there are too few signs, or as many for another."""
    seen_dice = {roll.dice for post in thread.posts for roll in post.rolls}
    met: dict[str, dict[str, None]] = {game: {} for game in games}
    for text in _texts(thread):
        for game, jargon in met.items():
            seen_dice.update([dice for dice in signature_dice_of(game) - seen_dice if dice in text.text])
            jargon.update(dict.fromkeys(text.find_all(jargon_of(game))))
        signs = {game: _signs(signature_dice_of(game) & seen_dice, jargon) for game, jargon in met.items()}
        (likeliest, most), (_, next_most), *_ = sorted(signs.items(), key=lambda pair: -len(pair[1]))
        if (lead := len(most) - len(next_most)) >= _PLAIN_LEAD:
            break
    if len(most) < _LEAST_SIGNS or not lead:
        return None, None
    return likeliest, ", ".join(most[:_SIGNS_SHOWN])


def _signs(dice: Iterable[str], jargon: dict[str, None]) -> list[str]:
    """Dice alone show nothing."""
    return [f"{name} rolls" for name in sorted(dice)] + [f"“{word}”" for word in jargon] if jargon else []


def _texts(thread: Thread) -> Iterator[LongText]:
    for start in range(0, len(thread.posts) or 1, _POSTS_AT_ONCE):
        lines = dict.fromkeys(line.text for post in thread.posts[start : start + _POSTS_AT_ONCE] for line in post.lines)
        yield LongText(" ".join([plain(ordinary(line)) for line in (lines if start else [thread.title, *lines])]))
