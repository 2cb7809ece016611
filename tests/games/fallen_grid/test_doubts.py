"""Honest play that a careless referee would accuse, and the plain slips that must still be caught beside it."""

import pytest

from auditor.results import Check, Origin, Verdict
from tests.rules.battles import (
    assert_found,
    assert_passes,
    fallen_grid,
    hp,
    opening,
    ranger,
    serious,
    strike,
    told,
    waits,
)

DEADLY = "title: [Life or Death] The toll bridge"
HIT = f"Ada: {strike(75, 9)}"
THREE_STRIKES = f"{strike(30, 4)} / {strike(30, 4)} / {strike(30, 4, action='Bonus')}"
INTRODUCED = ranger("Ada", 70), ranger("Bram", 30)


def errors(audit):
    return told(found for found in audit.findings if found.verdict is Verdict.ERROR)


def prepared(ada="Bonus: none", bram="Bonus: none"):
    return *INTRODUCED, f"Ada: {ada}", f"Bram: {bram}"


HONEST = {
    "an undescribed stance from the turn before": (*prepared(bram="Bonus: Oak Stance"), HIT, "Bram: HP 45/50"),
    "a guard raised in advance": (
        *prepared(bram="Bonus: Brace (halves the damage of the next attack)"),
        HIT,
        "Bram: HP 46/50",
    ),
    "a guard for this turn, with nothing yet to stop": (
        *prepared(bram="Bonus: Rapid Movement"),
        f"Ada: {strike(60, 9)}",
        "Bram: HP 50/50",
    ),
    "aim taken the turn before": (
        *prepared("Bonus: Line Up (+15 accuracy on my next attack)"),
        f"Ada: {strike(75, 9, accuracy=35)}",
    ),
    "a reduction credited to something never described": (
        opening(),
        HIT,
        "Bram: Took 9, -4 barkskin / HP 45/50",
    ),
    "a heal told in the story": (
        opening(bram={"more": "Flask - Activation: At-Will. Effect: recover 2 HP."}),
        HIT,
        "Bram: I take 9 from her (the other one went wide), then drain my Flask twice to get 4 back. / HP 45/50",
    ),
    "an attack that feeds its maker": (
        opening(),
        HIT,
        "Bram: Standard: Tick Bite (1d8, heals me for what it deals) [1d100+20: 75], damage [1d8+1: 6] / HP 41/50",
        f"{HIT} / HP 44/50",
        "Bram: HP 38/50",
    ),
    "a technique's own bonus": (opening(), "Ada: Standard: Mallet (2d6+3) [1d100+20: 75], damage [2d6+4: 11]"),
    "an undescribed technique's bonus": (opening(), "Ada: Standard: Mallet [1d100+30: 75], damage [2d6+4: 11]"),
    "a bonus in words": (opening(), "Ada: Standard: Mallet (2d6, adds 3 damage) [1d100+20: 75], damage [2d6+4: 11]"),
    "a bonus with two sizes": (
        opening({"more": "Trait: Grudge (+2 damage, or +6 damage against a bigger foe)"}),
        f"Ada: {strike(75, 9, modifier=7)}",
    ),
    "a percentage on damage": (
        *prepared("Bonus: Fury (damage is increased by 50%)"),
        f"Ada: {strike(75, 9, modifier=5)}",
    ),
    "a skill raised": (*prepared(bram="Bonus: Cat Step (+10 Reflexes)"), f"Ada: {strike(55, 9)}", "Bram: HP 50/50"),
    "a ranged accuracy that was never read": (
        opening(),
        "Ada: Standard: Flare (2d6) [1d100+35: 75], damage [2d6+1: 9]",
    ),
    "an attack that cannot miss": (
        opening(),
        "Ada: Standard: Seeker (1d8, never misses) [1d100+20: 30], damage [1d8+1: 6]",
        "Bram: HP 44/50",
    ),
    "a wider critical range": (
        opening({"more": "Trait: Keen (crits on 85 or more)"}),
        "Ada: Standard: Strike [1d100+20: 108], damage [1d8+1: 6] crit!",
        "Bram: HP 39/50",
    ),
    "a weapon with dice of its own": (
        *prepared("Bonus: Sabre (item, my Strikes roll 1d12)"),
        "Ada: Standard: Strike [1d100+20: 75], damage [1d12+1: 12]",
    ),
    "a friend's heal": (
        *INTRODUCED,
        ranger("Cleo", 50),
        waits("Ada", "Cleo", "Bram"),
        "Ada: Standard: Strike at Bram [1d100+20: 75], damage [1d8+1: 9]",
        "Cleo: Bonus: Patch Kit on Bram (heals 5 HP)",
        "Bram: HP 46/50",
    ),
    "a turn in two posts": (opening(), HIT, f"Ada: Sorry, double post, rest of my turn. / {strike(60, 4)}"),
    "an extra turn": (opening(), f"{HIT} / Bonus: Stopwatch (item, I take another turn)", HIT),
    "a first-turn roll that attacks nobody": (*INTRODUCED, "Ada: Bonus: Scan the Room [1d100: 44]"),
    "a trait that lifts the first-turn ban": (
        ranger("Ada", 70, more="Trait: Ambusher (I do not have to wait out the first turn)"),
        ranger("Bram", 30),
        HIT,
    ),
    "a heading over the actions": (opening(), f"Ada: Actions this turn / {strike(75, 9)} / {strike(60, 4)}"),
    "an opponent whose introduction has no figures": (ranger("Ada", 70), "Bram: Bram bows.", waits("Ada"), HIT),
    "a failed escape that names the target": (opening(), "Ada: Flee attempt: [1d100: 42]. Only a 100 is a success."),
    "a note that names the Defense": (
        opening(),
        "Ada: Standard: Strike [1d100: 37], damage [1d8+1: 6] / EDIT: the 37 needs +20, which beats Defense 50",
    ),
    "a burn ticking on its victim": (
        opening(),
        "Ada: Standard: Cinder (1d8, sets the target alight: 2 a turn) [1d100+20: 75], damage [1d8+1: 6]",
        "Bram: HP 42/50",
    ),
    "a rider in words of its own": (
        opening(bram={"dr": 3}),
        "Ada: Standard: Awl (1d8, goes straight through armour) [1d100+20: 75], damage [1d8+1: 6]",
        "Bram: HP 44/50",
    ),
    "thorns": (
        opening(bram={"more": "Trait: Briars (whoever hits me in melee takes 2)"}),
        HIT,
        "Bram: HP 41/50",
        "Ada: Bonus: none / HP 48/50",
    ),
    "a counter-blow": (
        opening(),
        HIT,
        f"Bram: Reactive: Riposte (free, 1d6) [1d100+20: 70], damage [1d6+1: 4] / {THREE_STRIKES} / HP 41/50",
    ),
    "a follow-up that an attack earns": (
        opening(),
        "Ada: Standard: Opener (1d6, if it hits I get a follow-up Strike) [1d100+20: 70], damage [1d6+1: 4]",
        "Bram: HP 46/50",
        f"Ada: {THREE_STRIKES} / Follow-up from Opener: Strike [1d100+20: 70], damage [1d8+1: 4]",
    ),
    "the better of two rolls": (
        opening(),
        "Ada: Standard: Strike with Lucky Coin (roll twice, keep the higher) [1d100+20: 30] [1d100+20: 80], damage"
        f" [1d8+1: 6] / {strike(30, 4)} / {strike(30, 4, action='Bonus')}",
        "Bram: HP 44/50",
    ),
    "a reroll from an item": (
        opening(),
        f"Ada: {strike(30, 6)} / At-Will: Lucky Coin (reroll one attack) [1d100+20: 80]",
        "Bram: HP 44/50",
    ),
    "a last stand": (
        opening(bram={"hp": 5, "more": "Trait: Stubborn (once per battle, a blow that would drop me leaves me on 1)"}),
        HIT,
        "Bram: Stubborn kicks in. / HP 1/5",
    ),
    "a hidden trait first named with the damage": (opening(), HIT, "Bram: Took 9, halved by Second Skin / HP 46/50"),
    "a dodge named only in a remark": (opening(), HIT, "Bram: (Afterimage makes that one miss.) / HP 50/50"),
    "hidden gear named beside the roll": (
        opening(),
        "Ada: Standard: Strike with my Brass Knuckles [1d100+20: 75], damage [1d8+3: 9]",
    ),
    "a hidden trait named under the roll": (
        opening(),
        f"Ada: {strike(75, 9, modifier=4)} / (The damage includes my Wounded Fury.)",
    ),
    "a thrown Strike": (
        opening({"more": "Ranged Accuracy +35"}),
        "Ada: Standard: Strike (thrown, ranged) [1d100+35: 75], damage [1d8+1: 9]",
    ),
    "an opponent's guard lowered": (
        opening(),
        "Ada: Standard: Feint (1d4, leaves him open so that I get +10 to hit) [1d100+20: 75], damage [1d4+1: 3]",
        "Bram: HP 47/50",
        f"Ada: {strike(75, 9, accuracy=30)}",
    ),
    "a technique charged up": (
        opening(),
        "Ada: Standard: Flare (1d8, or 3d8 when charged) [1d100+20: 30], damage [1d8+1: 4]",
        waits("Bram"),
        "Ada: Standard: Flare, charged [1d100+20: 30], damage [3d8+1: 14]",
    ),
    "a Power Up improved by a trait": (
        ranger("Ada", 70, more="Trait: Overdrive (my Power Up gives 50% instead)"),
        ranger("Bram", 30),
        "Ada: Bonus: Power Up / Current BP 1500, Base BP 1000",
    ),
    "a better Deflect": (
        opening(),
        "Ada: Standard: Boulder (4d10) [1d100+20: 75], damage [4d10+1: 20]",
        "Bram: Bonus (Reactive): Deflect (50% with my mastery) / HP 40/50",
    ),
    "a better Rapid Movement": (
        opening(),
        f"Ada: {strike(80, 9)}",
        "Bram: Bonus (Reactive): Rapid Movement (+35 Defense with my boots) / HP 50/50",
    ),
    "a stunned opponent passed over": (
        opening(),
        "Ada: Standard: Gong (1d4, he loses his next turn) [1d100+20: 75], damage [1d4+1: 3]",
        HIT,
    ),
    "a cost paid outside any action": (
        opening(),
        "Ada: Trait: Overwork / Activation: At-Will, costs 5 HP / Effect: an extra Standard Action this turn"
        f" / {strike(30, 4)} / HP 45/50",
    ),
    "regeneration whose source was missed": (opening(), HIT, "Bram: Took 9, regen 2 / HP 43/50"),
    "DR that has come down again": (
        *prepared(bram="Bonus: Oak Stance / HP 50/50, Defense 50, DR 3"),
        f"Ada: {strike(30, 9)}",
        "Bram: Bonus: none / HP 50/50, Defense 50, DR 0",
        HIT,
        "Bram: Bonus: none / HP 41/50, Defense 50, DR 0",
    ),
}


