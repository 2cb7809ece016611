"""Checks one blow: its die, and its damage."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from auditor.games.halcyon.damage import Attack, Damage
from auditor.games.halcyon.ranks import RULE, WORTH, inferred_remark
from auditor.games.halcyon.reading.events import Blow, Passage
from auditor.games.halcyon.state import Cat, Duel, Skill
from auditor.games.halcyon.tables import CRITICAL, FACES, FUMBLE, STALWART, STALWART_BONUS, STRENGTH, VITALITY
from auditor.replay.bout import Ruling, Stated, hp_gain
from auditor.replay.readings import Outcome
from auditor.results import Origin, Verdict

Bears = Callable[[int], bool | None]  # whether the posted HP bears out this much damage; None when there is none


@dataclass(frozen=True)
class Hit:
    """A blow as it was played."""

    blow: Blow
    attacker: Cat
    dealt: tuple[int, ...]  # what it may have dealt, the likeliest first; empty when not known
    worked: Damage | None = None
    firm: bool = True  # False when a figure that disagrees with it may be right
    faulty: bool = False
    at_once: frozenset[bool] = frozenset()  # whether it spent a Vulnerable of this same round, by each way that fits


def check_blow(duel: Duel, passage: Passage, blow: Blow, bears: Bears) -> Hit:
    attacker, post = duel.cat(blow.cat), passage.post
    defender = duel.rival(attacker)
    _learn(attacker.skills[STRENGTH], blow.bonus, shielded=False)
    _learn(defender.skills[VITALITY], blow.mitigation, shielded=defender.held[STALWART].possible)
    stated = [replace(one, value=max(0, one.value)) for one in blow.outcome]
    as_posted = Hit(blow, attacker, tuple(one.value for one in reversed(stated)), firm=bool(stated) and stated[-1].sure)
    if attacker.skills[STRENGTH].worth is None or defender.skills[VITALITY].worth is None:
        _check_die(duel, passage, blow, None)
        reason = f"{attacker.name}'s Strength or {defender.name}'s Vitality is not given, so this hit was not checked."
        duel.docket.cannot_follow(post, reason, blow.die.span)
        return as_posted
    answer = passage.blow_by(defender.name)
    # A wrong bonus or mitigation in the sum is not excused by a doubling that happens to give the same figure.
    fumbled = answer is not None and answer.die.value == FUMBLE and not _misquotes(blow, attacker, defender)
    attack = Attack(
        duel,
        attacker,
        defender,
        blow.die.value,
        fumbled,
        blow.words,
        blow.bonus.value if blow.bonus else None,
        blow.mitigation.value if blow.mitigation else None,
        undoubled=_adds_up_as_written(blow, attacker),
    )
    if not _check_die(duel, passage, blow, attack):
        return replace(as_posted, faulty=True)
    outcomes = list(duel.bout.readings.outcomes(attack.damage))
    legal = tuple(dict.fromkeys(outcome.value.working.total for outcome in outcomes))
    agreed = [one for one in stated if one.value in legal and (one is stated[0] or bears(one.value) is not False)]
    if not agreed and not _is_surely_wrong(blow, stated, legal, bears):
        hit = _by_the_rules(duel, passage, blow, attack, [total for total in legal if bears(total)], legal)
        return replace(hit, at_once=_at_once(outcomes, hit.dealt))
    figure = replace((agreed or [one for one in stated if bears(one.value)] or stated)[-1], sure=True)
    ruling = duel.bout.weigh(post, f"{attacker.name}'s damage", attack.damage, [figure])
    duel.bout.ledger.act(post, attacker.life, f"Rolls {blow.die.value} against {defender.name}", ruling.value.working)
    if ruling.agrees:
        _confirm(attack, ruling.value)
    else:
        _report(duel, passage, blow, attack, ruling, borne_out=bears(figure.value))
    return Hit(
        blow, attacker, (figure.value,), ruling.value, True, not ruling.agrees, _at_once(outcomes, [figure.value])
    )


def _at_once(outcomes: Sequence[Outcome[Damage]], dealt: Sequence[int]) -> frozenset[bool]:
    return frozenset(outcome.value.at_once for outcome in outcomes if outcome.value.working.total in dealt)


def _misquotes(blow: Blow, attacker: Cat, defender: Cat) -> bool:
    written = ((blow.bonus, attacker.skills[STRENGTH]), (blow.mitigation, defender.skills[VITALITY]))
    return any(figure and figure.value != skill.worth for figure, skill in written)


def _adds_up_as_written(blow: Blow, attacker: Cat) -> bool:
    if not (blow.mitigation and blow.outcome) or blow.words:
        return False
    bonus = blow.bonus.value if blow.bonus else attacker.skills[STRENGTH].worth or 0
    return 0 < blow.outcome[-1].value == blow.die.value + bonus - blow.mitigation.value


def _learn(skill: Skill, written: Stated | None, *, shielded: bool) -> None:
    """With no rank given, the first figure that staff use stands for it."""
    if skill.worth is None and written and not shielded:
        skill.worth, skill.origin = written.value, Origin.INFERRED


def _check_die(duel: Duel, passage: Passage, blow: Blow, attack: Attack | None) -> bool:
    die, post = blow.die, passage.post
    if die.value in FACES and blow.sides in (None, CRITICAL):
        return True
    if blow.sides not in (None, CRITICAL):
        duel.report(post, Verdict.ERROR, "HC-06", f"{blow.cat}'s roll is a d{blow.sides}. The die is a d5.", die.span)
        return False
    bonus = attack.attacker.skills[STRENGTH].worth if attack else None
    may_be_total = not blow.bonus and (bonus is None or die.value - bonus in FACES)
    added_on = bonus and any(step.value == die.value + bonus for step in blow.steps)
    if die.sure and (added_on or not may_be_total):
        duel.report(post, Verdict.ERROR, "HC-06", f"{blow.cat} rolls {die.value}, which a d5 cannot show.", die.span)
    else:
        duel.docket.cannot_follow(post, "This figure may be a total, so the die is not known.", die.span)
    return False


def _is_surely_wrong(blow: Blow, stated: list[Stated], legal: tuple[int, ...], bears: Bears) -> bool:
    """The HP is the second witness: where it fits a legal figure, the damage was more likely misread."""
    if not stated or not blow.die.sure or any(map(bears, legal)):
        return False
    if not blow.damage and not blow.mitigation and len(blow.steps) == 1:
        return any(bears(one.value) for one in stated)  # it may be the total before mitigation
    also_given = any(step.sure and step.value in legal and step.span.find("DAMAGE") for step in blow.steps)
    return any(bears(one.value) for one in stated) or (stated[-1].sure and not also_given)


def _by_the_rules(
    duel: Duel, passage: Passage, blow: Blow, attack: Attack, borne_out: list[int], legal: tuple[int, ...]
) -> Hit:
    """No damage was surely read, so only the HP can show it."""
    post, docket = passage.post, duel.docket
    if borne_out:
        worked = duel.bout.weigh(post, f"{blow.cat}'s roll", attack.damage, [Stated(borne_out[0], blow.die.span)]).value
        _confirm(attack, worked)
    else:
        worked = duel.bout.likeliest(attack.damage)
        docket.cannot_follow(post, f"The damage of {blow.cat}'s hit could not be read.", blow.die.span)
    duel.bout.ledger.act(
        post, attack.attacker.life, f"Rolls {blow.die.value} against {attack.defender.name}", worked.working
    )
    firm = blow.die.sure and attack.attacker.skills[STRENGTH].firm and attack.defender.skills[VITALITY].firm
    return Hit(blow, attack.attacker, tuple(borne_out) or legal, worked, firm=firm or bool(borne_out))


def _confirm(attack: Attack, worked: Damage) -> None:
    if worked.working.total > 0:
        attack.attacker.skills[STRENGTH].firm = attack.defender.skills[VITALITY].firm = True


def _report(
    duel: Duel, passage: Passage, blow: Blow, attack: Attack, ruling: Ruling[Damage], borne_out: bool | None
) -> None:
    worked, attacker, defender = ruling.value, attack.attacker, attack.defender
    strength, vitality = attacker.skills[STRENGTH], defender.skills[VITALITY]
    rule, why = (ruling.slip.rule, ruling.slip.explanation) if ruling.slip else ("HC-12", "")
    right_bonus = blow.bonus is not None and blow.bonus.value == worked.bonus
    shields = (worked.mitigation, worked.mitigation + STALWART_BONUS)
    right_mitigation = blow.mitigation is not None and blow.mitigation.value in shields
    for stat, skill, written, right in (
        (STRENGTH, strength, blow.bonus, right_bonus),
        (VITALITY, vitality, blow.mitigation, right_mitigation),
    ):
        if written and not right:
            skill.also.add(written.value)
            if not (ruling.slip and ruling.slip.rule == "HC-12"):
                rule, why = RULE[stat], f"The {WORTH[stat]} is {skill.worth}, not {written.value}."
    _allow_again(rule, attack, ruling)
    firm = (strength.firm or right_bonus) and (vitality.firm or right_mitigation)
    message = f"{attacker.name}'s damage is given as {ruling.played}, and comes to {ruling.expected}. {why}".strip()
    duel.report(
        passage.post,
        Verdict.ERROR if firm and borne_out is not False else Verdict.QUESTION,
        rule,
        message + ("" if right_mitigation else inferred_remark(vitality)),
        blow.die.span,
        *([ruling.stated.span] if ruling.stated else []),
        working=worked.working,
        gain=hp_gain(defender.name, attacker.name, -ruling.excess),
    )
    defender.owed += ruling.excess


def _allow_again(rule: str, attack: Attack, ruling: Ruling[Damage]) -> None:
    """A wrong figure for a rank is one slip, however many rounds it is used in."""
    shift = ruling.excess // ruling.value.factor
    if rule in ("HC-09", "HC-11"):
        attack.attacker.skills[STRENGTH].also.add(max(0, ruling.value.bonus + shift))
    elif not attack.defender.skills[VITALITY].firm:
        attack.defender.skills[VITALITY].also.add(max(0, ruling.value.mitigation - shift))
