"""The places where Termina's rulebook can be read in more than one way. The first reading is the default."""

from auditor.replay.readings import Setting

FATAL_RULE = Setting(
    "fatal_rule",
    "Which Hit Rolls kill?",
    {"table": "low rolls kill, as the table has it", "above_level": "a roll above the weapon level kills"},
)
ES_TIE = Setting(
    "es_tie",
    "What does an attack equal to the defender's ES do?",
    {"miss": "a tie misses", "success": "a tie succeeds", "reroll": "a tie is rolled again"},
)
WOUND_STACK = Setting(
    "wound_stack",
    "Do wounds add up?",
    {"each": "every wound takes 2 off the ES", "once": "only the first wound takes 2 off the ES"},
)
INITIATIVE_ES = Setting(
    "initiative_es",
    "Which ES decides who goes first?",
    {"capped": "the ES after the cap of 17", "raw": "the ES before the cap"},
)
INITIATIVE_ROUNDS = Setting(
    "initiative_rounds",
    "Is the order worked out again each round?",
    {"fixed": "the order stays as it began", "redone": "each round goes by the ES of the moment"},
)
FLOOR_STORAGE = Setting(
    "floor_storage",
    "Can wounds take the underlying ES below 3?",
    {"raw": "it sinks below 3, and counts as 3", "clamped": "it stops at 3"},
)
DISARM_PATTERN = Setting(
    "disarm_pattern",
    "Which dice disarm?",
    {
        "triple_first": "a triple, then two more on the next turn",
        "any_five": "any five of two turns' six dice",
        "pair_first": "a pair, then a triple",
    },
)
DISARM_NEEDS_HIT = Setting(
    "disarm_needs_hit", "Does a missed attack disarm?", {"no": "a miss can disarm", "yes": "only a success can disarm"}
)
DISARMED_ES = Setting(
    "disarmed_es",
    "What does a disarmed fighter's ES keep?",
    {"loses": "the weapon's points are lost", "keeps": "the weapon's points are kept"},
)
SWITCH_ES = Setting(
    "switch_es",
    "Which weapon's ES holds during a switch?",
    {"new": "the new weapon's", "old": "the old weapon's", "none": "no weapon's"},
    lenient=True,
)
SWITCH_TURNS = Setting(
    "switch_turns",
    "How many attacks follow a switch?",
    {"one": "one, at -2", "two": "two, the second at -2"},
    lenient=True,
)
UNARMED_CLASH = Setting(
    "unarmed_clash", "Can an unarmed defender clash?", {"yes": "only bows never clash", "no": "the unarmed never clash"}
)
OPENING_FLEE = Setting(
    "opening_flee",
    "What does fleeing at the outset cost?",
    {"extra_turn": "the usual extra turn", "free": "nothing"},
    lenient=True,
)
FLEE_EXTRA_TURNS = Setting(
    "flee_extra_turns",
    "How many attacks in a row does flight allow?",
    {"two": "two in a row", "one": "one attack"},
    lenient=True,
)
BOW_ADVANCED_BONUS = Setting(
    "bow_advanced_bonus",
    "Does a Long or Elemental Bow give its +1?",
    {"kept": "it is a bonus of its own", "barred": "bows add nothing"},
    lenient=True,
)
MOUNTED_WEAPONS = Setting(
    "mounted_weapons",
    "What does the list of mounted weapons mean?",
    {"riders_limited": "riders may use only those three", "need_horse": "those three need a horse"},
    lenient=True,
)
SPAR_FATAL = Setting(
    "spar_fatal",
    "What does a fatal result do in a Spar?",
    {"wins": "it wins the Spar", "play_on": "the Spar goes on"},
    lenient=True,
)
CHAKRAM_IN_SPAR = Setting(
    "chakram_in_spar",
    "Is a Chakram allowed in a Spar?",
    {"allowed": "it counts as a boomerang", "barred": "it is no boomerang"},
    lenient=True,
)
GROUP_ORDER = Setting(
    "group_order",
    "In what order do three or four fighters attack?",
    {"by_score": "from the highest ES down", "by_sides": "side by side"},
    lenient=True,
)
EXPERIENCE_TOTAL = Setting(
    "experience_total",
    "Do the tiers of experience add up?",
    {"highest": "only the highest tier counts", "added": "the tiers are added"},
    lenient=True,
)
TERRAIN_STACK = Setting(
    "terrain_stack",
    "Do a slope and hard ground both slow an approach?",
    {
        "add": "each adds a turn",
        "one_at_most": "together they add one turn",
        "every_kind": "each kind of hard ground adds a turn too",
    },
)
VOLLEYS = Setting(
    "volleys", "How often may a defender shoot in a turn?", {"one": "once", "more": "more than once"}, lenient=True
)
MIXED_EXPLOSIVES = Setting(
    "mixed_explosives",
    "Do bombs and kegs add up against a gate?",
    {"separate": "each has its own tally", "pooled": "they add up"},
    lenient=True,
)
RETREAT_TURNS = Setting(
    "retreat_turns",
    "How long does a retreat take?",
    {"turns_spent": "every turn spent in the Battle", "distance": "only the turns spent moving"},
    lenient=True,
)
