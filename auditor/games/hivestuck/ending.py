"""Closes a fight: the hits that nobody answered, who won, and each fighter's figures."""

from collections import Counter
from itertools import dropwhile

from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.profile import possible_bonuses
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.toll import toll
from auditor.reading.claims import ReadPost
from auditor.replay.ledger import Life
from auditor.results import Origin, Stat

_TELLING_LEAD = 2  # turns


def end(fight: Fight) -> None:
    if not fight.turns.taken and not fight.bout.ledger.actions:
        return
    last = fight.turns.taken[-1][1] if fight.turns.taken else fight.posts[-1]
    for troll in fight.joined:
        _land_unanswered(fight, troll, last)
        if _may_hide_a_troll(fight, troll):
            fight.docket.doubt_errors_in(
                fight.posts, f"{troll.life.account} may be playing two trolls, which would explain it."
            )
    trolls = [troll for troll in fight.joined if fight.turns.last(troll) or fight.foes(troll) or troll.is_lone_kid]
    fighters = [troll.life.result(_stats(troll)) for troll in trolls]
    if fight.enemy:
        fighters.append(fight.enemy.life.result())
        fight.bout.close(fight.mode, fighters, *_result_against(fight.enemy.life, trolls))
        return
    # The rulebook also lets a battle stop at the first troll down.
    called = any(post.number >= last.number for post in fight.posts_saying("ended", in_story=True))
    winners, losers = fight.bout.sides.result([troll.life for troll in trolls], called=called)
    fight.bout.close("duel" if len(trolls) <= 2 else "group fight", fighters, winners, losers)


def _land_unanswered(fight: Fight, troll: Troll, last: ReadPost) -> None:
    known = bool(troll.possible_hp) and all(event.amounts for event in troll.pending)
    if troll.pending and known and not troll.life.down:
        silence = Turn(ReadPost(last.post, last.number, []), troll)
        result = fight.bout.likeliest(lambda ask: toll(ask, fight, silence))
        troll.possible_hp = [result.working.total]
        fight.enter(last, troll, result.working, None, result.owed)


def _may_hide_a_troll(fight: Fight, troll: Troll) -> bool:
    """Its player takes too many turns, gives HP under another name, or speaks of having two trolls."""
    two_ages = len({trait.value for trait in troll.profile.ages if trait.sure}) > 1
    if troll.extra_turns >= (1 if two_ages else 2) or troll.went_by_another_name:
        return True
    if fight.mode is not Mode.BOSS and _lead_in_turns(fight, troll) >= _TELLING_LEAD:
        return True
    alone = all(other.account != troll.account for other in fight.others(troll))
    return alone and any(post.post.account == troll.account for post in fight.posts_saying("own_trolls"))


def _lead_in_turns(fight: Fight, troll: Troll) -> int:
    """How many more turns it took than anyone else, before it was left to fight alone."""
    takers = (taker for taker, _ in reversed(fight.turns.taken))
    counts = Counter(dropwhile(lambda taker: taker is troll, takers))
    return counts.pop(troll, 0) - troll.second_wind_spent - max(counts.values(), default=0)


def _result_against(enemy: Life, trolls: list[Troll]) -> tuple[list[Life], list[Life]]:
    lives = [troll.life for troll in trolls]
    if enemy.down:
        return lives, [enemy]
    if trolls and all(troll.life.down or troll.is_lone_kid for troll in trolls):
        return [enemy], lives
    return [], []


def _stats(troll: Troll) -> list[Stat]:
    profile = troll.profile
    bonuses = possible_bonuses(profile, troll.life.start)
    traits = (("Age", profile.age, profile.origin("age")), ("Weapon", profile.weapon, profile.origin("weapon")))
    stats = [Stat(name, value, origin) for name, value, origin in traits if value]
    if len(bonuses) == 1:
        stats.append(Stat("Bonus", f"+{bonuses[0]}", Origin.RULE))
    return stats + [Stat("Ability", str(ability), ability.origin) for ability in profile.kit]
