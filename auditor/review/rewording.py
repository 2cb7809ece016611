"""A post with some of its words read as others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from auditor.reading.tidying import tidied
from auditor.review.decisions import Reword
from auditor.thread import InlineRoll, Line, Post, Roll

# As `str(Roll)` writes one.
_ROLL = re.compile(r"\[(\d{1,3})?d(\d{1,4})([-+]\d{1,6})?: ?(-?\d{1,6}(?:, ?\d{1,4})*)\]")


def correctable_lines(post: Post) -> list[Line]:
    """As the desk numbers them: the roll that heads the post, if any, and then its text."""
    return [*([Line(str(post.roll))] if post.roll else []), *tidied(post.lines)]


def occurrences(lines: Sequence[Line], words: str) -> Iterator[tuple[int, int]]:
    """The line and the place of each."""
    for number, line in enumerate(lines):
        yield from ((number, found.start()) for found in re.finditer(re.escape(words), line.text))


def rewording(post: Post, line: str, reading: str, twins_above: int = 0) -> Reword:
    """The fewest words that turn the line into `reading` and stand once in the post, so that story may be edited."""
    if not line or (post.roll and line == str(post.roll)):
        return Reword(post.id, line, reading)
    old, new = (re.findall(r"\[[^\[\]]*\]|\s+|[^\s\[]+|\[", text) for text in (line, reading))
    before = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
    endings = zip(reversed(old[before:]), reversed(new[before:]), strict=False)
    after = len(list(takewhile(lambda pair: pair[0] == pair[1], endings)))
    lines = tidied(post.lines)
    while True:  # a word of context on each side, and more until they stand once
        before, after = max(0, before - 2), max(0, after - 2)
        words = "".join(old[before : len(old) - after])
        places = list(occurrences(lines, words))
        if len(places) == 1 or before == after == 0:
            break
    start = len("".join(old[:before]))
    fitting = [number for number, (at, place) in enumerate(places) if (lines[at].text, place) == (line, start)]
    return Reword(post.id, words, "".join(new[before : len(new) - after]), fitting[twins_above] if fitting else 0)


def reworded(post: Post, change: Reword) -> Post | None:
    """None when the words are not in it."""
    if post.roll and change.words == str(post.roll):
        return replace(post, roll=next((placed.roll for placed in _rolls_in(change.reading, 0)), None))
    lines = tidied(post.lines)  # reports quote the tidied lines, so those are what staff correct
    if not change.words:
        return replace(post, lines=(*lines, Line(change.reading, tuple(_rolls_in(change.reading, 0)))))
    places = list(occurrences(lines, change.words))
    if change.occurrence >= len(places):
        return None
    number, start = places[change.occurrence]
    lines[number] = _spliced(lines[number], start, start + len(change.words), change.reading)
    return replace(post, lines=tuple(line for line in lines if line.text.strip()))


def _spliced(line: Line, start: int, end: int, reading: str) -> Line:
    shift = len(reading) - (end - start)
    text = line.text[:start] + reading + line.text[end:]
    touched = [placed for placed in line.rolls if placed.start < end and placed.end > start]
    first = min([start, *(placed.start for placed in touched)])
    last = max([end, *(placed.end for placed in touched)]) + shift
    rolls = (
        *(placed for placed in line.rolls if placed.end <= start),
        *_rolls_in(text[first:last], first, [placed.roll for placed in touched]),
        *(InlineRoll(one.start + shift, one.end + shift, one.roll) for one in line.rolls if one.start >= end),
    )
    struck = (
        *((left, right) for left, right in line.struck if right <= start),
        *((left + shift, right + shift) for left, right in line.struck if left >= end),
    )
    return replace(line, text=text, rolls=rolls, struck=struck)


def _rolls_in(text: str, offset: int, known: Sequence[Roll] = ()) -> Iterator[InlineRoll]:
    """A roll that staff left as it was stays the forum's own, even one that shows no number."""
    kept = {str(roll): roll for roll in known}
    for found in re.finditer(r"\[[^\[\]]*\]", text):
        if roll := kept.get(found[0]) or typed_roll(found[0]):
            yield InlineRoll(offset + found.start(), offset + found.end(), roll)


def impossible_roll(line: str, reading: str) -> str | None:
    """The first roll that `reading` brings into the line, and that its dice cannot give."""
    return next((one[0] for one in _ROLL.finditer(reading) if one[0] not in line and not typed_roll(one[0])), None)


def typed_roll(text: str) -> Roll | None:
    found = _ROLL.fullmatch(text)
    if not found or not int(found[2]):
        return None
    count, sides, modifier = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    figures = tuple(int(figure) for figure in found[4].split(","))
    if len(figures) == count and (count > 1 or not modifier):
        possible = all(1 <= face <= sides for face in figures)
        return Roll(count, sides, modifier, sum(figures) + modifier, figures) if possible else None
    possible = len(figures) == 1 and count <= figures[0] - modifier <= count * sides
    return Roll(count, sides, modifier, figures[0]) if possible else None
