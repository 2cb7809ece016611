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
