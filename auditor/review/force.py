"""Which decisions still stand. One on a post lasts until that post's mechanics change."""

from collections.abc import Hashable, Sequence

from auditor.reading.reader import Reader
from auditor.reading.tokens import PUNCTUATION
from auditor.reading.vocabulary import load_vocabulary
from auditor.results import Force
from auditor.review.decisions import Decision
from auditor.thread import Post, Thread

_NO_BEARING = (PUNCTUATION - {"PLUS", "MINUS", "TIMES"}) | {"WORD", "AND", "FROM", "FOR", "OF", "YOU", "ME", "TO", "AT"}


def force_of(decisions: Sequence[Decision], copies: Sequence[Thread], game: str | None) -> dict[Decision, Force]:
    """`copies` are all those up to the audited one. Both posts are read by today's reader, so upgrades end nothing."""
    force: dict[Decision, Force] = {}
    taken: set[Hashable] = set()
    for decision in reversed(decisions):
        if decision.undone_at:
            force[decision] = Force.UNDONE
        elif decision.post_id and _changed(decision.post_id, copies[: decision.copy], copies, game):
            force[decision] = Force.LAPSED
        else:
            force[decision] = Force.REPLACED if decision.subject in taken else Force.STANDS
            taken.add(decision.subject)
    return {decision: force[decision] for decision in decisions}


def _changed(post_id: str, then: Sequence[Thread], now: Sequence[Thread], game: str | None) -> bool:
    before, after = _last_seen(post_id, then), _last_seen(post_id, now)
    if before is None or after is None or (before.lines, before.roll) == (after.lines, after.roll):
        return False
    return _mechanics(before, game) != _mechanics(after, game)


def _last_seen(post_id: str, copies: Sequence[Thread]) -> Post | None:
    return next((post for copy in reversed(copies) for post in copy.posts if post.id == post_id), None)


def _mechanics(post: Post, game: str | None) -> tuple[object, ...]:
    """Its dice, and the figures and jargon of its bookkeeping."""
    dice = [str(roll) for roll in post.rolls]
    if game is None:
        return tuple(dice)
    lines = Reader(load_vocabulary(game)).post(post, 1, post.lines).mechanics
    tokens = (token for line in lines for token in line.tokens if token.type not in _NO_BEARING)
    return (*dice, *("".join(token.text.split()) for token in tokens))
