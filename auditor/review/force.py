"""Which decisions still stand. One on a post lasts until that post's mechanics change."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from auditor.reading.reader import Reader
from auditor.reading.tokens import PUNCTUATION
from auditor.reading.vocabulary import load_vocabulary
from auditor.results import Audit, Check, Force
from auditor.review.decisions import Decision, Grade
from auditor.thread import Post, Thread

_NO_BEARING = (PUNCTUATION - {"PLUS", "MINUS", "TIMES"}) | {"WORD", "AND", "FROM", "FOR", "OF", "YOU", "ME", "TO", "AT"}


def force_of(decisions: Sequence[Decision], copies: Sequence[Thread], game: str | None) -> dict[Decision, Force]:
    """`copies` are all those up to the audited one. Both posts are read by today's reader, so upgrades end nothing."""
    force: dict[Decision, Force] = {}
    taken: set[Hashable] = set()
    for decision in reversed(decisions):
        if decision.undone_at:
            force[decision] = Force.UNDONE
        elif decision.borrowed:
            force[decision] = Force.STANDS
        elif decision.post_id and _changed(decision.post_id, copies[: decision.copy], copies[decision.copy :], game):
            force[decision] = Force.LAPSED
        else:
            force[decision] = Force.REPLACED if decision.subject in taken else Force.STANDS
            taken.add(decision.subject)
    return {decision: force[decision] for decision in decisions}


def outplayed(decisions: Sequence[Decision], copies: Sequence[Thread], audit: Audit) -> list[Decision]:
    """The grades after which another turn has been posted."""
    turns = {result.post.id for result in audit.posts if result.check is not Check.NO_ACTION}
    grades = (one for one in decisions if isinstance(one.act, Grade))
    return [one for one in grades if turns - {post.id for copy in _distinct(copies[: one.copy]) for post in copy.posts}]


def _changed(post_id: str, then: Sequence[Thread], since: Sequence[Thread], game: str | None) -> bool:
    """At any time since: a post that is changed and changed back has had two edits that nobody ruled on."""
    before = next(_sightings(post_id, then[::-1]), None)
    later = list(_sightings(post_id, since))
    if before is None or not later:
        return False
    if then[-1].complete and next(_sightings(post_id, then[-1:]), None) is None:
        return True  # it was gone, and has come back
    edits = (post for post in later if (post.lines, post.roll) != (before.lines, before.roll))
    return any(_mechanics(post, game) != _mechanics(before, game) for post in edits)


def _sightings(post_id: str, copies: Sequence[Thread]) -> Iterator[Post]:
    return (post for copy in _distinct(copies) for post in copy.posts if post.id == post_id)


def _distinct(copies: Sequence[Thread]) -> Iterable[Thread]:
    """The store hands back one object for copies that are alike, as most of a watched thread's are."""
    return {id(copy): copy for copy in copies}.values()


def _mechanics(post: Post, game: str | None) -> tuple[object, ...]:
    """Its dice, and the figures and jargon of its bookkeeping."""
    dice = [str(roll) for roll in post.rolls]
    if game is None:
        return tuple(dice)
    lines = Reader(load_vocabulary(game)).post(post, 1, post.lines).mechanics
    tokens = (token for line in lines for token in line.tokens if token.type not in _NO_BEARING)
    return (*dice, *("".join(token.text.split()) for token in tokens))
