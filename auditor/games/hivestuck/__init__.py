"""Hivestuck: trolls, 2d6 and eight abilities, in duels and against mini-bosses and bosses."""

from auditor.games.hivestuck import ambiguities
from auditor.games.hivestuck.casting import cast
from auditor.games.hivestuck.replay import replay
from auditor.replay.game import Game
from auditor.replay.readings import settings_in

GAME = Game(
    name="hivestuck",
    title="Hivestuck",
    package=__name__,
    settings=settings_in(ambiguities),
    evidence_rules={"changed_roll": "HS-05", "vanished_post": "HS-01"},
    sheet_stats=frozenset({"hp", "bonus"}),
    cast=cast,
    replay=replay,
)
