"""Where Helluva Hotel's rulebook can be read in more than one way, and a figure or a move depends on it."""

from auditor.replay.readings import Setting


def _lenient(key: str, question: str, readings: dict[str, str]) -> Setting:
    return Setting(key, question, readings, lenient=True)


GAP_THRESHOLD = _lenient(
    "gap_threshold",
    "Does a gap of exactly 10 cause a Minor?",
    {"11": "a Minor needs a gap of 11", "10": "a gap of 10 causes a Minor, as in the rulebook's example"},
)
PLAIN_HIT = Setting(
    "plain_hit_injures",
    "Does a hit by 1 to 10 cost anything?",
    {"no": "a narrow hit costs nothing", "minor": "a narrow hit costs a Minor"},
)
MAJOR_BASIS = Setting(
    "major_basis",
    "What has to reach 19 for a Major?",
    {
        "total": "a total of 19 causes a Major",
        "die": "only a die showing 19 or 20 causes a Major",
        "gap": "only a gap of 19 causes a Major",
    },
)
MAJOR_NEEDS_WIN = _lenient(
    "major_needs_win",
    "Whose high roll injures?",
    {"attacker": "only a winning attacker's", "winner": "any winner's", "anyone": "even a loser's"},
)
STACKING = _lenient(
    "injury_stacking",
    "What happens when a round gives several reasons for an injury?",
    {"worst": "only the worst injury is taken", "add": "all the injuries are taken"},
)
SURE_INJURY_FROM = _lenient(
    "over_23", "Does a total of exactly 23 always injure?", {"24": "it takes 24", "23": "23 is enough"}
)
SURE_INJURY_KIND = _lenient(
    "over_23_injury", "Which injury does a total above 23 cause in PvP?", {"major": "a Major", "minor": "a Minor"}
)
DOUBLE_20 = _lenient(
    "double_nat20",
    "What happens when both roll a natural 20?",
    {"totals": "the totals decide", "tie": "it is a tie", "both": "both are hurt"},
)
DEFENDER_20 = _lenient(
    "defender_nat20",
    "What does a defender's natural 20 do?",
    {"blocks": "it only blocks", "majors": "it also deals two Majors"},
)
NATURAL_1_LOSES = _lenient(
    "nat1_loses", "Does a natural 1 lose the round?", {"no": "it only costs a Minor", "yes": "it also loses the round"}
)
COUNTER = _lenient(
    "counter",
    "What is a counter-attack?",
    {
        "gap": "it is the Minor for the gap, which the defender may decline",
        "extra": "it deals a Minor on top of the one for the gap",
        "flavour": "it is only story, or a roll of its own",
    },
)
DEFEAT = _lenient(
    "defeat",
    "When is a fighter out of HP?",
    {"either": "when either pool reaches 0", "both": "when both pools reach 0"},
)
OVERFLOW = _lenient(
    "minor_overflow",
    "Do Minors past the last one come off the Majors?",
    {"no": "they do not", "yes": "Minors past the last come off the Majors"},
)
CASUAL_MAJOR = _lenient(
    "casual_major",
    "What becomes of a Major in a fight with a Casual?",
    {"minor": "each becomes a Minor", "one": "together they become one Minor", "nothing": "it is dropped"},
)
WINS_BONUS = _lenient(
    "wins_bonus",
    "How does the bonus for wins stack?",
    {"pairs": "+1 for every two wins", "flat": "+1 in all", "each": "+1 for each win from the second"},
)
HP_MODIFIER = _lenient(
    "hp_modifier_basis",
    "Which modifier counts towards HP?",
    {"profile": "the profile's alone", "temporary": "temporary modifiers count towards HP too"},
)
HP_NEGATIVE = _lenient(
    "hp_negative_modifier",
    "Does a negative modifier lower HP?",
    {"no": "it does not", "yes": "a negative modifier lowers HP"},
)
IMP_HELLBORN = _lenient(
    "imp_is_hellborn", "Does an Imp get the Hellborn bonuses?", {"no": "it does not", "yes": "an Imp is Hellborn too"}
)
HOUND_HP = _lenient(
    "hound_hp", "Does a Hellhound get the Hellborn HP?", {"yes": "it does", "no": "a Hellhound gets no extra HP"}
)
MIDFIGHT = _lenient(
    "midfight_modifiers",
    "When does a penalty from this fight's injuries begin?",
    {"next-round": "with the next round", "next-fight": "with the next fight"},
)
SNEAK_DURATION = _lenient(
    "sneak_duration",
    "How long does a sneak attack's +1 last?",
    {"first-round": "for the first round", "whole-fight": "for the whole fight"},
)
RAGE_START = _lenient(
    "rage_start",
    "May a Rage begin in the middle of a fight?",
    {"any-time": "it may", "start": "it is declared before the first round"},
)
FLEE_SPECIALS = _lenient(
    "flee_specials",
    "Do naturals and Majors count in an escape?",
    {"no": "only the gap counts", "yes": "naturals and Majors count in an escape too"},
)
CARRY_INJURIES = _lenient(
    "carry_injuries",
    "Do the pools refill between fights?",
    {"refill": "each fight starts with full pools", "persist": "a fighter may start with old wounds"},
)
