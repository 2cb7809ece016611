"""The figures in a post, by what they mean."""

from collections import defaultdict
from dataclasses import dataclass, field

from auditor.games.hivestuck.words import is_noun
from auditor.reading.claims import Claim, Span
from auditor.reading.other_times import is_of_another_time, is_still_to_go
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "LP")


@dataclass
class Figures:
    hp: list[Stated] = field(default_factory=list)
    max_hp: list[Stated] = field(default_factory=list)
    enemy_hp: list[Stated] = field(default_factory=list)
    others_hp: dict[str, list[Stated]] = field(default_factory=lambda: defaultdict(list))
    dealt: list[Stated] = field(default_factory=list)
    either_way: list[Stated] = field(default_factory=list)  # "5 dmg": dealt, most likely
    taken: list[Stated] = field(default_factory=list)
    heals: list[Stated] = field(default_factory=list)
    misses: list[Span] = field(default_factory=list)
    someone_takes: list[Stated] = field(default_factory=list)
    knocked_out: list[Stated] = field(default_factory=list)
    maybe_hp: list[Stated] = field(default_factory=list)  # HP that may be another troll's, whatever its label
    loose: list[Stated] = field(default_factory=list)  # figures with no known label

    @property
    def damage(self) -> list[Stated]:
        return [*self.dealt, *self.either_way]

    @property
    def claims_damage(self) -> bool:
        return any(stated.sure and stated.value for stated in self.damage)

    @property
    def claims_attack(self) -> bool:
        return self.claims_damage or bool(self.misses)


def label_of(span: Span) -> str:
    """The word or sign that a player puts with a figure, by which the same figure is known in later posts."""
    beside = [token for token in (label_before(span), *span.after[:1]) if token]
    words = [token.text for token in beside if token.is_word]
    return words[0] if words else "".join(token.text for token in beside)


def changed_from(span: Span) -> int | None:
    """The first figure of "25 -> 15"."""
    amount = next(iter(span.amounts), None)
    return amount.operands[0] if amount and amount.operands and amount.worked is None else None


def label_before(span: Span) -> Token | None:
    return next((token for token in span.before if token.type not in LINKS), None)


def _is_still_to_go(claim: Claim) -> bool:
    """As in "12 damage to go", which is what an opponent has left."""
    return (claim.kind == "damage" and claim.precedes("LEFT")) or is_still_to_go(claim)


def stands_alone(claim: Claim) -> bool:
    """Whether the figure has a unit or no other noun: "takes 3" and "takes 3 damage", but not "takes 3 steps"."""
    if not claim.amount.concluded or claim.clause.says("hypothetical"):
        return False
    if is_of_another_time(claim) or _is_still_to_go(claim):
        return False
    if claim.line.may_say("foreseeing") and claim.lead_up.says("foreseeing"):
        return False
    if claim.find("HP", "DAMAGE"):
        return True
    return claim.line.mechanical and not is_noun(claim.line, claim.token_after)