@pytest.mark.parametrize("posts", HONEST.values(), ids=HONEST)
def test_what_was_not_understood_is_never_an_error(posts):
    assert not errors(fallen_grid(DEADLY, *posts))


@pytest.mark.parametrize(
    ("ability", "reply"),
    [
        ("Bonus: Whetting (+2 damage for the battle)", "HP 47/50"),
        ("Bonus: Eagle Eye (improves my accuracy)", "HP 47/50"),
        ("Bonus: Power Up", "Took 9 from Ada / HP 47/50"),
    ],
)
def test_an_ability_excuses_only_what_it_could_affect(ability, reply):
    assert_found(fallen_grid(*prepared(bram=ability), HIT, f"Bram: {reply}"), "FG-53")


def test_an_unknown_ability_is_listed_with_its_gain():
    audit = fallen_grid(opening(), HIT, "Bram: Bonus: Oak Stance / HP 45/50")
    assert [(one.name, one.gain) for one in audit.unknown_abilities] == [("Oak Stance", "+4 HP")]
    assert audit.posts[-1].check is Check.PARTIAL


def test_a_wrong_modifier_is_held_against_the_nearest_legal_one():
    attack = "Ada: Standard: Flare (2d6) [1d100+43: 75], damage [2d6+1: 9]"
    [finding] = serious(fallen_grid(opening({"more": "Ranged Accuracy +40"}), attack))
    assert (finding.working.total, finding.gain) == (40, "3 accuracy")


