"""A troll's powers and trinkets."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.games.hivestuck.tables import TIERS, Kind
from auditor.replay.readings import Ask
from auditor.results import Origin


@dataclass(eq=False)
class Ability:
    kind: Kind
    tier: int | None = None  # index into the tables
    trinket: bool | None = None  # artifacts count; None when the player never says
    name: str | None = None
    origin: Origin = Origin.DECLARED
    words: set[str] = field(default_factory=set)  # those of its name, by which posts refer to it

    @property
    def tiers(self) -> Sequence[int]:
        return range(len(TIERS)) if self.tier is None else (self.tier,)

    def tier_in(self, ask: Ask) -> int:
        return ask.unknown(f"the tier of {self}", self.tiers)

    def __str__(self) -> str:
        kind = self.kind.title_case if self.tier is None else f"{TIERS[self.tier].title()} {self.kind.title_case}"
        return f"{self.name} ({kind})" if self.name else kind

    def could_be(self, other: "Ability") -> bool:
        if self.kind is not other.kind:
            return False
        if self.words & other.words:
            return True
        named_otherwise = bool(self.words and other.words) and other.tier is not None
        pairs = ((self.tier, other.tier), (self.trinket, other.trinket))
        return not named_otherwise and all(None in pair or pair[0] == pair[1] for pair in pairs)


def learn(kit: list[Ability], ability: Ability) -> None:
    """Adds an ability to a kit, or fills in what was not known of the one that it repeats."""
    known = next((known for known in kit if known.could_be(ability)), None)
    if known is None:
        kit.append(ability)
        return
    if known.tier is None:
        known.tier = ability.tier
    if known.trinket is None:
        known.trinket = ability.trinket
    if not known.words:
        known.name, known.words = ability.name, ability.words
