"""Termina's sums, its ambiguities, and what must never be flagged."""

import pytest

from auditor.games.termina import GAME
from auditor.referee import audit_thread
from auditor.results import Check, Status, Verdict
from tests.games.termina.fights import ADA, BRAM, DUEL, MISSES, SIEGE, VOLLEY, score, termina, warden
from tests.rules.battles import assert_found, assert_passes
from tests.script import parse_script

WOUND = "Hit Roll 5, clash die 3: a wound."
GIANT = (
    "Ada: Ada, Ikana, leader, runner. Gilded Sword level 4. Silver Gerudo shield, Foresight, Battle Evasiveness."
    " / ES: 2 + 2 + 1 + 1 + 8 + 2 + 2 + 1 + 1 = 20"
)
ARMED = DUEL.replace("Short Bow level 1", "Chakram level 4")
DISARM = "Ada: 1, 1, 1 = 3. Miss.", MISSES[1], "Ada: 1, 3, 1 = 5. Miss. Bram is disarmed."


@pytest.mark.parametrize(
    ("listing", "total"),
    [
        ("Human, Razor Sword level 3, shield, runner", 12),
        ("Deku, Deku blade level 2, Foresight", 8),
        ("Gerudo, runner, riding level 3, Silver Gerudo Spear level 3", 11),
        ("Human, Long Bow level 4", 4),
        ("Human, Short Bow level 1, experience (6 Combats, 49 days)", 4),
    ],
)
def test_a_score_is_worked_out_from_its_sources(listing, total):
    assert_passes(termina(f"Ada: Ada, {listing}. ES {total}"))
    assert_found(termina(f"Ada: Ada, {listing}. ES {total + 1}"), "TM-10", verdict=Verdict.QUESTION)


@pytest.mark.parametrize(("wounds", "left"), [(1, 17), (2, 16), (3, 14)])
def test_wounds_come_off_the_uncapped_score(wounds, left):
    exchanges = [MISSES[0], f"Bram: 18 vs ES 17. {WOUND}"] * min(wounds, 2)
    exchanges += [MISSES[0], f"Bram: 17 vs ES 16. {WOUND}"] * (wounds - 2)
    audit = termina("staff: Warden", GIANT, BRAM, warden(*exchanges))
    assert_passes(audit)
    assert score(audit, "Ada") == left


def test_a_score_stops_at_three():
    audit = termina(DUEL, warden(f"Ada: 3, 4, 5 = 12. {WOUND}", MISSES[1], f"Ada: 3, 4, 5 = 12. {WOUND}"))
    assert score(audit, "Bram") == 3


@pytest.mark.parametrize(("die", "left"), [(4, 6), (5, 4)])
def test_the_last_die_tells_a_clash_from_a_wound(die, left):
    assert score(termina(DUEL, warden(f"Ada: 4, 4, 5 = 13. Hit Roll 3, next die {die}.")), "Bram") == left


def test_a_runner_uphill_in_snow_takes_five_turns():
    field = SIEGE.replace("Flat and dry", "Uphill, in snow").replace("walking", "skilled runner")
    assert_passes(termina(field, "Warden: Turns to the wall: Ada 5"))
    assert_found(termina(field, "Warden: Turns to the wall: Ada 3"), "TM-49")


def test_a_six_on_a_keg_carrier_kills():
    audit = termina(SIEGE, warden("Turn 1", "Bram fires at Ada: 2, hit. Area 6, the keg. The rest lose a turn."))
    assert_passes(audit)
    assert audit.encounters[0].fighters[0].condition == "dead"


