"""A fighter's HP as the post gives it, against what the turn's hits, costs and heals come to."""

from collections.abc import Callable, Sequence

from auditor.games.fallen_grid import doubts, tables
from auditor.games.fallen_grid.health_doubts import doubt_about_hp, excusing_ability
from auditor.games.fallen_grid.hits import UnknownDamageError
from auditor.games.fallen_grid.reading.levels import hp_in_words
from auditor.games.fallen_grid.reading.restated import changed_to, given_again, subtracted
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.games.fallen_grid.toll import Toll, toll
from auditor.replay.bout import Ruling, Stated, hp_gain
from auditor.replay.readings import Ask, Outcome, TooOpenError
from auditor.results import Fact, Origin, Sum, Verdict

_HABITS = ("FG-31", "FG-50", "FG-63")  # a player who makes one of these slips makes it every turn


def settle(battle: Battle, turn: Turn) -> None:
    fighter, post = turn.fighter, turn.post
    stated = _stated(turn)
    fitting = dict(battle.bout.readings.fitting)
    try:
        ruling = battle.bout.weigh(post, "HP", lambda ask: toll(ask, turn), stated, floored=True)
        outcomes = _outcomes(battle, turn, ruling, lambda ask: toll(ask, turn))
        owed = _owed(battle, turn, ruling)
    except (UnknownDamageError, TooOpenError):
        _take_on_trust(battle, turn, stated)
        return
    tolls = [outcome.value for outcome in outcomes]
    if ruling.stated is None:
        if fighter.pending:
            battle.docket.skip(post, "No HP figure was read, so HP was worked out from the dice.")
        possible = [(one.working.total, one.temp) for one in tolls]
        possible += [(one.value, ruling.value.temp) for one in stated]
    else:
        if not ruling.agrees:
            ruling, at_fault = _judge(battle, turn, ruling, ruling.stated, outcomes)
            owed += 0 if at_fault else ruling.excess
        tolls = [one for one in tolls if max(0, one.working.total) == max(0, ruling.played)] or [ruling.value]
        temps = _check_temp(battle, turn, ruling, [one.temp for one in tolls])
        if temps[0] > max(one.temp for one in tolls):
            battle.bout.readings.fitting = fitting  # a way that fits HP and not temporary HP settles no reading
        possible = [(hp, temp) for hp in (ruling.played, ruling.expected) for temp in temps]
    _enter(battle, turn, ruling, owed)
    fighter.possible_hp = list(dict.fromkeys(possible))
    _clear(battle, turn, ruling, tolls)


def _stated(turn: Turn) -> list[Stated]:
    """The figures that may be the fighter's HP now, the likeliest last."""
    fighter, given = turn.fighter, turn.stats.get("hp")
    if given is None or not given.sure:
        return [*([given] if given else ()), *hp_in_words(turn.post, turn.layout, fighter.name)]
    return [*_rivals(turn, given, fighter.life.played), given]


def _rivals(turn: Turn, given: Stated, old: int | None) -> list[Stated]:
    is_gauge = any(amount.out_of for amount in given.span.amounts)
    others = [] if is_gauge else given_again(given, turn.layout.stat_block, turn.fighter.name)
    changed = (changed_to(given), subtracted(given)) if given.value == old else ()
    return [*others, *filter(None, changed)]


def _outcomes(battle: Battle, turn: Turn, ruling: Ruling[Toll], compute: Callable[[Ask], Toll]) -> list[Outcome[Toll]]:
    """Every legal outcome, unless the figure agrees and nothing else hangs on how it was reached."""
    fighter = turn.fighter
    has_temp = any(temp for _, temp in fighter.possible_hp) or ruling.value.temp or fighter.shown.get("temp")
    unsettled = any(attack.bashing is not False or len(attack.targets) > 1 for attack in fighter.pending)
    if ruling.stated and ruling.agrees and not has_temp and not unsettled:
        return [ruling.outcome]
    return list(battle.bout.readings.outcomes(compute))


def _owed(battle: Battle, turn: Turn, ruling: Ruling[Toll]) -> int:
    """What the attackers' slips wrongly took from the fighter."""
    if not any(one.void or (one.right_total, one.right_damage) != (None, None) for one in turn.fighter.pending):
        return 0
    righted = battle.bout.readings.without_slip(lambda ask: toll(ask, turn, righted=True), ruling.outcome)
    return righted.value.working.total - ruling.expected


def _enter(battle: Battle, turn: Turn, ruling: Ruling[Toll], owed: int) -> None:
    life, stated, working = turn.fighter.life, ruling.stated, ruling.value.working
    before = working.terms[0].amount
    if life.played is not None and before == life.corrected:
        owed += life.played - before  # the player has gone back to the right figure, which that ledger has already
    turn.lost = max(0, (life.played or 0) - ruling.played)
    battle.bout.ledger.enter(turn.post, life, working, ruling.played, stated.value if stated else None, owed)
    if stated:
        battle.docket.lock(turn.post, Fact("HP", str(stated.value), "FG-53", stated.span.excerpt, more_is_better=True))


