"""Checks a set-up. A wrong total is an error only when its terms were read well enough to say where it went wrong."""

from auditor.games.termina.flaws import find_flaw, wrong_terms
from auditor.games.termina.items import Item
from auditor.games.termina.scores import Score, score
from auditor.games.termina.setups import SetUp
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import HIGHEST_SCORE
from auditor.games.termina.terms import source_of
from auditor.replay.bout import Bout, Stated
from auditor.replay.docket import Gain
from auditor.results import Fact, Verdict


def check_setup(bout: Bout, warrior: Warrior) -> None:
    setup, docket = warrior.setup, bout.docket
    docket.records[setup.post].opening = True
    for term in setup.terms:
        docket.read(setup.post, f"{source_of(term) or 'a bonus'} in {warrior.name}'s ES", term.span)
    for arm in setup.arms:
        docket.read(setup.post, f"a weapon of {warrior.name}", arm.span)
        if arm.level:
            name = f"{warrior.name}'s level with the {arm.weapon.name}"
            docket.lock(setup.post, Fact(name, str(arm.level), "TM-04", arm.span.excerpt, more_is_better=True))
    if setup.totals:
        _check_total(bout, warrior)


def _check_total(bout: Bout, warrior: Warrior) -> None:
    setup, what = warrior.setup, f"{warrior.name}'s Evasiveness Score"
    total = _total(setup)
    bout.docket.lock(setup.post, Fact(what, str(total.value), "TM-04", total.span.excerpt, more_is_better=True))
    ruling = bout.weigh(setup.post, what, lambda ask: score(ask, setup), [Stated(total.value, total.span)])
    right = ruling.value if ruling.agrees else _closest(bout, setup)
    warrior.begin(total.value, right.arm)
    warrior.adds_up = ruling.agrees
    if total.value == HIGHEST_SCORE < right.working.total:
        warrior.begin(right.working.total, right.arm)
    elif not ruling.agrees:
        _explain(bout, warrior, total, right)
    bout.ledger.entries.append(warrior.entry(setup.post, right.working, total.value))


def _total(setup: SetUp) -> Item:
    """Of several, the one that the terms add up to; so the uncapped figure, and that for the weapon in hand."""
    added = sum(term.value for term in setup.terms)
    return next((total for total in setup.totals if total.value == added), setup.totals[0])


def _closest(bout: Bout, setup: SetUp) -> Score:
    """The allowed score that leaves the fewest terms wrong."""
    allowed = bout.possible(lambda ask: score(ask, setup))
    return min(allowed, key=lambda one: len(list(wrong_terms(setup, one))))


def _explain(bout: Bout, warrior: Warrior, total: Item, right: Score) -> None:
    setup, due = warrior.setup, right.working.total
    flaw = find_flaw(setup, total.value, right)
    if flaw is None:
        bout.docket.skip(setup.post, f"Not all the sources of {warrior.name}'s ES were read or known.", total.span)
        warrior.sure = False
        return
    message = f"{warrior.name}'s ES is given as {total.value}, and comes to {due}. {flaw.why}"
    warrior.allow_correction(flaw.excess or total.value - due, counts=flaw.verdict is Verdict.ERROR)
    verdict = flaw.verdict
    if correction := bout.correction(setup.post, due):
        verdict, message = Verdict.NOTE, f"{message} Post {correction.number} puts it right."
    gain = Gain(warrior.name, f"{total.value - due} ES") if total.value > due else None
    spans = [span for span in (flaw.span, total.span) if span]
    bout.docket.report(setup.post, verdict, flaw.rule, message, spans, working=right.working, gain=gain)
