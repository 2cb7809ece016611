"""A third fighter whose set-up was not read."""

import pytest

from auditor.results import Check, Verdict
from tests.games.termina.fights import DUEL, score, termina, warden

ROUND = "Ada attacks Bram: 1, 2, 2 = 5 vs ES 6. Miss.", "Bram attacks Ada: 1, 2, 4 = 7 vs ES 8. Miss."
NEXT = "Ada attacks Bram: 1, 2, 2 = 5 vs ES 4. Hit Roll 5, clash die 2.", "Bram swings for Zed: 1, 3, 4 vs ES 9. Miss."


@pytest.mark.parametrize(
    "lead",
    [
        "Zed attacks Bram:",
        "Zed:",
        "Zed lunges at Bram.",
        "Bram is attacked by Zed:",
        "The little one has a go at Bram,",
    ],
)
def test_their_attacks_are_held_against_nobody(lead):
    theirs = f"{lead} 4, 4, 4 = 12 vs ES 6. Hit Roll 4, not fatal. Clash die 3, wound."
    audit = termina(DUEL, "Zed: Joining with my usual kit.", warden(*ROUND, theirs), warden(*NEXT))
    assert Verdict.ERROR not in [finding.verdict for finding in audit.findings]
    assert audit.posts[-1].check is not Check.CHECKED


@pytest.mark.parametrize("dice", ["Hit Roll 5. Clash? 3, wounded!", "Hit roll? 5. Clash die? 3."])
def test_a_die_may_answer_a_question(dice):
    assert score(termina(DUEL, warden(f"Ada: 4, 1, 4 = 9 vs ES 6. {dice}")), "Bram") == 4


@pytest.mark.parametrize("lead", ["With a cry of Farore, Ada attacks:", "Ada spurs on Epona and attacks:"])
def test_other_names_in_an_attack_are_no_fighters(lead):
    assert termina(DUEL, warden(f"{lead} 1, 2, 2 = 5 vs ES 6. Miss.")).posts[-1].check is Check.CHECKED
