"""The boxes in which a ProBoards dice plugin shows its results."""

import re

from auditor.site import Dice
from auditor.sources.body.expressions import EXPRESSION, KEY_CHARACTER, added_to_dice, looks_like_key, roll_of
from auditor.sources.body.selectors import select
from auditor.sources.document import Body, Element, texts_in
from auditor.sources.text import one_line
from auditor.thread import Roll

_VALUE = re.compile(r"[-−]?[0-9]{1,9}(?![\w|]|-[0-9])")
_ALONE = re.compile(rf"(?<![\w|]){EXPRESSION}(?![\w|])")
_KEYED = re.compile(rf"(?<![\w|])({KEY_CHARACTER}{{8}}) ?({EXPRESSION})?(?![\w|])")


def read_boxes(body: Body, dice: Dice) -> dict[Element, Roll]:
    """Each box's roll."""
    roots = [part for part in body.parts if not isinstance(part, str)]
    boxes = select(dice.box, roots)
    values = select(dice.value, roots) if boxes else set()
    return {box: _roll(*_contents(box, values), dice.shows) for box in boxes}


def _contents(box: Element, values: set[Element]) -> tuple[str | None, str]:
    """The number that the box shows, and its other words."""
    value = next((element for element in box.iter() if element in values), None)
    # String by string: joined up, the 87 and the 1d100 after it would read as 871d100.
    number, rest, awaited = None, [], value is not None
    for holder, text in texts_in(box):
        words = one_line(text)
        if awaited and text.strip() and value in (holder, *holder.iterancestors()):
            number, awaited = _VALUE.match(words), False
            words = words[number.end() if number else 0 :]
        rest.append(words)
    return number[0] if number else None, " ".join([*filter(None, rest), one_line(box.get("title", ""))])


def _roll(number: str | None, words: str, shows: str) -> Roll:
    keyed = next((found for found in _KEYED.finditer(words) if _is_key(found[1])), None)
    alone = sorted(_ALONE.findall(words), key=lambda expression: "d" not in expression.lower())
    expression = (keyed and keyed[2]) or (alone[0] if alone else "")
    total = int(number.replace("−", "-")) if number else None
    if total is not None and shows != "total":
        total += added_to_dice(expression)
    return roll_of(expression, total, keyed[1] if keyed else "")


def _is_key(text: str) -> bool:
    return looks_like_key(text) and not re.fullmatch(EXPRESSION, text)
