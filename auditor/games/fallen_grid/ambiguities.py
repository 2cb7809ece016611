"""Where Fallen Grid's rulebook can be read in more than one way, and a figure or a move depends on it."""

from auditor.replay.readings import Setting

BP_ROUNDING = Setting(
    "bp_rounding",
    "How is a fractional BP rounded?",
    {"up": "BP rounds up", "down": "BP rounds down, as in the rulebook's own example"},
    lenient=True,
)
PERCENT_REDUCTION = Setting(
    "percent_reduction",
    "When a share of the damage is taken off, what is rounded down?",
    {"removed": "the part taken off", "left": "the damage that is left"},
    lenient=True,
)
REDUCTION_ORDER = Setting(
    "reduction_order",
    "Does a percentage come off before DR, or after?",
    {"percent-first": "the percentage, and then DR", "dr-first": "DR, and then the percentage"},
)
PERCENT_STACKING = Setting(
    "percent_stacking",
    "How do two percentage changes to BP combine?",
    {"compound": "each acts on the result of the last", "add": "the percentages add up"},
)
EDGE_THRESHOLD = Setting(
    "edge_threshold",
    "Is BP of exactly the multiple enough for Edge?",
    {"at-least": "the exact multiple is enough", "more-than": "BP must be above the multiple"},
)
EDGE_BP = Setting(
    "edge_bp", "Which BP decides Edge?", {"current": "Current BP decides Edge", "base": "Base BP decides Edge"}
)
CRITICAL_VS_REACTION = Setting(
    "crit_vs_reactive",
    "Can a Reactive action avoid a critical hit?",
    {"lands": "a critical hit always lands", "avoidable": "a reaction that lifts Defense above its total avoids it"},
)
CRITICAL_ORDER = Setting(
    "crit_bonus_side",
    "Is a critical hit's +5 added before a percentage comes off, or after?",
    {"before": "before reductions", "after": "after reductions"},
    lenient=True,
)
NATURAL_ROLL = Setting(
    "natural_roll",
    "Does Edge count toward a natural roll?",
    {"bare": "a natural roll is the bare die", "with-edge": "a natural roll is the die plus Edge"},
)
DR_SCOPE = Setting(
    "dr_scope",
    "Does DR lessen damage that is not from a hit, such as Rushing?",
    {"attacks": "DR lessens only hits", "all": "DR lessens all damage"},
    lenient=True,
)
LEAST_DAMAGE = Setting(
    "min_damage",
    "What is the least that a hit deals after DR?",
    {"0": "DR can stop it all", "1": "1 always gets through"},
)
TEMP_HP_ORDER = Setting(
    "temp_hp_order",
    "When is temporary HP lost?",
    {"first": "before HP, and after DR", "before-dr": "before HP, and before DR", "last": "after HP"},
    lenient=True,
)
STAT_BLOCK_MOMENT = Setting(
    "stat_block_moment",
    "Does a post show the Morphing Pool after its own costs, or before?",
    {"after": "after this turn's costs", "before": "before this turn's costs"},
)
KNOCKOUT_TURN = Setting(
    "ko_turn",
    "May a fighter attack in the post in which they fall to 0?",
    {"reactions": "only reactions count", "whole-turn": "the whole turn counts"},
    lenient=True,
)
