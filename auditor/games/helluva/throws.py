"""The dice in a post, and what each is said to be for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from auditor.games.helluva.figures import is_only
from auditor.games.helluva.typed import typed_rolls
from auditor.reading.claims import ReadLine, ReadPost, Span
from auditor.thread import Roll

_RECENT = 4  # rolls
_LONGEST_LABEL = 6  # words; more before a roll is story


@dataclass(eq=False)
class Throw:
    post: ReadPost
    roll: Roll
    label: list[Span]
    span: Span | None = None  # None for a bot's roll
    written: int | None = None  # a total that the player gives with it
    typed: bool = False
    doubtful: bool = False  # it may not be the roll that the players went by
    made_for: str | None = None  # the fighter's account, when someone else throws
    totals: set[int] = field(default_factory=set)  # what it may have been counted as

    @property
    def account(self) -> str:
        return self.made_for or self.post.post.account

    @property
    def natural(self) -> int:
        return self.roll.natural or 0

    @property
    def spans(self) -> list[Span]:
        return [self.span] if self.span else []

    @property
    def is_d20(self) -> bool:
        return self.roll.dice == "1d20" and self.roll.total is not None

    def says(self, cue: str) -> bool:
        return any(span.says(cue) for span in self.label)

    @property
    def role(self) -> str | None:
        roles = [role for role in ("attack", "defence") if self.says(role) or self._is_labelled(f"{role}_alone")]
        return roles[0] if len(roles) == 1 else None

    def _is_labelled(self, cue: str) -> bool:
        """By that and nothing else: "Swing" is an attack, and "ducks his swing" is not."""
        return any(is_only(span, cue) for span in self.label)

    @property
    def is_for_a_round(self) -> bool:
        if any(map(self.says, ("initiative", "idle_roll", "respawn"))):
            return False
        if self.roll.sides == 20:
            return self.role is not None or self.roll.modifier != 0 or not self.says("injury_roll")
        return self.roll.sides is None or (self.role is not None and not self.says("injury_roll"))


Dice = Mapping[ReadPost, list[Throw]]


def dice_of(posts: Sequence[ReadPost]) -> Dice:
    """In a thread with no forum or bot dice, the figures that players type are all there is."""
    typed = not any(post.post.rolls for post in posts)
    dice: dict[ReadPost, list[Throw]] = {post: [] for post in posts}
    recent: list[Throw] = []
    for post in posts:
        for throw in _throws(post, typed=typed):
            if not (typed and _is_retold(throw, recent[-_RECENT:])):
                dice[post].append(throw)
                recent.append(throw)
    return dice


def _is_retold(throw: Throw, recent: Sequence[Throw]) -> bool:
    """Typed again to answer it or to compare it. Two fresh rolls running never share a role."""
    recalls = throw.roll.total is None or any(
        span.sentence.find("VS", "BEATS") or span.sentence.says("told_again") for span in throw.spans
    )
    nearest = [*recent[-1:], *(one for one in recent[-2:] if one.account == throw.account)]
    return throw.role is not None and any(
        (one.role, one.roll.total or one.written) == (throw.role, throw.roll.total or throw.written)
        and (not one.natural or throw.natural in (0, one.natural))
        for one in (recent if recalls else nearest)
    )


def _throws(post: ReadPost, *, typed: bool) -> Iterator[Throw]:
    if post.post.roll:
        yield Throw(post, post.post.roll, [line.whole for line in post.lines])
        return
    lines = post.without_commands
    for above, line in zip([None, *lines], lines, strict=False):
        found = _on_line(post, line, above, typed=typed)
        yield from found
        for roll, label, span, written in typed_rolls(line, above) if typed and not found else ():
            yield Throw(post, roll, [label], span, written, typed=True)


def _on_line(post: ReadPost, line: ReadLine, above: ReadLine | None, *, typed: bool) -> list[Throw]:
    found, start = [], 0
    for token in line.tokens:
        dice = token.dice
        if token.type == "ROLL" and dice and (dice.forum or typed):
            label = _label(Span(line, start, token.start), above if start == 0 else None)
            by_hand = dice.roll.total + dice.added if dice.added and dice.roll.total is not None else None
            span = line.span_of(token)
            found.append(Throw(post, dice.roll, label, span, dice.written or by_hand, not dice.forum))
            start = token.end
    return found


def _label(before: Span, above: ReadLine | None) -> list[Span]:
    """The last sentence before a roll, or a short heading over it."""
    stops = [token.end for token in before.tokens[:-1] if token.type == "STOP"]
    label = Span(before.line, stops[-1] if stops else before.start, before.end)
    if not label.words and above and not above.whole.find("ROLL"):
        label = above.whole
    return [label] if len(label.words) <= _LONGEST_LABEL else []
