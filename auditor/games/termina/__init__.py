"""Termina: no HP, but an Evasiveness Score that three dice must beat. Overseers type every roll."""

from auditor.games.termina import ambiguities
from auditor.games.termina.belongings import SHEET_STATS
from auditor.games.termina.casting import cast
from auditor.games.termina.replay import replay
from auditor.replay.game import Game
from auditor.replay.readings import settings_in

GAME = Game(
    name="termina",
    title="Termina",
    package=__name__,
    settings=settings_in(ambiguities),
    evidence_rules={"changed_roll": "TM-04", "vanished_roll": "TM-04"},
    sheet_stats=SHEET_STATS,
    cast=cast,
    replay=replay,
)
