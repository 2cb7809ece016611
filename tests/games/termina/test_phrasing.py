"""Kinds of phrasing. Each is read when it is right, and faulted when one figure in it is wrong."""

from dataclasses import replace
from random import Random

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Verdict
from auditor.site import Site
from tests.games.termina.fights import DUEL, MISSES, SIEGE, VOLLEY, score, termina, warden
from tests.labelled import THREADS
from tests.rules.battles import assert_found, assert_passes

FIXTURES = sorted((THREADS / "termina").glob("*.toml"))


@pytest.mark.parametrize(
    "text",
    [
        "Ada (Zora) / Razor Sword, level 2 / Base: 2 / Race: +1 / Weapon: +{0} / Advanced: +1 / ES: {1}",
        "Ada, Zora, Razor Sword lv2. ES = 2 + 1 + {0} + 1 = {1}",
        "Ada the Zora has a level two Razor Sword. 2 for base, 1 for race, {0} for the sword, 1 for advanced: {1} ES.",
        "Ada | Zora | Razor Sword L2 / ES {1} (base 2, zora 1, weapon level {0}, advanced weapon 1)",
        "Ada, Zora. Base 2. Race 1. Razor Sword (level 2): {0}. Advanced weapon: 1. Evasiveness Score: {1}",
        "Ada, Zora / +2 base / +1 race / +{0} Razor Sword (lvl 2) / +1 advanced weapon / = {1}",
        "Ada, Zora / Weapon: Razor Sword / Weapon level: 2 / ES: 2 + 1 (race) + {0} (2X) + 1 (adv) = {1}",
        "Ada, Zora, aged 24. Razor Sword lv 2, no shield, leather armour. base 2 race 1 sword {0} adv 1 total {1}",
        "Ada, Zora. Razor Sword level 2 (2 x 2 = {0}), advanced +1, race +1, base 2. ES {1}",
    ],
)
def test_set_ups(text):
    assert_passes(termina(f"Ada: {text.format(4, 8)}"))
    assert_found(termina(f"Ada: {text.format(6, 10)}"), "TM-12")


@pytest.mark.parametrize(
    "text",
    [
        "Ada rolls 12 (3, 4, 5) and beats his 6. Hit Roll: 5 (non-fatal). Clash: {} (contact). Bram drops to 4.",
        "Ada attacks Bram. / 3d6: 3 + 4 + 5 = 12 > 6 / Hit Roll (d6): 5 / Clash roll: {} / Wounded. ES 6 -> 4",
        "ada 3/4/5 =12, hit. hit die 5, second die {}, wound, bram es 4",
        "Ada: three, four and five makes twelve. Success. Five on the Hit Roll, {} on the clash die. Bram is cut.",
        "Ada: 3d6 = 12 vs 6, success. Hit roll 5 (fatal on 1-2), then {}. Wound: -2 ES, Bram now at 4.",
        "Ada: [3d6: 12] against ES 6. Hit Roll [1d6: 5], clash die [1d6: {}]. A wound.",
        "Ada: 3 4 5 (12) ✓ HR 5, contact {} = wound. Bram 6→4",
        "Ada's attack: 3, 4, 5 (12). Bram's ES is 6, so it lands. I roll a 5 for the Hit Roll, and she needed a 1 or 2."
        " The next die comes up {}, so he is wounded and his ES goes from 6 to 4.",
        "Ada (ES 8) vs Bram (ES 6) / Ada: 3, 4, 5 = 12. Hit! Hit Roll = 5, Bram survives."
        " Odd/even roll = {}. Wounded (6 - 2 = 4).",
    ],
)
def test_attacks(text):
    audit = termina(DUEL, warden(text.format(3), MISSES[1], "Ada: 1, 1, 1 = 3 vs ES 4. Miss."))
    assert_passes(audit)
    assert score(audit, "Bram") == 4
    assert_found(termina(DUEL, warden(text.format(2))), "TM-35")


@pytest.mark.parametrize(
    "text",
    [
        "Ada: 1, 2, 2 = 5, needs 7 to hit. No good.",
        "Ada lunges at Bram, but 1, 2 and 2 is only 5 and she does not get through.",
        "Ada: 1, 2, 2 = 5. Not a success.",
        "Ada: 1, 2, 2 = 5, which fails to connect. / Nobody is wounded yet.",
        "Ada: 1, 2, 2 = 5. Her cut finds only air.",
        "Ada: 1, 2, 2 = 5. She hits the fence post.",
        "Ada: 1, 2, 2 = 5, and Bram parries with ease.",
        "Ada: 1, 2, 2 = 5. / The lantern dies, and the two of them circle in the dark.",
    ],
)
def test_misses(text):
    audit = termina(DUEL, warden(text, MISSES[1], MISSES[0]))
    assert_passes(audit)
    assert score(audit, "Bram") == 6


@pytest.mark.parametrize(
    "text",
    [
        "Bram (level 2) shoots at Ada, rolls {}: a hit. Hit area: 2 (right leg).",
        "Bram -> Ada: d6 = {} vs level 2, HIT, area 2, right leg",
        "Bram looses an arrow at Ada. {}, and it hits. Location roll 2: right leg.",
        "Bram fires at Ada (needs 1-2): {}. Hit! / Area: 2, right leg.",
    ],
)
def test_shots(text):
    assert_passes(termina(SIEGE, warden("Turn 1", text.format(2))))
    assert_found(termina(SIEGE, warden("Turn 1", text.format(3))), "TM-51")


