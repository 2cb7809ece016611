import re
from dataclasses import replace
from random import Random

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Check, Verdict
from auditor.site import Site
from tests.games.halcyon.scraps import MATCH_UP, PLAIN, battle
from tests.labelled import THREADS
from tests.rules.battles import assert_found, assert_passes, serious

FIXTURES = [load_fixture(path) for path in sorted((THREADS / "halcyon").glob("*.toml"))]
HONEST = [fixture for fixture in FIXTURES if not any(post.fault or post.may_ask for post in fixture.posts)]
WAYS_TO_WRITE_A_ROUND = [
    "Ash 3+4-4={d} / Briar 4+2-3=3 / Ash 20>17 | Briar 20>{hp}",
    "Ashfur rolls three and deals {d}, which brings Briarpelt to {hp}. Briarpelt rolls a four and deals three.",
    "Rolls: Ashfur 3, Briarpelt 4 / Ashfur deals {d} damage. Briarpelt deals 3 damage. / HP: Ashfur 17, Briarpelt {hp}",
    "Ashfur rolls 3, Briarpelt rolls 4. Briarpelt takes {d} and Ashfur takes 3. / Ashfur 17 HP, Briarpelt {hp} HP",
    "Ashfur hits Briarpelt for {d} (rolled 3) / Briarpelt hits Ashfur for 3 (rolled 4) / Ashfur: 17, Briarpelt: {hp}",
    "Ashfur 🎲3 → {d} dmg → Briarpelt {hp}/20 / Briarpelt 🎲4 → 3 dmg → Ashfur 17/20",
    "Ashfur [1d5: 3] + 4 - 4 = {d} / Briarpelt [1d5: 4] + 2 - 3 = 3 / Ashfur 17, Briarpelt {hp}",
    "Ashfur: 31d5 +4 -4 = {d} / Briarpelt: 41d5 +2 -3 = 3 / Ashfur 17, Briarpelt {hp}",
    "Ashfur rolls 3 (7 total) less Briarpelt's 4 mit: {d} damage / Briarpelt rolls 4: 3 dmg / Briarpelt {hp} HP",
    "Ashfur: roll 3, str +4, mit 4, dmg {d} / Briarpelt: roll 4, str +2, mit 3, dmg 3 / Briarpelt HP 20 - {d} = {hp}",
    "Ashfur - 3 - {d} damage / Briarpelt - 4 - 3 damage / Ashfur - 17 HP / Briarpelt - {hp} HP",
    "Ashfur's roll: 3. Damage to Briarpelt: {d}. / Briarpelt's roll: 4. Damage to Ashfur: 3. / Briarpelt has {hp} left",
    "Ashfur opens with a 3 and deals {d}. Briarpelt answers with a 4 and deals 3. Ashfur 17, Briarpelt {hp}.",
    "A 3 from Ashfur deals {d}, and a 4 from Briarpelt deals 3. Ashfur 17, Briarpelt {hp}.",
    "Ashfur hits Briarpelt with a 3, dealing {d}. Briarpelt catches Ashfur with a 4, dealing 3. Briarpelt {hp} HP",
    "A rolls 3, deals {d} / B rolls 4, deals 3 / A 17, B {hp}",
    "A: 3 + 4 - 4 = {d} / B: 4 + 2 - 3 = 3 / HP: A 17, B {hp}",
    "Ash gets a 3, so {d} damage. Br gets a 4, so 3 damage. Ash is at 17 and Br is at {hp}",
    "Ashfur rolled 3. Briarpelt takes {d}, going to {hp}. / Briarpelt rolled 4. Ashfur takes 3, going to 17.",
    "Ashfur rolls 3 for {d} damage / Briarpelt rolls 4 for 3 damage / Ashfur 17, Briarpelt {hp} / Fight 1 goes on.",
]
WAYS_TO_WRITE_A_MATCH_UP = [
    "Ashfur (Skilled/Trained) vs Briarpelt (Experienced/Experienced), 20 HP each",
    "Ashfur / HP 20 / Str. Skilled / Vit. Trained / Briarpelt / HP 20 / Str. Experienced / Vit. Experienced",
    "Ashfur has Skilled strength and Trained vitality. Briarpelt is Experienced in both. Both start on twenty health.",
    "Ashfur vs Briarpelt / Strength: Skilled vs Experienced / Vitality: Trained vs Experienced / HP: 20 vs 20",
    f"{MATCH_UP[5:]} / I stop the fight at 5 HP.",
    "Ashfur: +4 strength, 3 mitigation, 20 HP / Briarpelt: +2 strength, 4 mitigation, 20 HP",
]
TWO_HITS = "Ashfur rolls 2 for 2 damage / Briarpelt rolls 4 for 3 damage / "
BLOCKED = "Ashfur rolls 3 for 3 damage / Briarpelt rolls 1 for 0 damage"
EASILY_MISREAD = [
    "Ashfur: 3 + 4 - 4 = 3 (Briarpelt 20 - 3 = 17) / Briarpelt: 4 + 2 - 3 = 3 (Ashfur 20 - 3 = 17)",
    "Ashfur (20 HP) rolls 3 → 3 damage / Briarpelt (20 HP) rolls 4 → 3 damage",
    "Ashfur rolls 7 (3+4), Briarpelt takes 3 / Briarpelt rolls 6 (4+2), Ashfur takes 3",
    "Ashfur: rolled 2, takes 3, HP 17 / Briarpelt: rolled 4, takes 2, HP 18",
    TWO_HITS + "17 HP Ashfur, 18 HP Briarpelt",
    TWO_HITS + "Ashfur and Briarpelt are on 17 and 18",
    TWO_HITS + "Ashfur 17, Briarpelt 18 / Ashfur is 1 HP behind.",
    TWO_HITS + "Total damage taken: Ashfur 3, Briarpelt 2",
    BLOCKED + " / Hurt: Ashfur | Vulnerable: Briarpelt",
    BLOCKED + " / Ashfur counters for 2, so Briarpelt takes 5 total / Ashfur 20, Briarpelt 15",
    BLOCKED + ", and Ashfur snaps back for 2 / Ashfur 20, Briarpelt 15",
    BLOCKED + " / Briarpelt is countered for 2 / Ashfur 20, Briarpelt 15",
    "Ashfur 🎲5 → 5 to Briarpelt • advantage for Ashfur / Briarpelt 🎲4 → 3 to Ashfur",
    "Ashfur 🎲5 → 5 to Briarpelt • advantage / Briarpelt 🎲1 → 0 to Ashfur • vulnerable",
    "Ashfur rolls 3. Briarpelt blocks 4, going to 3. / Briarpelt rolls 4 for 3 damage / Ashfur 17, Briarpelt 17",
    "Ashfur rolls 1 and deals 1, and is now vulnerable to Briarpelt. Briarpelt rolls 2 and deals 1",
    "Ashfur rolls 2, and Briarpelt has a 4 to stop it, so 2 damage. Briarpelt rolls 2, so 1 damage.",
    TWO_HITS + "Ashfur is at 17 and Prickles is at 18",
    "Ashfur vs Briarpelt: 3 vs 4, 3 damage / Briarpelt vs Ashfur: 4 vs 3, 3 damage / Ashfur 17, Briarpelt 17",
    "Ashfur rolls 3 for 3 damage / Briarpelt rolls 3 for 2 damage / Both rolled 3! / Ashfur 18, Briarpelt 17",
    "Ashfur rolls 3 for 3 damage / Briarpelt rolls 4 for 3 damage / A 5 from Ashfur would have hurt.",
]


