"""Halcyon: staff roll a d5 for each cat in each round, and work out the damage and four statuses."""

from auditor.games.halcyon import ambiguities
from auditor.games.halcyon.ranks import SHEET_STATS, check_site
from auditor.games.halcyon.reading.casting import cast
from auditor.games.halcyon.replay import replay
from auditor.replay.game import Game
from auditor.replay.readings import settings_in

GAME = Game(
    name="halcyon",
    title="Halcyon",
    package=__name__,
    settings=settings_in(ambiguities),
    evidence_rules={"changed_roll": "HC-07", "vanished_roll": "HC-07"},
    sheet_stats=SHEET_STATS,
    cast=cast,
    replay=replay,
    check_site=check_site,
)
