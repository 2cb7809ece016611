"""Settles a troll's HP in one post: checks the figure that it gives, and clears what was pending."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.hivestuck import doubts, hp_slips, lookalikes, maximum
from auditor.games.hivestuck.events import Heal, Hit, Use
from auditor.games.hivestuck.fighters import LIKELY_BY_CHANCE, Troll
from auditor.games.hivestuck.figures import changed_from
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.toll import Toll, lusus_mention, toll, totals
from auditor.games.hivestuck.words import spans
from auditor.replay.bout import Ruling, Stated
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Sum, Term, Verdict


def settle(fight: Fight, turn: Turn, *, quietly: bool = False) -> None:
    """Takes everything pending off the troll's HP, and checks the figure that the post gives."""
    troll = turn.troll
    figures = turn.figures
    stated = [*troll.by_habit("hp", [*figures.hp, *figures.loose]), *figures.maybe_hp, *figures.knocked_out]
    if not any(one.sure for one in stated):
        stated += [replace(one, sure=True) for one in figures.loose if _starts_from_own_hp(fight, troll, one)]
    maximum.infer_start(fight, turn, stated)
    possible = totals(fight, turn)
    if not possible:
        _take_on_trust(fight, turn, stated)
        return
    stated = [
        one for one in stated if one.value in possible or not lookalikes.is_something_else(fight, turn, one, possible)
    ]
    sure = {one.value for one in stated if one.sure}
    if sure.isdisjoint(possible) and sure.issubset(troll.possible_hp):
        # With no new HP under a known label, another figure is HP when it fits too well for chance.
        in_bookkeeping = [one for one in figures.hp if one.span.line.mechanical and not one.span.line.doubtful]
        telling = [one for one in stated if one.value > LIKELY_BY_CHANCE or one in in_bookkeeping]
        stated += [replace(one, sure=True) for one in telling if one.value in possible]
    ruling = fight.bout.weigh(turn.post, "HP", lambda ask: toll(ask, fight, turn), stated, floored=True)
    if ruling.stated:
        result = _follow_stated(fight, turn, ruling, ruling.stated)
    else:
        if (troll.pending or troll.wounds) and not quietly:
            fight.docket.skip(turn.post, "No HP figure was read, so HP was worked out from the dice.")
        result = _follow_damage_taken(fight, turn, ruling.value, possible)
        troll.adrift |= any(one.value not in troll.possible_hp for one in figures.hp)
        # A figure that was not understood may have been HP, and the next post may follow from it.
        troll.possible_hp = list(dict.fromkeys([*troll.possible_hp, *(one.value for one in stated if one.value)]))
    owed = result.owed - (_record_defence(fight, turn, result, ruling) if ruling.agrees else 0)
    fight.enter(turn.post, troll, result.working, ruling.stated.value if ruling.stated else None, owed)
    _clear(fight, turn, result, verified=ruling.stated is not None)


def _starts_from_own_hp(fight: Fight, troll: Troll, figure: Stated) -> bool:
    """As a bare "25 -> 15" does, when nobody else is on 25."""
    before = changed_from(figure.span)
    others = fight.other_tracks(troll)
    if before is None or before <= LIKELY_BY_CHANCE or any(before in other.possible_hp for other in others):
        return False
    return before in troll.possible_hp


