"""One attack, die by die: the total, success or miss, the Hit Roll, and clash or wound.

A result is faulted only when no word of the attack gives the right one.
"""

from dataclasses import replace

from auditor.games.termina import ambiguities, fatality
from auditor.games.termina.arms import spare_arms
from auditor.games.termina.attacks import OUTCOMES, RESULTS, Attack
from auditor.games.termina.contact import clash_or_wound
from auditor.games.termina.evasion import (
    bare_scores_after_wound,
    check_wound_cost,
    compare,
    enter,
    possible_scores,
    score_now,
    stated_scores,
)
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.items import Item, of_kind
from auditor.games.termina.state import Warrior, gain_for
from auditor.games.termina.tables import SWITCH_PENALTY, WOUND
from auditor.replay.bout import Stated
from auditor.replay.readings import Ask
from auditor.results import Fact, Origin, Sum, Verdict


def resolve(fight: Fight, blow: Blow) -> None:
    attack, target = blow.attack, blow.target
    _lock(fight, blow)
    _, after = _split_at_result(attack)
    exchanged = _fits_exchanged(fight, blow)
    score = _defending_score(fight, blow)
    total = _total(fight, blow, score)
    result = _result(fight, blow, total, score)
    aimed = f" {target.name}" if target else ""
    fight.bout.ledger.act(blow.post, blow.attacker.life, f"attacks{aimed} with {total}: {result or 'result not read'}")
    if target is None:
        fight.docket.skip(blow.post, "The target of this attack is not known.", attack.span)
        if result not in ("miss", "clash"):
            fight.lose_track()
    elif result == "fatal":
        fatality.fall(fight, blow, target)
    else:
        _aftermath(fight, blow, target, result, after)
    if exchanged and target:
        fight.exchanged.append(blow.post)
        if result == "wound":  # it may have gone to the wrong one
            blow.attacker.in_doubt = target.in_doubt = True


def _fits_exchanged(fight: Fight, blow: Blow) -> bool:
    """The ES to beat is the attacker's and not the target's, so who attacks whom may have been misread."""
    attacker, target = blow.attacker, blow.target
    figures = {one.value for one in _defending_figures(blow) if one.sure}
    if not figures or target is None or target.start is None:
        return False
    fits, fits_exchanged = (not figures.isdisjoint(possible_scores(fight.bout, one)) for one in (target, attacker))
    blow.borne_out = fits and not fits_exchanged
    # The other way round, the target would attack twice running for no reason.
    just_attacked = any(last.borne_out and last.attacker is target for last in fight.blows[-1:])
    gave_up_turn = attacker.switch or attacker.asked_to_switch or attacker.fleeing or attacker.dropped
    return fits_exchanged and not fits and not (just_attacked and not gave_up_turn)


def _lock(fight: Fight, blow: Blow) -> None:
    attack, docket = blow.attack, fight.docket
    fight.attacks_made[blow.post, blow.attacker] += 1
    name = f"{blow.attacker.name}'s attack {fight.attacks_made[blow.post, blow.attacker]}"
    docket.read(blow.post, name, attack.span)
    dice = {"dice": attack.throw, "Hit Roll": attack.hit_roll, "clash die": attack.contact}
    for label, item in dice.items():
        if item:
            value = ", ".join(map(str, sorted(attack.faces))) if item.kind == "dice" else str(item.value)
            docket.read(blow.post, f"the {label} of {name}", item.span)
            docket.lock(blow.post, Fact(f"the {label} of {name}", value, "TM-04", item.span.excerpt, attested=True))


def _split_at_result(attack: Attack) -> tuple[list[Item], list[Item]]:
    """An ES before the result is what was attacked, and one after it is what is left."""
    cut = next((at for at, item in enumerate(attack.tail) if item.kind in RESULTS), len(attack.tail))
    hit_roll = attack.tail.index(attack.hit_roll) if attack.hit_roll else cut
    before = [item for item in attack.tail[: min(cut, hit_roll)] if item is not attack.written_total]
    late = attack.tail[cut:]
    compared = [item for item in late if item.kind == "against" and item.beside(attack.throw) and not attack.hit_roll]
    return before + compared[:1], [item for item in late if item.kind != "against"]