def _take_on_trust(battle: Battle, turn: Turn, stated: Sequence[Stated]) -> None:
    fighter = turn.fighter
    given = next((one for one in (turn.stats.get("hp"), *stated) if one and one.sure), None)
    reason = "HP was taken as written, because a roll or a stat that it depends on is not known."
    battle.docket.skip(turn.post, reason, given.span if given else None)
    fighter.possible_hp = []
    if given:
        fighter.possible_hp = [(given.value, fighter.shown.get("temp", 0))]
        working = Sum().plus(given.value, "HP as written", Origin.DECLARED)
        battle.bout.ledger.enter(turn.post, fighter.life, working, given.value, given.value)
    turn.bashed = tuple(range(1 + sum(attack.bashing is not False for attack in fighter.pending)))
    for attack in fighter.pending:
        attack.optional = True  # for any other fighter whom it may have been aimed at
    fighter.pending = []


def _judge(
    battle: Battle, turn: Turn, ruling: Ruling[Toll], stated: Stated, outcomes: Sequence[Outcome[Toll]]
) -> tuple[Ruling[Toll], bool]:
    """Returns the ruling as it was reported, and whether the figure is anyone's fault."""
    fighter = turn.fighter
    could_be_higher = ruling.played < max(outcome.value.working.total for outcome in outcomes)
    if _blame_false_critical(battle, ruling):
        return ruling, True
    if name := excusing_ability(turn, ruling):
        doubts.excuse(battle, turn, name, f"{ruling.excess:+} HP", stated.span)
        return ruling, False
    if any(0 < one.value.temp == ruling.played - one.value.working.total for one in outcomes) and not ruling.slip:
        battle.docket.skip(turn.post, "HP seems to be given with temporary HP added in.", stated.span)
        return ruling, False
    harder = any(attack.unclear or attack.attacker.may_hit_harder for attack in fighter.pending)
    if could_be_higher and (harder or fighter.afflicted):
        reason = "HP is lower than the hits explain, and an opponent's ability may be why."
        battle.docket.skip(turn.post, reason, stated.span)
        return ruling, False
    # In a spar a fighter may go easy.
    verdict = Verdict.NOTE if ruling.excess < 0 and not battle.life_or_death else Verdict.ERROR
    doubt = doubt_about_hp(turn, ruling, could_be_higher)
    alike = [one for one in outcomes if (one.value.working.total > ruling.played) == (ruling.excess < 0)]
    ruling = doubts.nearest(battle, turn, ruling, alike or outcomes)
    gain = hp_gain(fighter.name, battle.rival(fighter), ruling.excess)
    habit = (fighter, ruling.slip) if ruling.slip and ruling.slip.rule in _HABITS else None
    doubts.fault(battle, turn, ruling, "FG-53", f"{fighter.name}'s HP", gain, verdict, doubt, habit)
    return ruling, verdict is not Verdict.NOTE


def _blame_false_critical(battle: Battle, ruling: Ruling[Toll]) -> bool:
    """A target who takes the +5 that the attacker called is not the one at fault."""
    for attack in ruling.value.hits if ruling.excess == -tables.CRITICAL_DAMAGE else ():
        if attack.called_critical:
            post, words = attack.called_critical
            message = (
                f"{attack.name} is called a critical hit, and its die was {attack.natural}. The target took the +5."
            )
            gain = hp_gain(attack.attacker.name, None, tables.CRITICAL_DAMAGE)
            battle.docket.report(post, Verdict.ERROR, "FG-44", message, [words], gain=gain)
            return True
    return False


def _check_temp(battle: Battle, turn: Turn, ruling: Ruling[Toll], temps: list[int]) -> list[int]:
    """Temporary HP may run out or be replaced, so only a figure above the most that it could be is wrong."""
    given = turn.stats.get("temp")
    if given is None or not given.sure:
        return [*temps, 0]
    if given.value not in temps:
        given = next((one for one in _rivals(turn, given, turn.before.get("temp")) if one.value in temps), given)
    excess = given.value - max(temps)
    if excess <= 0 or not ruling.agrees or ruling.played <= 0:
        return [given.value]
    if boon := doubts.excusing(turn, "hp"):
        doubts.excuse(battle, turn, boon.name, f"{excess} temporary HP", given.span)
        return [given.value]
    # Only a figure that failed to fall is plainly wrong. One that rose has a source that was not read.
    stuck = bool(turn.fighter.pending) and given.value <= turn.before.get("temp", 0)
    sure = stuck and not turn.uses_ability and not doubts.doubt_about(turn, "hp")
    message = f"Temporary HP is given as {given.value}, and comes to {max(temps)} at most."
    verdict, gain = Verdict.ERROR if sure else Verdict.QUESTION, hp_gain(turn.fighter.name, None, excess)
    battle.docket.report(turn.post, verdict, "FG-53", message, [given.span], gain=gain)
    return [given.value]


def _clear(battle: Battle, turn: Turn, ruling: Ruling[Toll], tolls: Sequence[Toll]) -> None:
    """Settles what the figure shows of the attacks: how many Bashed, and which were meant for this fighter."""
    fighter = turn.fighter
    counts = [sum(attack.bashing is True for attack in one.hits) for one in (ruling.value, *tolls)]
    unsure = sum(attack.bashing is None for attack in ruling.value.hits)
    turn.bashed = tuple(dict.fromkeys(count + extra for count in counts for extra in range(unsure + 1)))
    verified = ruling.stated is not None and ruling.agrees
    for attack in fighter.pending:
        if len(attack.targets) == 1 or fighter not in attack.targets:
            continue
        if verified and all(attack in one.aimed for one in tolls):
            attack.ruled_out = tuple(other for other in attack.targets if other is not fighter)
            attack.targets = [fighter]
            battle.bout.sides.oppose(attack.attacker.life, fighter.life)
        else:
            attack.optional = True
    fighter.pending = []
