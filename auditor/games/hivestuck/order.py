"""Whether it was a troll's turn, in a regular battle or against a mini-boss."""

from collections.abc import Sequence

from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.reading.claims import ReadPost
from auditor.results import Verdict


def take_turn(fight: Fight, turn: Turn) -> None:
    """Records a turn of a regular battle, or a new round attack against a mini-boss."""
    troll = turn.troll
    if troll.just_revived:
        # Second wind is rolled when the troll falls, which need not be its turn.
        troll.just_revived = False
        fight.turns.taken.append((troll, turn.post))
        return
    again = fight.just_went(troll)
    passed = fight.turns.take(troll, turn.post, [other for other in fight.standing if _is_due_turns(fight, other)])
    if passed := _unexcused(fight, turn, passed):
        troll.extra_turns += again
        verdict, rule, message = _breach(fight, turn, passed, again=again)
        if len({other.account for other in fight.trolls.values()}) < len(fight.trolls):
            verdict = Verdict.QUESTION  # which of one player's trolls a post is for is a guess
        between = fight.turns.between(troll, fight.docket.posts)
        if any(post.post.account == other.account and post.says("free_turn") for post in between for other in passed):
            verdict = Verdict.QUESTION
        turn.void |= verdict is Verdict.ERROR
        turn.out_of_order = True
        fight.report(turn, verdict, rule, message)


def _is_due_turns(fight: Fight, troll: Troll) -> bool:
    takes_turns = len(fight.trolls) == 2 or (fight.turns.last(troll) is not None and not troll.is_lone_kid)
    return takes_turns and not _is_doomed(troll)


def _is_doomed(troll: Troll) -> bool:
    """Whether the hits that it has not answered yet could put it out."""
    return bool(troll.possible_hp) and min(troll.possible_hp) <= troll.at_stake + len(troll.wounds)


def _unexcused(fight: Fight, turn: Turn, passed: Sequence[Troll]) -> list[Troll]:
    """Those passed over who neither spent the turn otherwise, nor agreed to it, nor left the fight."""
    if not passed:
        return []
    between = fight.turns.between(turn.troll, fight.docket.posts)
    if any(post.says("order_talk", in_story=not post.post.roll) for post in (*between, turn.post)):
        return []
    idle = {post.post.account for post in between if _may_be_a_turn(fight, post)}
    waiting = [other for other in passed if other.account not in idle]
    accounts = {other.account for other in waiting}
    later = fight.docket.posts[turn.post.number :]
    returns = any(post.post.roll and post.post.account in accounts for post in later)
    return waiting if returns or len(fight.trolls) == 2 else []


def _may_be_a_turn(fight: Fight, post: ReadPost) -> bool:
    """A post without dice may be a turn spent doing nothing, and one that was not followed may be anything."""
    in_character = not all(line.aside for line in post.lines)
    return post in fight.unfollowed or (in_character and not post.post.roll)


def _breach(fight: Fight, turn: Turn, passed: Sequence[Troll], *, again: bool) -> tuple[Verdict, str, str]:
    troll, names = turn.troll, " and ".join(other.name for other in passed)
    if fight.mode is Mode.MINI_BOSS:
        ahead = all(len(other.rounds) < len(troll.rounds) for other in passed)
        message = f"{troll.name} makes another new round attack before {names} made one."
        return Verdict.ERROR if ahead else Verdict.QUESTION, "HS-80" if again else "HS-89", message
    with_ability = turn.dice != "2d6"
    if again and turn.figures.claims_attack and (with_ability or len(fight.trolls) == 2):
        message = f"{troll.name} attacks again before {names} has had a turn."
        return Verdict.ERROR, "HS-51" if with_ability else "HS-14", message
    return Verdict.QUESTION, "HS-13", f"{troll.name} takes a turn before {names}, who was next."
