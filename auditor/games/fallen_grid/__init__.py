"""Fallen Grid: d100 attacks against Defense, an action budget, Battle Power and Edge, and many exceptions."""

from auditor.games.fallen_grid import ambiguities
from auditor.games.fallen_grid.casting import cast
from auditor.games.fallen_grid.reading.stats import STAT_NAMES
from auditor.games.fallen_grid.replay import replay
from auditor.replay.game import Game
from auditor.replay.readings import settings_in

GAME = Game(
    name="fallen-grid",
    title="Fallen Grid",
    package=__name__,
    settings=settings_in(ambiguities),
    evidence_rules={"changed_roll": "FG-34", "vanished_roll": "FG-34"},
    sheet_stats=frozenset(STAT_NAMES),
    cast=cast,
    replay=replay,
)
