"""Replays one round of one pair."""

from collections import Counter
from dataclasses import replace
from functools import partial

from auditor.games.halcyon import ambiguities as readings
from auditor.games.halcyon.blows import Hit, check_blow
from auditor.games.halcyon.counters import Reply, check_counter, check_unclaimed, replies
from auditor.games.halcyon.health import Loss, allowed, check_healing, fits, learn_whose, level_of, settle
from auditor.games.halcyon.orienting import orient
from auditor.games.halcyon.reading.events import Blow, Passage
from auditor.games.halcyon.reading.figures import has_article, name_before
from auditor.games.halcyon.state import Cat, Duel
from auditor.games.halcyon.statuses import pass_statuses
from auditor.games.halcyon.tables import COUNTER_DAMAGE, FACES
from auditor.games.halcyon.talk import is_told, may_be_no_round
from auditor.results import Verdict


def play_round(duel: Duel, passage: Passage) -> None:
    # Once a rival has fallen, another cat may take its place unannounced.
    duel.shaky = _rollers_in_doubt(passage) or (duel.among_others and any(cat.surely_down for cat in duel.cats))
    if passage.crowded:
        duel.lose_track()
    in_talk = may_be_no_round(passage, numbered=duel.numbered)
    in_talk |= bool(passage.blows) and 0 < (passage.number or 0) < (duel.number or 0) and not duel.among_others
    duel.shaky |= in_talk
    if passage.blows:
        _allow_for_repeat(duel, passage)
    _play(duel, passage, in_talk=in_talk)
    if passage.crowded:
        duel.lose_track()
    elif duel.shaky:
        for cat in duel.cats:
            cat.doubt()
    duel.shaky = False


def _allow_for_repeat(duel: Duel, passage: Passage) -> None:
    """The same dice under no new number may be the last round again, posted twice or now in full."""
    same_dice = bool(duel.dice) and duel.dice <= {(blow.cat, blow.die.value) for blow in passage.blows}
    repeats = same_dice and (passage.number or 0) <= (duel.number or 0)
    # Of two rounds under one heading, the first may have been a recap.
    repeats |= duel.numbered and passage.number is None and len(passage.blows) > 1 and not duel.tallied
    duel.tallied = bool(passage.levels)
    for cat in duel.cats:
        if repeats and cat.hp:
            cat.otherwise |= cat.hp_before
            cat.doubt()
        cat.hp_before = cat.hp | cat.otherwise


def _rollers_in_doubt(passage: Passage) -> bool:
    """One named roller of two settles the other."""
    guessed = [blow.guessed for blow in passage.blows]
    if passage.interleaved or any(blow.run_on for blow in passage.blows):
        return True
    return any(guessed) and (all(guessed) or len({blow.cat for blow in passage.blows}) != len(guessed))


def _play(duel: Duel, passage: Passage, *, in_talk: bool) -> None:
    _check_sequence(duel, passage)
    if _has_extra_rolls(duel, passage):
        duel.lose_track()
        duel.number, duel.rounds = None, duel.rounds + 1
        for cat in duel.cats:
            settle(duel, passage, cat, [])
        return
    if passage.crowded and (unaimed := [blow for blow in passage.blows if not blow.target]):
        for blow in unaimed:
            duel.docket.cannot_follow(passage.post, f"It is not clear whom {blow.cat} attacks.", blow.die.span)
        passage = replace(passage, events=[event for event in passage.events if event not in unaimed])
    orient(duel, passage)
    learn_whose(duel, passage)
    counters = replies(duel, passage)
    for blow in passage.blows:
        _drop_round_total(blow, counters)
    hits = [check_blow(duel, passage, blow, partial(_bears, duel, passage, blow, counters)) for blow in passage.blows]
    for reply in counters:
        check_counter(duel, passage, reply, hits)
    check_unclaimed(duel, passage, counters, hits)
    for cat in duel.cats:
        losses = [_loss(hit) for hit in hits if hit.attacker is not cat] + _countered(cat, counters)
        losses += (
            Loss(hit.blow, "Counter", (0, *COUNTER_DAMAGE))
            for hit in hits
            if hit.attacker is cat and _may_be_answered(hit)
        )
        if hits and all(hit.attacker is cat for hit in hits):
            # The other hit may be there, unread.
            cat.hp_firm = False
        if in_talk:
            losses = [replace(loss, amounts=(*loss.amounts, 0)) if loss.amounts else loss for loss in losses]
        settle(duel, passage, cat, losses)
    if hits:
        check_healing(duel, passage)
        _check_both_rolled(duel, passage)
        _stop_at_first_fall(duel, passage)
        pass_statuses(duel, passage, hits, counters)
        duel.rounds += 1
        duel.dice = {(blow.cat, blow.die.value) for blow in passage.blows}


