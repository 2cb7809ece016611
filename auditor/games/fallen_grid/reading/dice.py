"""The dice in an action, and which of them make up each attack."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from auditor.games.fallen_grid.reading.parts import Part
from auditor.reading.amounts import Dice
from auditor.reading.claims import Span
from auditor.results import Origin
from auditor.thread import Roll


@dataclass(eq=False)
class Die:
    """One roll in an action, with any EDIT note's say on it."""

    dice: Dice
    span: Span
    noted: tuple[int, ...] = ()  # the totals that a note may mean
    note: Span | None = None
    wrong_by: int = 0  # what a slip in adding up put on its total
    distrusted: bool = False  # the page's number may not be what the settings take it for
    guessed: bool = False  # its result is a figure beside it, which may be the bare die or the total

    @property
    def is_aim(self) -> bool:
        return self.dice.roll.sides == 100

    @property
    def shown(self) -> bool:
        return self.dice.roll.total is not None and not self.distrusted

    @property
    def origin(self) -> Origin:
        return Origin.DICE if self.dice.forum and self.shown else Origin.DECLARED

    @property
    def natural(self) -> int | None:
        roll, written = self.dice.roll, self.dice.written
        if self.shown:
            return roll.natural
        if written is None:
            return None
        natural = written - roll.modifier - self.dice.added
        return natural if can_give(roll, natural) else None

    @property
    def rolled(self) -> int | None:
        """The total before any note."""
        return None if self.natural is None else self.natural + self.dice.roll.modifier + self.dice.added

    @property
    def total(self) -> int | None:
        if self.noted:
            return self.noted[0]
        return self.rolled if self.dice.written is None else self.dice.written


@dataclass(eq=False)
class Swing:
    """One attack: its accuracy roll and its damage dice."""

    accuracy: Die
    damage: list[Die] = field(default_factory=list)


def can_give(roll: Roll, natural: int | None) -> bool:
    if natural is None or roll.count is None or roll.sides is None:
        return True
    return roll.count <= natural <= roll.count * roll.sides


def read_dice(part: Part) -> list[Die]:
    """Leaves out typed dice that only repeat a roll of the forum's, but uses them for one that shows no number."""
    rolls = ((span, token) for span in part.spans for token in span.tokens if token.type == "ROLL")
    dice = [Die(token.dice, span.line.span_of(token)) for span, token in rolls if token.dice]
    forum = [die for die in dice if die.dice.forum]
    sizes = {die.dice.roll.sides for die in forum}
    echoes = [die for die in dice if not die.dice.forum and die.dice.roll.sides in sizes]
    kept = [die for die in dice if die not in echoes]
    for die in (die for die in forum if not die.shown and die.dice.written is None):
        if echo := next((one for one in echoes if one.dice.roll.sides == die.dice.roll.sides), None):
            echoes.remove(echo)
            die.dice = replace(die.dice, written=echo.total)
        else:
            _take_figure_beside(die)
    return kept


def _take_figure_beside(die: Die) -> None:
    """As in "<roll> (62 + 25 = 87)" and "<roll> got 87"."""
    for token in die.span.after:
        if token.amount and not token.amount.signed and not token.amount.percent:
            die.dice, die.guessed = replace(die.dice, written=token.amount.value), not token.amount.operands
        if token.type not in ("LP", "COLON", "DASH", "FOR") and not die.span.line.is_cue(token, "result"):
            return


def swings_of(dice: Sequence[Die]) -> list[Swing]:
    aims = [die for die in dice if die.is_aim]
    damage = [die for die in dice if not die.is_aim]
    if not aims:
        return []
    if list(dice[: len(aims)]) == aims:
        if len(damage) == len(aims):
            return [Swing(aim, [die]) for aim, die in zip(aims, damage, strict=True)]
        if len(damage) == 1 and any(die.span.line.whole.says("multi_hit") for die in dice):
            return [Swing(aim, list(damage)) for aim in aims]
    swings = [Swing(aim) for aim in aims]
    current = swings[0]
    for die in dice:
        if die.is_aim:
            current = swings[aims.index(die)]
        else:
            current.damage.append(die)
    return swings


def pair_loose_damage(swings: Sequence[Swing]) -> None:
    """Some players roll all their accuracy first and all their damage after."""
    if swings and len(swings[-1].damage) == len(swings) and not any(swing.damage for swing in swings[:-1]):
        for swing, die in zip(swings, list(swings[-1].damage), strict=True):
            swing.damage = [die]
