"""What a player says beside the bookkeeping: it may explain a figure, give a slip away, or mean nothing."""

import pytest

from auditor.results import Check, Verdict
from auditor.site import Site
from tests.rules.battles import assert_found, assert_passes, fallen_grid, hp, opening, ranger, serious, strike, waits

DEADLY = "title: [Life or Death] The toll bridge"
INTRODUCED = ranger("Ada", 70), ranger("Bram", 30)
STATS = "HP 50/50, Melee Accuracy +20, Defense 50, Damage Modifier +1, DR 0"
THREE_STRIKES = f"{strike(30, 4)} / {strike(30, 4)} / {strike(30, 4, action='Bonus')}"
GLOVES = "Ada: Bonus: Gloves (item, first Strike of the fight does +2)"
MOMENTUM = "Momentum x{} (trait: I gain one stack at the end of any turn I attacked in. Each stack is +1 damage.)"


def test_a_row_of_stats_outranks_a_remark_that_names_one():
    assert_passes(fallen_grid(opening(), f"Ada: {strike(30, 4)} / The damage has my +2 from Edge in it. / {STATS}"))


def test_a_higher_stat_under_a_new_label_is_only_a_question():
    posts = opening(), f"Ada: Bonus: none / {STATS}", waits("Bram")
    assert_found(fallen_grid(*posts, "Ada: Bonus: none / HP 50/50, Dmg +9"), "FG-07", verdict=Verdict.QUESTION)
    assert_found(fallen_grid(*posts, "Ada: Bonus: none / HP 50/50, Damage Modifier +9"), "FG-07")


def test_a_bonus_that_another_action_claims_is_only_a_question():
    audit = fallen_grid(opening(), f"Ada: At-will: cash in all 3 for +6 / {strike(75, 12, modifier=7)}")
    assert Verdict.ERROR not in {found.verdict for found in serious(audit)}


def test_stacks_that_are_cashed_in_are_put_down_to_their_trait():
    trait = "Trait - Grudge: i get a stack any turn i take damage. at-will, cash them in for +2 dmg each on one attack"
    turn = f"Ada: third grudge stack / At-will: cash in all 3 for +6 / {strike(75, 12, modifier=7)}"
    audit = fallen_grid(opening({"more": trait}), turn)
    assert_passes(audit)
    assert ("Grudge", "+6 damage") in [(one.name, one.gain) for one in audit.unknown_abilities]


def test_an_ellipsis_after_a_label_is_a_colon():
    assert_passes(fallen_grid(*INTRODUCED, "Ada: Bonus... Snow Fort, 10 MP, 8 temp HP / HP... 50 of 50 / Temp... 8"))


def test_a_bonus_that_is_dealt_is_damage():
    assert_passes(fallen_grid(*INTRODUCED, GLOVES, waits("Bram"), f"Ada: {strike(75, 9, modifier=3)}"))


def test_growth_from_another_thread_is_not_put_down_to_an_ability():
    posts = *INTRODUCED, GLOVES, waits("Bram")
    raised = "Bonus: none / HP 50/50, Melee Accuracy +35"
    assert_found(fallen_grid(*posts, f"Ada: My training got graded, so it is 35 now. / {raised}"), "FG-07")
    assert_found(fallen_grid(*posts, f"Ada: {raised}"), "FG-07", verdict=Verdict.QUESTION)


def test_a_spar_is_no_licence_to_raise_a_stat():
    turn = "Ada: At-will: since you can adjust defense in a spar im setting mine to {0} / HP 50/50, Defense {0}"
    assert_found(fallen_grid(opening(), turn.format(75)), "FG-68", verdict=Verdict.QUESTION)
    assert_passes(fallen_grid(opening(), turn.format(40)))


def test_a_critical_called_on_a_total_in_a_later_line_is_the_attackers_slip():
    attack = f"Ada: {strike(98, 8)} / Bonus: none / 98 on Bram, that's over 95 so CRIT!!"
    assert_found(fallen_grid(opening(), attack, "Bram: HP 37/50"), "FG-44", post=5)
    assert_passes(fallen_grid(opening(), attack, "Bram: HP 42/50"))