# For each setting: a fight that only the second reading allows.
OTHER_READINGS = {
    "fatal_rule": (DUEL, warden("Ada: 3, 4, 2 = 9. Hit Roll 1, not fatal. Clash die 2, a clash.")),
    "es_tie": (DUEL, warden(f"Ada: 1, 2, 3 = 6 vs ES 6. Success. {WOUND}")),
    "wound_stack": (DUEL, warden(f"Ada: 3, 4, 5 = 12. {WOUND}", MISSES[1], f"Ada: 3, 4, 5 = 12. {WOUND} ES 4.")),
    "disarm_pattern": (DUEL, warden("Ada: 1, 3, 1 = 5. Miss.", MISSES[1], "Ada: 1, 1, 1 = 3. Miss. Bram is disarmed.")),
    "disarmed_es": (DUEL, warden(*DISARM, MISSES[1], MISSES[0])),
    "unarmed_clash": (DUEL, warden(*DISARM, MISSES[1], "Ada: 3, 4, 5 = 12. Hit Roll 5, clash die 2: a wound.")),
    "switch_turns": (ARMED, warden(*MISSES, "Ada switches to the Chakram.", *["Bram: 1, 1, 2 = 4. Miss."] * 2)),
    "switch_es": (ARMED, warden(*MISSES, "Ada switches to the Chakram.", MISSES[1])),
    "opening_flee": (DUEL, "Bram: Bram flees.", "Warden: Bram escapes."),
    "bow_advanced_bonus": ("Ada: Ada, human. Long Bow level 2. ES: 2 base + 1 race = 3",),
    "experience_total": ("Ada: Ada, human. Short Bow level 1. ES: 2 + 1 + 3 experience (4 Combats, 50 days) = 6",),
    "terrain_stack": (SIEGE.replace("Flat and dry", "Uphill, in snow"), "Warden: Turns to the wall: Ada 5"),
    "mixed_explosives": (SIEGE, VOLLEY, "Warden: 2 kegs and 4 bombs go off. The gate is destroyed."),
    "initiative_rounds": (
        DUEL,
        warden(
            MISSES[0],
            f"Bram: 3, 4, 5 = 12. {WOUND}",
            MISSES[0],
            f"Bram: 3, 4, 5 = 12. {WOUND}",
            "Bram: 1, 1, 1 = 3. Miss.",
        ),
    ),
}


def pinned(key, place):
    [setting] = [setting for setting in GAME.settings if setting.key == key]
    return f'pin: {key}, reading = "{list(setting.readings)[place]}", since = 2024-01-01'


@pytest.mark.parametrize("key", OTHER_READINGS)
def test_another_reading_is_no_error_until_the_default_is_pinned(key):
    def verdicts(*pin):
        return {found.verdict for found in termina(*pin, *OTHER_READINGS[key]).findings}

    assert Verdict.ERROR not in verdicts()
    assert verdicts(pinned(key, 1)) == set()
    assert verdicts(pinned(key, 0))


@pytest.mark.parametrize(
    ("key", "rule", "parts"),
    [
        ("disarm_needs_hit", "TM-41", (DUEL, warden(*DISARM))),
        ("chakram_in_spar", "TM-47", ("title: Spar", "Ada: Ada, human. Chakram level 2. ES: 2 + 1 + 1 = 4")),
        ("flee_extra_turns", "TM-31", (DUEL, warden(*MISSES), "Ada: Ada flees.", warden(MISSES[1]))),
        (
            "initiative_es",
            "TM-30",
            (
                "staff: Warden",
                GIANT,
                GIANT.replace("Ada", "Bram")
                .replace("Silver Gerudo shield, ", "")
                .replace("2 + 1 + 1 = 20", "1 + 1 = 18"),
                warden("Bram: 1, 2, 4 = 7. Miss."),
            ),
        ),
    ],
)
def test_a_pin_can_bar_what_the_default_allows(key, rule, parts):
    assert not [found for found in termina(*parts).findings if found.rule == rule]
    assert [found.rule for found in termina(pinned(key, 1), *parts).findings] == [rule]


def test_a_side_may_open_with_its_slower_fighter_until_the_order_by_score_is_pinned():
    cleo = "Cleo: Cleo, human. Standard Spear level 1. ES: 2 + 1 + 1 = 4"
    fight = DUEL, cleo, warden("Bram attacks Cleo: 1, 1, 1 = 3. Miss.")
    assert_passes(termina(*fight))
    assert_passes(termina(pinned("group_order", 1), *fight))
    assert_found(termina(pinned("group_order", 0), *fight), "TM-30", verdict=Verdict.QUESTION)


