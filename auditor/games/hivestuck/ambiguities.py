"""Where Hivestuck's rulebook can be read in more than one way, and a figure or a move depends on it."""

from auditor.replay.readings import Setting

ONGOING_TICK = Setting(
    "ongoing_tick",
    "When does an offensive B wound take its 1 damage?",
    {
        "turn-after": "on each of the victim's turns, starting one turn after the reply to the hit",
        "reply": "on each of the victim's turns, starting with the reply to the hit",
        "every-post": "on every turn in the fight, whoever takes it",
    },
    lenient=True,
)
ONGOING_TICK_BOSS = Setting(
    "ongoing_tick_boss",
    "When does a wound on a boss or mini-boss take its 1 damage?",
    {
        "owner": "on each new round attack by the troll who made it",
        "everyone": "on every troll's new round attack",
        "half-hours": "on its maker's new round attacks and half-hour attacks",
    },
    lenient=True,
)
NOVICE_WOUNDS = Setting(
    "ongoing_stack_sources",
    "Do wounds from different novice sources add up?",
    {"no": "novice wounds do not add up", "yes": "novice wounds from different sources add up"},
)
MAX_HP_LOSS = Setting(
    "off_a_max_hp",
    "How much maximum HP does offensive A take?",
    {"damage": "all of its damage", "die-and-tier": "the die and the tier's extra", "die": "the die alone"},
    lenient=True,
)
OFFENSIVE_A_BONUS = Setting(
    "off_a_bonus",
    "Are age and weapon bonuses added to offensive A?",
    {"added": "offensive A gets the bonus", "not-added": "offensive A gets no bonus"},
)
AGILITY_B_BONUS = Setting(
    "agility_b_bonus",
    "Are age and weapon bonuses added to agility B?",
    {"each-hit": "each hit gets the bonus", "none": "no bonus, as in the rulebook's own example"},
    lenient=True,
)
DOUBLE_HIT = Setting(
    "defence_vs_double_hit",
    "Does a defence answer one hit of agility B, or both?",
    {"one": "a defence covers one hit", "both": "a defence covers both hits"},
)
DOUBLE_THRESHOLD = Setting(
    "agility_a_vs_double_hit",
    "Does agility A make both rolls of agility B harder, or one?",
    {"both": "agility A raises both thresholds", "one": "agility A raises the first threshold"},
)
BLOCKED_WOUND = Setting(
    "blocked_wound",
    "Does blocking an offensive B hit prevent its wound?",
    {"stays": "the wound stays", "prevented": "a blocked hit leaves no wound"},
)
LUSUS_BLOCK = Setting(
    "lusus_block_is_ability",
    "Does a lusus's block count as an ability?",
    {"no": "it is apart from abilities", "yes": "it uses the turn's ability and fails against offensive A"},
)
SPENT_ON_MISS = Setting(
    "use_spent_on_miss",
    "Does an ability that misses use up a use?",
    {"yes": "a miss spends a use", "no": "a miss spends no use"},
)
TABLE_DOUBLE = Setting(
    "table_double",
    "What does a dodge table's double damage double?",
    {"die": "the die, before the bonus", "everything": "the die and the bonus"},
)
HEAL_ROUNDING = Setting(
    "heal_rounding", "How is a heal rounded?", {"up": "heals round up", "down": "heals round down"}, lenient=True
)
HEAL_BASE = Setting(
    "heal_base",
    "Is a heal a share of the lowered maximum HP, or of the original?",
    {"lowered": "of the maximum as offensive A left it", "original": "of the starting maximum"},
)
SECOND_WIND_DICE = Setting(
    "second_wind_multi",
    "What do several second wind dice give?",
    {
        "any": "half HP if any die succeeds",
        "each": "half HP for each die that succeeds",
        "multiplied": "one die, whose healing is multiplied by the partners present",
    },
)
HALF_HOUR_ANCHOR = Setting(
    "half_hour_anchor",
    "From when is a half hour counted?",
    {"slots": "in 30-minute slots from the new round attack", "last-action": "from the troll's last action"},
    lenient=True,
)
DODGE_OVERFLOW = Setting(
    "dodge_overflow",
    "What does a dodge raised above the table give?",
    {"last-row": "the last row, with its reward", "no-damage": "no damage and no reward"},
    lenient=True,
)
SUPPORT_IN_ROUND = Setting(
    "support_a_miniboss",
    "Does a new round attack with support A still deal its damage?",
    {"dealt": "the damage is dealt", "given-up": "the damage is given up"},
)
KO_REPLY = Setting(
    "ko_reply",
    "May a troll attack in the post in which it falls to 0?",
    {"no": "only a new round attack still lands", "lands": "that post's attack still lands"},
)
GUARD_SCOPE = Setting(
    "agility_a_scope",
    "Does agility A wait through an attack that needs no accuracy?",
    {"waits": "it waits for the next accuracy roll", "spent": "any attack spends it"},
)
SHIELDED_KID = Setting(
    "shielded_kid_damage",
    "Does a shielded kid's new round attack deal damage?",
    {"die": "it deals the second die", "none": "it deals nothing"},
)
