"""A post's own rolls, with their places and purposes, and when two rolls are the same."""

from dataclasses import dataclass

from auditor.evidence.copies import Sighting
from auditor.results import Excerpt
from auditor.thread import Line, Post, Roll

SHORTEST_KEY = 6


@dataclass(frozen=True, eq=False)
class Placed:
    roll: Roll
    label: str = ""
    line: Line | None = None  # None for a roll that heads the post
    excerpt: Excerpt | None = None

    @property
    def cited(self) -> bool:
        return self.line is not None and any(quote.cited for quote in self.line.quotes)

    @property
    def boxed(self) -> bool:
        return self.line is not None and bool(self.line.quotes)


def placed_rolls(post: Post, labels: tuple[str, ...] = ()) -> list[Placed]:
    """All the rolls in a post, quoted ones too. `labels` belong to `post.rolls`, which has no cited ones."""
    remaining = iter(labels)
    placed = [Placed(post.roll, next(remaining, ""))] if post.roll else []
    for line in (line for line in post.lines if line.rolls):
        cited = any(quote.cited for quote in line.quotes)
        for at in line.rolls:
            placed.append(
                Placed(at.roll, "" if cited else next(remaining, ""), line, Excerpt(line.text, at.start, at.end))
            )
    return placed


def own_rolls(seen: Sighting, labels: tuple[str, ...] = ()) -> list[Placed]:
    """Leaves out what a bare quote box repeats from an earlier post: trimming a quote removes no roll."""
    own = [placed for placed in placed_rolls(seen.post, labels) if not placed.cited]
    if not any(placed.boxed for placed in own):
        return own
    earlier = {roll for post in seen.copy.thread.posts[: seen.position] for roll in post.rolls}
    return [placed for placed in own if not (placed.boxed and placed.roll in earlier)]


def same_roll(old: Roll, new: Roll) -> bool:
    """Nothing that both show tells them apart."""
    if old.sides and new.sides and old.expression != new.expression:
        return False
    if old.total is None or new.total is None:
        return _same_key(old, new)
    return old.total == new.total and (old.faces == new.faces or not (old.faces and new.faces))


def same_die(old: Roll, new: Roll) -> bool:
    """The same dice are known to have fallen the same way, whatever is added to them."""
    if old.dice != new.dice:
        return False
    if old.total is None or new.total is None:
        return bool(old.fingerprint) and key_of(old) == key_of(new)
    return old.natural == new.natural and old.faces == new.faces


def key_of(roll: Roll) -> str:
    """The end of the fingerprint. Its start may be the last letters of a word that was typed against the tag."""
    return roll.fingerprint[-SHORTEST_KEY:]


def _same_key(old: Roll, new: Roll) -> bool:
    both_raw = old.total is None and new.total is None
    return not (both_raw and old.fingerprint and new.fingerprint) or key_of(old) == key_of(new)


def shown(roll: Roll) -> str:
    """A roll as a person would say it."""
    if roll.total is None:
        return f"{roll.expression} (key {roll.fingerprint})" if roll.fingerprint else roll.expression
    if roll.faces:
        return f"{roll.expression} showing {', '.join(map(str, roll.faces))}"
    return f"{roll.expression} = {roll.total}" + (f" (natural {roll.natural})" if roll.modifier else "")


def below_average(roll: Roll) -> bool:
    if not (roll.count and roll.sides) or roll.natural is None:
        return False
    return 2 * roll.natural < roll.count * (roll.sides + 1)
