"""Each open point of the rulebooks: a battle that takes another reading than the default, with and without a pin."""

import pytest

from auditor.games import GAMES
from auditor.results import Verdict
from tests.rules.battles import (
    assert_passes,
    boss,
    mini_boss,
    opening,
    ranger,
    serious,
    strike,
    told,
    troll,
    waits,
)
from tests.script import audit_script

MIRA, BRAM, CLEO = troll("Mira"), troll("Bram"), troll("Cleo")
NEW_ROUND = "Mira [2d6: 6 4]: Takes 0 and deals 4."
LIFE_OR_DEATH = "title: [Life or Death] The toll bridge"
RAM = "Standard: Ram (applies Bashing) [1d100+20: 75], damage [1d8+1: 6]"
DEFLECTS = "Bram: Bonus (Reactive): Deflect, 30% less damage"

HIVESTUCK = {
    "ongoing_tick": [
        troll("Mira", power="novice offensive B"),
        BRAM,
        "Mira [2d6: 5 2]: Offensive B hits for 4.",
        "Bram [2d6: 1 1]: Takes 4, and 1 ongoing damage. Misses. HP 15/20",
    ],
    "ongoing_tick_boss": [
        mini_boss(),
        troll("Mira", power="novice offensive B"),
        BRAM,
        NEW_ROUND,
        "Mira [2d6: 4 3]: Bonus attack: offensive B deals 6. / Rust Crab HP 20",
        "Bram [2d6: 6 2]: Takes 0 and deals 2, plus 1 ongoing. / Rust Crab HP 17",
    ],
    "ongoing_stack_sources": [
        'pin: ongoing_tick, reading = "turn-after", since = 2024-01-01',
        troll("Mira", power="novice offensive B"),
        troll("Cleo", power="novice offensive B"),
        BRAM,
        "Mira [2d6: 5 1]: Offensive B hits Bram for 2.",
        "Cleo [2d6: 5 2]: Offensive B hits Bram for 4.",
        "Bram [2d6: 1 1]: Misses Mira. HP 14/20",
        "Mira [2d6: 1 2]: Misses Bram.",
        "Cleo [2d6: 2 2]: Misses Bram.",
        "Bram [2d6: 2 1]: Takes 2 ongoing damage. Misses Mira. HP 12/20",
    ],
    "off_a_max_hp": [
        troll("Mira", power="novice offensive A"),
        BRAM,
        "Mira [1d6: 4]: Offensive A hits for 5.",
        "Bram [2d6: 1 1]: Misses. HP 15/16",
    ],
    "off_a_bonus": [
        troll("Mira", "Adult", "military", "novice offensive A"),
        BRAM,
        "Mira [1d6: 4]: Offensive A hits for 5.",
    ],
    "agility_b_bonus": [
        troll("Mira", "Adult", "military", "novice agility B"),
        BRAM,
        "Mira [4d6: 4 5 3 4]: Agility B. Both hit, for 7 damage.",
    ],
    "defence_vs_double_hit": [
        troll("Mira", power="novice agility B"),
        troll("Bram", power="novice defensive B"),
        "Mira [4d6: 4 5 3 4]: Agility B. Both hit, for 7 damage.",
        "Bram [2d6: 1 1]: Uses defensive B. Misses. HP 20/20",
    ],
    "agility_a_vs_double_hit": [
        troll("Mira", power="novice agility B"),
        troll("Bram", power="adept agility A"),
        "Bram [2d6: 1 1]: Misses. Uses agility A.",
        "Mira [4d6: 2 3 6 4]: Agility B deals 4 damage.",
    ],
    "blocked_wound": [
        troll("Mira", power="novice offensive B"),
        troll("Bram", power="novice defensive B"),
        "Mira [2d6: 5 2]: Offensive B hits for 4.",
        "Bram [2d6: 1 1]: Uses defensive B. Misses. HP 20/20",
        "Mira [2d6: 1 2]: Misses.",
        "Bram [2d6: 2 1]: Misses. HP 20/20",
    ],
    "lusus_block_is_ability": [
        troll("Mira", power="novice offensive A"),
        BRAM,
        "Mira [1d6: 4]: Offensive A hits for 5.",
        "Bram [2d6: 1 1]: His lusus takes the hit. Misses. HP 20/20",
    ],
    "use_spent_on_miss": [
        troll("Mira", power="novice offensive B"),
        BRAM,
        "Mira [2d6: 1 2]: Offensive B misses.",
        "Bram [2d6: 1 1]: Misses.",
        "Mira [2d6: 5 2]: Offensive B hits for 4.",
    ],
    "table_double": [
        boss(on_a_six=" and deal double damage"),
        troll("Mira", "Adult", "military"),
        "Mira [2d6: 6 4]: Takes 0. Deals 12 damage.",
    ],
    "heal_rounding": [
        troll("Mira", "Adult", "military", "novice offensive A"),
        troll("Bram", "Adult"),
        troll("Cleo", power="novice support B"),
        "Mira [1d6: 4]: Offensive A hits Bram for 7.",
        "Bram [2d6: 1 1]: Misses Mira. HP 33/33",
        "Cleo [2d6: 1 2]: Misses Mira.",
        "Mira [2d6: 4 6]: Hits Bram for 8.",
        "Bram [2d6: 2 1]: Misses Mira. HP 25/33",
        "Cleo [2d6: 2 2]: Misses Mira.",
        "Mira [2d6: 5 6]: Hits Bram for 8.",
        "Bram [2d6: 2 3]: Misses Mira. HP 17/33",
        "Cleo [1d4: 1]: Uses support B on Bram, who heals 8.",
    ],
    "heal_base": [
        troll("Mira", "Ancestor", "legendary", "novice offensive A"),
        troll("Bram", "Adult"),
        troll("Cleo", power="novice support B"),
        "Mira [1d6: 6]: Offensive A hits Bram for 12.",
        "Bram [2d6: 1 1]: Misses Mira. HP 28/28",
        "Cleo [2d6: 1 2]: Misses Mira.",
        "Mira [2d6: 4 6]: Hits Bram for 11.",
        "Bram [2d6: 2 1]: Misses Mira. HP 17/28",
        "Cleo [1d4: 1]: Uses support B on Bram, who heals 10.",
    ],
    "second_wind_multi": [
        troll("Mira", "Ancestor", "legendary", "novice agility B"),
        "Bram: Teen, starter weapon. Cleo is his moirail, and Mira is his kismesis. HP 20/20",
        CLEO,
        "Mira [4d6: 5 5 6 6]: Agility B. Both hit Bram, for 22 damage.",
        "Bram [2d4: 1 4]: Second wind works twice. HP 20/20",
    ],
    "half_hour_anchor": [
        boss(),
        MIRA,
        "Mira [2d6: 6 4]: Takes 0. Deals 4 damage.",
        "Mira [2d6: 4 3] +50m: Half-hour attack. Deals 3 damage.",
        "Mira [2d6: 5 2] +12m: Half-hour attack. Deals 2 damage.",
    ],
    "dodge_overflow": [
        mini_boss(damage=(6, 5, 4, 3, 2, 1)),
        troll("Mira", power="expert agility A"),
        "Mira [2d6: 6 4]: Takes 1 and deals 4. Uses agility A. HP 19/20",
        "Mira [2d6: 5 2]: Takes 0 and deals 2. HP 19/20",
    ],
    "support_a_miniboss": [
        mini_boss(),
        troll("Mira", power="novice support A"),
        BRAM,
        CLEO,
        "Bram [2d6: 1 2]: Takes 5 and deals 2. HP 15/20",
        "Cleo [2d6: 6 1]: Takes 0 and deals 1. / Rust Crab HP 27",
        "Mira [2d6: 6 4]: Uses support A on Bram. Takes 0 and deals 0. / Rust Crab HP 27",
    ],
    "ko_reply": [
        troll("Mira", "Ancestor", "legendary", "novice agility B"),
        BRAM,
        "Mira [4d6: 5 5 6 6]: Agility B. Both hit, for 22 damage.",
        "Bram [2d6: 5 4]: Hits for 4 as he falls. HP 0/20",
        "Mira: Takes 4. HP 56/60",
    ],
    "agility_a_scope": [
        troll("Mira", power="novice offensive A"),
        troll("Bram", power="adept agility A"),
        "Bram [2d6: 1 1]: Misses. Uses agility A.",
        "Mira [1d6: 4]: Offensive A hits for 5.",
        "Bram [2d6: 2 1]: Misses. HP 15/15",
        "Mira [2d6: 3 2]: Hits for 2.",
    ],
    "shielded_kid_damage": [
        boss(),
        "Nib: Kid, no lusus. HP 1/1",
        "Bram: Teen, starter weapon. Shields Nib. HP 20/20",
        "Nib [2d4: 2 3]: Bram takes 4 for him. Deals 0 damage.",
    ],
}

