"""What an ability does, as far as anyone has spelled it out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from operator import attrgetter

from auditor.games.fallen_grid import tables

TOPICS = frozenset({"hp", "accuracy", "damage", "pool", "bp", "actions"})


@dataclass
class Effect:
    costs: tuple[int, ...] = ()  # each figure given for its Morphing Pool cost: before and after the modifier
    hp_cost: int = 0
    temp: int = 0
    heal: int = 0
    regen: int = 0
    boosts: dict[str, int] = field(default_factory=dict)  # to accuracy, damage, defense and dr
    defense_becomes: int = 0
    percent_off: int = 0
    flat_off: int = 0
    on_miss: int = 0  # percent
    bp_factor: Fraction | None = None
    starting_bonus: int = 0
    dice: str | None = None
    dice_bonus: int = 0  # the 3 of "2d6+3"
    extra_dice: bool = False
    range: str | None = None
    takes: str | None = None  # the type of action, where its description says
    turns: int | None = None  # 0 is this turn only
    limit: int | None = None
    most_stacks: int | None = None
    stacks_a_turn: int | None = None
    strict_rate: bool = False  # its description says that `stacks_a_turn` is all that a turn can give
    stack_name: str | None = None
    per_stack: bool = False
    recurring: bool = False
    bashing: bool = False
    first_turn: bool = False
    extra_action: bool = False
    repeatable: bool = False
    harmful: bool = False  # it does something to its target beyond its damage
    transforms: bool = False
    listed: str | None = None  # its kind in the site's table, which outranks a post
    vague: frozenset[str] = frozenset()  # topics that it touches in words that give no figure
    unclear: bool = False  # its description has a figure or a twist that was not understood

    @property
    def does_something(self) -> bool:
        """Whether anything is known beyond its price and its terms."""
        return _deeds_of(self) != _NO_DEEDS

    @property
    def shields(self) -> bool:
        soaks = self.temp or self.percent_off or self.flat_off or self.defense_becomes
        return bool(soaks or {"defense", "dr"} & self.boosts.keys())

    @property
    def protects(self) -> bool:
        return self.shields or bool(self.heal) or "hp" in self.vague

    def copy(self) -> "Effect":
        return Effect(*vars(self).values())

    def over(self, known: "Effect | None") -> "Effect":
        """This use's words, with what earlier words said wherever these are silent."""
        if known is None:
            return self
        first, second = (known, self) if known.listed else (self, known)
        values = vars(second) | {name: value for name, value in vars(first).items() if value}
        values["turns"] = second.turns if first.turns is None else first.turns
        # A later use has its own workings beside it, which say nothing new of the ability.
        values |= {"vague": known.vague, "unclear": known.unclear, "defense_becomes": self.defense_becomes}
        return Effect(*values.values())


_PRICE = {"costs", "hp_cost", "takes", "limit", "turns", "listed", "unclear"}
_TERMS = {"dice", "dice_bonus", "range", "recurring", "per_stack"}
_deeds_of: Callable[[Effect], tuple[object, ...]] = attrgetter(*vars(Effect()).keys() - _PRICE - _TERMS)
_NO_DEEDS = _deeds_of(Effect())

KNOWN = {
    "strike": Effect(dice=tables.STRIKE_DICE, range="melee"),
    "power_up": Effect(bp_factor=tables.POWER_UP),
    "rapid_movement": Effect(boosts={"defense": tables.RAPID_MOVEMENT_DEFENSE}, turns=0),
    "deflect": Effect(percent_off=tables.DEFLECT_PERCENT, turns=0),
    "rushing": Effect(on_miss=tables.RUSHING_PERCENT),
    "suppression": Effect(),
    "flee": Effect(),
}
