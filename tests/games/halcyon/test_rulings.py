import pytest

from auditor.results import Check, Stakes, Status, Verdict
from auditor.site import Site
from tests.games.halcyon.scraps import FIVE, FIVE_AND_ONE, MATCH_UP, PLAIN, SECOND, battle, pin, rolled
from tests.rules.battles import assert_found, assert_passes, hp, serious

EQUALS = MATCH_UP.replace("Skilled", "Experienced").replace("Trained", "Experienced")
STURDY = MATCH_UP.replace("20 HP", "60 HP")


def test_an_experienced_4_against_experienced_vitality_deals_2():
    assert_passes(battle(rolled(1, (4, 2), (4, 2), (18, 18)), match_up=EQUALS))
    assert_found(battle(rolled(1, (4, 6), (4, 2), (18, 14)), match_up=EQUALS), "HC-12")


@pytest.mark.parametrize(("second", "third", "left"), [(12, 0, 1), (9, 2, 2), (6, 2, 5)])
def test_the_way_that_doublings_stack_decides_stalwart_and_every_later_round(second, third, left):
    audit = battle(
        FIVE_AND_ONE, rolled(2, (3, second), (4, 3), (17, 13 - second)), rolled(3, (2, third), (2, 1), (16, left))
    )
    assert_passes(audit)
    assert (hp(audit, "Ashfur"), hp(audit, "Briarpelt")) == (16, left)


ZERO_WITH_ADVANTAGE = [rolled(1, (3, 3), (5, 4), (16, 17)), rolled(2, (3, 3), (1, 0), (16, 14))]
TEN_WITH_COUNTER = [rolled(1, (5, 5), (4, 3), (57, 55)), rolled(2, (4, 8), (1, 0), (57, 45), "Ashfur counters for 2")]
TWELVE_TWICE = [
    rolled(1, (5, 5), (1, 0), (60, 55)),
    rolled(2, (5, 20), (1, 0), (60, 35), "Ashfur gains Advantage", "Briarpelt is Vulnerable"),
    rolled(3, (5, 12), (2, 1), (59, 23)),
]
SHEET = "sheet: Briarpelt, stats = { rank = 2 }"
OTHER_READINGS = [
    ("double_stack", "x4", [FIVE_AND_ONE, rolled(2, (3, 9), (4, 3), (17, 4))], MATCH_UP),
    ("vulnerable_start", "next-round", [rolled(1, (3, 6), (1, 0), (20, 14))], MATCH_UP),
    ("crit_fail_damage", "deals", [rolled(1, (1, 0), (4, 3), (17, 20))], MATCH_UP),
    ("crit_basis", "die", [rolled(1, (3, 3), (3, 2), (18, 17)), rolled(2, (2, 2), (4, 6), (12, 15))], MATCH_UP),
    ("status_spent_on_zero", "spent", [*ZERO_WITH_ADVANTAGE, rolled(3, (2, 4), (4, 6), (10, 10))], MATCH_UP),
    (
        "status_refresh",
        "renews",
        [FIVE, rolled(2, (5, 10), (2, 1), (16, 5)), rolled(3, (4, 2), (2, 1), (15, 3))],
        MATCH_UP,
    ),
    ("counter_chance", "always", [rolled(1, (3, 3), (1, 0), (20, 17), "Ashfur's counter misses")], MATCH_UP),
    (
        "counter_timing",
        "same-round",
        [rolled(1, (2, 2), (1, 0), (20, 18)), rolled(2, (2, 4), (2, 1), (19, 13), "Ashfur counters for 1")],
        MATCH_UP,
    ),
    ("counter_interacts", "apart", [FIVE, rolled(2, (2, 4), (1, 0), (17, 7), "Ashfur counters for 4")], MATCH_UP),
    ("counter_on_exact", "lower", [FIVE_AND_ONE], MATCH_UP),
    ("stalwart_basis", "hp-lost", [*TEN_WITH_COUNTER, rolled(3, (3, 6), (2, 1), (56, 39))], STURDY),
    ("stalwart_stack", "renews", [*TWELVE_TWICE, rolled(4, (5, 2), (2, 1), (58, 21))], STURDY),
    ("mitigation_rank", "vitality", [SHEET, rolled(1, (3, 5), (4, 3), (17, 15))], MATCH_UP),
    (
        "rank_lock",
        "start",
        [PLAIN, "Mod: Ashfur is now Talented in Strength.", rolled(2, (2, 3), (2, 1), (16, 14))],
        MATCH_UP,
    ),
]


@pytest.mark.parametrize(
    ("setting", "reading", "posts", "match_up"), OTHER_READINGS, ids=[one[0] for one in OTHER_READINGS]
)
def test_a_reading_passes_until_the_site_pins_another(setting, reading, posts, match_up):
    assert_passes(battle(*posts, match_up=match_up))
    assert len(serious(battle(pin(setting, reading), *posts, match_up=match_up))) == 1


def test_a_double_knockout_is_left_to_staff_unless_hits_land_in_order():
    frail, last = MATCH_UP.replace("20 HP", "3 HP"), rolled(1, (3, 3), (4, 3), (0, 0))
    assert battle(last, match_up=frail).encounters[0].winners == ()
    assert battle(pin("round_order", "posted"), last, match_up=frail).encounters[0].winners == ("Ashfur",)


