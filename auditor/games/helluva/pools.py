"""Follows each fighter's Minors and Majors, and holds every tally to the results that the rounds allow."""

from functools import partial

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.costs import allowed_costs, likely_cost
from auditor.games.helluva.dealings import check_dealt
from auditor.games.helluva.entries import enter
from auditor.games.helluva.state import Combatant, Fight, Round, retracts
from auditor.games.helluva.tables import POOL_NAMES, UNHURT, Pools
from auditor.games.helluva.tallies import Tally, counted_up, fitting, may_be_talk, stray_figures, tallies
from auditor.games.helluva.verdicts import check_denial, check_swap, report_tally
from auditor.reading.claims import ReadPost, Span
from auditor.replay.afterthoughts import afterthought
from auditor.replay.bout import Figure, Stated
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum

_MOST_LOST = Pools(30, 10)


def follow_pools(fight: Fight, played: Round) -> None:
    involved = [fight.fighters[throw.account] for throw in played.throws]
    found = [tally for post in played.window for tally in _tallies(fight, post)]
    tallied = {_owner(fight, tally) for tally in found}
    hurt = {_owner(fight, tally) for tally in found if not _is_stale(_owner(fight, tally), tally)}
    for fighter in involved:
        hurt_rival = bool(hurt) and fighter not in hurt
        played.costs[fighter.account] = allowed_costs(fight, played, fighter.account, hurt_rival=hurt_rival)
    if not found:
        check_dealt(fight, played)
    for fighter in involved:
        if fighter not in tallied:
            check_denial(fight, played, fighter)
        _charge(fighter, played)
        if _may_open_injured(fight, played, fighter):
            fighter.lost.add(UNHURT)
    for at, tally in enumerate(found):
        _take(fight, played, tally, found[at + 1 :])


def _tallies(fight: Fight, post: ReadPost) -> list[Tally]:
    author = fight.author(post)
    if post.post.roll or not (author or fight.is_staff(post)):
        return []
    if author is None or post not in author.profile.posts:
        return tallies(fight, post)
    # A profile may share its post with the first round and its tally.
    opening = [level.span for _, level in author.profile.pools.values()]
    if any(_follows_first_round(fight, post, span) for span in opening):
        return []
    return tallies(fight, post, lambda span: _follows_first_round(fight, post, span))


def _follows_first_round(fight: Fight, post: ReadPost, span: Span) -> bool:
    roll = fight.rounds[0].throws[1]
    if roll.post is not post or roll.span is None or span.line not in post.lines:
        return False
    return (post.lines.index(span.line), span.start) > (post.lines.index(roll.span.line), roll.span.start)


def _may_open_injured(fight: Fight, played: Round, fighter: Combatant) -> bool:
    """Its pools are first given under the round's dice, so they may hold what the round cost."""
    pools = fighter.profile.pools.values()
    return played.number == 1 and any(_follows_first_round(fight, post, level.span) for post, level in pools)


def _charge(fighter: Combatant, played: Round) -> None:
    costs = played.costs[fighter.account]
    if fighter.prepaid:
        costs, fighter.prepaid = costs | {Pools(max(0, cost.minor - 1), cost.major) for cost in costs}, False
    fighter.lost = {
        Pools(min(before.minor + cost.minor, _MOST_LOST.minor), min(before.major + cost.major, _MOST_LOST.major))
        for before in fighter.lost
        for cost in costs
    }
    if costs != {UNHURT}:
        fighter.untallied.append(played)
    fighter.unconfirmed += played.owes(fighter.account)


def _owner(fight: Fight, tally: Tally) -> Combatant | None:
    return tally.owner or fight.author(tally.post)


def _possible(fight: Fight, fighter: Combatant) -> set[Pools]:
    minors = fighter.last[0]
    if minors is None or fight.bout.pinned(open_point.OVERFLOW) == "no":
        return fighter.lost
    spilt = {Pools(loss.minor, loss.major + max(0, loss.minor - minors)) for loss in fighter.lost}
    return spilt if fight.bout.pinned(open_point.OVERFLOW) else spilt | fighter.lost


