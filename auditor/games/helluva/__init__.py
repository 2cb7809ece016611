"""Helluva Hotel: opposed d20 rounds, with Minor and Major injuries, mostly played in Discord."""

from auditor.games.helluva import ambiguities
from auditor.games.helluva.casting import cast
from auditor.games.helluva.clocks import MEMORY
from auditor.games.helluva.replay import replay
from auditor.replay.game import Game
from auditor.replay.readings import settings_in

GAME = Game(
    name="helluva",
    title="Helluva Hotel",
    package=__name__,
    settings=settings_in(ambiguities),
    evidence_rules={"changed_roll": "HH-05", "vanished_roll": "HH-05"},
    sheet_stats=frozenset({"modifier", "min", "maj", "wins"}),
    cast=cast,
    replay=replay,
    memory=MEMORY,
)