@pytest.mark.parametrize("way", EASILY_MISREAD)
def test_an_honest_round_that_is_easily_misread_accuses_nobody(way):
    audit = battle(f"Mod: Round 1 / {way}")
    assert (audit.findings, len(audit.encounters)) == ((), 1)


@pytest.mark.parametrize("way", WAYS_TO_WRITE_A_ROUND)
def test_a_round_is_read_however_it_is_written(way):
    assert_passes(battle("Mod: Round 1 / " + way.format(d=3, hp=17)))
    assert_found(battle("Mod: Round 1 / " + way.format(d=7, hp=13)), "HC-12")
    assert_found(battle("Mod: Round 1 / " + way.format(d=3, hp=16)), "HC-14")


@pytest.mark.parametrize("way", WAYS_TO_WRITE_A_MATCH_UP)
def test_a_match_up_is_read_however_it_is_written(way):
    audit = battle(PLAIN, match_up=f"Mod: {way}")
    assert_passes(audit)
    assert audit.posts[1].check is Check.CHECKED
    assert [fighter.starting_hp for fighter in audit.encounters[0].fighters] == [20, 20]


@pytest.mark.parametrize(
    "way",
    [
        "He rolls a 2 and deals 1. She rolls a 2 and deals {d}. Ashfur 16, Briarpelt {hp}.",
        "Her 2 makes 6 and does {d}. His 2 makes 4 and does 1. She has 16 left and he has {hp}.",
        "She rolls 2, and with his mitigation back at 4 he takes {d}. He rolls 2 and she takes 1. Briarpelt {hp} HP.",
    ],
)
def test_pronouns_are_followed_once_a_round_shows_who_is_who(way):
    first = "Mod: Round 1 / Ashfur rolls 3 and deals 3. He rolls 4 and deals 3. That leaves her on 17 and him on 17."
    assert_passes(battle(first, "Mod: Round 2 / " + way.format(d=2, hp=15)))
    assert_found(battle(first, "Mod: Round 2 / " + way.format(d=7, hp=10)), "HC-12")