NEVER_FLAGGED = {
    "two rounds in a post": [f"{PLAIN} / {SECOND[5:]}"],
    "a round added by edit": [PLAIN, "Wren: Ashfur hissed.", f"later, post 2 reads: {PLAIN[5:]} / EDIT: {SECOND[5:]}"],
    "an extra die for a counter": [
        rolled(1, (3, 3), (1, 0), (20, 16), "Ashfur's counter: rolls a 4 on the d6, 1 damage")
    ],
    "damage from a 1": [rolled(1, (1, 1), (4, 3), (17, 19))],
    "both statuses on one cat": [rolled(1, (1, 1), (4, 3), (17, 19)), rolled(2, (5, 5), (2, 2), (15, 14))],
    "a player retelling a round": [
        PLAIN,
        "Wren: OOC: so round 1, Ashfur rolled 3 for 3 damage, Briarpelt rolled 4 for 3?",
    ],
    "a player hoping": [PLAIN, "Wren: OOC: if I roll a 5 myself next that's 5 damage"],
    "staff going over a round": [
        FIVE,
        "Mod: In round 1 Ashfur rolled 5 for 5 damage, yes.",
        rolled(2, (2, 4), (2, 1), (16, 11)),
    ],
    "a correction": [rolled(1, (3, 3), (4, 3), (17, 18)), "Mod: Oops, Briarpelt is on 17.", SECOND],
    "a missing round": [PLAIN, rolled(3, (2, 4), (2, 1), (9, 8)), rolled(4, (2, 2), (2, 1), (8, 6))],
    "an announced new roll": [PLAIN, f"later, post 2 reads: {FIVE[5:]} / EDIT: I copied the wrong die."],
    "a reworded round": [PLAIN, f"later, post 2 reads: {PLAIN[5:].replace('rolls', 'gets a')}"],
}


@pytest.mark.parametrize("posts", NEVER_FLAGGED.values(), ids=NEVER_FLAGGED)
def test_honest_play_is_not_flagged(posts):
    assert_passes(battle(*posts))


def test_an_agreed_ending_names_a_winner_with_both_standing():
    assert battle(PLAIN, "Mod: Briarpelt yields.").encounters[0].winners == ("Ashfur",)


def test_a_slip_that_fells_a_cat_is_one_finding_and_shows_in_the_stakes():
    audit = battle(rolled(1, (3, 6), (4, 3), (3, 0)), match_up=MATCH_UP.replace("20 HP", "6 HP"))
    assert_found(audit, "HC-18")
    assert audit.encounters[0].stakes is Stakes.FIGHT_GOES_ON


def test_an_inferred_mitigation_is_a_question_until_the_site_confirms_it():
    post = "Mod: Round 1 / Ashfur: 3+4-4 = 3 / Briarpelt: 4+2-1 = 5 / HP: Ashfur 15, Briarpelt 17"
    assert_found(battle(post), "HC-10", verdict=Verdict.QUESTION)
    assert_found(battle(post, site=Site(mitigation={"trained": 3})), "HC-10")
    assert_passes(battle(post, site=Site(mitigation={"trained": 1})))


def test_no_hp_is_invented():
    audit = battle(PLAIN.rpartition(" / ")[0], match_up=MATCH_UP.replace(", 20 HP", ""))
    assert_passes(audit)
    assert [fighter.hp for fighter in audit.encounters[0].fighters] == [None, None]


def test_with_no_staff_named_the_sums_are_checked_and_the_report_says_what_was_not():
    audit = battle(rolled(1, (3, 3), (4, 3), (17, 18)), staff=None)
    assert_found(audit, "HC-14")
    assert any("--staff" in limit for limit in audit.limits)


def test_saying_so_makes_nobody_staff():
    assert_found(battle(PLAIN, SECOND.replace("Mod:", "Wren: Official staff roll /")), "HC-04")


def test_a_round_that_cannot_be_read_is_unchecked_and_blames_no_later_one():
    audit = battle(PLAIN, "Mod: Round 2 / he managed 5 and she 4, so 5 and 3", rolled(3, (2, 4), (2, 1), (13, 8)))
    assert (audit.posts[2].check, audit.status, serious(audit)) == (Check.UNCHECKED, Status.INCOMPLETE, [])


@pytest.mark.parametrize("edit", [f"reads: {FIVE[5:]}", "reads: Round 1", "is gone"])
def test_a_typed_die_that_is_changed_or_removed_is_changed_evidence(edit):
    audit = battle(PLAIN, f"later, post 2 {edit}")
    assert [(found.verdict, found.rule) for found in serious(audit)] == [(Verdict.CHANGED, "HC-07")]


def test_a_vulnerable_that_is_spent_at_once_was_still_earned():
    stumble = "Briarpelt starts badly, with a 1, and deals 0. Briarpelt is Vulnerable. Ashfur rolls 3 and deals 6."
    assert not serious(battle(f"Mod: Round 1 / {stumble} / Ashfur 20, Briarpelt 14"))


def test_a_wrong_mitigation_is_not_excused_by_statuses_that_were_lost_track_of():
    blows = "Ashfur rolls 2, minus 4, 2 damage / Briarpelt rolls 2, minus 1, 3 damage"
    assert serious(battle(PLAIN, f"Mod: Round 3 / {blows}"))
