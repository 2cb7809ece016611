"""Remembers what was made of a stretch of a line, for the next post that has the same line.

Players paste their stats and their techniques from post to post. Lines that differ only in what their rolls came to
count as the same, so a remembered function must not look at a roll's result. Nor may it give back a span, a claim or a
roll's token, which belong to one line, or anything that its caller will change.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import TypeVar, TypeVarTuple

from auditor.reading.claims import Span

T = TypeVar("T")
Options = TypeVarTuple("Options")  # which must be hashable


def remembered(read: Callable[[Span, *Options], T]) -> Callable[[Span, *Options], T]:
    @wraps(read)
    def recall(span: Span, /, *options: *Options) -> T:
        notes, key = span.line.content.notes, (read, span.line.case, span.start, span.end, options)
        if key not in notes:
            notes[key] = read(span, *options)
        found: T = notes[key]
        return found

    return recall


def remembered_together(read: Callable[[Sequence[Span], *Options], T]) -> Callable[[Sequence[Span], *Options], T]:
    """For a function of several spans, which may be on several lines."""

    @wraps(read)
    def recall(spans: Sequence[Span], /, *options: *Options) -> T:
        if not spans:
            return read(spans, *options)
        places: list[Hashable] = [(span.line.content.model, span.line.case, span.start, span.end) for span in spans]
        notes, key = spans[0].line.content.notes, (read, options, *places)
        if key not in notes:
            notes[key] = read(spans, *options)
        found: T = notes[key]
        return found

    return recall