def _drop_round_total(blow: Blow, counters: list[Reply]) -> None:
    """A last figure that is an earlier one plus the cat's Counter is the round's total, whatever it is called."""
    countered = [dealt for reply in counters if reply.cat.name == blow.cat for dealt in reply.dealt if dealt]
    if len(blow.steps) < 2 or not countered:
        return
    total, beside = blow.steps[-1], blow.steps[-1].span.clause
    hit = next((step for step in reversed(blow.steps[:-1]) if step.sure and step.span not in beside.claims()), None)
    if hit and total.value - hit.value in countered and not beside.find("DOUBLED", "TIMES"):
        blow.damage = [total, hit]


def _loss(hit: Hit) -> Loss:
    return Loss(hit.blow, f"{hit.attacker.name}'s hit", hit.dealt, hit.firm)


def _may_be_answered(hit: Hit) -> bool:
    """A figure after a hit for 0 may be a Counter that is called something else."""
    figures = [step.value for step in hit.blow.steps]
    return hit.dealt[:1] == (0,) and 0 in figures and figures[-1] in COUNTER_DAMAGE


def _countered(cat: Cat, counters: list[Reply]) -> list[Loss]:
    """One that no Counter could deal may be a joke, and cost nothing."""
    against = (reply for reply in counters if reply.cat is not cat)
    return [
        Loss(one.riposte, "Counter", (*one.dealt, 0) if max(one.dealt, default=0) > max(FACES) else one.dealt)
        for one in against
    ]


def _bears(duel: Duel, passage: Passage, blow: Blow, counters: list[Reply], damage: int) -> bool | None:
    defender = duel.rival(duel.cat(blow.cat))
    level = level_of(duel, passage, defender)
    if level is None or not defender.hp or passage.events.index(level) < passage.events.index(blow):
        return None
    possible = allowed(passage, defender, level, [Loss(blow, "", (damage,)), *_countered(defender, counters)])
    if level.figure.value <= 0 and fits(level.figure.value, possible):
        return None  # any hit that is hard enough gives 0
    return fits(level.figure.value, possible) or (False if level.cat and defender.hp_firm else None)


def _check_sequence(duel: Duel, passage: Passage) -> None:
    if not passage.blows:
        return
    docket = duel.docket
    docket.records[passage.post].turn = True
    expected = 1 if not duel.rounds else duel.number and duel.number + 1
    skipped = passage.number is not None and expected is not None and passage.number > expected
    if skipped or passage.post in docket.after_gap:
        docket.skip(passage.post, "An earlier round is missing or was not read, so this one starts afresh.")
        duel.lose_track()
    duel.number = passage.number or (duel.number or duel.rounds) + 1
    fallen = next((cat for cat in duel.cats if cat.surely_down), None)
    if fallen and not any(docket.findings[lapse.index].rule == "HC-25" for lapse in duel.lapses):
        message = f"Another round is rolled, though {fallen.name} has no HP left."
        duel.report(passage.post, Verdict.QUESTION, "HC-25", message, passage.blows[0].die.span)


def _has_extra_rolls(duel: Duel, passage: Passage) -> bool:
    """Then either a cat rolled twice, or the round was misread. Neither can be replayed."""
    for name, times in Counter(blow.cat for blow in passage.blows).items():
        blows = [blow for blow in passage.blows if blow.cat == name]
        if times == 1:
            continue
        spans = [blow.die.span for blow in blows]
        named = all(blow.die.sure and name_before(blow.die.span) for blow in blows)
        # "Wren gets a 4" is a roll, and "Wren has a 4" need not be.
        named &= not any(has_article(span) and span.before[0].type != "GAINS" for span in spans if span.before)
        both_count = named and all(_is_played(passage, blow) for blow in blows) and len(passage.blows) > times
        # A last hit may be a round of its own, under a heading that was not read.
        one_round = passage.number is not None and all(level.figure.value > 0 for level in passage.levels)
        if (both_count and one_round) or passage.says("rerolling"):
            duel.report(passage.post, Verdict.ERROR, "HC-05", f"{name} rolls {times} times in one round.", *spans)
        else:
            duel.docket.cannot_follow(passage.post, f"It is not clear which of these is {name}'s roll.", spans[-1])
        return True
    return False


def _is_played(passage: Passage, blow: Blow) -> bool:
    """It has its damage, and if it may be talk, the HP that it leaves as well."""
    leaves_hp = any(level.figure.span.line is blow.die.span.line for level in passage.levels)
    return bool(blow.damage) and (leaves_hp or not is_told(blow))


def _check_both_rolled(duel: Duel, passage: Passage) -> None:
    for cat in () if passage.crowded else duel.cats:
        if not passage.blow_by(cat.name) and not cat.life.down:
            duel.docket.skip(passage.post, f"No roll for {cat.name} was read in this round.")


def _stop_at_first_fall(duel: Duel, passage: Passage) -> None:
    if all(cat.life.down for cat in duel.cats) and duel.bout.pinned(readings.ROUND_ORDER) == "posted":
        duel.winner = duel.cat(passage.blows[0].cat)
