"""What a figure or a roll in a line comes to."""

from dataclasses import dataclass, field
from fractions import Fraction

from auditor.thread import Roll


@dataclass(frozen=True, slots=True)
class Amount:
    """A figure as written. For a sum with a result, `value` is the result that the writer gave."""

    exact: Fraction
    out_of: int | None = None
    signed: bool = False
    percent: bool = False
    operands: tuple[int, ...] = ()  # the figures that lead up to it
    worked: Fraction | None = None  # what those come to
    concluded: bool = True  # False for a sum without a result
    value: int = field(init=False, compare=False, repr=False)  # without any fraction

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", int(self.exact))


@dataclass(frozen=True, slots=True)
class Dice:
    """Dice named in a line: rolled by the forum, typed with a result, or only mentioned."""

    roll: Roll
    forum: bool = False
    added: int = 0  # a modifier written after the roll instead of inside it
    written: int | None = None  # the total that the writer gives
