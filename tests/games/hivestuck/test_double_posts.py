"""Two posts in a row with dice."""

import pytest

from auditor.results import Check
from tests.rules.battles import assert_found, hivestuck, serious, troll

WORDS = "Bram swings hard at her head. / Hits for 2. HP 20/20"
FIRST = troll("Ada"), troll("Bram"), f"Bram [2d6: 5 2]: {WORDS}"
REPLY = "Ada [2d6: 1 1]: Misses. HP 18/20"


@pytest.mark.parametrize("dice", ["5 2", "1 6", "4 6"])
def test_a_post_that_is_sent_twice_is_left_unchecked(dice):
    audit = hivestuck(*FIRST, f"Bram [2d6: {dice}]: {WORDS}", REPLY)
    assert not serious(audit)
    assert audit.posts[3].check is Check.UNCHECKED


def test_a_target_may_ignore_an_attack_that_is_out_of_turn():
    assert_found(hivestuck(*FIRST, "Bram [2d6: 4 6]: Hits again for 6.", REPLY), "HS-14", post=4)