@pytest.mark.parametrize(
    "way",
    [
        "She rolls 4 and deals 4. She rolls 2 and deals 1. Ashfur 16, Briarpelt 13.",
        "They roll 4 and deal 4. He rolls 2 and deals 1. Ashfur 16, Briarpelt 13.",
        "4 vs 2 / Ashfur deals 2, Briarpelt deals 3 / Ashfur 14, Briarpelt 15",
        "Ashfur gets a 2, plus 4, minus 4, so 2 damage. Prickles gets a 5, plus 2, minus 3, so 4 damage. Ashfur 13 HP",
    ],
)
def test_a_round_whose_rollers_are_guessed_has_no_errors(way):
    audit = battle(PLAIN, f"Mod: Round 2 / {way}")
    assert Verdict.ERROR not in {finding.verdict for finding in audit.findings}


@pytest.mark.parametrize("dice", ["Both roll 4.", "Ashfur and Briarpelt both roll a 4.", "They both rolled 4!"])
def test_one_die_may_be_given_for_both_cats(dice):
    way = "Mod: Round 1 / " + dice + " Ashfur deals {d}, Briarpelt deals 3. / Ashfur 17, Briarpelt {hp}"
    assert_passes(battle(way.format(d=4, hp=16)))
    assert_found(battle(way.format(d=7, hp=13)), "HC-12")


@pytest.mark.parametrize("dice", ["2 vs 4", "Rolls: 2 vs 4", "Ashfur vs Briarpelt: 2 vs 4"])
def test_two_dice_side_by_side_are_read_in_the_order_of_the_pair(dice):
    way = "Mod: Round 1 / " + dice + " / Ashfur deals {d}, Briarpelt deals 3 / Ashfur 17, Briarpelt {hp}"
    assert_passes(battle(way.format(d=2, hp=18)))
    assert_found(battle(way.format(d=7, hp=13)), "HC-12", verdict=Verdict.QUESTION)


def test_hp_over_a_group_is_for_that_group_alone():
    pairs = ["Ashfur (Able/Able) vs Briarpelt (Able/Able)", "Mintpaw (Able/Able) vs Rookpaw (Able/Able)"]
    blows = " / ".join(f"{cat} rolls 3 for 1 damage" for cat in ("Ashfur", "Briarpelt", "Mintpaw", "Rookpaw"))
    audit = battle(
        f"Mod: Round 1 / {blows}",
        match_up=f"Mod: Warriors, 20 HP each / {pairs[0]} / Apprentices, 10 HP each / {pairs[1]}",
    )
    assert [cat.starting_hp for fight in audit.encounters for cat in fight.fighters] == [20, 20, 10, 10]


def test_a_numbered_fight_can_be_given_to_its_winner():
    assert battle(PLAIN, "Mod: Fight 1 to Briarpelt.").encounters[0].winners == ("Briarpelt",)


def test_a_counter_that_neither_cat_earned_is_a_question_whoever_it_belongs_to():
    block = "Ashfur rolls 2 for 2 damage / Counter: 2 / Briarpelt rolls 4 for 3 damage / Ashfur 17, Briarpelt 16"
    assert_found(battle(f"Mod: Round 1 / {block}"), "HC-20", verdict=Verdict.QUESTION)


def test_a_hit_that_is_said_to_heal_is_a_question():
    way = "Mod: Round 1 / Ashfur rolls 2 for 2 damage / Briarpelt gets a 1, plus 2 is 3, minus 4 is -1, so {}"
    match_up = MATCH_UP.replace("Trained", "Experienced")
    assert_found(battle(way.format("Ashfur gets a point back"), match_up=match_up), "HC-13", verdict=Verdict.QUESTION)
    assert not serious(battle(way.format("nothing, and no it doesn't heal"), match_up=match_up))


@pytest.mark.parametrize("fixture", HONEST, ids=lambda fixture: fixture.title)
def test_an_honest_battle_is_detected_and_its_two_ledgers_agree(fixture):
    audit = audit_thread(as_thread(fixture), None, Site(staff=fixture.staff))
    assert audit.rules == "halcyon"
    assert all(fighter.hp == fighter.corrected_hp for fight in audit.encounters for fighter in fight.fighters)


@pytest.mark.parametrize("seed", range(36))
def test_damaged_posts_never_raise(seed):
    rng, fixture = Random(seed), FIXTURES[seed % len(FIXTURES)]
    pieces = [piece for post in fixture.posts for piece in re.findall(r"\w+|\W", post.body)]

    def damaged(body):
        kept = (piece if rng.random() > 0.08 else rng.choice([*pieces, ""]) for piece in re.findall(r"\w+|\W", body))
        return "".join(kept)

    posts = tuple(replace(post, body=damaged(post.body)) for post in fixture.copy())
    thread = as_thread(replace(fixture, posts=tuple(replace(post, later_body=None) for post in posts)))
    assert len(audit_thread(thread, "halcyon", Site(staff=fixture.staff)).posts) == len(thread.posts)
