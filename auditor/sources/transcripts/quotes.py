"""Where a quote ends in copied text, which shows only where it starts.

A quote runs for as long as its lines follow those of an earlier post. One that matches nothing is one line long.
"""

import re
from collections.abc import Mapping, Sequence

from auditor.sources.text import one_line
from auditor.thread import Line, Post, Quote

_POSTS_SEARCHED = 30


def mark_quotes(texts: list[str], headers: Mapping[int, tuple[str, str]], earlier: Sequence[Post]) -> tuple[Line, ...]:
    """`headers` has, by line, whom a quote cites and any text that follows on that line."""
    texts = [headers[index][1] if index in headers else text for index, text in enumerate(texts)]
    boxes: list[tuple[range, Quote]] = []
    for number, (start, (name, _)) in enumerate(headers.items(), 1):
        recent = earlier[-_POSTS_SEARCHED:]
        sources = [post for post in earlier if post.author.casefold() == name.casefold()][-_POSTS_SEARCHED:] or recent
        first = next((index for index in range(start, len(texts)) if texts[index].strip()), start)
        length = max([1, *(_matching(texts[first:], post) for post in sources)])
        boxes.append((range(start, first + length), Quote(number, name)))
    return tuple(
        Line(text, quotes=tuple(quote for extent, quote in boxes if index in extent))
        for index, text in enumerate(texts)
        if text.strip()
    )


def _matching(texts: list[str], source: Post) -> int:
    """How many of the lines are taken from the source, in its order."""
    remaining = [one_line(line.text) for line in source.lines]
    length, after_blank = 0, False
    for index, text in enumerate(map(one_line, texts)):
        if not text:
            after_blank = True
            continue
        # Only a quote's first line may be an excerpt. Its figures may differ, if the source was edited since.
        same = (n for n, line in enumerate(remaining) if text == line or (not length and text in line))
        alike = (n for n, line in enumerate(remaining[: 1 if length else None]) if _shape(text) == _shape(line))
        place = next(same, None)
        if place is None and not after_blank:
            place = next(alike, None)
        if place is None or (after_blank and place):
            break
        remaining, length, after_blank = remaining[place + 1 :], index + 1, False
    return length


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", text)
