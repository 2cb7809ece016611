"""Which post of one copy is which post of another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from datetime import timedelta

from auditor.evidence.text import wording_of
from auditor.thread import Post, Thread

ZONE_STEP, WIDEST_ZONE_GAP = timedelta(minutes=15), timedelta(hours=26)
NO_SHIFT = timedelta()


def match_posts(old: Thread, new: Thread) -> dict[int, int]:
    """For each position in `new` whose post is in `old`, its position there."""
    by_id = {post.id: at for at, post in enumerate(old.posts) if post.lasting_id}
    pairs = {at: by_id[post.id] for at, post in enumerate(new.posts) if post.lasting_id and post.id in by_id}
    if not all(post.lasting_id for post in (*old.posts, *new.posts)):
        _Likeness(old, new, pairs).match()
    return pairs


class _Likeness:
    """Matches by author, time and dice, the surest pairs first. Gaia's times move with the viewer's zone."""

    def __init__(self, old: Thread, new: Thread, pairs: dict[int, int]) -> None:
        self.old, self.new, self.pairs = old.posts, new.posts, pairs
        self.complete = old.complete and new.complete
        self.old_names = {post.author for post in old.posts}
        self.new_names = {post.author for post in new.posts}

    def match(self) -> None:
        unedited = self._candidates(lambda post: (post.roll, wording_of(post)))
        same_dice = self._candidates(lambda post: post.roll)
        usual = self._usual_shift(unedited or [pair for pair in same_dice if self._same_author(*pair)])
        self._take(unedited, lambda was, now: self._shift(was, now) == usual and self._same_author(was, now))
        self._take(unedited, lambda was, now: self._shift(was, now) == usual)
        # Summer time, or pages saved by two people, give one copy more than one shift.
        self._take(unedited, self._same_author)
        shifts = {usual} | {self._shift(was, now) for now, was in self.pairs.items()}
        self._take(same_dice, lambda was, now: self._same_author(was, now) and self._same_moment(was, now, shifts))
        if self.complete and len(self.pairs) < len(self.old):
            self._take(self._candidates(lambda post: post.author), lambda was, now: self._alone(was, now, usual))

    def _candidates(self, key: Callable[[Post], Hashable]) -> list[tuple[int, int]]:
        """Unmatched pairs with the same key, whose times a change of zone could explain."""
        taken, groups = set(self.pairs.values()), defaultdict(list)
        for was, post in enumerate(self.old):
            if was not in taken:
                groups[key(post)].append(was)
        return [
            (was, now)
            for now, post in enumerate(self.new)
            if now not in self.pairs
            for was in groups.get(key(post), ())
            if not (post.lasting_id and self.old[was].lasting_id) and _is_zone_gap(self._shift(was, now))
        ]

    def _take(self, candidates: list[tuple[int, int]], fits: Callable[[int, int], bool]) -> None:
        taken = set(self.pairs.values())
        for was, now in candidates:
            if was not in taken and now not in self.pairs and fits(was, now):
                self.pairs[now] = was
                taken.add(was)

    def _shift(self, was: int, now: int) -> timedelta | None:
        before, after = self.old[was].posted_at, self.new[now].posted_at
        return after - before if before and after else None

    def _usual_shift(self, candidates: list[tuple[int, int]]) -> timedelta | None:
        votes = Counter(self._shift(*pair) for pair in candidates)
        return max((NO_SHIFT, *votes), key=votes.__getitem__)

    def _same_author(self, was: int, now: int) -> bool:
        before, after = self.old[was], self.new[now]
        if before.author_id and after.author_id:
            return before.author_id == after.author_id
        renamed = before.author not in self.new_names and after.author not in self.old_names
        return before.author == after.author or renamed

    def _same_moment(self, was: int, now: int, shifts: set[timedelta | None]) -> bool:
        if (shift := self._shift(was, now)) is not None:
            return shift in shifts
        return self.pairs.get(now - 1, -1) == was - 1  # with no time shown, it must follow the same post

    def _alone(self, was: int, now: int, usual: timedelta | None) -> bool:
        """The author's only post of that minute in both copies, and so the same post although its dice differ."""

        def at_that_time(posts: tuple[Post, ...], at: int) -> int:
            return sum((post.author, post.posted_at) == (posts[at].author, posts[at].posted_at) for post in posts)

        on_time = usual is not None and self._shift(was, now) == usual
        return on_time and at_that_time(self.old, was) == at_that_time(self.new, now) == 1


def _is_zone_gap(shift: timedelta | None) -> bool:
    return shift is None or (abs(shift) <= WIDEST_ZONE_GAP and not shift % ZONE_STEP)
