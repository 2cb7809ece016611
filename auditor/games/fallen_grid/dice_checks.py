"""Whether an attack's dice are the forum's, can be read, and are the technique's own."""

from collections.abc import Sequence

from auditor.games.fallen_grid.doubts import breach, doubt_about, excuse, excusing, query
from auditor.games.fallen_grid.reading.actions import Action
from auditor.games.fallen_grid.reading.dice import Die, Swing
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.games.fallen_grid.tables import STRIKE_DICE
from auditor.replay.docket import Gain
from auditor.results import Verdict


def check_genuine(battle: Battle, turn: Turn, action: Action) -> None:
    docket = battle.docket
    if _strikes_on_one_roll(turn, action):
        message = "Several Strikes seem to share one 1d100, and each needs its own."
        breach(battle, turn, "FG-41", message, [action.span], doubt_about(turn, "accuracy"))
        return
    if _shares_aim(turn, action):
        message = f"{action.label} seems to share another attack's 1d100, and each needs its own."
        paid_for = action.part.slot is not None and not action.span.says("multi_hit")
        doubt = doubt_about(turn, "accuracy") if paid_for else "It may be a further hit of that attack."
        breach(battle, turn, "FG-41", message, [action.span], doubt)
        return
    typed = [die.span for die in action.dice if not die.dice.forum and (die.is_aim or action.swings)]
    loose_dice = any(other.swings for other in turn.actions if other.part.slot is None)
    unrolled = action.technique == "strike" and not action.swings and not loose_dice
    if docket.thread.transcript or not (typed or unrolled):
        return
    if not battle.survey.has_forum_rolls:
        docket.limit(
            "No roll by the forum was found, so dice were taken as typed. `auditor inspect` shows what was read."
        )
        return
    lack = "typed dice, and no roll" if typed else "no roll"
    message = f"{action.name or 'An attack'} has {lack} by the forum behind it."
    query(battle, turn, "FG-33", message, typed or [action.span], turn.post)


def _strikes_on_one_roll(turn: Turn, action: Action) -> bool:
    if action.technique != "strike" or len(action.swings) != 1 or not action.span.says("several_strikes"):
        return False
    rolled = [die.dice.roll.dice for other in turn.actions for die in other.dice]
    own = [die.dice.roll.dice for die in action.dice]
    return own.count(STRIKE_DICE) > 1 and rolled.count(STRIKE_DICE) > rolled.count("1d100")


def _shares_aim(turn: Turn, action: Action) -> bool:
    """An attack with no accuracy roll, in a post that has a damage roll to spare."""
    if action.swings or not action.effect.dice or action.effect.protects:
        return False
    rolled = [die.dice.roll.dice for other in turn.actions for die in other.dice]
    if rolled.count("1d100") >= rolled.count(action.effect.dice):
        return False
    surplus = any(len(swing.damage) > 1 for other in turn.actions for swing in other.swings) or bool(action.dice)
    is_attack = action.technique == "strike" or any(one.swings and one.key == action.key for one in turn.actions)
    return is_attack and surplus


def note_unread(battle: Battle, turn: Turn, action: Action, dice: Sequence[Die]) -> None:
    unread = [die for die in dice if not die.shown]
    if any(die.natural is None for die in unread):
        battle.docket.skip(turn.post, "A roll is there, but its number cannot be read.", action.span)
    elif unread:
        battle.docket.skip(turn.post, "A roll's number cannot be read, so the player's figure was used.", action.span)
    if any(die.dice.roll.total is None for die in unread):
        battle.docket.limit("Some rolls show no number. Use --render, or save the pages from your browser.")


def check_damage_dice(battle: Battle, turn: Turn, action: Action, swing: Swing) -> bool:
    """Whether the attack stands."""
    due, first = action.effect.dice, swing.damage[0]
    if first.dice.roll.sides is None:
        message = "The damage roll is not of one size of die. Dice of different sizes need rolls of their own."
        battle.docket.report(turn.post, Verdict.QUESTION, "FG-39", message, [first.span], once=turn.fighter)
    elif due is None or due == "dice":  # described with no sides, as in 2d0
        battle.docket.limit("Techniques' dice and costs are as the players declare them, where no table lists them.")
    elif not any(effect.extra_dice for effect in turn.effects_on(action)):
        return _compare(battle, turn, action, swing.damage, due) is not Verdict.ERROR
    return True


def _compare(battle: Battle, turn: Turn, action: Action, dice: Sequence[Die], due: str) -> Verdict | None:
    count, sides = map(int, due.split("d"))
    rolls = [die.dice.roll for die in dice]
    if all(roll.sides == sides for roll in rolls) and sum(roll.count or 0 for roll in rolls) == count:
        return None
    has_own = any(roll.dice == due for roll in rolls)
    if has_own and (action.technique != "strike" or battle.docket.has_finding(turn.post)):
        return None
    rolled = " and ".join(roll.dice for roll in rolls)
    if boon := excusing(turn, "damage"):
        excuse(battle, turn, boon.name, f"{rolled} for {due}", dice[0].span)
        return None
    message, verdict = f"{action.label} deals {due}, and its damage is rolled on {rolled}.", Verdict.ERROR
    smaller = sum((roll.count or 1) * (roll.sides or 0) for roll in rolls) < count * sides
    if smaller:
        verdict = Verdict.QUESTION if battle.life_or_death else Verdict.NOTE
    elif has_own:
        message, verdict = f"{message} Nothing declared adds a die.", Verdict.QUESTION
    elif doubt := doubt_about(turn, "damage"):
        message, verdict = f"{message} {doubt}", Verdict.QUESTION
    gain, once = None if smaller else Gain(turn.fighter.name), (turn.fighter, action.key, rolled)
    battle.docket.report(turn.post, verdict, "FG-46", message, [dice[0].span], gain=gain, once=once)
    return verdict
