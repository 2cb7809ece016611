"""Follows each fighter's Minors and Majors, and holds every tally to the results that the rounds allow."""

from functools import partial

from auditor.games.helluva import ambiguities as open_point
from auditor.games.helluva.costs import allowed_costs, likely_cost
from auditor.games.helluva.state import Combatant, Fight, Round
from auditor.games.helluva.tables import POOL_NAMES, UNHURT, Pools
from auditor.games.helluva.tallies import Tally, counted_up, fitting, stray_figures, tallies
from auditor.games.helluva.verdicts import check_denial, report_tally
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Figure, Stated
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Sum

_MOST_LOST = Pools(30, 10)
_READ_BACK = 3  # rounds


def follow_pools(fight: Fight, played: Round) -> None:
    involved = [fight.fighters[throw.account] for throw in played.throws]
    found = [
        tally for post in played.window if fight.author(post) or fight.is_staff(post) for tally in _tallies(fight, post)
    ]
    for fighter in involved:
        played.costs[fighter.account] = allowed_costs(fight, played, fighter.account)
    for fighter in involved:
        if not any(_owner(fight, tally) is fighter for tally in found):
            check_denial(fight, played, fighter)
        _charge(fighter, played)
    for at, tally in enumerate(found):
        _take(fight, played, tally, found[at + 1 :])


def _tallies(fight: Fight, post: ReadPost) -> list[Tally]:
    author = fight.author(post)
    return [] if post.post.roll or (author and post in author.profile.posts) else tallies(fight, post)


def _charge(fighter: Combatant, played: Round) -> None:
    costs = played.costs[fighter.account]
    if fighter.prepaid:
        costs, fighter.prepaid = costs | {Pools(max(0, cost.minor - 1), cost.major) for cost in costs}, False
    fighter.lost = {
        Pools(min(before.minor + cost.minor, _MOST_LOST.minor), min(before.major + cost.major, _MOST_LOST.major))
        for before in fighter.lost
        for cost in costs
    }
    fighter.untallied = [*fighter.untallied[-_READ_BACK:], played]
    fighter.unconfirmed += played.owes(fighter.account)


def _owner(fight: Fight, tally: Tally) -> Combatant | None:
    return tally.owner or fight.author(tally.post)


def _possible(fight: Fight, fighter: Combatant) -> set[Pools]:
    minors = fighter.last[0]
    if minors is None or fight.pinned(open_point.OVERFLOW) == "no":
        return fighter.lost
    spilt = {Pools(loss.minor, loss.major + max(0, loss.minor - minors)) for loss in fighter.lost}
    return spilt if fight.pinned(open_point.OVERFLOW) else spilt | fighter.lost


def _take(fight: Fight, played: Round, tally: Tally, later: list[Tally]) -> None:
    owner = _owner(fight, tally)
    others = [
        one
        for one in fight.fighters.values()
        if one is not owner and None not in (one.last[pool] for pool in tally.levels)
    ]
    for fighter in (owner, *others) if owner else others:
        for reading in filter(
            None, (tally, counted_up(tally) if fighter is owner and fighter.counts_up is not False else None)
        ):
            if fits := fitting(fighter, reading, _possible(fight, fighter)):
                if fighter is owner or not _is_stale(owner, tally):
                    _accept(fight, played, fighter, reading, fits, counted_up=reading is not tally)
                    return
    if owner is None or fight.is_staff(tally.post):
        _take_staffs_word(fight, tally)
    elif not _is_excused(fight, played, owner, tally, later):
        report_tally(fight, played, owner, tally)
        _enter(fight, owner, tally, set())


def _is_stale(fighter: Combatant | None, tally: Tally) -> bool:
    return fighter is not None and all(fighter.last[pool] == level.value for pool, level in tally.levels.items())


