"""The boxes in which a ProBoards dice plugin shows its results."""

import re
from dataclasses import replace
from functools import cache

import soupsieve
from bs4 import Tag

from auditor.errors import SettingsError
from auditor.site import Dice
from auditor.sources.body.expressions import EXPRESSION, KEY_CHARACTER, looks_like_key, unread_roll
from auditor.sources.text import one_line
from auditor.thread import Roll

_VALUE = re.compile(r"[-−]?[0-9]{1,9}(?![\w|]|-[0-9])")
_ALONE = re.compile(rf"(?<![\w|]){EXPRESSION}(?![\w|])")
_KEYED = re.compile(rf"(?<![\w|])({KEY_CHARACTER}{{8}}) ?({EXPRESSION})?(?![\w|])")


def read_boxes(body: Tag, dice: Dice) -> dict[int, Roll]:
    """Each box's roll, by the `id()` of its tag."""
    value = _selector(dice.value)
    return {id(box): _roll(box, value, dice) for box in _selector(dice.box).select(body)}


@cache
def _selector(css: str) -> soupsieve.SoupSieve:
    try:
        return soupsieve.compile(css)
    except (soupsieve.SelectorSyntaxError, NotImplementedError) as error:
        raise SettingsError(f"The dice setting {css!r} is not a CSS selector: write one like .vdice-box") from error


def _roll(box: Tag, value_selector: soupsieve.SoupSieve, dice: Dice) -> Roll:
    value = box if value_selector.match(box) else value_selector.select_one(box)
    # String by string: joined up, the 87 and the 1d100 after it would read as 871d100.
    opening = next((text for text in value.strings if text.strip()), None) if value else None
    number = _VALUE.match(one_line(opening or ""))
    rest = [one_line(text)[number.end() if number and text is opening else 0 :] for text in box.strings]
    words = " ".join([*filter(None, rest), one_line(str(box.get("title", "")))])
    keyed = next((found for found in _KEYED.finditer(words) if _is_key(found[1])), None)
    alone = sorted(_ALONE.findall(words), key=lambda expression: "d" not in expression.lower())
    expression = (keyed and keyed[2]) or (alone[0] if alone else "")
    roll = unread_roll(expression, keyed[1] if keyed else "")
    if not number:
        return roll
    shown = int(number[0].replace("−", "-"))
    if dice.shows == "total":
        return replace(roll, total=shown)
    # What a range starts at is part of the die; only what follows it is added on.
    added = re.findall(r"[-+]\d+(?![\dd])", re.sub(r"^\d+-\d+", "", expression.replace(" ", "").lower()))
    return replace(roll, total=shown + sum(map(int, added)))


def _is_key(text: str) -> bool:
    return looks_like_key(text) and not re.fullmatch(EXPRESSION, text)