def _follow_stated(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> Toll:
    troll, result = turn.troll, ruling.value
    owed = result.owed
    if result.working.terms[0].amount == troll.slipped_from:
        owed += troll.possible_hp[0] - troll.slipped_from  # the player has gone back to the right figure
    troll.slipped_from = None
    if ruling.agrees:
        troll.learn_label("hp", stated)
        owed += hp_slips.blame_copied_figures(fight, turn, ruling)
    elif hp_slips.report(fight, turn, ruling, stated):
        owed -= ruling.excess
        troll.slipped_from = ruling.expected
    troll.possible_hp, troll.adrift = list(dict.fromkeys((ruling.played, ruling.expected))), False
    fight.docket.lock(turn.post, Fact("HP", str(stated.value), "HS-33", stated.span.excerpt, more_is_better=True))
    return replace(result, owed=owed)


def _follow_damage_taken(fight: Fight, turn: Turn, default: Toll, possible: list[int]) -> Toll:
    """For a post that gives no HP: checks the damage that it says it took, if it says."""
    troll = turn.troll
    one_hit = len(troll.hits) == len(troll.pending) == 1 and not troll.wounds

    def taken(ask: Ask) -> Toll:
        result = toll(ask, fight, turn)
        return replace(result, working=Sum(_negated(result.working.terms[1:])))

    start = troll.life.start
    # Some players add up all that the troll has taken since the fight began.
    in_all = {start - hp for hp in possible} - turn.incoming if start and troll.life.played != start else set()
    said = [replace(one, sure=False) if one.value in in_all else one for one in turn.figures.taken]
    loss = fight.bout.weigh(turn.post, "damage taken", taken, said) if one_hit else None
    if loss is None or loss.stated is None:
        troll.possible_hp = possible
        return default
    if not loss.agrees:
        hp_slips.report_damage_taken(fight, turn, loss)
    troll.possible_hp = [before - lost for lost in (loss.played, loss.expected) for before in troll.possible_hp]
    working = Sum((default.working.terms[0], *_negated(loss.value.working.terms)))
    defence = loss.value.defence if loss.agrees else None
    return replace(loss.value, working=working, defence=defence, owed=loss.value.owed + loss.excess)


def _negated(terms: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(replace(term, amount=-term.amount) for term in terms)


def _take_on_trust(fight: Fight, turn: Turn, stated: Sequence[Stated]) -> None:
    troll = turn.troll
    given = next((one for one in reversed(stated) if one.sure), None)
    if troll.pending or troll.has_stated_hp:
        reason = "HP was taken as written, because the damage or the HP before it is not known."
        fight.docket.skip(turn.post, reason, given.span if given else None)
    troll.possible_hp = [given.value] if given else []
    if given:
        fight.enter(turn.post, troll, Sum().plus(given.value, "HP as written", Origin.DECLARED), given.value)
        fight.docket.read(turn.post, "HP", given.span)
        troll.max_hp = [one.value for one in turn.figures.max_hp[:1]] or troll.max_hp
    for wound in troll.wounds:
        wound.doubtful, wound.fresh = True, False
    troll.pending.clear()
    troll.settled_at = len(fight.turns.taken)


def _record_defence(fight: Fight, turn: Turn, result: Toll, ruling: Ruling[Toll]) -> int:
    """Counts the defence as used, and returns the HP that a lusus saved illegally."""
    troll = turn.troll
    if result.defence is None:
        return 0
    turn.saved = result.saved
    if isinstance(result.defence, Ability):
        # With no figure to bear it out, a bare name may be a reminder of what is left.
        borne_out = ruling.stated is not None or bool(turn.figures.taken)
        named = turn.span(result.defence)
        counted = named is not None and named.sentence.says("remaining")
        sure = borne_out or (turn.strength(result.defence) is Strength.USED and not counted)
        turn.uses.append(Use(result.defence, named, sure))
        return 0
    mention = lusus_mention(turn)
    again, turn.lusus_blocked, troll.lusus_blocked = troll.lusus_blocked, True, True
    if not again:
        return 0
    # A power is often told as the lusus's doing.
    plain = not turn.abilities(Kind.DEFENSIVE_B) and not doubts.uses_something_unknown(turn)
    verdict = Verdict.ERROR if plain else Verdict.QUESTION
    message = f"{troll.name}'s lusus takes a second hit in this battle."
    fight.docket.report(turn.post, verdict, "HS-41", message, spans(mention), gain=fight.gain(troll, result.saved))
    return result.saved


def _clear(fight: Fight, turn: Turn, result: Toll, *, verified: bool) -> None:
    troll = turn.troll
    _narrow_targets(troll, result, verified=verified)
    for hit in result.hits:
        if hit.attacker and (verified or len(hit.targets) == 1):
            fight.bout.sides.oppose(hit.attacker.life, troll.life)
        maximum.lower(fight, turn, hit)
    _age_wounds(troll, result)
    if turn.roll or result.ticks:
        troll.settled_at = len(fight.turns.taken)
    troll.pending, troll.told = [], None


def _narrow_targets(troll: Troll, result: Toll, *, verified: bool) -> None:
    """This troll's HP shows whether an event that could be for several was for it."""
    for event in troll.pending:
        if troll not in event.targets or len(event.targets) == 1:
            continue
        if verified and event not in result.landed:
            event.targets = [other for other in event.targets if other is not troll]
        elif verified:
            event.targets = [troll]
        if isinstance(event, Hit) and len(event.targets) == 1:
            event.optional = True


def _age_wounds(troll: Troll, result: Toll) -> None:
    blocked = result.blocked
    stopped = blocked is not None and blocked.kind is Kind.OFFENSIVE_B and result.saved >= max(blocked.amounts)
    for wound in troll.wounds:
        wound.blocked |= wound.fresh and stopped
        wound.fresh = False
    if result.healed:
        last_heal = max(at for at, event in enumerate(troll.pending) if isinstance(event, Heal))
        since = (event for event in troll.pending[last_heal:] if isinstance(event, Hit))
        makers = {hit.attacker for hit in since if hit.kind is Kind.OFFENSIVE_B}
        troll.wounds = [wound for wound in troll.wounds if wound.maker in makers]
