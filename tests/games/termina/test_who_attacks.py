"""Who attacks whom, and what follows when that may have been misread."""

import pytest

from auditor.results import Verdict
from tests.games.termina.fights import DUEL, score, termina, warden


@pytest.mark.parametrize("heading", ["Ada attacks Bram", "Ada charges Bram", "Bram is attacked by Ada", "Ada"])
@pytest.mark.parametrize("label", ["Attack roll:", "Dice:", "Attack:"])
def test_a_label_under_a_heading_is_the_attackers(heading, label):
    audit = termina(DUEL, warden(heading, f"{label} 4, 1, 4 = 9 vs ES 6", "Hit Roll 5, clash die 3, wound."))
    assert not audit.findings
    assert score(audit, "Bram") == 4


def test_figures_that_fit_the_other_way_round_are_only_questioned():
    exchanged = warden("Bram: 4, 1, 4 = 9 vs ES 6. Hit Roll 5, clash die 3, wound.")
    later = warden("Bram: 1, 2, 4 = 7 vs ES 8. Miss.", "Ada: 1, 1, 1 = 3 vs ES 4. Miss.")
    assert {finding.verdict for finding in termina(DUEL, exchanged, later).findings} == {Verdict.QUESTION}


def test_a_score_that_is_nobodys_is_still_an_error():
    assert termina(DUEL, warden("Ada: 1, 2, 2 = 5 vs ES 7. Miss.")).findings[0].verdict is Verdict.ERROR