def _defending_figures(blow: Blow) -> list[Stated]:
    before, _ = _split_at_result(blow.attack)
    name = blow.target.name if blow.target else "?"
    in_head = stated_scores([item for item in blow.attack.head if item.kind != "AMOUNT" or item.span.bracketed], None)
    aimed = stated_scores(of_kind(blow.attack.head, "against"), name)
    return [one for found in (in_head, aimed, stated_scores(before, name)) for one in found.get(name, [])]


def notice_unread_switch(fight: Fight, blow: Blow) -> None:
    """A second attack in a row on a changed ES is what a switch looks like, though none was read."""
    target, last = blow.target, fight.blows[-1] if fight.blows else None
    if not (target and last and target.sure) or (last.attacker, last.target) != (blow.attacker, target):
        return
    figures = [one for one in _defending_figures(blow) if one.sure]
    explained = target.switch or target.asked_to_switch or target.dropped or target.fleeing
    if explained or last.post is blow.post or not figures:
        return
    if possible_scores(fight.bout, target).isdisjoint(one.value for one in figures):
        fight.docket.skip(blow.post, f"{target.name} may have changed weapon unnoticed.", figures[0].span)
        target.may_switch(spare_arms(target))
        target.in_doubt = True


def _defending_score(fight: Fight, blow: Blow) -> int | None:
    target, stated = blow.target, _defending_figures(blow)
    if target is None:
        return next((one.value for one in stated if one.sure), None)
    _watch_switch(fight, blow, target, stated)
    return compare(fight.bout, blow.post, target, stated, "TM-37", blow.verdict)


def _watch_switch(fight: Fight, blow: Blow, target: Warrior, stated: list[Stated]) -> None:
    if switch := target.switch:
        switch.attacks += 1
        lowered = fight.bout.readings.outcomes(lambda ask: target.score(ask, penalised=True))
        figures = {outcome.value.working.total for outcome in lowered if outcome.chose(ambiguities.SWITCH_ES) == "new"}
        sure = [one for one in stated if one.sure and target.sure and one.value in possible_scores(fight.bout, target)]
        if sure and all(
            one.value == max(figures, default=0) + SWITCH_PENALTY and one.value not in figures for one in stated
        ):
            switch.unpenalised = (blow.post, sure[0].span)
        else:
            switch.penalised = True


def _total(fight: Fight, blow: Blow, score: int | None) -> int:
    attack, written = blow.attack, blow.attack.written_total
    if written is None or written.value == attack.total:
        return attack.total
    scores = possible_scores(fight.bout, blow.target) if blow.target and score is None else set()
    if written.value in scores and written.span.bracketed:
        return attack.total
    working = Sum()
    for face in attack.faces:
        working = working.plus(face, "die", Origin.DICE)
    message = f"{blow.attacker.name}'s dice are given as {written.value}, and come to {attack.total}."
    fight.docket.report(blow.post, Verdict.ERROR, "TM-32", message, [attack.throw.span, written.span], working=working)
    return written.value


def _result(fight: Fight, blow: Blow, total: int, score: int | None) -> str | None:
    """What the post says came of the attack: "miss", "fatal", "wound" or "clash"."""
    attack = blow.attack
    said = {True} if attack.says(*(kind for kind in OUTCOMES if kind != "MISS")) else set()
    if attack.says("MISS") and not (attack.hit_roll and attack.says("FATAL", "WOUND", "CLASH", "contact")):
        said.add(False)
    if said == {True} and not (attack.hit_roll or attack.contact or attack.rules("SUCCESS", "FATAL", "WOUND")):
        said.add(False)  # "she hits the fence"
    if attack.span.line.whole.says("tie_rerolled") and fight.bout.pinned(ambiguities.ES_TIE) in (None, "reroll"):
        fight.order_known = False
        said = said if attack.hit_roll else {True, False}
    blow.succeeded = _check_success(fight, blow, total, score, said)
    if not blow.succeeded:
        return "miss" if said else None
    return "fatal" if fatality.is_fatal(fight, blow) else clash_or_wound(fight, blow)


