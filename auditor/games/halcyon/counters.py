"""Checks Counters: who earned one, and what it deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from auditor.games.halcyon import ambiguities as readings
from auditor.games.halcyon.blows import Hit
from auditor.games.halcyon.health import fits, level_of
from auditor.games.halcyon.reading.events import Passage, Riposte
from auditor.games.halcyon.state import Cat, Duel
from auditor.games.halcyon.tables import ADVANTAGE, COUNTER_DAMAGE, CRITICAL, FUMBLE, VULNERABLE
from auditor.replay.bout import Stated, hp_gain
from auditor.results import Origin, Sum, Verdict

_ANY = (0, *COUNTER_DAMAGE)


@dataclass(frozen=True)
class Reply:
    """A Counter as it was played."""

    riposte: Riposte
    cat: Cat
    dealt: tuple[int, ...]


def replies(duel: Duel, passage: Passage) -> list[Reply]:
    """One for each cat at most: a Counter is often named once when earned and again when rolled."""
    found: dict[Cat, Reply] = {}
    for riposte in passage.ripostes:
        for cat, dealt in _owners(duel, passage, riposte):
            if _may_be_another_figure(duel, passage, riposte, cat):
                found.setdefault(cat, Reply(riposte, cat, _ANY))
                continue
            known = found.get(cat)
            if not known or (riposte.damage and (riposte.damage.sure or len(known.dealt) > 1)):
                found[cat] = Reply(riposte, cat, dealt)
    return list(found.values())


def _may_be_another_figure(duel: Duel, passage: Passage, riposte: Riposte, cat: Cat) -> bool:
    """Too much for a Counter, and apart from the word: it may be the cat's own hit, or the round's total."""
    stated = riposte.damage
    if stated is None or stated.value in _ANY or riposte.span in stated.span.clause.claims("counter"):
        return False
    blow = passage.blow_by(cat.name)
    if blow is None or not blow.outcome:
        return True
    hit, victim = max(0, blow.outcome[-1].value), duel.rival(cat)
    if (level := level_of(duel, passage, victim)) and victim.hp:
        return not fits(level.figure.value, {hp - hit - stated.value for hp in victim.hp})
    return stated.value - hit in _ANY


def _may_deal(damage: Stated | None) -> tuple[int, ...]:
    if damage is None:
        return _ANY
    return (damage.value,) if damage.sure else tuple(dict.fromkeys((min(damage.value, max(COUNTER_DAMAGE)), *_ANY)))


def _owners(duel: Duel, passage: Passage, riposte: Riposte) -> Iterator[tuple[Cat, tuple[int, ...]]]:
    dealt = _may_deal(riposte.damage)
    blocked = [duel.rival(duel.cat(blow.cat)) for blow in passage.blows if any(one.value <= 0 for one in blow.outcome)]
    struck = duel.rival(duel.cat(riposte.after.cat)) if riposte.after else None
    beside_blow = riposte.after is not None and riposte.after.die.span.line is riposte.span.line
    named = duel.cat(riposte.cat) if riposte.cat else None
    if named:
        yield named, dealt
    elif len(blocked) == 1:
        yield blocked[0], dealt
    elif struck and beside_blow and (struck in blocked or not blocked) and len(passage.ripostes) >= len(blocked):
        yield struck, dealt
    else:
        yield from ((cat, tuple(dict.fromkeys((0, *dealt, *_ANY)))) for cat in duel.cats)


def check_counter(duel: Duel, passage: Passage, reply: Reply, hits: Sequence[Hit]) -> None:
    cat, stated, post = reply.cat, reply.riposte.damage, passage.post
    victim = duel.rival(cat)
    if stated and stated.sure and stated.value not in reply.dealt:
        duel.docket.skip(post, "It is not clear whether this is what the Counter deals.", stated.span)
    if stated is None or (len(reply.dealt) > 1 and stated.value):
        return
    duel.docket.checked(post, f"{cat.name}'s Counter", stated.span)
    if stated.value > 0:
        duel.bout.ledger.act(
            post, cat.life, f"Counters {victim.name}", Sum().plus(stated.value, "Counter", Origin.DECLARED)
        )
    spans, gain = (reply.riposte.span, stated.span), hp_gain(victim.name, cat.name, -stated.value)
    if stated.value > 0 and not _earned(duel, cat, hits):
        message = f"{cat.name} counters for {stated.value}, without having mitigated all of a hit."
        duel.report(post, Verdict.QUESTION, "HC-20", message, *spans, gain=gain)
        victim.owed += stated.value
    elif stated.sure and stated.value < (reply.riposte.cut_from or 0) <= max(COUNTER_DAMAGE):
        message = f"Mitigation is taken off {cat.name}'s Counter, which ignores it."
        duel.report(post, Verdict.ERROR, "HC-22", message, *spans, gain=hp_gain(victim.name, cat.name, 1))
    elif stated.value > 0 and stated.value not in _legal(duel, passage, cat):
        over = stated.value - max(COUNTER_DAMAGE)
        message = f"{cat.name} counters for {stated.value}. A Counter deals 1 or 2."
        duel.report(post, Verdict.ERROR, "HC-21", message, *spans, gain=hp_gain(victim.name, cat.name, -over))
        victim.owed += over
    elif stated.value == 0 and duel.bout.pinned(readings.COUNTER_CHANCE) == "always" and _blocked(duel, cat, hits):
        duel.report(post, Verdict.ERROR, "HC-21", f"{cat.name}'s Counter fails. On this site it always lands.", *spans)


def check_unclaimed(duel: Duel, passage: Passage, counters: Sequence[Reply], hits: Sequence[Hit]) -> None:
    """Whose a Counter is does not matter when neither cat has earned one."""
    if len(counters) < 2 or counters[0].riposte is not counters[1].riposte:
        return
    riposte = counters[0].riposte
    stated = riposte.damage
    if stated and stated.sure and stated.value > 0 and not any(_earned(duel, cat, hits) for cat in duel.cats):
        message = f"A Counter deals {stated.value}, though neither cat has mitigated all of a hit."
        duel.report(passage.post, Verdict.QUESTION, "HC-20", message, riposte.span, stated.span)


def _blocked(duel: Duel, cat: Cat, hits: Sequence[Hit]) -> bool:
    exact_will_do = duel.bout.pinned(readings.COUNTER_ON_EXACT) != "lower"
    against = (hit for hit in hits if hit.attacker is not cat and 0 in hit.dealt)
    return any(exact_will_do or hit.worked is None or hit.worked.margin < 0 for hit in against)


def _earned(duel: Duel, cat: Cat, hits: Sequence[Hit]) -> bool:
    timing = duel.bout.pinned(readings.COUNTER_TIMING)
    unseen = not any(hit.attacker is not cat and hit.dealt and hit.firm for hit in hits)
    now = _blocked(duel, cat, hits) and timing != "next-round"
    return unseen or now or (cat.blocked_last_round and timing != "same-round")


def _legal(duel: Duel, passage: Passage, cat: Cat) -> set[int]:
    victim = duel.rival(cat)
    dice = {blow.cat: blow.die.value for blow in passage.blows}
    doublings = (cat.held[ADVANTAGE].possible or dice.get(cat.name) == CRITICAL) + (
        victim.held[VULNERABLE].possible or dice.get(victim.name) == FUMBLE
    )
    most = 0 if duel.bout.pinned(readings.COUNTER_INTERACTS) == "apart" else doublings
    return {damage << times for damage in COUNTER_DAMAGE for times in range(most + 1)}