@pytest.mark.parametrize("typed", ["= 75", "(55 + 20 = 75)", "got 75"])
def test_a_roll_without_a_number_is_taken_as_the_player_types_it(typed):
    audit = fallen_grid(
        opening(), f"Ada: Standard: Strike [roll=1d100+20]?[/roll] {typed}, damage [1d8+1: 9]", "Bram: HP 41/50"
    )
    assert_passes(audit)
    die = audit.encounters[0].actions[0].working.terms[0]
    assert (die.amount, die.origin) == (55, Origin.DECLARED)
    assert [post.check for post in audit.posts[-2:]] == [Check.PARTIAL, Check.CHECKED]


def test_a_total_that_its_dice_cannot_give_points_to_the_settings():
    audit = fallen_grid(opening(), f"Ada: {strike(12, 9)} / {strike(40, 5)}", "Bram: HP 44/50")
    assert not serious(audit)
    assert any("`shows`" in limit for limit in audit.limits)
    assert audit.posts[-1].skipped


def test_one_account_with_two_fighters_is_left_unchecked():
    second = ranger("Ada", 55, hp=64, defense=60)
    audit = fallen_grid(ranger("Ada", 70), second, ranger("Bram", 30), waits("Ada", "Ada", "Bram"), HIT, HIT)
    assert not serious(audit)
    assert {post.check for post in audit.posts[1:]} == {Check.UNCHECKED}


