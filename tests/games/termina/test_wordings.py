"""Sieges, rewards, set-ups and wounds, each worded once honestly and once with a breach."""

import pytest

from auditor.results import Check, Verdict
from tests.games.termina.fights import ADA, DUEL, MISSES, SIEGE, VOLLEY, termina, warden

FIELD = f"{SIEGE}\nCleo: Cleo, Goron, walking. 1 Powder Keg, 6 bombs."
UNDER_FIRE = "\n".join([FIELD, *(warden(f"Turn {turn}", "Bram fires at Ada: 5, miss.") for turn in (1, 2, 3))])
RETREAT = f"{UNDER_FIRE}\nAda: Ada is retreating."
HIT = "Ada: 4, 4, 3 = 11, hit. Hit Roll 5. Clash die 3, wound"
BY_NAME = "Turn | Attackers | Bram shoots | Roll | Result / 1 | all 1/4 | Ada | {} | miss"
BY_COLUMN = "Turn | Archer | Target | Roll | Result / 1 | Bram | Ada | {} | miss"


def rules(*parts):
    return [found.rule for found in termina(*parts).findings if found.verdict is not Verdict.NOTE]


@pytest.mark.parametrize(
    ("opening", "rule", "text", "honest", "breach"),
    [
        (FIELD, "TM-48", "It is {} turns for everybody.", "four", "three"),
        (FIELD, "TM-48", "Everyone needs {} turns to reach the wall.", 4, 3),
        (FIELD, "TM-48", "Walkers take {} turns.", 4, 3),
        (FIELD, "TM-48", "Ada needs {} turns. Cleo brought 2 friends.", 4, 3),
        (FIELD, "TM-48", "Ada reaches the wall on turn {}.", 4, 3),
        (UNDER_FIRE, "TM-52", "Bram fires at Ada: 1, hit. Area 2, in the {}.", "leg", "arm"),
        (FIELD, "TM-51", BY_NAME, 3, 2),
        (FIELD, "TM-51", BY_COLUMN, 3, 2),
        (UNDER_FIRE, "TM-52", "Bram fires at Ada: 1, hit. Area 5, torso. She is {}.", "mortally wounded", "wounded"),
        (UNDER_FIRE, "TM-60", "{} kegs bring the wall down.", 3, 2),
        (UNDER_FIRE, "TM-60", "{} kegs go off and down comes the wall.", 3, 2),
        (UNDER_FIRE, "TM-60", "{} go off. The wall caves in.", "3 kegs", "12 bombs"),
        (UNDER_FIRE, "TM-62", "{} bombs blow the gate open.", 10, 6),
        (UNDER_FIRE, "TM-62", "Bomb number {} goes off. The gate bursts open.", 10, 7),
        (UNDER_FIRE, "TM-65", "Bram drops a bomb on Ada, {} chance: 3, miss.", "1/3", "1/2"),
        (UNDER_FIRE, "TM-65", "Bram drops a bomb on Ada (1 in 3): 1, hit. Ada {}.", "is killed", "survives"),
        (
            RETREAT,
            "TM-66",
            "Ada has been in for three turns; {} will take her out of range.",
            "three turns",
            "one turn",
        ),
        (RETREAT, "TM-66", "Ada turns back. That will take {} turns.", 3, 2),
        (RETREAT, "TM-66", "Retreat takes {} turns, Ada.", 3, 2),
        (RETREAT, "TM-67", "Cleo earns {} of Battle Experience.", "1 point", "2 points"),
        (RETREAT, "TM-67", "Battle Experience +{} for Cleo.", 1, 2),
        (RETREAT, "TM-67", "{} will get a point of Battle Experience.", "Cleo", "Ada"),
        (RETREAT, "TM-67", "Battle Experience / Cleo: 1 / Ada: {}", 0, 1),
        (RETREAT, "TM-67", "Battle Experience: Cleo 1, Bram 1, Ada {}.", 0, 1),
        (DUEL, "TM-37", HIT + ". That leaves Bram on {}.", 4, 5),
        (DUEL, "TM-37", HIT + ". Bram loses {} ES.", 2, 1),
        (DUEL, "TM-37", HIT + " (-{} ES).", 2, 3),
        (f"{DUEL}\n{warden(*MISSES)}\nAda: Ada flees.", "TM-43", "{}Ada gets away.", f"{MISSES[1]} / ", ""),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_an_overseers_wording(opening, rule, text, honest, breach):
    closing = [VOLLEY] if opening == FIELD and rule == "TM-48" else []
    assert rules(opening, warden(text.format(honest)), *closing) == []
    assert rules(opening, warden(text.format(breach)), *closing) == [rule]


@pytest.mark.parametrize(
    ("opening", "text"),
    [
        (FIELD, "Everyone has 2 turns to get ready."),
        (FIELD, "Everyone needs 2 or less."),
        (FIELD, "It takes 3 turns for all runners."),
        (FIELD, "Ada needs 4 turns. Cleo, post by day 2."),
        (FIELD, "The crossing is 4 turns. / 1 | Ada | 5 | miss / 2 | Cleo | 3 | miss"),
        (UNDER_FIRE, "1 keg is set. Remember, three kegs bring the wall down. / Bram fires at Ada: 5, miss."),
        (UNDER_FIRE, "1 keg goes off and Cleo swears to bring the wall down."),
        (UNDER_FIRE, "1 keg goes off. It barely breaches the wall's plaster."),
        (UNDER_FIRE, "Bram drops a bomb on Ada (1 in 3): 1, hit. Cleo survives."),
        (RETREAT, "Ada has 2 turns left before she is out of range."),
        (RETREAT, "Ada retreats. One turn gone and she is not out of range."),
        (RETREAT, "Ada retreats. He needs 2 to hit her before she is out of range."),
        (RETREAT, "Ada is one turn into her run to safety."),
        (RETREAT, "Cleo gets 1 Battle Experience, while Ada goes home empty handed."),
        (RETREAT, "With Ada gone, Cleo takes 1 Battle Experience."),
        (RETREAT, "Ada, Cleo gets 1 Battle Experience."),
        (RETREAT, "Battle Experience goes to Cleo, and Ada, who ran, misses out."),
        (RETREAT, "Battle Experience: Cleo, Ada (fled, 0)."),
        (FIELD, "Ada reaches the wall on turn 5 if she is hit once."),
        (RETREAT, "That makes 2 Battle Experience for Cleo."),
    ],
    ids=lambda value: value[-24:],
)
def test_figures_and_names_that_mean_something_else(opening, text):
    assert rules(opening, warden(text)) == []


@pytest.mark.parametrize(
    ("rule", "text", "honest", "breach"),
    [
        ("TM-13", "Axe @ 2 {}, race (+1), base 2. ES {}", ("(+3)", 6), ("(+4)", 7)),
        ("TM-13", "Base 2, human 1, axe level 2, {}. Total ES {}.", (3, 6), (4, 7)),
        ("TM-21", "Horseback Spear lv 2 (+2), advanced +1, Riding {} (+2), race +1, base 2. ES 8", (3,), (2,)),
        ("TM-26", "Axe level 2. Base 2, race 1, axe 3, +2 for 4 combats and {} days. ES 8", (60,), (40,)),
        ("TM-26", "Axe lv 2 / Combats - 4 / Days - {} / ES: 2 base + 1 race + 3 axe + 2 exp = 8", (60,), (40,)),
    ],
)
def test_a_set_ups_wording(rule, text, honest, breach):
    assert rules("staff: Warden", f"Ada: Ada, human. {text.format(*honest)}") == []
    assert rules("staff: Warden", f"Ada: Ada, human. {text.format(*breach)}") == [rule]


@pytest.mark.parametrize("order", [1, -1])
def test_a_set_up_may_give_a_sum_for_each_weapon(order):
    sums = ["Axe in hand: base 2, race 1, axe 3 = ES 6.", "Blade in hand: base 2, race 1, sword 4, advanced 1 = ES 8."]
    bram = " / ".join(["Bram: Bram, Goron. Axe level 2, then Razor Sword level 2.", *sums[::order]])
    audit = termina("staff: Warden", ADA, bram, warden(*MISSES))
    assert not audit.findings
    assert {post.check for post in audit.posts} == {Check.CHECKED}