def _accept(
    fight: Fight, played: Round, fighter: Combatant, tally: Tally, fits: set[Pools], *, counted_up: bool
) -> None:
    if not tally.sure and fitting(fighter, tally, {UNHURT}) and len(fighter.lost) > 1:
        return  # it may be no tally, so it settles nothing
    if any(level.out_of not in (None, 2 * level.value) for level in tally.levels.values()):
        fighter.counts_up = counted_up
    fight.docket.verified(tally.post)
    for pool, level in tally.levels.items():
        fight.docket.read(tally.post, f"{fighter.name}'s {POOL_NAMES[pool]}", level.span)
        plain_case = fighter.untallied == [played] and not played.open and level.value > 0 and tally.sure
        if (
            plain_case
            and fighter.last[pool] is not None
            and len({loss[pool] for loss in fighter.lost}) > 1
            and not _is_stale_before_injury(fight, played, fighter, tally)
        ):
            compute = partial(_pool_after, fight=fight, played=played, fighter=fighter, pool=pool)
            fight.bout.weigh(
                tally.post, f"{fighter.name}'s {POOL_NAMES[pool]}", compute, [Stated(level.value, level.span)]
            )
    if _is_stale(fighter, tally) and _is_stale_before_injury(fight, played, fighter, tally):
        return
    _enter(fight, fighter, tally, fits)


def _is_stale_before_injury(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> bool:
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
        _enter(fight, tally.owner, tally, set())
        return
    for fighter in fight.fighters.values():
        _lose_track(fighter, tally)


def _lose_track(fighter: Combatant, tally: Tally) -> None:
    for pool in tally.levels:
        fighter.last[pool] = None


def _is_excused(fight: Fight, played: Round, fighter: Combatant, tally: Tally, later: list[Tally]) -> bool:
    """Whether there is an honest way to read a tally that fits no result."""
    post, lost = tally.post, _possible(fight, fighter)
    put_right = any(
        _owner(fight, one) is fighter and one.levels.keys() >= tally.levels.keys() and fitting(fighter, one, lost)
        for one in later
    )
    if put_right or (_is_stale(fighter, tally) and _is_stale_before_injury(fight, played, fighter, tally)):
        return True
    if _pays_early(fight, played, fighter, tally):
        fighter.prepaid = True
        fight.docket.verified(post)
        _enter(fight, fighter, tally, {UNHURT})
        return True
    reachable = {max(0, (fighter.last[pool] or 0) - loss[pool]) for pool in tally.levels for loss in lost}
    healed = post.says("healing", in_story=True) or post.says("retraction", in_story=True)
    if not tally.sure or healed or not reachable.isdisjoint(stray_figures(tally)):
        fight.docket.skip(post, "These figures could not be matched with the rounds so far.", tally.spans[0])
        if tally.sure:
            _lose_track(fighter, tally)
        else:
            fighter.unconfirmed += 1
        return True
    return False


def _pays_early(fight: Fight, played: Round, fighter: Combatant, tally: Tally) -> bool:
    """For a natural 1 that opens the next round."""
    opening = [one.throws[0] for one in fight.rounds[played.number : played.number + 1]]
    fumbled = any(
        one.account == fighter.account and one.natural == 1 and one.post.number <= tally.post.number for one in opening
    )
    return fumbled and bool(fitting(fighter, tally, {Pools(loss.minor + 1, loss.major) for loss in fighter.lost}))


def _enter(fight: Fight, fighter: Combatant, tally: Tally, fits: set[Pools]) -> None:
    """Play goes on from the posted figures. With no `fits`, they are a slip or staff's word."""
    post, life = tally.post, fighter.life
    before = list(fighter.last)
    slipped = not fits and not fight.is_staff(post)
    due = min(
        fits or fighter.lost,
        key=lambda loss: sum(
            abs((before[pool] or 0) - loss[pool] - level.value) for pool, level in tally.levels.items()
        ),
    )
    working = Sum().plus(life.played or 0, "HP before", Origin.DECLARED)
    for pool, level in tally.levels.items():
        fighter.last[pool] = level.value
        fight.docket.lock(
            post,
            Fact(
                f"{fighter.name}'s {POOL_NAMES[pool]}",
                str(level.value),
                "HH-30",
                level.span.excerpt,
                fight.author(post) is fighter,
            ),
        )
        if (was := before[pool]) is not None:
            change = -min(was, due[pool]) if slipped else level.value - was
            working = working.plus(change, ("Minor", "Major")[pool], Origin.DICE)
            fighter.spared_by_slips[pool] += level.value - was - change
    kept = fits or fighter.lost | {UNHURT}
    fighter.lost = {Pools(*(0 if pool in tally.levels else loss[pool] for pool in range(2))) for loss in kept}
    fighter.untallied, fighter.unconfirmed = [], 0
    minor, major = fighter.last
    if minor is not None and major is not None and life.played is not None:
        fight.bout.ledger.enter(post, life, working, minor + major, minor + major)