def test_a_second_battle_is_replayed_by_itself():
    first = opening(bram={"hp": 9}), HIT, "Bram: HP 0/9"
    audit = fallen_grid(*first, opening(), HIT, "Bram: HP 41/50")
    assert_passes(audit)
    assert [encounter.winners for encounter in audit.encounters] == [("Ada",), ()]
    assert hp(audit, "Bram") == 41


def test_only_staff_can_undo_a_hit():
    ruling = "Marshal: Ruling: that Strike is void. Bram is at HP 50/50."
    battle = opening(), HIT, "Bram: Bonus: none / HP 41/50", ruling, f"Ada: {strike(30, 9)}", "Bram: HP 50/50"
    honoured = fallen_grid("staff: Marshal", *battle)
    assert_passes(honoured)
    assert [fighter.corrected_hp for fighter in honoured.encounters[0].fighters] == [50, 50]
    assert_found(fallen_grid(*battle), "FG-53")


def test_the_corrected_ledger_puts_back_what_a_slip_took():
    audit = fallen_grid(opening(), f"Ada: {strike(75, 12, modifier=8)}", "Bram: HP 38/50")
    assert [(one.hp, one.corrected_hp) for one in audit.encounters[0].fighters] == [(50, 50), (38, 45)]


def test_a_slip_that_is_quietly_put_right_is_not_corrected_twice():
    audit = fallen_grid(opening(), HIT, "Bram: HP 44/50", f"Ada: {strike(75, 5)}", "Bram: HP 36/50")
    assert [(one.hp, one.corrected_hp) for one in audit.encounters[0].fighters] == [(50, 50), (36, 36)]


def test_story_that_was_taken_for_a_turn_does_not_put_the_real_turn_out_of_order():
    story = "Bram: By the look of him he had no health left, though nobody on the bridge seemed to mind it much."
    audit = fallen_grid(*prepared(), HIT, story, f"Bram: HP 41/50 / {strike(30, 4)}")
    assert not [found for found in audit.findings if found.verdict != "note"]