@pytest.mark.parametrize(
    "text",
    [
        "Warden: Turn 2 / Bram fires at Ada: 5. The arrow hits the mud by her head.",
        "Warden: Turn 2 / Bram fires at Ada: 4, no hit.",
        "Warden: Turn 4 / Ada sets her keg: 1 keg of the 3 needed. The wall holds, but a merlon falls.",
        "Warden: Turn 4 / Ada lights 1 keg. Two more and the wall comes down.",
        "Warden: Battle over. Bram gets 1 Battle Experience.",
    ],
)
def test_honest_words_in_a_battle(text):
    assert_passes(termina(SIEGE, VOLLEY, text))


@pytest.mark.parametrize("shield", ["silver gerudo sheild +2", "silver gerudo shiled +2", "+2 pavise"])
def test_a_bonus_under_a_misspelt_or_unknown_name_is_not_questioned(shield):
    audit = termina(f"Ada: Ada, Gerudo. Gerudo spear level 1 +2, {shield}, race +1, base 2, ES 7")
    assert not audit.findings


def test_a_first_attack_that_names_nobody_goes_to_the_higher_score():
    attack = "The better ES leads off. I threw 3, 5 and 4, a success. Hit Roll 5, clash die {}, so a wound."
    assert_passes(termina(DUEL, warden(attack.format(3))))
    assert score(termina(DUEL, warden(attack.format(3))), "Bram") == 4
    assert_found(termina(DUEL, warden(attack.format(4))), "TM-35")


def test_a_shot_under_another_name_is_the_only_archers():
    shot = "Turn 1. the old man shoots Ada, gets a {}, a hit. Area roll {}, right arm."
    assert_passes(termina(SIEGE, warden(shot.format(2, 4))))
    assert_found(termina(SIEGE, warden(shot.format(2, 5))), "TM-52")
    assert_found(termina(SIEGE, warden(shot.format(3, 4))), "TM-51", verdict=Verdict.QUESTION)


@pytest.mark.parametrize(("ending", "winners"), [("Ada wins.", ["Ada"]), ("The siege goes on.", [])])
def test_a_battle_is_won_only_by_the_overseers_word(ending, winners):
    armed = SIEGE.replace("Hookshot,", "Axe level 2, Hookshot,")
    audit = termina(armed, VOLLEY, warden("Ada: 3, 4, 5 = 12. Hit Roll 1, fatal.", ending))
    assert list(audit.encounters[0].winners) == winners


@pytest.mark.parametrize(
    ("welcome", "rules"),
    [
        ("Edda makes five of you. You're in as of now.", ["TM-05"]),
        ("Edda makes five of you, so she waits.", []),
        ("Edda makes five of you. She's in now if someone falls.", []),
        ("Edda makes five of you. She's in now, and Dov drops out.", []),
        ("Edda, you're in now.", []),
    ],
)
def test_a_fifth_fighter_who_is_let_in_at_once(welcome, rules):
    setups = [
        f"{name}: {name}, human. Axe level 2. ES: 2 + 1 + 3 = 6" for name in ("Ada", "Bram", "Cleo", "Dov", "Edda")
    ]
    first = warden("Ada attacks Bram: 1, 2, 2 = 5. Miss.", "Cleo attacks Dov: 1, 1, 2 = 4. Miss.")
    audit = termina("staff: Warden", *setups, first, warden(welcome))
    assert [found.rule for found in audit.findings] == rules


@pytest.mark.parametrize(
    ("move", "rules"),
    [
        ("He pulls out a Gilded Sword, level 2.", ["TM-08"]),
        ("He eyes her Gilded Sword, level 2 at least.", []),
        ("She pulls out the sword, level 2.", []),
    ],
)
def test_a_drawn_weapon_of_another_make_is_not_the_foes(move, rules):
    assert [found.rule for found in termina(DUEL, warden(*MISSES), f"Bram: {move}").findings] == rules


def damaged(rng, post):
    words = post.body.split(" ")
    for _ in range(3):
        at = rng.randrange(len(words))
        words[at] = rng.choice(("", "0", "7", "99999", "(", "ES", "switches", "disarmed", "\n", rng.choice(words)))
    return replace(post, body=" ".join(words))


@pytest.mark.parametrize("seed", range(24))
def test_damaged_posts_never_raise(seed):
    rng, fixture = Random(seed), load_fixture(FIXTURES[seed % len(FIXTURES)])
    posts = tuple(damaged(rng, post) for post in fixture.posts if rng.random() < 0.9)
    thread = as_thread(replace(fixture, posts=posts))
    assert len(audit_thread(thread, "termina", Site(staff=fixture.staff)).posts) == len(thread.posts)


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_the_two_ledgers_part_only_after_a_finding(path):
    fixture = load_fixture(path)
    audit = audit_thread(as_thread(fixture), "termina", Site(staff=fixture.staff))
    parted = any(entry.played != entry.corrected for entry in audit.encounters[0].entries)
    assert not parted or any(found.verdict is not Verdict.NOTE for found in audit.findings)
