"""Honest battles in words that are easy to misread. A question is allowed; an accusation is not."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import boss, hivestuck, mini_boss, told, troll

MIRA, BRAM, CLEO = troll("Mira"), troll("Bram"), troll("Cleo")
HIT = "Mira [2d6: 4 5]: Hits for 5."
MEDIC = "Cleo: Teen, starter weapon. Tonic (adept support A trinket). HP 20/20"
WOUNDED = [MIRA, BRAM, MEDIC, "Mira [2d6: 4 6]: Hits Bram for 6.", "Bram [2d6: 1 1]: Misses Mira. HP 14/20"]
AFTER_A_HEAL = ["Mira [2d6: 4 2]: Hits Bram for 2.", "Bram [2d6: 1 2]: Misses Mira. HP 18/20"]
SHIELDED = "Bram: Teen, starter weapon. Tin Lid (novice defensive B trinket). HP 20/20"
NIMBLE = "Bram: Teen, starter weapon. Flicker (adept agility A power). HP 20/20"
BRUTE = "Mira: Teen, starter weapon. Uppercut (novice offensive B power). HP 20/20"
QUICK = "Mira: Teen, starter weapon. Flurry (novice agility B power). HP 20/20"


def reply(text, dice="4 2", opening=(MIRA, BRAM)):
    return [*opening, HIT, f"Bram [2d6: {dice}]: {text}", "Mira [2d6: 1 1]: Misses."]


BATTLES = {
    "HP before and after": reply("HP before: 20 / HP after: 15 / Hits for 2."),
    "HP before, and the new figure bare": reply("Starting HP: 20 / minus your 5, so 15. Hits for 2."),
    "HP that was": reply("Was on 20 HP, now 15. Hits for 2."),
    "HP lost": reply("5 HP lost. Hits for 2."),
    "a figure under a word of the player's own": reply("2 dmg. Dignity: 3/20"),
    "a time of day": reply("ooc: 2 dmg. brb, dinner at 7"),
    "the number of the round": reply("2 dmg. Round 2 of 10"),
    "a count of battles": reply("2 dmg, 6/7 battles to adept"),
    "HP after hits to come": reply("2 dmg ((3 more hits like that and he's at 0))"),
    "damage wished for": reply("HP 15/20. He hits! ((wish it was 6 damage))"),
    "HP gone": reply("That's 5 HP gone! Hits for 2."),
    "down by so many HP": reply("Bram is down 5 HP. Hits for 2."),
    "the cost in HP": reply("That cost him 5 HP. Hits for 2."),
    "a subtraction left unfinished": reply("HP: 20 - 5 / Hits for 2."),
    "the loss under a heading with HP in it": reply("Damage to HP: 5 / Hits for 2."),
    "the HP of a decoy": reply("Hits for 2. / Decoy 7/7 HP"),
    "HP as a fraction": reply("Hits for 2. HP 3/4"),
    "the incoming hit with its attacker as the subject": reply("Mira takes 5 HP from Bram. He misses.", "1 1"),
    "the incoming hit in the passive": reply("Hit for 5 HP now 15", "1 1"),
    "HP taken off the target": reply("Knocks 2 HP off Mira. Bram 15/20"),
    "the target's HP by pronoun": reply("Hits for 2, so she's at 18 HP."),
    "the target's HP in a sentence": reply("2 damage, which should leave her with 18 HP."),
    "the target's HP by nickname": reply("Hits for 2. / Shorty HP: 18/20"),
    "the damage taken, in a sentence": reply("Ouch, 5 damage! He swings back and connects."),
    "the incoming hit recalled": reply("That hit for 5. HP 15/20. Mine lands too."),
    "damage so far": reply("HP 15/20. Hit! / Total damage taken so far: 5"),
    "a running total": [*reply("Hits for 2. HP 15/20"), "Bram [2d6: 5 3]: Hit, 3. / Total damage so far: 5"],
    "the damage die of a miss": reply("Accuracy 2, damage 6. Miss. HP 15/20", "2 6"),
    "the damage die under a label": reply("Accuracy: 1 / Damage: 6 / HP 15/20", "1 6"),
    "the damage die before the bonus": reply(
        "Acc 4, dmg 2, plus his bonuses makes 4. HP 35/40", opening=(MIRA, troll("Bram", "Adult", "military"))
    ),
    "a wasted damage die": reply("6 damage wasted, ugh. Whiff. HP 15/20", "2 6"),
    "a near miss": reply("Nearly missed! HP 15/20", "3 2"),
    "another's miss recalled": [MIRA, BRAM, "Mira [2d6: 1 5]: Misses.", "Bram [2d6: 4 2]: She missed, he didn't."],
    "a defence told only in the story": reply(
        "He ducked behind the lid. / Hits for 2. HP 20/20", "4 2", (MIRA, SHIELDED)
    ),
    "a defence that was never listed": reply("Using his trinket here. Hits for 2. HP 20/20"),
    "a defence by an unlisted name": reply("Activates Stoneskin (-2). Hits for 2. HP 17/20"),
    "a lusus by its species": reply("Crabby jumps in front of that one! / Hits for 2. HP 20/20"),
    "a guard told only in the story": [
        MIRA,
        NIMBLE,
        "Bram [2d6: 1 1]: He went all blurry round the edges. / Misses.",
        "Mira [2d6: 4 5]: Misses.",
        "Bram [2d6: 1 2]: Misses. HP 20/20",
    ],
    "a doubled hit with no name": [BRUTE, BRAM, "Mira [2d6: 4 3]: The big one! 6 damage.", "Bram: HP 14/20"],
    "an ability kept for later": [BRUTE, BRAM, "Mira [2d6: 4 3]: Hits for 3. Going to use Uppercut next turn."],
    "an ability thought better of": [BRUTE, BRAM, "Mira [2d6: 4 3]: Hits for 3. ((almost used Uppercut there))"],
    "one blow of two missed": [QUICK, BRAM, "Mira [4d6: 1 4 6 3]: Flurry! First misses. / owies: 3"],
    "a heal told only in the story": [*WOUNDED, "Cleo: She tipped something green down Bram's throat.", *AFTER_A_HEAL],
    "a heal in slang": [*WOUNDED, "Cleo: ((patching Bram up, +10))", *AFTER_A_HEAL],
    "a heal given as the new HP": [*WOUNDED, "Cleo: Tonic on Bram, heals to 20 HP.", *AFTER_A_HEAL],
    "a heal offered": [MIRA, BRAM, MEDIC, HIT, "Cleo [2d6: 4 3]: Hits Mira for 3. ((can use Tonic on Bram later))"],
    "a ruling by someone not listed as staff": [
        MIRA,
        BRAM,
        HIT,
        "Marshal: That last attack is void, carry on without it.",
        "Bram [2d6: 1 1]: Misses. HP 20/20",
    ],
    "a house rule for HP": [
        "Mira: Teen, starter weapon. HP 30/30 ((we agreed on 30 HP each for a longer fight))",
        "Bram: Teen, starter weapon. HP 30/30",
        HIT,
    ],
    "an age that is only talk": ["Mira: ((she's not even an adult, lol)) HP 20/20", BRAM, HIT],
    "the enemy's HP in a player's own words": [
        boss(),
        troll("Mira", "Adult"),
        "Mira [2d6: 2 4]: Closing stock 36 HP. / Deals 5 damage.",
    ],
    "the enemy's HP before the hit": [
        mini_boss(),
        MIRA,
        "Mira [2d6: 5 4]: Rust Crab HP: 30 / Takes 1 and deals 4. HP 19/20",
    ],
    "the enemy's damage to the troll": [mini_boss(), MIRA, "Mira [2d6: 2 6]: It hits for 4. HP 16/20. She hits back."],
    "a block recalled a turn later": [
        *reply("Tin Lid blocks it. Hits for 2. HP 20/20", opening=(MIRA, SHIELDED)),
        "Bram [2d6: 1 2]: Misses. HP 20/20 ((glad I used Tin Lid))",
    ],
    "an attack recalled a turn later": [
        BRUTE,
        BRAM,
        "Mira [2d6: 4 3]: Uppercut hits for 6.",
        "Bram [2d6: 1 1]: Misses. HP 14/20",
        "Mira [2d6: 4 2]: Hits for 2. ((used Uppercut last turn, so remember the bleed))",
    ],
    "an ability marked as used": [
        BRUTE,
        BRAM,
        "Mira [2d6: 4 3]: Uppercut hits for 6.",
        "Bram [2d6: 1 1]: Misses. HP 14/20",
        "Mira [2d6: 4 2]: Hits for 2. / Uppercut: all used up",
    ],
    "a guard that is still up": [
        MIRA,
        troll("Bram", power="novice agility A"),
        "Bram [2d6: 1 1]: Misses. Uses agility A.",
        "Bram: ((reminder, I used agility A so you need a 4))",
        "Mira [2d6: 3 5]: Misses.",
        "Bram [2d6: 4 2]: Hits for 2. ((agility A worked!))",
    ],
    "another's ability named": [
        troll("Mira", power="novice agility A"),
        troll("Bram", power="novice agility A"),
        "Mira [2d6: 1 1]: Misses. Uses agility A.",
        "Bram [2d6: 3 1]: Misses. Uses agility A too.",
        "Mira [2d6: 3 4]: Misses, since Bram used agility A.",
    ],
    "a block confirmed in a second post": [
        mini_boss(),
        SHIELDED,
        "Bram [2d6: 1 4]: Tin Lid blocks that. Deals 4. HP 20/20",
        "Bram: ((to be clear, I'm using Tin Lid on that one))",
    ],
    "a heal recalled by the healer": [
        MIRA,
        BRAM,
        troll("Cleo", power="novice support A"),
        *WOUNDED[3:],
        "Cleo: Uses support A on Bram, heals 10.",
        "Cleo: ((so that's my support A used on Bram, right?))",
        *AFTER_A_HEAL,
        "Cleo [2d6: 4 3]: Hits Mira for 3. ((glad I healed Bram with support A))",
    ],
    "a heal wished for in a duel": [
        troll("Mira", power="novice support A"),
        BRAM,
        "Mira [2d6: 4 5]: Hits for 5. ((support A is useless on Bram, lol))",
    ],
    "a heal planned": [MIRA, BRAM, MEDIC, HIT, "Cleo [2d6: 4 3]: Hits Mira for 3. Will use Tonic on Bram next turn."],
    "a lusus mentioned beside a defence": [
        *reply("His lusus takes the hit. HP 20/20. Hits for 2.", opening=(MIRA, BRAM)),
        "Bram [2d6: 1 1]: Misses. HP 20/20",
        HIT,
        "Bram [2d6: 1 2]: His lusus watches. Activates Stoneskin. Misses. HP 20/20",
    ],
    "a roll made again without the word faulty": [
        MIRA,
        BRAM,
        "Mira [1d6: 4]: ((argh, one die. one sec))",
        HIT,
        "Bram [2d6: 1 1]: Misses. HP 15/20",
    ],
    "a post sent twice": [MIRA, BRAM, HIT, "Mira [2d6: 3 2]: Hits for 5.", "Mira: ((gaia double posted, ignore that))"],
    "an extra turn granted": [
        MIRA,
        BRAM,
        HIT,
        "Bram: ((he's stunned, take a free hit))",
        "Mira [2d6: 3 2]: Hits for 2.",
    ],
    "an offensive B bonus post by nickname": [
        mini_boss(),
        BRUTE,
        BRAM,
        "Bram [2d6: 6 1]: Takes 0 and deals 1.",
        "Mira [2d6: 6 4]: Takes 0 and deals 4.",
        "Mira [2d6: 4 3]: And the big one, for 6 damage!",
        "Bram [2d6: 6 2]: Takes 0 and deals 2.",
    ],
    "a bonus attack announced in the new round attack": [
        mini_boss(),
        BRUTE,
        "Mira [2d6: 6 4]: Takes 0 and deals 4. Using Uppercut below!",
        "Mira [2d6: 4 3]: Bonus attack: Uppercut deals 6.",
    ],
    "a half hour announced in the new round attack": [
        boss(),
        MIRA,
        "Mira [2d6: 2 4]: Takes 4. HP 16/20. Deals 4 damage. ((back for my half hour soon))",
        "Mira [2d6: 4 3] +31m: Deals 3 damage. ((when's the new round?))",
    ],
    "a loot roll during a boss fight": [
        boss(),
        MIRA,
        "Mira [2d6: 6 4]: Takes 0. Deals 4 damage.",
        "Mira [1d6: 3] +2m: ((rolling for which snack she drops))",
    ],
    "a kid's kit listed beside its lusus's attack": [
        MIRA,
        BRAM,
        "Cleo [1d4: 3]: [Kid with lusus][Nip 3] / [Power: Plaster, novice support B][Trinket: Bun, novice support A]",
        "Mira [2d6: 1 1]: Misses Bram. HP 17/20",
    ],
    "a rule about accuracy, explained in a turn": [
        MIRA,
        BRAM,
        "Mira [2d6: 1 5]: Misses.",
        "Bram [2d6: 2 4]: He swings at nothing, and I suppose that is right as powers didn't roll accuracy either",
        "Mira [2d6: 4 1]: Hits for 1.",
    ],
    "a footer that says what agility A does": [
        MIRA,
        "Bram: Teen, starter weapon. HP 20/20 / Cape, novice agility A trinket: opponents must roll a 4 to hit",
        *[
            "Mira [2d6: 1 1]: Misses.",
            "Bram [2d6: 1 2]: Misses. HP 20/20 / Cape, novice agility A trinket: opponents must roll a 4 to hit",
        ]
        * 3,
    ],
    "HP and damage joined by a plain word": [
        MIRA,
        BRAM,
        HIT,
        "Bram [2d6: 4 2]: 15/20 and 2 for you",
        "Mira [2d6: 4 1]: Hits for 1. HP 18/20",
        "Bram [2d6: 4 3]: 14/20 and 3 for you",
    ],
    "a trinket counted as unspent": [
        MIRA,
        BRAM,
        "Cleo [2d6: 4 2]: Hits Bram for 2. / Teen, starter fan. Flask (novice support A trinket) 0 of 1 spent.",
    ],
    "HP with an arrow, beside a miss": reply("20 -> 15, missed.", "2 5"),
    "two trolls, one introduction": [
        BRAM,
        "Mira [2d6: 4 5]: Hits for 5. ((both of mine are teens))",
        "Mira [2d6: 4 3]: And her sister hits for 3.",
        "Bram [2d6: 1 1]: Misses. HP 12/20",
        "Mira [2d6: 4 1]: Hits for 1.",
        "Mira [2d6: 4 2]: The sister hits for 2.",
    ],
}


@pytest.mark.parametrize("name", BATTLES)
def test_nobody_is_accused(name):
    audit = hivestuck(*BATTLES[name])
    assert audit.encounters
    assert not told(found for found in audit.findings if found.verdict is Verdict.ERROR)


@pytest.mark.parametrize(
    "words", ["HP -5", "HP: -5 (15)", "He sheds 5 HP.", "There goes 5 HP.", "Round 2 HP: 15", "Turn 7 HP 15"]
)
def test_a_figure_beside_the_word_hp_need_not_be_what_is_left(words):
    audit = hivestuck(*reply(f"Hits for 2. / {words}"), "Bram [2d6: 1 1]: Misses. HP 15/20")
    assert not told(audit.findings)


@pytest.mark.parametrize(("words", "verdict"), [("HP 5/20", Verdict.ERROR), ("HP 5", Verdict.QUESTION)])
def test_the_damage_written_as_the_hp_left_is_still_reported(words, verdict):
    audit = hivestuck(*reply(f"Hits for 2. {words}"))
    assert [found.verdict for found in audit.findings] == [verdict]


@pytest.mark.parametrize(
    ("attack", "verdicts"),
    [
        ("4 dmg. Over to Cleo!", set()),
        ("4 dmg | next -> Cleo", set()),
        ("4 dmg ((Cleo is next))", set()),
        ("She winks at Cleo and stabs the big guy for 4 damage.", {Verdict.QUESTION}),
        ("4 dmg to Cleo", {Verdict.ERROR, Verdict.QUESTION}),
    ],
)
def test_a_name_near_an_attack_need_not_be_its_target(attack, verdicts):
    answers = ["Cleo [2d6: 1 1]: Misses Bram. HP 20/20", "Bram [2d6: 1 1]: Misses Mira. HP 16/20"]
    audit = hivestuck(MIRA, BRAM, CLEO, f"Mira [2d6: 4 4]: {attack}", *answers)
    assert {found.verdict for found in audit.findings} == verdicts


@pytest.mark.parametrize("words", ["Mira takes 6 damage", "deals 6 damage"])
def test_damage_at_the_end_of_a_long_sentence_is_read(words):
    story = f"Bram wades out of the reeds, wanting a word about the bucket. He swings the oar, and {words}."
    audit = hivestuck(MIRA, BRAM, "Mira [2d6: 1 1]: Misses.", f"Bram [2d6: 5 2]: {story}")
    assert [found.rule for found in audit.findings if found.verdict is Verdict.ERROR] == ["HS-29"]