def _take(fight: Fight, played: Round, tally: Tally, later: list[Tally]) -> None:
    owner = _owner(fight, tally)
    if owner and check_swap(fight, played, owner, tally):
        enter(fight, owner, tally, set())
        return
    if owner and _fits_its_owner(fight, played, owner, tally):
        return
    other = _fitting_other(fight, owner, tally)
    # With an injury of its own to write down, a post is unlikely to repeat the other's figures instead.
    overdue = owner is not None and (
        _is_stale(owner, tally) or (played.owes(owner.account) and _is_stale(other, tally))
    )
    if other and not overdue:
        _accept(fight, played, other, tally)
        for fighter in (owner, other) if owner else ():
            fighter.unconfirmed += 1  # whose it is was a guess
    elif owner is None or fight.is_staff(tally.post):
        _take_staffs_word(fight, tally)
    elif not _is_excused(fight, played, owner, tally, later):
        in_talk, mixed_up = may_be_talk(tally), _may_be_anothers(fight, owner, other, tally)
        report_tally(fight, played, owner, tally, surely_own=not (in_talk or mixed_up))
        if mixed_up:
            _lose_track(owner, tally)
            return
        enter(fight, owner, tally, set())
        owner.unconfirmed += 2 * in_talk  # more than any one round owes, so the next tally is not held to this one


def _may_be_anothers(fight: Fight, owner: Combatant, fitted: Combatant | None, tally: Tally) -> bool:
    """The figures are another fighter's, from after the round or before it. One's own, repeated, are one's own."""
    if _is_stale(owner, tally):
        return fitted is not None and fight.author(tally.post) is not owner
    rival = fight.rival(owner)
    return fitted is not None or (rival is not None and bool(rival.untallied) and _is_stale(rival, tally))


def _fits_its_owner(fight: Fight, played: Round, owner: Combatant, tally: Tally) -> bool:
    for reading in (tally, None if owner.counts_up is False else counted_up(tally)):
        if reading and fitting(owner, reading, _possible(fight, owner)):
            if any(level.out_of not in (None, 2 * level.value) for level in tally.levels.values()):
                owner.counts_up = reading is not tally
            _accept(fight, played, owner, reading)
            return True
    return False


def _fitting_other(fight: Fight, owner: Combatant | None, tally: Tally) -> Combatant | None:
    """Players also write down each other's pools, without saying so."""
    known = (one for one in fight.fighters.values() if all(one.last[pool] is not None for pool in tally.levels))
    return next((one for one in known if one is not owner and fitting(one, tally, _possible(fight, one))), None)


def _is_stale(fighter: Combatant | None, tally: Tally) -> bool:
    return fighter is not None and all(fighter.last[pool] == level.value for pool, level in tally.levels.items())