FALLEN_GRID = {
    "bp_rounding": [
        ranger("Ada", 70, bp=950),
        ranger("Bram", 30),
        "Ada: Bonus: Power Up / Current BP 1187, Base BP 950",
    ],
    "percent_reduction": [opening(), f"Ada: {strike(75, 9)}", f"{DEFLECTS} / HP 44/50"],
    "reduction_order": [
        opening(bram={"dr": 10}),
        "Ada: Standard: Star Fall (6d10) [1d100+20: 75], damage [6d10+1: 40]",
        f"{DEFLECTS} / HP 29/50",
    ],
    "percent_stacking": [
        opening(),
        f"Ada: {RAM}",
        "Bram: Standard Actions: none / HP 44/50 / Bashed. Current BP 950, Base BP 950",
        f"Ada: {RAM}",
        "Bram: Standard Actions: none / HP 38/50 / Bashed twice. Current BP 900, Base BP 900",
    ],
    "edge_threshold": [opening(bram={"bp": 1500}), f"Ada: {strike(75, 6)}", "Bram: HP 44/50"],
    "edge_bp": [
        ranger("Ada", 70),
        ranger("Bram", 30, bp=1400),
        waits("Ada"),
        "Bram: Bonus: Power Up / Current BP 1750, Base BP 1400",
        f"Ada: {strike(75, 6)}",
        "Bram: HP 44/50",
    ],
    "crit_vs_reactive": [
        opening(bram={"defense": 100}),
        f"Ada: {strike(116, 6)}",
        "Bram: Bonus (Reactive): Rapid Movement, +25 Defense / HP 50/50",
    ],
    "crit_bonus_side": [
        opening(),
        "Ada: Standard: Star Fall (6d10) [1d100+20: 116], damage [6d10+1: 25]",
        f"{DEFLECTS} / HP 27/50",
    ],
    "natural_roll": [opening({"bp": 2000}), f"Ada: {strike(117, 8, accuracy=25, modifier=4)}", "Bram: HP 37/50"],
    "dr_scope": [
        opening({"more": "Trait: Rushing (a miss deals 15% of its damage)"}, {"dr": 2}),
        "Ada: Standard: Star Fall (6d10) [1d100+20: 35], damage [6d10+1: 40] / Rushing applies on a miss.",
        "Bram: HP 46/50",
    ],
    "min_damage": [opening(bram={"dr": 4}), f"Ada: {strike(75, 3)}", "Bram: HP 49/50"],
    "temp_hp_order": [
        ranger("Ada", 70),
        ranger("Bram", 30),
        waits("Ada"),
        "Bram: Bonus: Barrier (gain 10 Temp HP) / HP 50/50, Temp HP 10",
        f"Ada: {strike(75, 6)}",
        "Bram: HP 44/50, Temp HP 10",
    ],
    "stat_block_moment": [
        opening({"more": "Morphing Pool 100"}),
        "Ada: Standard: Arc Lance (costs 10 Morphing Pool) [1d100+20: 35], damage [2d8+1: 9] / Morphing Pool 100",
    ],
    "ko_turn": [
        opening(bram={"hp": 5}),
        f"Ada: {strike(75, 6)}",
        f"Bram: Damage taken: 6 from Ada / HP 0/5 / {strike(80, 7)}",
        "Ada: Damage taken: 7 from Bram / HP 43/50",
    ],
}

