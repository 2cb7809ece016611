"""The die after a Hit Roll that does not kill: even is a clash, and odd a wound."""

from auditor.games.termina import ambiguities
from auditor.games.termina.fight import Blow, Fight
from auditor.games.termina.state import gain_for
from auditor.games.termina.tables import WOUND
from auditor.replay.readings import Ask
from auditor.results import Verdict


def clash_or_wound(fight: Fight, blow: Blow) -> str | None:
    attack, die, target = blow.attack, blow.attack.contact, blow.target
    said = attack.contact_results
    arms = target.in_hand if target else []
    with_bow = [arm is not None and arm.weapon.family == "bow" for arm in arms]

    def due(ask: Ask) -> str | None:
        arm = ask.doubt("defends with", arms) if arms else None
        if target and target.switch and ask.maybe("still the old weapon"):
            arm = target.switch.old
        bare = target is not None and arm is None and ask.reading(ambiguities.UNARMED_CLASH) == "no"
        if bare or (arm and arm.weapon.family == "bow"):
            return "wound"
        return ("clash", "wound")[die.value % 2] if die else None

    expected = fight.bout.likeliest(due)
    if expected and not (die or attack.rules("WOUND", "CLASH")):
        said = set()
    if len(said) != 1 or expected is None:
        if die is None and not any(with_bow):
            fight.docket.skip(blow.post, "No clash die was read for this attack.", attack.span)
        return said.pop() if len(said) == 1 else expected
    [called] = said
    if not fight.bout.permits(blow.post, f"this {called}", lambda ask: due(ask) in (called, None), attack.span):
        _report_contact(fight, blow, called, bow=bool(arms) and all(with_bow))
    return called


def _report_contact(fight: Fight, blow: Blow, called: str, *, bow: bool) -> None:
    die, target = blow.attack.contact, blow.target
    if die and not bow:
        due = "odd, so a wound" if die.value % 2 else "even, so a clash"
        rule, verdict = "TM-35", Verdict.ERROR
        message = f"The clash die is {die.value}: {due}. It is called a {called}."
    else:
        rule, verdict, message = "TM-36", blow.verdict, "A defender with a bow never clashes, so this is a wound."
    favoured = blow.attacker if called == "wound" else target
    fight.report(blow, verdict, rule, message, gain_for(favoured, f"{WOUND} ES"))
    if target:
        target.excess += -WOUND if called == "wound" else WOUND
