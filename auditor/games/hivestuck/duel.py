"""One turn of a regular battle, between two trolls or more."""

from auditor.games.hivestuck import allowances, ambiguities, attacks, faulty, healing, health, order, tables
from auditor.games.hivestuck.guard import raise_guard
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.support import Support
from auditor.results import Verdict


def act(fight: Fight, turn: Turn, support: Support | None) -> None:
    troll = turn.troll
    # A heal that a troll gives itself shows in this post's HP, so it has to come first.
    heals_itself = support is not None and support.patient is troll
    if support and heals_itself:
        healing.heal(fight, turn, support)
    health.settle(fight, turn)
    order.take_turn(fight, turn)
    troll.settled_at = len(fight.turns.taken)
    earlier = {event for other in fight.others(troll) for event in other.pending}
    if support and not heals_itself:
        healing.heal(fight, turn, support)
    if support is None or (turn.roll and turn.figures.claims_damage):
        _attack(fight, turn)
    raise_guard(fight, turn, just_dodged=troll.was_guarded)
    troll.was_guarded = troll.guard is not None
    illegal = allowances.check_uses(fight, turn)
    if illegal and illegal.ability.kind not in tables.BESIDE_AN_ATTACK:
        for event in {event for other in fight.others(troll) for event in other.pending} - earlier:
            event.excess = event.amounts[0] if event.amounts else 0


def _attack(fight: Fight, turn: Turn) -> None:
    if turn.troll.life.down and not turn.void:
        if not turn.figures.claims_damage:
            return
        _report_last_blow(fight, turn)
    if faulty.dice_fit(turn):
        attacks.attack_troll(fight, turn)
    else:
        faulty.take_damage_as_written(fight, turn)


def _report_last_blow(fight: Fight, turn: Turn) -> None:
    """The rulebook does not say whether it lands, which is worth staff's time only where it could fell someone."""
    troll, pinned = turn.troll, fight.bout.pinned(ambiguities.KO_REPLY)
    if pinned == "lands":
        return
    dealt = max(one.value for one in turn.figures.damage)
    could_fell = any(0 < hp <= dealt for other in fight.others(troll) for hp in other.possible_hp)
    message = f"{troll.name} falls to 0 HP and attacks in the same post."
    if pinned:
        verdict, turn.void = Verdict.ERROR, True
    else:
        verdict = Verdict.QUESTION if could_fell else Verdict.NOTE
        message += " The rulebook does not say if that lands."
    fight.report(turn, verdict, "HS-18", message, (one.span for one in turn.figures.damage))
