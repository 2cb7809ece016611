"""A post's words, with everything cosmetic taken off."""

import re
from collections import Counter

from auditor.reading.lettering import ordinary
from auditor.thread import Post

ROLL = re.compile(r"\[(?:\w*d\d+|dice)[+-]?\d*: [^\]]*\]")  # as `str(Roll)` writes it


def squeezed(text: str) -> str:
    return "".join(ordinary(text).split()).casefold()


def wording(text: str) -> str:
    """Without white space, capitals, fancy fonts or dice, which read differently in a raw and a rendered page."""
    return squeezed(ROLL.sub("¤", text))


def wording_of(post: Post) -> str:
    return "".join(wording(line.text) for line in post.lines)


def lines_of(post: Post) -> Counter[str]:
    return Counter(wording(line.text) for line in post.lines)
