"""The copies of a thread in order of age, with each post followed through them."""

from collections.abc import Iterable, Sequence

from auditor.evidence.age import looks_later
from auditor.evidence.copies import Copy, Sighting
from auditor.evidence.matching import match_posts
from auditor.evidence.text import wording_of
from auditor.thread import Thread


class Trail:
    """One post, and its position in each copy that holds it."""

    def __init__(self) -> None:
        self.positions: dict[Copy, int] = {}

    def seen_in(self, copy: Copy) -> Sighting | None:
        return Sighting(copy, self.positions[copy]) if copy in self.positions else None


class Timeline:
    def __init__(self, stored: Sequence[Copy]) -> None:
        """The last of `stored` is the copy under audit. Pasted text and real pages are never compared."""
        self.audited = stored[-1]
        self.set_aside = [copy for copy in stored if not _comparable(copy.thread, self.audited.thread)]
        self.trails: list[Trail] = []
        self.trails_in: dict[Copy, list[Trail]] = {}
        self.copies: list[Copy] = []  # oldest first, as far as that can be told
        self._looks_later: dict[tuple[int, int], bool] = {}  # by the `id()` of two lists of trails
        for copy in stored:
            if copy not in self.set_aside:
                self._follow(copy)
                self._place(copy)
        self.unlike = self.one_of_each(self.copies)

    def one_of_each(self, copies: Iterable[Copy]) -> list[Copy]:
        """A watched thread has a copy for every night, and most are alike."""
        return list({(id(self.trails_in[copy]), copy.dice): copy for copy in copies}.values())

    def sightings(self, trail: Trail) -> list[Sighting]:
        return [Sighting(copy, trail.positions[copy]) for copy in self.copies if copy in trail.positions]

    def precedes(self, first: Copy, second: Copy) -> bool:
        """`first` is known to be the older. False both ways when that cannot be told."""
        if _by_the_clock(first, second) or _by_the_clock(second, first):
            return _by_the_clock(first, second)
        trails = self.trails_in[first]
        if (pair := (id(trails), id(self.trails_in[second]))) not in self._looks_later:
            shared = [(one.positions[first], one.positions[second]) for one in trails if second in one.positions]
            self._looks_later[pair] = looks_later(first.thread, second.thread, shared)
        return self._looks_later[pair]

    def _follow(self, copy: Copy) -> None:
        """Copies in a row that are alike share one list of trails."""
        last = next(reversed(self.trails_in), None)
        self.trails_in[copy] = self.trails_in[last] if last and last.thread is copy.thread else self._trails(copy)
        for at, trail in enumerate(self.trails_in[copy]):
            if not trail.positions:
                self.trails.append(trail)
            trail.positions[copy] = at

    def _trails(self, copy: Copy) -> list[Trail]:
        found: dict[int, Trail] = {}
        claimed: set[Trail] = set()
        for earlier, trails in reversed(self.trails_in.items()):
            if earlier.thread is copy.thread and not found:
                found = dict(enumerate(trails))
            if len(found) == len(copy.thread.posts):
                break
            if claimed.issuperset(trails):
                continue
            for now, was in match_posts(earlier.thread, copy.thread).items():
                if now not in found and trails[was] not in claimed:
                    found[now] = trails[was]
                    claimed.add(trails[was])
        return [found.get(at) or Trail() for at in range(len(copy.thread.posts))]

    def _place(self, copy: Copy) -> None:
        newer = (at for at, other in enumerate(self.copies) if self.precedes(copy, other))
        self.copies.insert(next(newer, len(self.copies)), copy)


def _comparable(one: Thread, other: Thread) -> bool:
    """Copied text has no id, so two fights may share a key. Copies of one fight share most of their posts."""
    if one.transcript != other.transcript:
        return False
    if one is other or not one.transcript or all(post.lasting_id for post in (*one.posts, *other.posts)):
        return True
    began = {thread.earliest_day(thread.posts[0].posted_at) for thread in (one, other) if thread.posts[0].posted_at}
    if len(began) > 1 and one.dates_guessed == other.dates_guessed:
        return False
    pairs = match_posts(one, other).items()
    unchanged = sum(wording_of(one.posts[was]) == wording_of(other.posts[now]) for now, was in pairs)
    dated = all(post.posted_at for post in (*one.posts, *other.posts))
    return unchanged >= min(len(one.posts), len(other.posts)) * (0.5 if dated else 0.8)


def _by_the_clock(first: Copy, second: Copy) -> bool:
    return second.fetched and first.number < second.number and first.taken_at <= second.started_at
