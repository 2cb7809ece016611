"""The referee against fights whose truth is known. To read one: `python -m tests.simulation GAME --show SEED`."""

import pytest

from tests.simulation.games import GAMES, simulate
from tests.simulation.judging import disagreements

SEEDS = range(14)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_legal_fight_is_replayed_to_its_end_and_nobody_is_accused(game, seed):
    assert disagreements(simulate(game, seed)) == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_one_slip_is_one_finding_on_its_own_post(game, seed):
    simulation = simulate(game, seed, faulty=True)
    assert simulation.faulty_post
    assert disagreements(simulation) == []


def test_a_slip_that_fits_another_reading_casts_no_blame_on_a_status_announced_later():
    assert disagreements(simulate("halcyon", 98, faulty=True)) == []
