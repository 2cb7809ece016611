"""What the comparison could not see, so that its silence is not taken for a clean record."""

from collections.abc import Iterator

from auditor.evidence.copies import Sighting
from auditor.evidence.dice import dice_comparable
from auditor.evidence.timeline import Timeline


def blind_spots(timeline: Timeline) -> Iterator[str]:
    audited = timeline.audited
    kinds = {copy.thread.transcript == audited.thread.transcript for copy in timeline.set_aside}
    if True in kinds:
        yield "Some stored text starts as this does, but looks like another fight, and was not compared."
    if False in kinds:
        yield "Pasted text and the forum's own pages read differently, so copies of the other kind were not compared."
    others = [copy for copy in timeline.copies if copy is not audited]
    if not others:
        return
    if not audited.thread.complete:
        yield "This copy is not complete, so it cannot show whether any post has been removed."
    last = others[-1]
    if timeline.precedes(audited, last):
        yield (
            f"These pages look older than copy {last.number}, which has later posts or edits, and were compared as "
            "the earlier of the two. If they are newer, audit the thread's link to see whether posts were removed."
        )
    elif not timeline.precedes(last, audited) and last.thread.posts != audited.thread.posts:
        yield (
            f"Nothing shows whether these pages are older or newer than copy {last.number}, "
            "so a roll or a post that only one of them holds was not reported."
        )
    if uncompared := _uncompared(timeline):
        yield (
            f"The dice of {uncompared} {'post' if uncompared == 1 else 'posts'} were not compared with earlier "
            "copies, which were read with other dice settings, or showed numbers where this one does not, or the "
            "reverse. Audit the thread the same way each time."
        )
    blank = (roll.total is None and not roll.fingerprint for post in audited.thread.posts for roll in post.rolls)
    if any(blank):
        yield "Some rolls show neither a number nor a key, so a change to them cannot be seen."


def _uncompared(timeline: Timeline) -> int:
    """Posts that had dice in some copy which cannot be compared with this one, and in none that can."""
    others = (copy for copy in timeline.copies if copy is not timeline.audited)
    total, unlike = 0, timeline.one_of_each(others)
    for at, trail in enumerate(timeline.trails_in[timeline.audited]):
        now = Sighting(timeline.audited, at)
        earlier = [seen for seen in map(trail.seen_in, unlike) if seen and seen.post.rolls]
        total += bool(earlier) and not any(dice_comparable(seen, now) for seen in earlier)
    return total
