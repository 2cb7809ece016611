"""The statuses that a round leaves behind, and those that the post hands to the wrong cat."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.halcyon import ambiguities as readings
from auditor.games.halcyon.blows import Hit
from auditor.games.halcyon.counters import Reply
from auditor.games.halcyon.reading.events import Grant, Passage
from auditor.games.halcyon.state import Cat, Duel, Held
from auditor.games.halcyon.tables import (
    ADVANTAGE,
    COUNTER_DAMAGE,
    CRITICAL,
    FACES,
    FUMBLE,
    STALWART,
    STALWART_AT,
    STALWART_BONUS,
    STRENGTH,
    VULNERABLE,
)
from auditor.replay.docket import Gain
from auditor.results import Verdict

_FACE = {ADVANTAGE: CRITICAL, VULNERABLE: FUMBLE}
_RULE = {ADVANTAGE: "HC-17", VULNERABLE: "HC-15", STALWART: "HC-23"}
_DOUBT = Held(doubtful=True)


def pass_statuses(duel: Duel, passage: Passage, hits: Sequence[Hit], replies: Sequence[Reply]) -> None:
    by = {hit.attacker: hit for hit in hits}
    stalwart_called = any(grant.status == STALWART for grant in passage.grants)
    duel.bare_dice |= any(_shows_bare_die(hit) for hit in hits)
    duel.spends_at_once |= any(hit.at_once == {True} for hit in hits)
    after: dict[Cat, dict[str, Held]] = {}
    for cat in duel.cats:
        own, against = by.get(cat), by.get(duel.rival(cat))
        countered = {reply.cat is cat: reply.dealt for reply in replies}
        after[cat] = {
            ADVANTAGE: _doubler(duel, cat, ADVANTAGE, own, own, countered.get(True, ())),
            VULNERABLE: _doubler(duel, cat, VULNERABLE, own, against, countered.get(False, ())),
            STALWART: _stalwart(against, countered.get(False, (0,)), stalwart_called),
        }
        cat.blocked_last_round = against is None or (0 in against.dealt and not any(countered.get(True, ())))
    for grant in passage.grants:
        _check_grant(duel, passage, grant, after)
    for cat, held in after.items():
        cat.held = held


def _called(hit: Hit, status: str) -> bool:
    return not hit.blow.words.isdisjoint({status, "critical"})


def _shows_bare_die(hit: Hit) -> bool:
    adds_bonus = bool(hit.attacker.skills[STRENGTH].worth)
    return adds_bonus and any(hit.blow.die.value == face and _called(hit, status) for status, face in _FACE.items())


def _doubler(
    duel: Duel, cat: Cat, status: str, roll: Hit | None, spender: Hit | None, countered: Sequence[int]
) -> Held:
    """Advantage or Vulnerable: `roll` may earn it, and `spender` is the hit that it doubles."""
    before = cat.held[status]
    if roll is None or roll.blow.die.value not in FACES or (not roll.blow.die.sure and not roll.firm):
        return _DOUBT
    earned = _earned(duel, roll, status)
    if spender is None or spender.faulty:
        # After a slip, staff may think the status spent, or still to come.
        return replace(earned, doubtful=before.possible or earned.possible or spender is None)
    if not earned.possible:
        waits = before.possible and 0 in spender.dealt
        return Held(0, readings.SPENT_ON_ZERO, {"waits": 1}) if waits else earned
    if status == VULNERABLE and spender.at_once == {True}:
        return _DOUBT if before.possible else Held()
    # A hit for 0 that was posted before the 1 cannot have been meant to spend it.
    spent_early = (
        status == VULNERABLE and True in spender.at_once and (0 not in spender.dealt or _follows(spender, roll))
    )
    if spent_early and duel.spends_at_once and not _follows(spender, roll):
        return _DOUBT  # in posted order the 1 came too late for this hit
    if spent_early:
        return _DOUBT if before.possible or earned.setting else Held(1, readings.VULNERABLE_START, {"same-round": 0})
    if earned.setting:
        return _DOUBT if before.possible else earned
    if before.possible and (spender.worked is None or spender.worked.factor > 1 or 0 in spender.dealt):
        lost = {} if _called(roll, status) else {"lost": 0}
        return Held(1, readings.STATUS_REFRESH, {"stacks": 2, **lost})
    if max(countered, default=0) > max(COUNTER_DAMAGE):
        return Held(1, readings.COUNTER_INTERACTS, {"interacts": 0})
    return earned


def _follows(hit: Hit, other: Hit) -> bool:
    return hit.blow.place > other.blow.place


def _earned(duel: Duel, roll: Hit, status: str) -> Held:
    die, bonus = roll.blow.die.value, roll.attacker.skills[STRENGTH].worth or 0
    by_die = die == _FACE[status]
    by_total = die + bonus == _FACE[status] or (by_die and status == ADVANTAGE)
    if by_die == by_total or (duel.bare_dice and not duel.bout.pinned(readings.CRIT_BASIS)):
        return Held(by_die)
    return Held(by_die, readings.CRIT_BASIS, {"total": by_total})


def _stalwart(against: Hit | None, countered: Sequence[int], called: bool) -> Held:
    if against is None or not against.dealt:
        return _DOUBT
    lost = {hit + counter >= STALWART_AT for hit in against.dealt for counter in countered}
    worked = against.worked
    if len(lost) > 1 or (against.faulty and worked and (worked.working.total >= STALWART_AT) not in lost):
        return _DOUBT
    if True not in lost:
        by_raw = worked is None or worked.raw * worked.factor + max(countered) >= STALWART_AT
        return Held(0, readings.STALWART_BASIS, {"raw": 1}) if by_raw else Held()
    if against.dealt[0] < STALWART_AT and not called:
        return Held(1, readings.STALWART_BASIS, {"no-counters": 0})
    shield = worked.shield // STALWART_BONUS if worked else 0
    return Held(1, readings.STALWART_STACK, {"grows": shield + 1}) if shield else Held(1)


def _check_grant(duel: Duel, passage: Passage, grant: Grant, after: dict[Cat, dict[str, Held]]) -> None:
    cat, status = duel.cat(grant.cat), grant.status
    rival = duel.rival(cat)
    if not grant.sure or after[cat][status].possible:
        return
    roll = passage.blow_by(cat.name)
    if roll and roll.die.value == _FACE.get(status):
        after[cat][status] = _DOUBT  # earned, and either spent in the same round or announced for the next
        return
    if cat.held[status].possible:
        return
    if status == STALWART:
        why = f"having lost less than {STALWART_AT} HP in this round"
    else:
        why = f"on a roll of {roll.die.value if roll else '?'}. It goes to the cat that rolls a {_FACE[status]}"
    gain = Gain(rival.name if status == VULNERABLE else cat.name)
    if not duel.has_lapse(passage.post):
        message = f"{cat.name} is given {status.title()} {why}."
        duel.report(passage.post, Verdict.ERROR, _RULE[status], message, grant.span.clause, gain=gain)
    after[cat][status] = _DOUBT
    after[rival][status] = replace(after[rival][status], doubtful=after[rival][status].possible)