def _check_success(fight: Fight, blow: Blow, total: int, score: int | None, said: set[bool]) -> bool:
    bout, target, span = fight.bout, blow.target, blow.attack.span
    followed = target is not None and target.sure and target.start is not None
    if score is None and not followed:
        bout.docket.cannot_follow(blow.post, "The defender's ES is not known here, so this result is unchecked.", span)
        return said == {True}

    def against(ask: Ask) -> int:
        return target.score(ask).working.total if score is None and target else score or 0

    def succeeds(ask: Ask) -> bool:
        return ask.reading(ambiguities.ES_TIE) == "success" if total == against(ask) else total > against(ask)

    due, figure = bout.likeliest(succeeds), bout.likeliest(against)
    if not said:
        if due:
            bout.docket.cannot_follow(blow.post, "The result of this attack could not be read.", span)
        else:
            bout.docket.verified(blow.post)
        return due
    if not bout.permits(
        blow.post, f"the result of a {total} against ES {figure}", lambda ask: succeeds(ask) in said, span
    ):
        called = "a success" if True in said else "a miss"
        throw = f"{blow.attacker.name}'s {total} against ES {figure}"
        message = f"{throw} {'succeeds' if due else 'misses'}, and is called {called}."
        favoured = target if due else blow.attacker
        verdict = blow.verdict if score is None else Verdict.ERROR
        bout.docket.report(blow.post, verdict, "TM-32", message, [span], gain=gain_for(favoured))
        if target and not due and blow.attack.says("WOUND"):
            target.excess -= WOUND
    return due if len(said) > 1 else True in said


def _may_mean_another(fight: Fight, blow: Blow, figure: Stated, before: set[int]) -> bool:
    """A figure after the result may be the attacker's ES, or a reminder of what the target had."""
    names = set(figure.span.clause.names)
    lead = next((token.type for token in figure.span.before if token.type not in ("COMMA", "ARROW", "DASH")), None)
    of_the_wounded = lead == "WOUND" and not names
    unowned = blow.target is not None and blow.target.name not in names and not of_the_wounded
    attackers = unowned and figure.value in possible_scores(fight.bout, blow.attacker)
    return attackers or (figure.span.bracketed and figure.value in before)


def _is_talk(figure: Stated, result: str | None) -> bool:
    """As in "Bram avoids dropping to 4" and "next roll at 9". A wrong ES shows again when it is next attacked."""
    clause = figure.span.clause
    if result == "wound":
        unowned = clause.find("NAME", "ES", "WOUND") is None and figure.span.words[:1] == ["at"]
        return unowned and figure.span.lead_up.find("WORD", "ROLLS") is not None
    return result is not None and (clause.find("WORD") is not None or clause.says("refused"))


def _aftermath(fight: Fight, blow: Blow, target: Warrior, result: str | None, after: list[Item]) -> None:
    bout = fight.bout
    before = possible_scores(bout, target)
    target.wounds += result == "wound"
    if result is None and blow.succeeded:
        bout.docket.skip(blow.post, "Whether this attack wounds could not be read.", blow.attack.span)
        target.sure = False
    stated = stated_scores(after, target.name)
    own = [
        replace(one, sure=one.sure and not (_may_mean_another(fight, blow, one, before) or _is_talk(one, result)))
        for one in stated.get(target.name, [])
    ]
    own += bare_scores_after_wound(after, target, before) if result == "wound" else []
    due = score_now(bout, target)
    claimed = compare(bout, blow.post, target, own, "TM-37" if result == "wound" else "TM-35", blow.verdict)
    attack = blow.attack
    # Three figures and a word like "cut", with nothing else of an attack, may be story or a rule.
    target.in_doubt |= result == "wound" and not (attack.hit_roll or attack.contact or attack.written_total)
    if result == "wound" and claimed is None:
        check_wound_cost(bout, blow.post, target, after, before)
    if result == "wound" or claimed is not None:
        enter(bout, blow.post, target, due, claimed)