def test_a_critical_is_no_escape():
    flees = "Ada: Flee attempt: [1d100: 98] / "
    claim = "98!!! That's a critical so it's an automatic success, she's out of the yard and gone!"
    assert_found(fallen_grid(DEADLY, opening(), flees + claim), "FG-77")
    assert_passes(fallen_grid(DEADLY, opening(), flees + "98!!! A crit any other day, and she almost made it."))


@pytest.mark.parametrize(
    "words",
    ["she bounces up and down menacingly, no actions!!", "Passing on all three actions.", "So nothin on all three."],
)
def test_a_first_turn_spent_on_nothing_is_a_turn(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words} / {STATS}")
    assert_passes(audit)
    assert not audit.posts[-1].opening


def test_taking_no_actions_does_not_deny_leaving():
    leaves = "Ada: no actions, I'm leaving the spar! I'll put the loss on my sheet. / HP 50/50"
    audit = fallen_grid(opening(), f"Ada: {strike(30, 4)}", f"Bram: {strike(30, 4)} / HP 50/50", leaves)
    assert audit.encounters[0].winners == ("Bram",)


def test_a_stack_count_is_read_before_its_rule_in_brackets():
    posts = opening({"more": MOMENTUM.format(0)}), f"Ada: {strike(30, 4)} / {MOMENTUM.format(1)}", waits("Bram")
    assert_passes(fallen_grid(*posts, f"Ada: {strike(30, 4)} / {MOMENTUM.format(2)}"))
    audit = fallen_grid(*posts, f"Ada: {strike(30, 4)} / {MOMENTUM.format(3)}")
    assert_found(audit, "FG-19", verdict=Verdict.QUESTION)


@pytest.mark.parametrize(
    "words",
    [
        "She declines all three of her actions.",
        "Nowt from me this turn, standards or bonus.",
        "sitting on all 3 actions",
        "I do nothing with my actions. After me it is Bram.",
    ],
)
def test_declining_every_action_in_a_sentence_is_a_turn(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words} / {STATS}")
    assert_passes(audit)
    assert not audit.posts[-1].opening


def test_a_remark_on_edge_ranks_below_a_stat_on_its_own_line():
    turn = "Ada: Note: no Edge yet. +2 dmg and +2 DR, if it comes / Bonus: none / HP 50/50 / Damage +1 / DR 0"
    assert not serious(fallen_grid(opening(), turn))


def test_an_ability_after_a_traded_action_is_used():
    turn = "Ada: Standard turned into a Bonus: Halo, 7 pool, for 8 temporary HP. / HP 50/50, Temp HP 8"
    assert_passes(fallen_grid(*INTRODUCED, turn))


def test_temporary_hp_is_not_added_to_the_maximum_before_it():
    turn = "Ada: Bonus: Mitts, 5 MP, 6 temp HP / Ada is at 50 HP out of 50 plus 6 temporary, Defense 50, DR 0."
    assert_passes(fallen_grid(*INTRODUCED, turn))


def test_an_attack_named_by_another_action_is_paid_for_once():
    hammer = "Standard: Iron Hammer (melee, 2d8, 10 MP) [1d100+20: 30], damage [2d8+1: 9]"
    first = f"Ada: {hammer} / HP 50/50, MP 90"
    second = f"Ada: At-Will: shout on Iron Hammer. / {hammer} / HP 50/50, MP 80"
    assert_passes(fallen_grid(opening({"more": "MP 100"}), first, "Bram: Bonus: none / HP 50/50", second))


def test_rushing_claimed_in_a_long_remark_while_holding_back():
    posts = opening({"more": "Trait: Rushing (a miss deals 15% of its damage)"})
    turn = f"Ada: Holding back her accuracy. / {strike(30, 9, accuracy=5)} / That one misses, but Rushing "
    assert_found(fallen_grid(posts, turn + "deals you 1 from it."), "FG-71")
    assert not serious(fallen_grid(posts, turn + "deals you 1 from it only when I try."))


def test_an_attack_counted_against_the_wrong_fighter_accuses_nobody():
    posts = ranger("Ada", 70), ranger("Cleo", 50), ranger("Bram", 30), waits("Ada", "Cleo", "Bram")
    attacks = f"Ada: {strike(75, 9)} / {strike(75, 4)}"
    audit = fallen_grid(DEADLY, *posts, attacks, "Cleo: Bonus: none / HP 41/50", "Bram: Bonus: none / HP 37/50")
    assert [found.verdict for found in serious(audit)] == [Verdict.QUESTION]


