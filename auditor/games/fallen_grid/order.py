"""Whether it was a fighter's turn."""

from auditor.games.fallen_grid.state import Battle, Turn
from auditor.replay.docket import Gain
from auditor.results import Verdict


def take_turn(battle: Battle, turn: Turn) -> None:
    fighter, post = turn.fighter, turn.post
    first = battle.turns.last(fighter) is None
    standing = [
        other
        for other in battle.joined
        if not other.life.out
        and not other.afflicted
        and (other.introduced_in or post).number < (battle.turns.last(fighter) or post).number
    ]
    passed = battle.turns.take(fighter, post, standing)
    if len(battle.joined) < 2:
        message = f"{fighter.name} takes a turn before any opponent has posted an introduction."
        battle.docket.report(post, Verdict.ERROR, "FG-09", message, gain=Gain(fighter.name), once=fighter)
    elif first:
        _check_first_round(battle, turn)
    elif passed:
        between = battle.turns.between(fighter, battle.docket.posts)
        # A post that was not read as a turn may still have been one.
        posted = {earlier.post.account for earlier in between if not all(line.aside for line in earlier.lines)}
        returning = {later.post.account for later in battle.docket.posts[post.number :]}
        passed = [other for other in passed if other.character.account not in posted]
        if passed and not any(earlier.says("order_talk", in_story=earlier is not post) for earlier in (*between, post)):
            doomed = any(
                sum(max(attack.damages, default=0) for attack in other.pending) >= (other.life.played or 0)
                for other in passed
            )
            absent = doomed and not returning & {other.character.account for other in passed}
            turn.void = not absent
            message = (
                f"{fighter.name} takes a turn before {' and '.join(other.name for other in passed)}, who was next."
            )
            battle.docket.report(
                post, Verdict.QUESTION if absent else Verdict.ERROR, "FG-10", message, gain=Gain(fighter.name)
            )


def _check_first_round(battle: Battle, turn: Turn) -> None:
    """Only the highest roller may let someone pass, and may then come at any point of the round."""
    fighter = turn.fighter
    rolls = sorted((other.initiative for other in battle.joined if other.initiative is not None), reverse=True)
    if fighter.initiative is None or len(rolls) < len(battle.joined) or any(other.turns > 1 for other in battle.joined):
        return
    waiting = [
        other for other in battle.joined if not other.turns and not other.may_have_had_turn and not other.life.out
    ]
    ahead = [
        other
        for other in waiting
        if fighter.initiative < (other.initiative or 0) and (other.initiative != rolls[0] or rolls[0] == rolls[1])
    ]
    if ahead:
        agreed = any(post.says("order_talk") for post in battle.docket.posts[: turn.post.number])
        message = f"{fighter.name} rolled {fighter.initiative}, and goes before {ahead[0].name}, who rolled {ahead[0].initiative}."
        battle.docket.report(
            turn.post, Verdict.QUESTION if agreed else Verdict.ERROR, "FG-10", message, gain=Gain(fighter.name)
        )
