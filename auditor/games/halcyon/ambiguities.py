"""Where the rulebook can be read in several ways. The first reading of each is the default."""

from auditor.replay.readings import Setting

DOUBLE_STACK = Setting(
    "double_stack",
    "What do Advantage and Vulnerable do to the same hit?",
    {"x4": "each doubles it", "x3": "together they triple it", "x2": "it is doubled only once"},
)
ROUND_ORDER = Setting(
    "round_order",
    "Do the two hits of a round land together?",
    {"simultaneous": "both land, even if one cat falls", "posted": "they land in the order posted"},
)
VULNERABLE_START = Setting(
    "vulnerable_start",
    "When does Vulnerable begin?",
    {"next-round": "Vulnerable begins in the next round", "same-round": "Vulnerable begins in the round of the 1"},
)
CRIT_FAIL_DAMAGE = Setting(
    "crit_fail_damage",
    "Does a roll of 1 deal damage?",
    {"deals": "a 1 deals its damage", "none": "a 1 deals nothing"},
)
CRIT_BASIS = Setting(
    "crit_basis",
    "Which figure makes a critical success or failure?",
    {"die": "the bare die makes a critical", "total": "the die with its Strength bonus makes a critical"},
)
SPENT_ON_ZERO = Setting(
    "status_spent_on_zero",
    "Does a hit for 0 use up Advantage or Vulnerable?",
    {"spent": "a hit for 0 uses the status up", "waits": "the status waits for a hit that deals damage"},
)
STATUS_REFRESH = Setting(
    "status_refresh",
    "What if a cat earns Advantage or Vulnerable in the round that spends it?",
    {"renews": "the status is gained afresh", "stacks": "the two stack", "lost": "the new status is lost"},
)
COUNTER_CHANCE = Setting(
    "counter_chance",
    "Can a Counter fail?",
    {"chance": "a coin or a die decides whether it lands", "always": "a Counter always lands"},
    lenient=True,
)
COUNTER_TIMING = Setting(
    "counter_timing",
    "When is a Counter made?",
    {"same-round": "in the round that earns it", "next-round": "in the round after"},
    lenient=True,
)
COUNTER_INTERACTS = Setting(
    "counter_interacts",
    "Do Advantage and Vulnerable apply to a Counter?",
    {"apart": "statuses leave a Counter alone", "interacts": "a Counter is doubled by a status, and spends it"},
)
COUNTER_ON_EXACT = Setting(
    "counter_on_exact",
    "Does a hit that exactly equals the mitigation give a Counter?",
    {"triggers": "an exact block gives a Counter", "lower": "the hit must be lower than the mitigation"},
)
STALWART_BASIS = Setting(
    "stalwart_basis",
    "What counts towards the 10 damage that gives Stalwart?",
    {
        "hp-lost": "all HP lost counts towards Stalwart",
        "no-counters": "Counters do not count towards Stalwart",
        "raw": "damage before mitigation counts towards Stalwart",
    },
)
STALWART_STACK = Setting(
    "stalwart_stack",
    "What if a cat earns Stalwart two rounds running?",
    {"renews": "Stalwart stays at +2", "grows": "Stalwart grows by 2 each time"},
)
MITIGATION_RANK = Setting(
    "mitigation_rank",
    "Which rank gives mitigation?",
    {"vitality": "the Vitality rank gives mitigation", "overall": "the overall rank on the sheet gives mitigation"},
)
RANK_LOCK = Setting(
    "rank_lock",
    "Does a rank gained during a battle count in it?",
    {"start": "ranks stay as they were at the start", "live": "a new rank counts at once"},
)
