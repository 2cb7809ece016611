"""Pools that are recalled or foreseen accuse nobody."""

import pytest

from tests.games.helluva.fights import ADA, BRAM, raised, rolls


@pytest.mark.parametrize(
    "talk", ["Next hit puts me on Min 6, Maj 2.", "Last fight I finished on Min 3, Maj 1.", "Min 8 >> 7, Maj 2"]
)
def test_talk_of_pools_is_no_error_and_does_not_spoil_the_next_tally(talk):
    found = raised(ADA, BRAM, f"{rolls(15, 3)} / {talk}", rolls(8, 9, first="Bram"), "Bram: Min 7, Maj 2")
    assert not any(one.startswith("error") for one in found)
