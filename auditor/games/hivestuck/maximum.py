"""A troll's maximum HP: where it starts, and how offensive A lowers it."""

from collections.abc import Sequence

from auditor.games.hivestuck import ambiguities, tables
from auditor.games.hivestuck.events import Hit, Told
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.toll import fits
from auditor.replay.bout import Stated
from auditor.results import Origin, Sum, Verdict


def infer_start(fight: Fight, turn: Turn, stated: Sequence[Stated]) -> None:
    """Checks the first HP figure against the troll's age. Without an age, it tells which figure the troll began on."""
    troll = turn.troll
    if troll.has_stated_hp or not any(one.sure for one in stated):
        return
    maxima = [one for one in turn.figures.max_hp if one.sure and not troll.max_hp_losses]
    if troll.life.start is not None and troll.profile.age_is_sure:
        allowed = (*troll.max_hp, tables.LONE_KID_HP)
        if maxima and all(one.value not in allowed for one in maxima):
            _report_start(fight, turn, maxima[0])
        elif troll.is_kid and maxima and maxima[0].value == tables.LONE_KID_HP:
            restart(troll, tables.LONE_KID_HP)
        return
    kept, given = troll.possible_hp, [one.value for one in maxima]
    for start in (*kept, *given, *sorted(set(tables.STARTING_HP.values()))):
        troll.possible_hp = [start]
        if start in given or fits(fight, turn):
            if [start] != kept[:1]:
                restart(troll, start)
            return
    troll.possible_hp = kept


def restart(troll: Troll, hp: int) -> None:
    troll.life.start = None
    troll.life.begin(hp)
    troll.possible_hp, troll.max_hp = [hp], [hp]


def _report_start(fight: Fight, turn: Turn, given: Stated) -> None:
    troll = turn.troll
    working = Sum().plus(troll.max_hp[0], troll.profile.age or "age", troll.profile.origin("age"))
    ruling = Told(turn.post, given, working).ruling
    agreed = any(post.number <= turn.post.number + 1 for post in fight.posts_saying("agreement"))
    verdict = Verdict.ERROR if ruling.excess > 0 and not agreed else Verdict.QUESTION
    # Too little HP suggests that the age was misread, and then its bonus cannot be relied on.
    troll.profile.age_in_doubt = ruling.excess < 0
    fight.bout.fault(turn.post, ruling, "HS-22", "starting HP", fight.gain(troll, ruling.excess), verdict)
    corrected = troll.life.corrected
    restart(troll, given.value)
    troll.life.corrected = corrected


def lower(fight: Fight, turn: Turn, hit: Hit) -> None:
    troll = turn.troll
    if not hit.max_hp_losses or not troll.max_hp:
        return
    pinned = fight.bout.pinned(ambiguities.MAX_HP_LOSS)
    losses = [hit.max_hp_losses[pinned]] if pinned else [*hit.max_hp_losses.values(), *hit.amounts]
    before = troll.max_hp
    troll.max_hp = list(dict.fromkeys(maximum - loss for maximum in before for loss in losses))
    if turn.lusus_blocked or len(hit.targets) > 1:
        troll.max_hp += before
    stated = [one for one in turn.figures.max_hp if one.sure]
    if agreed := [one.value for one in stated if one.value in troll.max_hp]:
        troll.max_hp = agreed[:1]
    elif stated and fight.docket.has_finding(turn.post):
        troll.max_hp.append(stated[0].value)
    elif stated:
        # Only a question: players who keep writing the starting maximum after the slash may still track the lower one.
        given = stated[0]
        working = Sum().plus(before[0], "maximum before", Origin.DECLARED).plus(-losses[0], hit.label, Origin.DICE)
        message = f"{troll.name}'s maximum HP is given as {given.value}, and offensive A lowers it to {working.total}."
        fight.docket.report(turn.post, Verdict.QUESTION, "HS-59", message, [given.span], working=working, once=troll)
        troll.max_hp.append(given.value)
