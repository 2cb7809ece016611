import re
from dataclasses import replace
from random import Random

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.referee import audit_thread
from auditor.results import Check
from auditor.site import Site
from tests.games.halcyon.scraps import MATCH_UP, PLAIN, battle
from tests.labelled import THREADS
from tests.rules.battles import assert_found, assert_passes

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
