"""Which posts are missing from later copies, and how sure that is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.evidence.copies import Copy, Sighting
from auditor.evidence.timeline import Timeline, Trail


@dataclass(frozen=True, slots=True)
class Absence:
    trail: Trail
    last_seen: Sighting
    lacking: tuple[Copy, ...]  # the complete, later copies without it
    returned: bool

    @property
    def fetches(self) -> int:
        return sum(copy.fetched for copy in self.lacking)

    @property
    def confirmed(self) -> bool:
        return self.fetches > 1 or any(self._skipped_by(copy) for copy in self.lacking)

    def _skipped_by(self, copy: Copy) -> bool:
        """An export that runs past it, and was not filtered to leave out its author."""
        gone, posts = self.last_seen.post, copy.thread.posts
        if not (copy.thread.exported and gone.posted_at and posts[-1].posted_at):
            return False
        return posts[-1].posted_at > gone.posted_at and any(post.account == gone.account for post in posts)


def needs_second_fetch(copies: Sequence[Copy]) -> bool:
    """The last copy is the only fetched one so far to lack some post."""
    if len(copies) == 1 or not copies[-1].fetched:
        return False
    return any(absence.fetches == 1 and copies[-1] in absence.lacking for absence in absences(Timeline(copies)))


def absences(timeline: Timeline) -> Iterator[Absence]:
    for trail in (trail for trail in timeline.trails if len(trail.positions) < len(timeline.copies)):
        seen: Sighting | None = None
        spells: dict[Sighting, list[Copy]] = {}
        for copy in timeline.copies:
            if copy in trail.positions:
                seen = trail.seen_in(copy)
            elif seen and copy.thread.complete and copy.thread.posts and _should_hold(timeline, copy, seen):
                spells.setdefault(seen, []).append(copy)
        if spells:
            last_seen, lacking = spells.popitem()
            returned = any(timeline.precedes(lacking[-1], copy) for copy in trail.positions)
            yield Absence(trail, last_seen, tuple(lacking), returned)


def _should_hold(timeline: Timeline, copy: Copy, seen: Sighting) -> bool:
    """A transcript stops wherever its maker chose, so it says nothing of the posts after its end."""
    if not timeline.precedes(seen.copy, copy):
        return False
    if not copy.thread.transcript:
        return True
    has_more = seen.copy not in timeline.trails_in[copy][-1].positions
    return has_more or any(copy in trail.positions for trail in timeline.trails_in[seen.copy][seen.position :])
