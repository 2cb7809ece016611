"""A note at the foot of a post takes back what stands above it, in each game that staff or players keep a tally in."""

import pytest

from auditor.results import Verdict
from tests.games.halcyon.scraps import SECOND, battle
from tests.games.helluva import fights as helluva
from tests.games.termina.fights import DUEL, MISSES, termina, warden

MISCOUNTED = "Mod: Round 1 / Ashfur rolls 3 for 3 damage / Briarpelt rolls 4 for 3 damage / HP: Ashfur 17, Briarpelt 16"
MISCALLED = "Ada: 4, 1, 4 = 9 vs ES 6. Hit Roll 6. Clash die 2, a wound. Bram ES 4."


def errors(audit):
    return [finding.rule for finding in audit.findings if finding.verdict is Verdict.ERROR]


@pytest.mark.parametrize(
    "note",
    [" / ETA: 17, not 16", " / Hang on, that leaves her 17.", " / *17", " / ^ make that 17", " (edit: one more)"],
)
def test_a_cats_hp_is_taken_back(note):
    assert errors(battle(MISCOUNTED + note, SECOND)) == []


@pytest.mark.parametrize(
    "note",
    [
        " / EDIT: a 2 is even. Bram remains at 6.",
        " / ETA that's a clash, not a wound",
        " (edit: he is fine)",
        " / Heavens, no. Bram is still at 6.",
    ],
)
def test_a_wound_is_taken_back(note):
    assert errors(termina(DUEL, warden(MISCALLED + note), warden(*reversed(MISSES)))) == []


@pytest.mark.parametrize("tally", ["Min 8 (eta: one less)", "Min 6 / Update: only one Minor, so 7", "Min 8 / *7"])
def test_a_tally_is_taken_back(tally):
    rounds = helluva.rolls(15, 3), f"Bram: {tally}", helluva.rolls(10, 11, first="Bram"), "Bram: Min 7"
    assert errors(helluva.audit(helluva.ADA, helluva.BRAM, *rounds)) == []


@pytest.mark.parametrize("note", ["", " / EDIT: spelling", " / Sorry this is late."])
def test_a_note_about_something_else_excuses_nothing(note):
    assert errors(termina(DUEL, warden(MISCALLED + note))) == ["TM-35"]
