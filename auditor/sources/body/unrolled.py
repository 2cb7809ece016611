"""Plugin rolls as the server is said to send them: a key, the expression, and no number.

The post then ends with a list of its expressions, joined by "·". That list is what tells such a roll from typed text.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from auditor.sources.body.expressions import EXPRESSION, KEY_CHARACTER, looks_like_key, unread_roll
from auditor.sources.body.pieces import Piece
from auditor.thread import Roll

_CLOSING_LIST = re.compile(rf"{EXPRESSION}(?: ?· ?{EXPRESSION})*\Z")
_LONGEST_LIST = 2000


class _Swap(NamedTuple):
    start: int
    end: int
    roll: Roll | None  # None only removes the text


def find_unrolled(pieces: list[Piece]) -> list[Piece]:
    """The same pieces, with a Roll for each key and without the closing list."""
    text = "".join(map(_flat, pieces)).rstrip()
    closing = _CLOSING_LIST.search(text, max(0, len(text) - _LONGEST_LIST))
    if not closing:
        return pieces
    shown = [replace(piece.content, total=None, fingerprint="") for piece in pieces if isinstance(piece.content, Roll)]
    # The list may be glued to a number that ends the post, so its first digits may not be its own.
    for start in range(closing.start(), closing.end()):
        listed = [expression.strip() for expression in text[start:].split("·")]
        if not re.fullmatch(EXPRESSION, listed[0]):
            break
        swaps = list(_keyed(text[:start], listed))
        if swaps or (shown == list(map(unread_roll, listed)) and _starts_a_piece(pieces, start)):
            return list(_swapped(pieces, [*swaps, _Swap(start, len(text), None)]))
    return pieces


def _flat(piece: Piece) -> str:
    if isinstance(piece.content, str):
        return piece.content
    return "\ufffc" if isinstance(piece.content, Roll) else "\n"


def _starts_a_piece(pieces: list[Piece], offset: int) -> bool:
    for piece in pieces:
        if offset <= 0:
            break
        offset -= len(_flat(piece))
    return offset == 0


def _keyed(text: str, listed: list[str]) -> Iterator[_Swap]:
    expressions = "|".join(map(re.escape, sorted(set(listed), key=len, reverse=True)))
    for found in re.finditer(rf"({KEY_CHARACTER}{{6,8}})({expressions})(?![0-9])", text):
        if len(listed) > 1 or looks_like_key(found[1]):
            yield _Swap(*found.span(), unread_roll(found[2], found[1]))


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