def test_a_fight_that_mixes_the_two_fatal_rules_is_a_question():
    spared = "Ada: 3, 4, 2 = 9. Hit Roll {}, not fatal. Clash die 2, a clash."
    audit = termina(DUEL, warden(spared.format(5), MISSES[1]), warden(spared.format(1)))
    assert_found(audit, "TM-34", verdict=Verdict.QUESTION)


@pytest.mark.parametrize(
    "parts",
    [
        pytest.param((ADA, BRAM, "Ada: She cuts him 3 times, and he yields."), id="told with no dice"),
        pytest.param((DUEL, warden("Ada: 3, 4, 2 = 9. Hit Roll 1, fatal.")), id="first-blow death"),
        pytest.param((DUEL, warden("Bram has the surprise.", MISSES[1], MISSES[0])), id="surprise"),
        pytest.param((DUEL, "Cleo: 20 rupees on Bram, at 3 to 1. My ES is 5.", warden(*MISSES)), id="onlooker"),
        pytest.param((DUEL, warden(*MISSES), "Bram: ooc: 1, 2, 4 against ES 8, a miss. Ugh."), id="dice talked of"),
        pytest.param((DUEL, warden(*MISSES), "Bram: If only I could switch to a bow."), id="a wish"),
        pytest.param((DUEL, warden(*MISSES), "Bram: Bram takes her blow on the haft, with no shield."), id="story"),
        pytest.param(
            (DUEL, warden("Ada: 3, 4, 2 = 9 vs ES 6. Miss."), "Warden: Correction: that succeeds. A wound, Bram ES 4."),
            id="announced correction",
        ),
        pytest.param(
            ("title: Spar", DUEL, warden("Ada: 3, 4, 2 = 9. Hit Roll 1, fatal.", MISSES[1])), id="spar goes on"
        ),
        pytest.param((DUEL, warden("The fairy takes 1 off his ES.", "Ada: 1, 1, 2 = 4 vs ES 5. Miss.")), id="fairy"),
        pytest.param(
            (
                DUEL,
                warden("Ada: [1d6: 3] and [1d6: 4] and [1d6: 5], a wound.", MISSES[1], "Ada: 1, 1, 1 vs ES 4. Miss."),
            ),
            id="an attack that was not read",
        ),
    ],
)
def test_never_flagged(parts):
    audit = termina(*parts)
    assert [found.message for found in audit.findings if found.verdict is not Verdict.NOTE] == []
    assert audit.encounters


def test_only_the_settings_make_an_overseer():
    audit = termina(ADA, BRAM, "Warden: Overseer here. Ada: 3, 4, 2 = 9 vs ES 6. Hit Roll 1, fatal.")
    assert (audit.status, audit.posts[-1].check, audit.encounters[0].winners) == (
        Status.INCOMPLETE,
        Check.UNCHECKED,
        (),
    )


def test_a_slip_parts_the_two_ledgers_and_is_reported_once():
    audit = termina(
        DUEL, warden(f"Ada: 3, 4, 5 = 12. {WOUND} ES 5.", MISSES[1]), warden("Ada: 1, 1, 2 = 4 vs ES 5. Miss.")
    )
    assert_found(audit, "TM-37", post=3)
    bram = audit.encounters[0].fighters[1]
    assert (bram.hp, bram.gauge.played, bram.gauge.corrected) == (None, 5, 4)


def test_the_game_is_detected():
    thread = parse_script(f"{DUEL}\n{warden(f'Ada: 3, 4, 5 = 12. {WOUND}')}", "termina").audit().thread
    assert audit_thread(thread).rules == "termina"