@pytest.mark.parametrize(
    "words",
    [
        "Next turn: Power Up as my bonus action, promise",
        "OOC: should have used Deflect as my bonus action",
        "Reaction: didn't need one",
        "First Strike hits. Bonus Strike misses.",
        "Standard 1 (75) hits",
    ],
)
def test_talk_of_other_turns_spends_no_action(words):
    assert_passes(fallen_grid(opening(), f"Ada: {words} / {THREE_STRIKES}"))


def test_counting_the_opponents_strikes_grants_no_extra_action():
    turn = f"Bram: The first and third Strikes hit for 9 and 7. / {THREE_STRIKES} / {strike(30, 4, action='Bonus')}"
    assert_found(fallen_grid(opening(), f"Ada: {strike(30, 4)}", turn), "FG-22")


def test_strikes_that_share_an_accuracy_roll_are_found():
    turn = "Ada: Standards: Strike x2 [1d100+20: 75] / first [1d8+1: 6] / second [1d8+1: 4]"
    assert_found(fallen_grid(opening(), turn), "FG-41")


def test_a_reaction_may_be_named_only_in_the_story():
    story = "Bram: He turns it aside with a quick {}, and the blow only grazes his arm as it goes by. / HP 43/50"
    assert_passes(fallen_grid(opening(), f"Ada: {strike(75, 9)}", story.format("Deflect")))
    assert_found(fallen_grid(opening(), f"Ada: {strike(75, 9)}", story.format("elbow")), "FG-53")


@pytest.mark.parametrize(
    "words", ["not doing anything with my actions yet", "She cracks her knuckles.", "(First turn, so no attacks.)"]
)
def test_the_same_stats_again_from_whoever_is_next_are_a_first_turn(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words} / {STATS}", waits("Bram"), f"Ada: {strike(75, 6)}")
    assert_passes(audit)
    assert not audit.posts[2].opening


def test_stats_put_right_before_the_first_turn_are_no_turn():
    audit = fallen_grid(*INTRODUCED, f"Ada: OOC: oops, here they are again / {STATS}", waits("Ada", "Bram"))
    assert_passes(audit)
    assert audit.posts[2].opening


def test_an_escape_is_claimed_in_many_words():
    def told(words):
        return fallen_grid(DEADLY, opening(), f"Ada: Flee attempt: [1d100: 97] / {words}")

    assert_found(told("That's a crit!! She flees the battle."), "FG-77")
    assert_found(told("97 is a critical so I'm out!"), "FG-77")
    assert_found(told("She gets away clean, into the dark."), "FG-77", verdict=Verdict.QUESTION)
    assert_passes(told("A sob escapes her as the gate slams shut."))
    assert_passes(told("Crit on the wrong roll, and she is still here. The chance is gone."))


BARE = "Standard: Strike [1d100: 25], damage [1d8+1: 4]"
ADDED = "EDIT: left off my accuracy. That 25 gets +20 and is 45"


@pytest.mark.parametrize("other", [45, 25, 65], ids=["its result", "its roll", "its result as a die"])
@pytest.mark.parametrize("layout", ["{bare} / {note} / {other}", "{other} / {bare} / {note}"])
def test_a_note_leaves_alone_another_roll_that_shows_one_of_its_figures(other, layout):
    lance = f"Standard: Arc Lance (Ranged Energy Attack, 2d8, 10 MP) [1d100+5: {other}], damage [2d8+1: 9]"
    turn = layout.format(bare=BARE, note=ADDED, other=lance)
    audit = fallen_grid(DEADLY, opening({"more": "Ranged Accuracy +5"}), f"Ada: {turn}")
    assert_passes(audit)
    to_hit = [one.working.total for one in audit.encounters[0].actions if one.summary.endswith("to hit")]
    assert sorted(to_hit) == sorted([45, other])


def test_a_note_at_the_foot_is_about_the_roll_that_lacks_its_modifier():
    lance = "Standard: Arc Lance (Ranged Energy Attack, 2d8, 10 MP) [1d100+5: 30], damage [2d8+1: 9]"
    assert_passes(fallen_grid(DEADLY, opening({"more": "Ranged Accuracy +5"}), f"Ada: {BARE} / {lance} / {ADDED}"))


