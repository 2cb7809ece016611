"""Plugin rolls as the server is said to send them: a key, the expression, and no number.

The post then ends with a list of its expressions, joined by "·". That list is what tells such a roll from typed text.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from auditor.sources.body.expressions import EXPRESSION, KEY_CHARACTER, looks_like_key, unread_roll
from auditor.sources.body.pieces import Piece
from auditor.thread import Roll

_CLOSING_LIST = re.compile(rf"{EXPRESSION}(?: ?· ?{EXPRESSION})*\Z")
_LONE_ROLL = re.compile(rf"({KEY_CHARACTER}{{8}})({EXPRESSION})")
_LONGEST_LIST = 2000
_IN_A_LIST = "0123456789dD+- ·"


class _Swap(NamedTuple):
    start: int
    end: int
    roll: Roll | None  # None only removes the text


def find_unrolled(pieces: list[Piece]) -> list[Piece]:
    """The same pieces, with a Roll for each key and without the closing list."""
    return [
        # With no list to go by, a key counts only where it and its expression fill a tag.
        Piece(unread_roll(found[2], found[1]), piece.style)
        if type(piece.content) is str and (found := _LONE_ROLL.fullmatch(piece.content)) and looks_like_key(found[1])
        else piece
        for piece in _by_closing_list(pieces)
    ]


def _by_closing_list(pieces: list[Piece]) -> list[Piece]:
    if not (closing := _CLOSING_LIST.search(_tail(pieces))):
        return pieces
    text = "".join(map(_flat, pieces)).rstrip()
    earliest = len(text) - len(closing[0])
    shown = [replace(piece.content, total=None, fingerprint="") for piece in pieces if isinstance(piece.content, Roll)]
    piece_starts = set(accumulate((len(_flat(piece)) for piece in pieces), initial=0))
    # The list may be glued to a number or a roll that ends the post, so it starts wherever it explains most.
    readings = []
    for start in range(earliest, earliest + len(closing[0].partition("·")[0])):
        if start not in piece_starts and re.fullmatch(r"[0-9][dD]", text[start - 1 : start + 1]):
            continue  # the d6 of a 1d6
        listed = [expression.strip() for expression in text[start:].split("·")]
        swaps = _keyed(text[:start], listed) if re.fullmatch(EXPRESSION, listed[0]) else []
        if swaps or (start in piece_starts and shown == list(map(unread_roll, listed))):
            found = {swap.roll.expression for swap in swaps if swap.roll}
            fit = (len(swaps), unread_roll(listed[0]).expression in found, start in piece_starts)
            readings.append((fit, [*swaps, _Swap(start, len(text), None)]))
    return list(_swapped(pieces, max(readings, key=lambda reading: reading[0])[1])) if readings else pieces


def _tail(pieces: list[Piece]) -> str:
    """As much of the end of the text as a list could fill. Most posts are spared being joined up whole."""
    tail = ""
    for piece in reversed(pieces):
        tail = (_flat(piece) + tail).rstrip()
        if tail.strip(_IN_A_LIST) or len(tail) > _LONGEST_LIST:
            break
    return tail[len(tail.rstrip(_IN_A_LIST)) :][-_LONGEST_LIST:]


def _flat(piece: Piece) -> str:
    if isinstance(piece.content, str):
        return piece.content
    return "\ufffc" if isinstance(piece.content, Roll) else "\n"


def _keyed(text: str, listed: list[str]) -> list[_Swap]:
    expressions = "|".join(map(re.escape, sorted(set(listed), key=len, reverse=True)))
    ends = rf"(?![0-9])|(?={KEY_CHARACTER}{{8}}(?:{expressions}))"
    matches = re.finditer(rf"({KEY_CHARACTER}{{6,8}})({expressions})(?:{ends})", text)
    found = [match for match in matches if len(listed) > 1 or looks_like_key(match[1])]
    # Where the two agree, the list says whether a +25 after a roll is part of it or was typed beside it.
    agree = len(found) == len(listed) and all(map(str.startswith, (match[2] for match in found), listed))
    return [
        _Swap(match.start(), match.end(1) + len(expression), unread_roll(expression, match[1]))
        for match, expression in zip(found, listed if agree else [match[2] for match in found], strict=True)
    ]


def _swapped(pieces: list[Piece], swaps: list[_Swap]) -> Iterator[Piece]:
    end = 0
    for piece in pieces:
        start, end = end, end + len(_flat(piece))
        if not isinstance(piece.content, str):
            yield piece
            continue
        kept_from = start
        for swap in swaps:
            if swap.start < end and swap.end > start:
                yield Piece(piece.content[kept_from - start : max(0, swap.start - start)], piece.style)
                if swap.roll and swap.start >= start:
                    yield Piece(swap.roll, piece.style)
                kept_from = swap.end
        yield Piece(piece.content[kept_from - start :], piece.style)