def _accept(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> None:
    stale = _is_stale(fighter, tally)
    if stale and not tally.sure and len(fighter.lost) > 1:
        return  # it may be no tally, so it settles nothing
    fight.docket.verified(tally.post)
    for pool, level in tally.levels.items():
        fight.docket.read(tally.post, f"{fighter.name}'s {POOL_NAMES[pool]}", level.span)
    provisional = _is_provisional(fight, played, fighter, tally)
    fighter.prepaid |= _pays_early(fight, played, fighter, tally)
    if fighter.untallied == [played] and tally.sure and not (played.open or provisional or fighter.prepaid):
        _note_readings(fight, played, fighter, tally)
    if not (stale and provisional):
        enter(fight, fighter, tally, fitting(fighter, tally, _possible(fight, fighter)))


def _note_readings(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> None:
    """A tally for just one round shows which readings the players go by."""
    for pool, level in tally.levels.items():
        has_choice = len({loss[pool] for loss in fighter.lost}) > 1
        if has_choice and level.value > 0 and fighter.last[pool] is not None:
            compute = partial(_pool_after, fight=fight, played=played, fighter=fighter, pool=pool)
            what = f"{fighter.name}'s {POOL_NAMES[pool]}"
            fight.bout.weigh(tally.post, what, compute, [Stated(level.value, level.span)])


def _is_provisional(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> bool:
    """Another tally follows in the same round, or this one stands above the dice: it may not hold the result yet."""
    own_roll = played.sides(fighter.account)[0]
    if own_roll.post is tally.post and own_roll.span:
        lines = tally.post.lines
        if lines.index(tally.spans[0].line) < lines.index(own_roll.span.line):
            return True
    later = (one for post in played.window if post.number > tally.post.number for one in _tallies(fight, post))
    return any(_owner(fight, one) is fighter for one in later)


def _pool_after(ask: Ask, fight: Fight, played: Round, fighter: Combatant, pool: int) -> Figure:
    working = Sum().plus(fighter.last[pool] or 0, "before", Origin.DECLARED)
    return Figure(
        working.plus(-likely_cost(ask, fight, played, fighter.account)[pool], f"round {played.number}", Origin.DICE)
    )


def _take_staffs_word(fight: Fight, tally: Tally) -> None:
    if tally.owner and tally.sure:
        enter(fight, tally.owner, tally, set())
        return
    for fighter in fight.fighters.values():
        _lose_track(fighter, tally)


def _lose_track(fighter: Combatant, tally: Tally) -> None:
    for pool in tally.levels:
        fighter.last[pool] = None


def _is_excused(fight: Fight, played: Round, fighter: Combatant, tally: Tally, later: list[Tally]) -> bool:
    """Whether there is an honest way to read a tally that fits no result."""
    post, lost = tally.post, _possible(fight, fighter)
    own_later = (one for one in later if _owner(fight, one) is fighter and one.levels.keys() >= tally.levels.keys())
    put_right = any(fitting(fighter, one, lost) for one in own_later)
    not_yet = _is_stale(fighter, tally) and _is_provisional(fight, played, fighter, tally)
    if put_right or not_yet or _speaks_of_dice(played, tally):
        return True
    if _pays_early(fight, played, fighter, tally):
        fighter.prepaid = True
        fight.docket.verified(post)
        enter(fight, fighter, tally, {UNHURT})
        return True
    reachable = _reachable(fight, fighter, tally)
    rival = fight.rival(fighter)
    if rival and _is_stale(rival, tally) and not _reachable(fight, rival, tally).isdisjoint(stray_figures(tally)):
        fighter, reachable = rival, _reachable(fight, rival, tally)  # "Min was 8, now 7", said of the other
    adjusted = post.says("healing", in_story=True) or retracts(post) or afterthought(post) is not None
    if tally.sure and not adjusted and reachable.isdisjoint(stray_figures(tally)):
        return False
    fight.docket.skip(post, "These figures could not be matched with the rounds so far.", tally.spans[0])
    if tally.sure:
        _lose_track(fighter, tally)
    fighter.unconfirmed += not tally.sure
    return True


def _reachable(fight: Fight, fighter: Combatant, tally: Tally) -> set[int]:
    lost = _possible(fight, fighter)
    return {max(0, (fighter.last[pool] or 0) - loss[pool]) for pool in tally.levels for loss in lost}


def _speaks_of_dice(played: Round, tally: Tally) -> bool:
    """As in "a Minor at 12 apart"."""
    first, second = played.throws
    dice = first.totals | second.totals | {abs(margin) for margin in played.margins(first.account)}
    [level, *others] = tally.levels.values()
    return not others and level.value in dice and bool(level.span.find("AT") and level.span.find("MINOR", "MAJOR"))


def _pays_early(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> bool:
    """For a natural 1 that opens the next round."""
    roll = fight.next_throw(played)
    if not roll or roll.account != fighter.account or roll.natural != 1 or roll.post.number > tally.post.number:
        return False
    return bool(fitting(fighter, tally, {Pools(loss.minor + 1, loss.major) for loss in fighter.lost}))
