"""What only a boss battle has: rounds opened by the mule, half-hour timers, and totals for the mule to count."""

from datetime import datetime, timedelta

from auditor.games.hivestuck import ambiguities
from auditor.games.hivestuck.damage import Blows
from auditor.games.hivestuck.enemy import Block
from auditor.games.hivestuck.fighters import Enemy
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.reading.claims import ReadPost
from auditor.results import Verdict

HALF_HOUR = timedelta(minutes=30)
CLOCK_GRACE = timedelta(minutes=1)  # Gaia shows whole minutes
LATE_WINDOW = timedelta(minutes=5)


def open_round(fight: Fight, enemy: Enemy, block: Block) -> None:
    for post, working in enemy.unposted:
        rest_of_round = (post, *fight.docket.between(post, block.post))
        own = (later for later in rest_of_round if later.post.account == post.post.account)
        if not any(str(working.total) in line.plain for later in own for line in later.lines):
            message = "No damage total was found for this attack before the next round, so it may not be counted."
            fight.docket.report(post, Verdict.NOTE, "HS-95", message, working=working)
    enemy.unposted.clear()
    enemy.blocks.append(block)
    fight.mode, fight.round = Mode.BOSS, fight.round + 1


def is_late(enemy: Enemy, post: ReadPost) -> bool:
    """Whether the post may have been written for the round before."""
    opened, now = enemy.block.post.post.posted_at, post.post.posted_at
    if len(enemy.blocks) == 1:
        return False
    return post.says("for_last_round") or (opened is not None and now is not None and now - opened <= LATE_WINDOW)


def check_total(fight: Fight, enemy: Enemy, turn: Turn, blows: Blows) -> None:
    """The mule counts the figure that stands in bold, centred, at the foot of each post."""
    total = blows.strike.working.total
    if blows.stated is None:
        if total:
            enemy.unposted.append((turn.post, blows.strike.working))
        return
    set_apart = any(line.source.bold and line.source.centred for line in turn.post.lines)
    if total and not set_apart and not fight.docket.thread.transcript:
        message = f"{turn.troll.name}'s damage total is not in bold and centred, where the mule looks for it."
        fight.docket.report(turn.post, Verdict.NOTE, "HS-94", message, [blows.stated.span], once=turn.troll)


def take_new_round_attack(fight: Fight, turn: Turn) -> None:
    troll = turn.troll
    if fight.round in troll.rounds and not troll.last_was_late:
        turn.void = True
        troll.extra_turns += 1
        message = f"{troll.name} makes a second new round attack in this round."
        verdict = Verdict.QUESTION if _keeper_spoke(fight, turn) else Verdict.ERROR
        fight.report(turn, verdict, "HS-92", message, turn.post.saying("new_round"))
    troll.last_was_late = turn.late and fight.round - 1 not in troll.rounds
    troll.action_times = [turn.post.post.posted_at]
    fight.turns.taken.append((troll, turn.post))


def take_half_hour(fight: Fight, turn: Turn) -> None:
    """Records a half-hour action, and checks its timer."""
    troll, now = turn.troll, turn.post.post.posted_at
    times = [time for time in troll.action_times if time]
    if fight.round not in troll.rounds:
        last = fight.turns.last(troll)
        # An earlier action in this round stood in for that attack, and any fault was its own.
        stood_in = last is not None and fight.enemy is not None and last.number > fight.enemy.block.post.number
        if not turn.late and not stood_in:
            message = f"{troll.name} takes a half-hour action before making this round's new round attack."
            fight.report(turn, Verdict.ERROR, "HS-96", message, turn.post.saying("half_hour"))
    elif now is None or len(times) < len(troll.action_times):
        fight.docket.skip(turn.post, "The half-hour timer was not checked, because the posts show no time.")
    elif _is_due(fight, times, now):
        troll.action_times.append(now)
    else:
        _report_early(fight, turn, times, now)
    fight.turns.taken.append((troll, turn.post))


def _slot(times: list[datetime], time: datetime) -> int:
    return (time - times[0] + CLOCK_GRACE) // HALF_HOUR


def _is_due(fight: Fight, times: list[datetime], now: datetime) -> bool:
    allowed = {
        "slots": _slot(times, now) > _slot(times, times[-1]),
        "last-action": now - times[-1] + CLOCK_GRACE >= HALF_HOUR,
    }
    pinned = fight.bout.pinned(ambiguities.HALF_HOUR_ANCHOR)
    return allowed[pinned] if pinned else any(allowed.values())


def _report_early(fight: Fight, turn: Turn, times: list[datetime], now: datetime) -> None:
    minutes = (now - times[-1]) // timedelta(minutes=1)
    message = f"{turn.troll.name}'s half-hour action comes {minutes} minutes after the last action."
    catching_up = len(times) <= _slot(times, now)
    if catching_up:
        message += " It would be allowed if a missed half hour can be made up."
    turn.void = not catching_up and not _keeper_spoke(fight, turn)
    fight.report(
        turn, Verdict.ERROR if turn.void else Verdict.QUESTION, "HS-96", message, turn.post.saying("half_hour")
    )


def _keeper_spoke(fight: Fight, turn: Turn) -> bool:
    """Since the troll's last action, in a post that may have opened a round whose table was not recognised."""
    last = fight.turns.last(turn.troll)
    return last is not None and any(last.number < post.number < turn.post.number for post in fight.unfollowed)
