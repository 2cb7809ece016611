"""Every difference between two copies, prose included, for a person to read. It judges nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from auditor.evidence.matching import match_posts
from auditor.thread import Line, Post, Thread

Sign = Literal["-", "+"]


@dataclass(frozen=True, slots=True)
class PostDiff:
    kind: Literal["edited", "first only", "second only"]
    number: int  # in the second copy, or in the first if only that holds it
    post: Post
    before: tuple[str, ...]  # its lines in the first copy
    after: tuple[str, ...]

    @property
    def stretches(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Runs of lines from each copy that stand in the same place, alike or not."""
        for _, start, end, new_start, new_end in SequenceMatcher(None, self.before, self.after, False).get_opcodes():
            yield self.before[start:end], self.after[new_start:new_end]

    @property
    def lines(self) -> Iterator[tuple[Sign, str]]:
        for old, new in self.stretches:
            if old != new:
                yield from (("-", line) for line in old)
                yield from (("+", line) for line in new)


def diff_threads(first: Thread, second: Thread) -> list[PostDiff]:
    pairs = match_posts(first, second)
    found = [
        PostDiff("first only", was + 1, post, _lines(post), ())
        for was, post in enumerate(first.posts)
        if was not in pairs.values()
    ]
    for now, post in enumerate(second.posts):
        if now not in pairs:
            found.append(PostDiff("second only", now + 1, post, (), _lines(post)))
        elif (before := _lines(first.posts[pairs[now]])) != (after := _lines(post)):
            found.append(PostDiff("edited", now + 1, post, before, after))
    return sorted(found, key=lambda one: one.number)


def summarise_diff(first: Thread, second: Thread) -> str:
    kinds = Counter(post.kind for post in diff_threads(first, second))
    counts = {"new": kinds["second only"], "edited": kinds["edited"], "not in this copy": kinds["first only"]}
    return ", ".join(f"{number} {what}" for what, number in counts.items() if number) or "none"


def _lines(post: Post) -> tuple[str, ...]:
    return *([f"Rolled {post.roll}"] if post.roll else []), *map(_spelled_out, post.lines)


def _spelled_out(line: Line) -> str:
    """With what its text does not show: strike-outs, and the keys of rolls that have no number."""
    notes = [f"struck out: {line.text[start:end]}" for start, end in line.struck]
    notes += [f"key {at.roll.fingerprint}" for at in line.rolls if at.roll.total is None and at.roll.fingerprint]
    return f"{line.text}  ({'; '.join(notes)})" if notes else line.text
