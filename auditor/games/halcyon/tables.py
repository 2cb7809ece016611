"""The rulebook's numbers."""

RANKS = (
    "beginner", "novice", "able", "trained", "experienced", "proficient", "skilled", "talented", "expert", "mastered",
)  # fmt: skip
STRENGTH_BONUS = dict(zip(RANKS, (0, 0, 0, 1, 2, 3, 4, 5, 6, 7), strict=True))
# The rulebook gives only Experienced. The rest follows from counting the ranks from 0, and a site can replace it.
MITIGATION = {rank: number for number, rank in enumerate(RANKS)}
STATED_MITIGATION = "experienced"

FUMBLE, CRITICAL = 1, 5
FACES = range(FUMBLE, CRITICAL + 1)
COUNTER_DAMAGE = (1, 2)
STALWART_AT = 10
STALWART_BONUS = 2

STRENGTH, VITALITY = "strength", "vitality"
ADVANTAGE, VULNERABLE, STALWART = "advantage", "vulnerable", "stalwart"