BATTLES = {"hivestuck": HIVESTUCK, "fallen-grid": {key: [LIFE_OR_DEATH, *posts] for key, posts in FALLEN_GRID.items()}}
# Here the battle takes the default, which allows more, and the pin is on the other reading.
STRICTER = {"half_hour_anchor": "last-action", "lusus_block_is_ability": "yes"}
# A breach of these can only be a question: the rule is implied, or another open point may still allow it.
ONLY_ASKED = {"stat_block_moment", "ko_turn", "off_a_max_hp", "half_hour_anchor"}

every_setting = pytest.mark.parametrize(
    ("game", "setting"), [pytest.param(game, one, id=one.key) for game in BATTLES for one in GAMES[game].settings]
)


def audit(game, setting, pinned_since=None):
    reading = STRICTER.get(setting.key, next(iter(setting.readings)))
    pin = [f'pin: {setting.key}, reading = "{reading}", since = {pinned_since}'] if pinned_since else []
    return audit_script("\n".join([*pin, *BATTLES[game][setting.key]]), game)


@every_setting
def test_another_reading_passes_while_the_site_has_pinned_none(game, setting):
    if setting.key == "use_spent_on_miss":  # an overrun that depends on it is for staff to judge
        assert [found.verdict for found in serious(audit(game, setting))] == [Verdict.QUESTION]
    else:
        assert_passes(audit(game, setting))


@every_setting
def test_it_is_one_error_once_the_default_was_pinned_before_the_fight(game, setting):
    findings = serious(audit(game, setting, pinned_since="2024-02-01"))
    allowed = [[Verdict.ERROR], [Verdict.QUESTION]] if setting.key in ONLY_ASKED else [[Verdict.ERROR]]
    assert [found.verdict for found in findings] in allowed, f"got {told(findings)}"


@every_setting
def test_a_pin_dated_after_the_fight_changes_nothing(game, setting):
    assert audit(game, setting, pinned_since="2024-04-01").findings == audit(game, setting).findings
