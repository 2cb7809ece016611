"""Short Halcyon battles. Ashfur has +4 and mitigation 3; Briarpelt has +2 and mitigation 4."""

from tests.script import audit_script

MATCH_UP = (
    "Mod: Ashfur: Skilled Strength, Trained Vitality, 20 HP"
    " / Briarpelt: Experienced Strength, Experienced Vitality, 20 HP"
)


def battle(*lines, match_up=MATCH_UP, staff="Mod", site=None):
    return audit_script("\n".join([f"staff: {staff}" if staff else "", match_up, *lines]), "halcyon", site)


def rolled(number, ashfur, briarpelt, hp, *more):
    """Each cat's (die, damage), and the HP of both."""
    (first, dealt), (second, answered) = ashfur, briarpelt
    blows = [f"Ashfur rolls {first} for {dealt} damage", f"Briarpelt rolls {second} for {answered} damage"]
    return " / ".join([f"Mod: Round {number}", *blows, *more, f"HP: Ashfur {hp[0]}, Briarpelt {hp[1]}"])


def pin(setting, reading):
    return f'pin: {setting}, reading = "{reading}", since = 2024-01-01'


PLAIN = rolled(1, (3, 3), (4, 3), (17, 17))
SECOND = rolled(2, (2, 2), (2, 1), (16, 15))
FIVE = rolled(1, (5, 5), (4, 3), (17, 15))
FIVE_AND_ONE = rolled(1, (5, 5), (1, 0), (20, 13), "Ashfur counters for 2")