def test_one_note_may_put_two_rolls_right():
    second = "Standard: Strike [1d100: 45], damage [1d8+1: 4]"
    audit = fallen_grid(opening(), f"Ada: {BARE} / {second} / {ADDED}, the 45 gets +20 and is 65")
    assert [one.working.total for one in audit.encounters[0].actions if one.summary.endswith("to hit")] == [45, 65]


WORDINGS = (
    "There was no health in air like this, and nobody seemed to mind at all.",
    "No life stirred.",
    "There was no life, only ash.",
    "No HP change yet.",
)


@pytest.mark.parametrize("wording", WORDINGS)
def test_no_health_in_a_story_is_no_turn(wording):
    posts = f"Ada: {strike(75, 9)}", f"Bram: OOC: back soon / {wording}", "Bram: Bonus: none / HP 41/50"
    audit = fallen_grid(opening(), *posts)
    assert serious(audit) == []
    assert audit.posts[-2].check is Check.NO_ACTION


@pytest.mark.parametrize("wording", WORDINGS)
def test_no_health_in_a_story_is_no_figure(wording):
    audit = fallen_grid(DEADLY, opening(), f"Ada: {strike(75, 9)}", f"Bram: Bonus: none / {wording} HP 41/50")
    assert_passes(audit)
    assert hp(audit, "Bram") == 41


@pytest.mark.parametrize("wording", ["No HP left.", "Bram has no health left and falls."])
def test_no_health_left_is_a_fall(wording):
    audit = fallen_grid(opening(bram={"hp": 9}), f"Ada: {strike(75, 9)}", f"Bram: {wording}")
    assert audit.encounters[0].winners == ("Ada",)


@pytest.mark.parametrize("title", ["[Blood Oath] The toll bridge", "𝐁𝐥𝐨𝐨𝐝 𝐎𝐚𝐭𝐡", "𝐋𝐢𝐟𝐞 𝐨𝐫 𝐃𝐞𝐚𝐭𝐡"])
def test_a_title_may_say_life_or_death_in_the_sites_own_words(title):
    site = Site(labels={"life_or_death": ("blood oath",)})
    assert fallen_grid(f"title: {title}", opening(), site=site).encounters[0].kind == "Life or Death"


@pytest.mark.parametrize("regret", ["i was gonna strike but fine", "wanted to Strike", "can't Strike yet"])
def test_a_strike_that_is_only_regretted_needs_no_roll(regret):
    assert_passes(fallen_grid(*INTRODUCED, f"Ada: Standard - / Bonus - ({regret})", waits("Bram")))


@pytest.mark.parametrize("heading", ["Season 3 stats", "Rookie sheet", "Last season"])
def test_a_row_under_the_heading_of_another_time_is_no_error(heading):
    posts = opening(), f"Ada: Bonus: none / {STATS}", f"Bram: {strike(75, 6)}"
    audit = fallen_grid(*posts, f"Ada: {strike(30, 4)} / {heading}: HP 70, Defense 60, DR 2")
    assert Verdict.ERROR not in {found.verdict for found in serious(audit)}


@pytest.mark.parametrize("remark", ["Just 46 HP to go!", "47 HP to chew through", "Only 48 HP to get past"])
def test_hp_that_is_still_to_go_is_not_the_writers(remark):
    assert_passes(
        fallen_grid(opening(), f"Ada: {strike(75, 4)}", f"Bram: {strike(75, 6)}", f"Ada: Bonus: none / {remark}")
    )


@pytest.mark.parametrize("wish", ["i wanna strike but can't yet", "itching to Strike", "wish I could Strike"])
def test_a_wish_to_strike_is_no_strike(wish):
    assert_passes(fallen_grid(*INTRODUCED, f"Ada: Bonus - ({wish}) / {STATS}"))


def test_an_introduction_may_give_hp_and_pool_in_passing():
    gauges = "She walked in off the street with 50 HP and a pool of 100; Defense 50, DR 0, melee +20."
    told = f"Ada: She has Fighting 20, Reflexes 10 and Resilience 10. {gauges} / [1d100: 70]"
    audit = fallen_grid(told, ranger("Bram", 30), "Ada: Bonus: none", waits("Bram"))
    assert audit.encounters[0].fighters[0].hp == 50
