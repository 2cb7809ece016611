"""What one post leaves behind for later ones: hits and heals on their way, wounds, guards and spent uses."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Figure, Ruling, Stated
from auditor.replay.readings import Outcome, Slip
from auditor.results import Sum

if TYPE_CHECKING:
    from auditor.games.hivestuck.fighters import Troll


@dataclass(frozen=True, slots=True)
class Told:
    """A wrong figure, which another player may go on to copy, and what it should have been."""

    post: ReadPost
    stated: Stated
    working: Sum
    rule: str = "HS-29"  # of a wrong figure for damage

    @property
    def ruling(self) -> Ruling[Figure]:
        return Ruling(Outcome(Figure(self.working), {}), self.stated, agrees=False)


@dataclass(eq=False)
class Hit:
    """Damage on its way to a troll, whose player deducts it in their next post."""

    label: str
    amounts: tuple[int, ...]  # as posted first, then any other that the target may fairly take; empty if unknown
    targets: list["Troll"]  # more than one when the post does not say whom it is for
    attacker: "Troll | None" = None
    excess: int = 0  # what a slip added to the posted amount
    kind: Kind | None = None
    max_hp_losses: dict[str, int] = field(default_factory=dict)  # offensive A, by reading
    volley: ReadPost | None = None  # shared by the two hits of agility B
    aim_in_doubt: bool = False  # its target is only a name that stands near the attack
    optional: bool = False  # the target may fairly ignore it
    shield: "Troll | None" = None  # who protects the kid that it is for
    rule: str = "HS-33"
    slips: tuple[tuple[Slip, int], ...] = ()
    misleading: dict[int, Told] = field(default_factory=dict)  # other figures in the attacker's post
    evaded: dict["Troll", Told] = field(default_factory=dict)  # possible targets whose agility A makes it a miss


@dataclass(eq=False)
class Heal:
    label: str
    amounts: tuple[int, ...]
    targets: list["Troll"]
    excess: int = 0
    stacked: int = 0  # a second heal before the target's turn, which does not count


@dataclass(eq=False)
class Wound:
    maker: "Troll"
    ability: Ability
    fresh: bool = True  # the victim has not replied to the hit yet
    blocked: bool = False
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Guard:
    """Agility A, waiting for the next attack or dodge."""

    ability: Ability
    sure: bool
    round: int = 0
    outlasted_attack: bool = False


@dataclass(frozen=True, slots=True)
class Use:
    ability: Ability
    span: Span | None
    sure: bool = True
    missed: bool = False
    slot: int = 0  # the turn, or the mini-boss round, whose one ability it is
