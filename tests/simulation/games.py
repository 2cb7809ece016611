"""From a game and a seed to a thread."""

from random import Random

from tests.simulation.fallen_grid import battle as fallen_grid_battle
from tests.simulation.fallen_grid import writing as fallen_grid_writing
from tests.simulation.halcyon import battle as halcyon_battle
from tests.simulation.halcyon import writing as halcyon_writing
from tests.simulation.helluva import battle as helluva_battle
from tests.simulation.helluva import writing as helluva_writing
from tests.simulation.hivestuck import battles as hivestuck_battles
from tests.simulation.hivestuck import writing as hivestuck_writing
from tests.simulation.planting import play
from tests.simulation.simulation import Simulation
from tests.simulation.termina import battle as termina_battle
from tests.simulation.termina import writing as termina_writing

GAMES = {
    "hivestuck": (hivestuck_battles.fight, hivestuck_writing.write),
    "fallen-grid": (fallen_grid_battle.fight, fallen_grid_writing.write),
    "halcyon": (halcyon_battle.fight, halcyon_writing.write),
    "helluva": (helluva_battle.fight, helluva_writing.write),
    "termina": (termina_battle.fight, termina_writing.write),
}


def simulate(game, seed, faulty=False):
    """None when a fault is wanted and the fight has no place for one."""
    fight, write = GAMES[game]
    battle = play(fight, seed, faulty)
    return battle and Simulation(write(battle, Random(f"style {seed}")), battle.outcome())
