"""Making a digest fit. What is cut is always counted, and the reader is told where it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from auditor.digests.shape import Digest, Section, Topic

ON_THE_DESK = "on the desk"
NEXT_TIME = "Whatever is new in them will come in the next digest."
MOST_ENTRIES = 150  # more than any mail has room for
MOST_ROUTINE = 12  # a large board's clean threads would make a mail too long to read
LESSER_SHARE = 4  # the other sections get one entry for this many decisions


@dataclass(frozen=True, slots=True)
class Fitted:
    digest: Digest
    cut: int
    untold: frozenset[Topic]  # what the reader has no way to reach


def fit(digest: Digest, fits: Callable[[Digest], bool], attached: str | None = None, least: int = 0) -> Fitted:
    """As many entries as `fits` allows, but no fewer than `least`. `attached` names a file with the whole digest."""
    places = [f"in the attached {attached}"] * bool(attached) + [ON_THE_DESK] * bool(digest.link)
    where = f"See the whole digest {' or '.join(places)}." if places else NEXT_TIME
    every = [entry for section in digest.sections for entry in section.entries]
    routine = sum(entry.routine for entry in every)
    high = min(len(every) - max(0, routine - MOST_ROUTINE), MOST_ENTRIES)
    low = high if fits(_first(digest, high, where)) else min(least, high)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(_first(digest, middle, where)) else (low, middle - 1)
    short = _first(digest, low, where)
    pairs = zip(digest.sections, short.sections, strict=True)
    cut = [entry for whole, kept in pairs for entry in whole.entries[len(kept.entries) :]]
    return Fitted(short, len(cut), frozenset(() if places else (topic for entry in cut for topic in entry.topics)))


def _first(digest: Digest, most: int, where: str) -> Digest:
    """`most` entries in all, dealt out so that a flood in one section leaves room for the others."""
    turns = sorted(
        (entry.routine, (place + 1) * (1 if section.anchor == "decisions" else LESSER_SHARE), index)
        for index, section in enumerate(digest.sections)
        for place, entry in enumerate(section.entries[:most])
    )
    dealt = [index for _, _, index in turns[:most]]
    sections = (_shortened(section, dealt.count(index), where) for index, section in enumerate(digest.sections))
    left = sum(len(section.entries) for section in digest.sections) - len(dealt)
    return replace(digest, sections=tuple(sections), cut=_left_out(left, where))


def _shortened(section: Section, kept: int, where: str) -> Section:
    return replace(section, entries=section.entries[:kept], cut=_left_out(len(section.entries) - kept, where))


def _left_out(number: int, where: str) -> str:
    return f"{number} more did not fit. {where}" if number else ""
