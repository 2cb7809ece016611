"""A thread as it stood at one time."""

from dataclasses import dataclass, field
from datetime import datetime

from auditor.site import Dice
from auditor.thread import Post, Thread


@dataclass(frozen=True, eq=False)
class Copy:
    number: int  # in the order of storing, which for saved files may not be the order of saving
    thread: Thread
    started_at: datetime  # the pages were read between these two times
    taken_at: datetime
    fetched: bool
    dice: Dice = field(default_factory=Dice)  # the settings that its rolls were read with

    @property
    def not_before(self) -> datetime:
        """The thread stood so at this time or later. Saved files may be as old as their last post or edit."""
        stamps = [time for post in self.thread.posts for time in (post.posted_at, post.edited_at) if time]
        return self.started_at if self.fetched else min(self.started_at, max(stamps, default=self.started_at))


@dataclass(frozen=True, slots=True)
class Sighting:
    """One post in one copy."""

    copy: Copy
    position: int

    @property
    def post(self) -> Post:
        return self.copy.thread.posts[self.position]

    @property
    def alone(self) -> bool:
        """Its author and its time tell it from every other post."""
        moments = [(post.author, post.posted_at) for post in self.copy.thread.posts]
        return self.post.posted_at is not None and moments.count(moments[self.position]) == 1

    @property
    def answered(self) -> bool:
        """Someone else had posted after it."""
        return any(later.account != self.post.account for later in self.copy.thread.posts[self.position + 1 :])


def provenance(*copies: Copy) -> str:
    """The warning that a finding needs when it rests on anything but the forum's own pages."""
    if all(copy.thread.exported for copy in copies):
        return "The copies are exports, so this rests on the word of whoever made them."
    if any(copy.thread.transcript for copy in copies):
        return "The copies are pasted text, so this rests on the word of whoever copied it."
    saved = [str(copy.number) for copy in copies if not copy.fetched]
    if not saved:
        return ""
    which = f"Copy {saved[0]}" if len(saved) == 1 else f"Copies {' and '.join(saved)}"
    return f"{which} came from saved files, so this rests on the word of whoever saved them."
