"""What a post says happened, in the order in which it says so."""

from dataclasses import dataclass, field

from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Stated


@dataclass(eq=False)
class Trait:
    """A rank, or the number that it is worth."""

    cat: str
    stat: str
    span: Span
    rank: str | None = None
    worth: int | None = None
    sure: bool = True


@dataclass(eq=False)
class Blow:
    cat: str
    die: Stated
    place: int  # among the blows under its heading
    target: str | None = None
    bonus: Stated | None = None
    mitigation: Stated | None = None
    steps: list[Stated] = field(default_factory=list)  # each figure on the way
    damage: list[Stated] = field(default_factory=list)  # the last that is called damage, and all after it
    words: set[str] = field(default_factory=set)  # the statuses named with it, and "critical"
    sides: int | None = None  # where the die is named
    guessed: bool = False  # no name beside the die says whose it is
    may_be_taken: bool = False  # its damage stands in its own row of a table, and may be what it takes
    run_on: bool = False  # a second sum follows, probably that of a cat whose name was not known

    @property
    def outcome(self) -> list[Stated]:
        """The figures that may be the damage dealt, the likeliest last."""
        return self.damage or self.steps[-1:]


@dataclass(eq=False)
class Riposte:
    """A Counter. Its damage is None when the post does not say."""

    cat: str | None
    span: Span
    after: Blow | None
    damage: Stated | None = None
    cut_from: int | None = None  # what it was before something was taken off it


@dataclass(eq=False)
class Level:
    """A cat's HP. One that names nobody follows a blow, and is the HP of either cat in it."""

    cat: str | None
    figure: Stated
    after: Blow | None = None
    full: int | None = None
    before_roll: bool = False  # beside the name, so perhaps as the round began


@dataclass(eq=False)
class Grant:
    cat: str
    status: str
    span: Span
    sure: bool


@dataclass(eq=False)
class Ending:
    cat: str
    won: bool
    span: Span


Event = Trait | Blow | Riposte | Level | Grant | Ending


@dataclass(eq=False)
class Passage:
    """The part of a post under one round's heading, or a correction."""

    post: ReadPost
    number: int | None = None
    amends: bool = False
    breaks: bool = False  # something came between that the replay cannot follow
    crowded: bool = False  # a third cat may have struck one of the pair, or been struck
    interleaved: bool = False  # other cats roll between the pair's blows, so partners may have changed unsaid
    events: list[Event] = field(default_factory=list)
    pairs: list[tuple[str, str]] = field(default_factory=list)
    strays: list[Stated] = field(default_factory=list)  # figures that were taken for nothing
    spans: list[Span] = field(default_factory=list)  # its lines

    @property
    def blows(self) -> list[Blow]:
        return [event for event in self.events if isinstance(event, Blow)]

    @property
    def ripostes(self) -> list[Riposte]:
        return [event for event in self.events if isinstance(event, Riposte)]

    @property
    def levels(self) -> list[Level]:
        return [event for event in self.events if isinstance(event, Level)]

    @property
    def grants(self) -> list[Grant]:
        return [event for event in self.events if isinstance(event, Grant)]

    def blow_by(self, cat: str | None) -> Blow | None:
        return next((blow for blow in reversed(self.blows) if blow.cat == cat), None)

    def says(self, cue: str) -> bool:
        return any(span.says(cue) for span in self.spans)

    def without_play(self) -> "Passage":
        """What counts of a player's post: the ranks and HP that it brings, and an agreed ending."""
        kept: list[Event] = [event for event in self.events if isinstance(event, Trait | Level | Ending)]
        return Passage(self.post, events=kept)
