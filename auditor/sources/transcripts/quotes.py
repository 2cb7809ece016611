"""Where a quote ends in copied text, which shows only where it starts.

A quote runs for as long as its lines follow those of an earlier post. One that matches nothing is one line long.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from auditor.sources.text import one_line
from auditor.thread import Line, Post, Quote

_POSTS_SEARCHED = 30
_FARTHEST_BACK = 1_000  # posts
_LONGEST_QUOTE = 1_000  # lines
# Of earlier posts, for one post and for each of its lines: a post of nothing but quotes must not take for ever.
_LINES_SEARCHED, _LINES_SEARCHED_FOR_EACH = 10_000, 5


def mark_quotes(texts: list[str], headers: Mapping[int, tuple[str, str]], earlier: Sequence[Post]) -> tuple[Line, ...]:
    """`headers` has, by line, whom a quote cites and any text that follows on that line."""
    texts = [headers[index][1] if index in headers else text for index, text in enumerate(texts)]
    boxes: dict[int, list[Quote]] = defaultdict(list)
    allowance = _LINES_SEARCHED + _LINES_SEARCHED_FOR_EACH * len(texts)
    for number, (start, (name, _)) in enumerate(headers.items(), 1):
        reach = range(start, min(len(texts), start + _LONGEST_QUOTE)) if allowance > 0 else range(start, start + 1)
        first = next((index for index in reach if texts[index].strip()), start)
        length = 1
        for source in _sources(name, earlier) if allowance > 0 else ():
            length = max(length, _matching(texts[first : reach.stop], source))
            allowance -= 1 + min(len(source.lines), _LONGEST_QUOTE)
        for index in range(start, first + length):
            boxes[index].append(Quote(number, name))
        allowance -= first - start + _POSTS_SEARCHED
    return tuple(Line(text, quotes=tuple(boxes.get(index, ()))) for index, text in enumerate(texts) if text.strip())


def _sources(name: str, earlier: Sequence[Post]) -> Sequence[Post]:
    cited = name.casefold()
    own = [post for post in earlier[-_FARTHEST_BACK:] if post.author.casefold() == cited]
    return (own or earlier)[-_POSTS_SEARCHED:]


def _matching(texts: list[str], source: Post) -> int:
    """How many of the lines are taken from the source, in its order."""
    remaining = [one_line(line.text) for line in source.lines[:_LONGEST_QUOTE]]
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
