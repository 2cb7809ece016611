"""Whether it was a troll's turn: the order of a regular battle, a mini-boss's rounds, and a boss's timers."""

from datetime import timedelta

from auditor.games.hivestuck import ambiguities
from auditor.games.hivestuck.state import Fight, Mode, Troll, Turn
from auditor.replay.docket import Gain
from auditor.results import Verdict

HALF_HOUR = timedelta(minutes=30)
CLOCK_GRACE = timedelta(minutes=1)  # Gaia shows whole minutes


def take_turn(fight: Fight, turn: Turn) -> None:
    """Records a turn of a regular battle, or a new round attack against a mini-boss."""
    troll = turn.troll
    if troll.just_revived:
        # Second wind is rolled when the troll falls, which need not be its turn.
        troll.just_revived = False
        fight.turns.taken.append((troll, turn.post))
        return
    able = [
        other for other in fight.standing if not other.is_lone_kid and fight.turns.last(other) and not _doomed(other)
    ]
    waiting = [
        other for other in fight.standing if other is not troll and len(fight.trolls) == 2 and not _doomed(other)
    ]
    passed = fight.turns.take(troll, turn.post, list(dict.fromkeys([*able, *waiting])))
    if not passed:
        return
    between = fight.turns.between(troll, fight.docket.posts)
    # A post without dice may be a turn spent doing nothing.
    passed = [
        other
        for other in passed
        if not any(
            _is_by(post.post.account, other) and not post.post.roll
            for post in between
            if not all(line.aside for line in post.lines)
        )
    ]
    later = fight.docket.posts[turn.post.number :]
    returning = [
        other for other in passed if any(post.post.roll and _is_by(post.post.account, other) for post in later)
    ]
    agreed = any(post.says("order_talk", in_story=not post.post.roll) for post in (*between, turn.post))
    if not passed or agreed or (not returning and len(fight.trolls) > 2):
        return
    names = " and ".join(other.name for other in passed)
    again = len(fight.turns.taken) > 1 and fight.turns.taken[-2][0] is troll
    if fight.mode is Mode.MINI_BOSS:
        verdict, rule = Verdict.ERROR, "HS-80" if again else "HS-89"
        message = f"{troll.name} makes another new round attack before {names} made one."
        verdict = verdict if all(len(other.rounds) < len(troll.rounds) for other in passed) else Verdict.QUESTION
    elif again and turn.figures.claims_attack and (len(fight.trolls) == 2 or turn.dice != "2d6"):
        verdict, rule, message = (
            Verdict.ERROR,
            "HS-14" if turn.dice == "2d6" else "HS-51",
            f"{troll.name} attacks again before {names} has had a turn.",
        )
    else:
        verdict, rule, message = Verdict.QUESTION, "HS-13", f"{troll.name} takes a turn before {names}, who was next."
    if len({other.profile.character.account for other in fight.trolls.values()}) < len(fight.trolls):
        verdict = Verdict.QUESTION  # which of one player's trolls a post is for is a guess
    turn.void = verdict is Verdict.ERROR
    fight.docket.report(turn.post, verdict, rule, message, gain=Gain(troll.name))


def _is_by(account: str, troll: Troll) -> bool:
    return account == troll.profile.character.account


def _doomed(troll: Troll) -> bool:
    """Whether the hits that it has not answered yet could put it out."""
    waiting = sum(max(event.amounts, default=0) for event in troll.pending) + len(troll.wounds)
    return bool(troll.possible_hp) and min(troll.possible_hp) <= waiting


def take_half_hour(fight: Fight, turn: Turn) -> None:
    """Records a half-hour action against a boss, and checks its timer."""
    troll, now = turn.troll, turn.post.post.posted_at
    times = troll.action_times
    if fight.round not in troll.rounds:
        if not turn.late:
            message = f"{troll.name} takes a half-hour action before making this round's new round attack."
            fight.docket.report(
                turn.post,
                Verdict.ERROR,
                "HS-96",
                message,
                list(turn.post.saying("half_hour"))[:1],
                gain=Gain(troll.name),
            )
        return
    times.append(now)
    if now is None or times[0] is None or times[-2] is None:
        fight.docket.skip(turn.post, "The half-hour timer was not checked, because the posts show no time.")
        return
    slot, last_slot = ((time - times[0] + CLOCK_GRACE) // HALF_HOUR for time in (now, times[-2]))
    allowed = {"slots": slot > last_slot, "last-action": now - times[-2] + CLOCK_GRACE >= HALF_HOUR}
    pinned = fight.bout.readings.pinned.get(ambiguities.HALF_HOUR_ANCHOR.key)
    if allowed[pinned] if pinned else any(allowed.values()):
        return
    minutes = (now - times[-2]) // timedelta(minutes=1)
    catching_up = len(times) - 1 <= slot
    message = f"{troll.name}'s half-hour action comes {minutes} minutes after the last action."
    message += " It would be allowed if a missed half hour can be made up." * catching_up
    turn.void = not catching_up
    verdict = Verdict.QUESTION if catching_up else Verdict.ERROR
    fight.docket.report(
        turn.post, verdict, "HS-96", message, list(turn.post.saying("half_hour"))[:1], gain=Gain(troll.name)
    )
    times.pop()
