"""The successive forms of one post, and the ways in which two of them differ."""

from dataclasses import dataclass
from itertools import groupby

from auditor.evidence.copies import Sighting
from auditor.evidence.timeline import Timeline, Trail
from auditor.results import Excerpt, Verdict

DICE = "the dice"


@dataclass(frozen=True, slots=True)
class Step:
    """A post as last seen in one form, and as first seen in a later one."""

    before: Sighting
    after: Sighting
    in_order: bool  # it is known that `before` is the older

    @property
    def newly_stamped(self) -> bool:
        return self.after.post.edited_at not in (None, self.before.post.edited_at)

    @property
    def editor(self) -> str | None:
        return self.after.post.editor if self.newly_stamped else None


@dataclass(frozen=True, slots=True)
class Difference:
    step: Step
    subject: str  # `DICE`, or the name of a fact
    verdict: Verdict
    rule: str
    sentence: str
    before: str
    after: str | None
    excerpt: Excerpt | None = None
    helps_author: bool | None = None
    gain: str | None = None
    remark: str = ""  # why the verdict is what it is
    attested: bool = False  # of a die that staff typed or a bot posted


def versions(timeline: Timeline, trail: Trail) -> list[list[Sighting]]:
    """The sightings of a post, in runs over which it stayed the same."""
    return [list(run) for _, run in groupby(timeline.sightings(trail), key=_form)]


def ever_changed(timeline: Timeline, trail: Trail) -> bool:
    first, *others = map(_form, filter(None, map(trail.seen_in, timeline.unlike)))
    return any(form != first for form in others)


def _form(seen: Sighting) -> tuple[object, ...]:
    return seen.post.lines, seen.post.roll, seen.copy.dice


def step_between(timeline: Timeline, old: list[Sighting], new: list[Sighting]) -> Step:
    before = next((seen for seen in reversed(old) if timeline.precedes(seen.copy, new[0].copy)), None)
    if before is None:
        # A later copy of the new form settles the order, as when the forum bears out a saved page.
        after = next((seen for seen in new if timeline.precedes(old[-1].copy, seen.copy)), None)
        return Step(old[-1], after or new[0], in_order=after is not None)
    # An edit stamp that goes backwards betrays a stale page from a cache.
    was, now = before.post.edited_at, new[0].post.edited_at
    return Step(before, new[0], in_order=was is None or (now is not None and now >= was))
