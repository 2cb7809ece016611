"""The simulators themselves, with no referee: a silent one would make every other test here pass."""

import pytest

from tests.simulation.games import GAMES, simulate
from tests.simulation.planting import play

FAULTS = {
    "halcyon": {
        "Advantage forgotten",
        "Stalwart forgotten",
        "Vulnerable forgotten",
        "a 6 on the d5",
        "counter for 3",
        "doubled before mitigation",
        "wrong HP",
        "wrong bonus",
    },
    "helluva": {
        "HP overbuilt",
        "Major in a Casual fight",
        "Minor not taken",
        "modifier inflated",
        "trait overpriced",
        "wrong subtraction",
    },
    "hivestuck": {
        "acting at 0 HP",
        "bonus doubled",
        "defence against offensive A",
        "early half-hour attack",
        "miss counted as a hit",
        "over the use cap",
        "two abilities in a turn",
        "wrong HP",
        "wrong damage",
        "wrong dodge row",
        "wrong enemy HP",
    },
    "fallen-grid": {
        "DR off an HP cost",
        "DR off every hit",
        "critical without its +5",
        "first-turn attack",
        "fourth action",
        "out of order",
        "tie called a miss",
        "unearned Edge",
        "unearned accuracy",
        "unearned damage modifier",
        "wrong HP",
        "wrong Power Up sum",
        "wrong dice for Strike",
    },
    "termina": {
        "clash die misread",
        "fatal roll spared",
        "short approach",
        "shot above the level",
        "success called a miss",
        "wrong ES after a wound",
        "wrong dice total",
        "wrong hit area",
        "wrong race bonus",
        "wrong total",
    },
}


def faults_in(battle):
    return [turn.fault for turn in battle.log if turn.fault]


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_always_gives_the_same_thread(game):
    assert simulate(game, 3, faulty=True) == simulate(game, 3, faulty=True)
    assert simulate(game, 3) != simulate(game, 4)


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_fault_is_planted_and_only_one_at_a_time(game):
    fight, _ = GAMES[game]
    planted = [faults_in(battle) for seed in range(200) if (battle := play(fight, seed, faulty=True))]
    assert {len(faults) for faults in planted} == {1}
    assert {faults[0] for faults in planted} == FAULTS[game]


@pytest.mark.parametrize("game", GAMES)
def test_a_legal_thread_has_no_fault_and_runs_forward_in_time(game):
    for seed in range(30):
        simulation = simulate(game, seed)
        times = [post.at for post in simulation.fixture.posts]
        assert simulation.faulty_post is None
        assert times == sorted(times)
