"""Pools that are recalled or foreseen accuse nobody."""

import pytest

from tests.games.helluva.fights import ADA, BRAM, raised, rolls


@pytest.mark.parametrize(
    "talk", ["Next hit puts me on Min 6, Maj 2.", "Last fight I finished on Min 3, Maj 1.", "Min 8 >> 7, Maj 2"]
)
def test_talk_of_pools_is_no_error_and_does_not_spoil_the_next_tally(talk):
    found = raised(ADA, BRAM, f"{rolls(15, 3)} / {talk}", rolls(8, 9, first="Bram"), "Bram: Min 7, Maj 2")
    assert not any(one.startswith("error") for one in found)


@pytest.mark.parametrize(
    "talk", ["Min was 8, now 7", "You're on Min 9, Maj 3", "Min 8, Maj 2", "That leaves you on Min 9"]
)
def test_pools_that_fit_the_other_fighter_are_no_error_then_or_later(talk):
    later = rolls(8, 9, first="Bram"), "Bram: Min 7, Maj 2", "Ada: Min 9, Maj 3"
    found = raised(ADA, BRAM, rolls(15, 3), f"Ada: {talk}", *later)
    assert not any(one.startswith("error") for one in found)
