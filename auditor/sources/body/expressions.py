"""A dice plugin's expressions and keys, as they look in a page."""

import re
from functools import lru_cache

from auditor.thread import Roll

_NUMBER = r"[0-9]{1,6}"
_DICE = rf"(?:{_NUMBER})?[dD]{_NUMBER}"
DICE_EXPRESSION = rf"{_DICE}(?: ?[-+] ?(?:{_DICE}|{_NUMBER})){{0,12}}"
EXPRESSION = rf"(?:{DICE_EXPRESSION}|{_NUMBER}-{_NUMBER}(?:[-+]{_NUMBER})?)"
KEY_CHARACTER = r"[A-Za-z0-9|_]"


def unread_roll(expression: str, fingerprint: str = "") -> Roll:
    return roll_of(expression, None, fingerprint)


def roll_of(expression: str, total: int | None, fingerprint: str) -> Roll:
    """Mixed dice, such as 1d8+1d6, do not fit a Roll and are left as just "dice"."""
    return Roll(*_dice_of(expression.replace(" ", "").lower()), total, fingerprint=fingerprint)


@lru_cache(maxsize=1_000)
def _dice_of(expression: str) -> tuple[int | None, int | None, int]:
    """Their count, their sides and the modifier."""
    if dice := re.fullmatch(r"(\d*)d(\d+)((?:[-+]\d+)*)", expression):
        return int(dice[1] or 1), int(dice[2]), sum(map(int, re.findall(r"[-+]\d+", dice[3])))
    if (span := re.fullmatch(r"(\d+)-(\d+)([-+]\d+)?", expression)) and int(span[1]) <= int(span[2]):
        low, high = int(span[1]), int(span[2])
        return 1, high - low + 1, low - 1 + int(span[3] or 0)
    return None, None, 0


def added_to_dice(expression: str) -> int:
    """Further dice are no modifier, and what a range starts at is part of the die."""
    terms = re.sub(r"^\d+-\d+", "", expression.replace(" ", "").lower())
    return sum(map(int, re.findall(r"[-+]\d+(?![\dd])", terms)))


def looks_like_key(text: str) -> bool:
    """A word or a number would be the same in many posts, and so pass for one roll used twice."""
    return not re.fullmatch(r"[|_0-9]*(?:[A-Z]?[a-z]*|[A-Z]*|(?:[A-Z][a-z]{2,})+)[|_0-9]*", text)