@pytest.mark.parametrize(
    "parts",
    [
        (DUEL, warden(f"Ada: 3, 4, 5 = 12 vs 6. {WOUND} Bram loses 2 ES.")),
        (DUEL, warden(f"Ada: 3, 4, 5 = 12 vs 6. {WOUND} Bram (ES 6) takes the penalty.")),
        (DUEL, warden("Ada: 1, 2, 2 = 5, miss. She stays at 8.")),
        (DUEL, warden(MISSES[0], "Ada is attacked by Bram: 1, 2, 4 = 7, miss.")),
        (DUEL, warden("Ada: 3, 4, 5 = 12. Hit Roll 5. Bram escapes death. Clash die 2.")),
        (DUEL, warden(*MISSES), "Bram: ooc: nice, she switched to the bow"),
        (DUEL, warden(*DISARM[:2], "Ada: 1, 3, 1 = 5. Five 1s! It spins away.", MISSES[1], "Ada: 1, 1, 1 vs 3, miss")),
        (ARMED, warden(*MISSES), "Ada: Chakram time.", warden("Bram: 1, 1, 1 = 3 vs 4, miss", MISSES[0])),
        ("Ada: Ada. Axe level 2, here to fight the Deku. ES: 2 base + 1 race + 3 axe = 6",),
        (SIEGE.replace("Flat and dry", "The snow has melted"), "Warden: Turns to the wall: Ada 4"),
        (SIEGE, warden("Turn 1", "Bram (Long Bow 2) fires 1 arrow at Ada, hitting on 1 or 2: 5, miss.")),
    ],
)
def test_words_that_could_be_misread_accuse_nobody(parts):
    assert_passes(termina(*parts))


def test_a_rider_with_a_sword_is_a_question_until_staff_say_what_the_list_means():
    rider = "Ada: Ada, human. Terminian Sword level 1. ES: 2 base + 1 race + 2 sword + 1 horseback = 6"
    assert_found(termina(rider), "TM-22", verdict=Verdict.QUESTION)
    assert_found(termina(pinned("mounted_weapons", 0), rider), "TM-22")
    assert_passes(termina(pinned("mounted_weapons", 1), rider))


def test_a_beaten_partner_may_spar_on_unless_a_pin_ends_the_spar():
    spar = "title: Spar", DUEL, warden("Ada: 3, 4, 2 = 9. Hit Roll 1, fatal.", MISSES[1])
    assert_found(termina(pinned("spar_fatal", 0), *spar), "TM-38", verdict=Verdict.QUESTION)


def test_a_retreat_may_count_only_the_ground_covered():
    stopped = warden("Turn 1: Ada 1/4", "Bram fires at Ada: 2, hit. Area 3, left arm.", "Turn 2", "Turn 3")
    retreat = SIEGE, stopped, "Ada: Ada retreats.", "Warden: Ada needs 1 to get clear."
    assert_passes(termina(*retreat))
    assert_found(termina(pinned("retreat_turns", 0), *retreat), "TM-66")


def test_wounds_may_stop_at_the_floor_before_a_better_weapon_is_drawn():
    archer = "Bram: Bram, Goron. Short Bow level 1, then Axe level 3. ES: 2 base + 1 race = 3"
    turns = warden("Ada: 3, 4, 5 = 12. Hit Roll 5, a wound.", "Bram switches to the axe.", "Ada: 1, 1, 1 = 3. Miss.")
    parts = "staff: Warden", ADA, archer, turns, warden(MISSES[1], "Ada: 1, 2, 2 = 5 vs ES 8. Miss.")
    assert_passes(termina(*parts))
    assert_found(termina(pinned("floor_storage", 0), *parts), "TM-16")


@pytest.mark.parametrize(
    "talk", ["Bram avoids dropping to 4.", "So Bram doesn't fall to 4.", "Next roll at 9 tonight."]
)
def test_talk_after_a_clash_gives_no_score(talk):
    assert_passes(termina(DUEL, warden(f"Ada: 4, 1, 4 = 9 vs ES 6. Hit Roll 6. Clash die 2, a clash. {talk}")))
