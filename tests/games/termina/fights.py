"""Openings that Termina's tests share. Ada has ES 8 and Bram ES 6, and both are at level 2."""

from tests.script import audit_script

ADA = "Ada: Ada, human. Razor Sword level 2, then Short Bow level 1. ES: 2 base + 1 race + 4 sword + 1 advanced = 8"
BRAM = "Bram: Bram, Goron. Axe level 2. ES: 2 base + 1 race + 3 axe = 6"
DUEL = f"staff: Warden\n{ADA}\n{BRAM}"
MISSES = "Ada: 1, 2, 2 = 5 vs ES 6. Miss.", "Bram: 1, 2, 4 = 7 vs ES 8. Miss."
SIEGE = """staff: Warden
Warden: Siege of the mill wall. Flat and dry.
Ada: Ada, human, walking. Hookshot, 1 Powder Keg.
Bram: Bram, human, on the wall. Long Bow level 2."""
VOLLEY = "Warden: Turn 1 / Bram fires at Ada: 5, miss."


def warden(*lines):
    return f"Warden: {' / '.join(lines)}"


def termina(*parts):
    return audit_script("\n".join(parts), "termina")


def score(audit, name):
    return next(fighter.gauge.played for fighter in audit.encounters[0].fighters if fighter.name == name)
