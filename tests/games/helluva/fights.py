"""Two profiles and a round, from which the rulings are built."""

from auditor.results import Verdict
from tests.script import audit_script

ADA = "Ada: Ada Vex, PvP, Hellborn, 7'2, no wins. Hellborn +1, unarmed +1 = +2. Min 9, Maj 3"
BRAM = "Bram: Bram Oke, PvP, human-born, 7'9, no wins. Unarmed +1, blunt +1 = +2. Min 8, Maj 2"
CASUAL_BRAM = BRAM.replace("PvP", "Casual")


def rolls(attack, defence, *, first="Ada", modifiers=(2, 2), labels=("Attack", "Defend")):
    """One round, from the two dice as they fell."""
    accounts = (first, "Bram" if first == "Ada" else "Ada")
    sides = zip(accounts, labels, (attack, defence), modifiers, strict=True)
    return "\n".join(
        f"{who}: {label} [1d20{f'{bonus:+}' if bonus else ''}: {die + bonus}]" for who, label, die, bonus in sides
    )


def escape(escapee, pursuer):
    return rolls(escapee, pursuer, first="Bram", labels=("Flee", "Chase"))


def pin(setting, reading):
    return f'pin: {setting}, reading = "{reading}", since = 2024-01-01'


def audit(*parts):
    return audit_script("\n".join(parts), "helluva")


def raised(*parts):
    findings = audit(*parts).findings
    return [f"{found.verdict} {found.rule}" for found in findings if found.verdict is not Verdict.NOTE]


def conditions(*parts):
    return [fighter.condition for fighter in audit(*parts).encounters[-1].fighters]
