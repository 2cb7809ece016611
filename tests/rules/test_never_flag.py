"""Things that honest players do all the time. None of them earns more than a note."""

import pytest

from tests.rules.battles import (
    assert_passes,
    boss,
    fallen_grid,
    hivestuck,
    hp,
    mini_boss,
    next_round,
    opening,
    ranger,
    strike,
    troll,
    waits,
)

MIRA, BRAM = troll("Mira"), troll("Bram")
HIT = "Mira [2d6: 4 5]: Hits for 5."
REPLY = "Bram [2d6: 4 2]: Hits for 2. HP 15/20"
GIANT = troll("Mira", "Ancestor", "legendary", "novice agility B")
KNOCKOUT = "Mira [4d6: 5 5 6 6]: Agility B. Both hit Bram, for 22 damage."
NEW_ROUND = "Mira [2d6: 5 4]: Takes 1 and deals 4. HP 19/20"

# Each battle, after the fighter whose HP shows that it was followed to the end.
HIVESTUCK = {
    "a faulty roll and a better one in its place": (
        ("Bram", 14),
        [MIRA, BRAM, "Mira [1d6: 1]: Faulty, I rolled one die.", "Mira [2d6: 6 6]: Hits for 6.", "Bram: HP 14/20"],
    ),
    "a placeholder filled in days later": (
        ("Bram", 15),
        [
            MIRA,
            BRAM,
            "Mira [2d6: 4 5]: (Rolling now, will write later.)",
            REPLY,
            "later, post 3 reads: She comes off the roof feet first. / Hits for 5. HP 20/20",
            "Mira [2d6: 1 1] +3d: Misses. HP 18/20",
        ],
    ),
    "an edit to the story": (
        ("Bram", 15),
        [MIRA, BRAM, HIT, REPLY, "later, post 3 reads: She swings from the rafters. / Hits for 5."],
    ),
    "posts out of character and plain roleplay": (
        ("Bram", 15),
        [
            MIRA,
            BRAM,
            HIT,
            "Mira: ((Away for 2 days, sorry! I have 3 exams.))",
            'Bram: "I have taken 10 worse hits than that before breakfast."',
            "Cleo: ((Go on, Bram!))",
            REPLY,
        ],
    ),
    "a bonus attack straight after a new round attack": (
        ("Rust Crab", 22),
        [
            mini_boss(),
            troll("Mira", power="novice offensive A"),
            NEW_ROUND,
            "Mira [1d6: 3]: Bonus attack: offensive A deals 4.",
        ],
    ),
    "second wind straight after a new round attack": (
        ("Mira", 10),
        [
            mini_boss(damage=(20, 4, 3, 2, 1, 0)),
            "Mira: Teen, starter weapon. Bram is her moirail. HP 20/20",
            BRAM,
            troll("Cleo"),
            "Mira [2d6: 1 4]: Takes 20 and deals 4. HP 0/20",
            "Mira [1d4: 4]: Second wind works. HP 10/20",
        ],
    ),
    "quoted dice and HP": (
        ("Bram", 15),
        [
            MIRA,
            BRAM,
            HIT,
            'Bram [2d6: 4 2]: [quote="Mira"]Mira rolled 2 6-sided dice: 4, 5 Total: 9 (2-12)',
            "  Hits for 5. HP 20/20[/quote] / Hits for 2. HP 15/20",
        ],
    ),
    "a quoted table": (
        ("Mira", 19),
        [
            mini_boss(),
            MIRA,
            "Mira [2d6: 5 4]: [quote]If you rolled a 5, take 1 dmg.[/quote] / Takes 1 and deals 4. HP 19/20",
        ],
    ),
    "rolls for an encounter and for loot": (
        ("Rust Crab", 0),
        [
            "Mira [3d4: 1 3 1]: Rolling to see what lives in the cave.",
            mini_boss(4),
            MIRA,
            NEW_ROUND,
            "Mira [1d20: 17]: Rolling for loot!",
        ],
    ),
    "one account with two trolls": (
        ("Bram", 12),
        [
            "Mira: [b]Mira[/b] / Teen, starter weapon. HP 20/20",
            "Mira: [b]Tuck[/b] / Teen, starter weapon. HP 20/20",
            BRAM,
            "Mira [2d6: 4 5]: [b]Mira[/b] / Hits Bram for 5. HP 20/20",
            "Mira [2d6: 5 3]: [b]Tuck[/b] / Hits Bram for 3. HP 20/20",
            "Bram [2d6: 1 1]: Misses Tuck. HP 12/20",
        ],
    ),
    "the mule posting twice running": (
        ("Mira", 16),
        [
            boss(),
            MIRA,
            NEW_ROUND,
            "Mule: Ten minutes left in this round, everyone!",
            next_round(),
            "Mira [2d6: 6 2]: Takes 3 and deals 2. HP 16/20",
        ],
    ),
    "a winner by the dice who loses in the story": (
        ("Bram", 0),
        [GIANT, BRAM, KNOCKOUT, "Bram: HP 0/20", "Mira: She trips on her cape and yields. ((Bram wins, as agreed.))"],
    ),
    "a lusus that takes a hit": (
        ("Bram", 20),
        [MIRA, BRAM, HIT, "Bram [2d6: 4 2]: His lusus takes the hit. Hits for 2. HP 20/20"],
    ),
    "HP below 0 shown as 0": (("Bram", 0), [GIANT, BRAM, KNOCKOUT, "Bram: Takes 22. HP 0/20"]),
    "story after the knockout": (
        ("Bram", 0),
        [GIANT, BRAM, KNOCKOUT, "Bram: HP 0/20", "Bram: He throws one last pebble at her back, and misses."],
    ),
    "a new round attack a minute after a half-hour attack": (
        ("Mira", 16),
        [
            boss(),
            MIRA,
            NEW_ROUND,
            "Mira [2d6: 4 3] +110m: Half-hour attack. Deals 3 damage.",
            next_round("+0m"),
            "Mira [2d6: 6 2] +1m: Takes 3 and deals 2. HP 16/20",
        ],
    ),
    "a pause overnight": (
        ("Mira", 16),
        [boss(), MIRA, NEW_ROUND, next_round("+20h"), "Mira [2d6: 6 2]: Takes 3 and deals 2. HP 16/20"],
    ),
    "a correction in a later post": (
        ("Bram", 15),
        [
            MIRA,
            BRAM,
            HIT,
            "Bram [2d6: 4 2]: Hits for 2. HP 17/20",
            "Bram: ((Sorry, my mistake: that should be HP 15/20.))",
            "Mira [2d6: 1 1]: Misses. HP 18/20",
            "Bram [2d6: 1 2]: Misses. HP 15/20",
        ],
    ),
    "a lucky streak": (
        ("Bram", 2),
        [MIRA, BRAM, *(f"Mira [2d6: 6 6]: Hits for 6.\nBram [2d6: 1 1]: Misses. HP {left}/20" for left in (14, 8, 2))],
    ),
}

OPENING, STRIKE = opening(), f"Ada: {strike(75, 6)}"
TAKES_6 = "Bram: Damage taken: 6 from Ada / HP 44/50"
SPAR = "title: [Spar] Behind the depot"
AT = "Standard: Strike at {} [1d100+20: 75], damage [1d8+{}]"

# Each battle, after the HP at which Bram, who is introduced second, ends it.
FALLEN_GRID = {
    "an EDIT note that raises a total": (
        44,
        [OPENING, f"Ada: {strike(45, 6, accuracy=10)} / EDIT: I left out +10, so that 45 is 55.", TAKES_6],
    ),
    "an EDIT note that lowers a total": (
        50,
        [
            OPENING,
            f"Ada: {strike(55, 6, accuracy=30)} / EDIT: that is +20, not +30, so the 55 is 45.",
            "Bram: HP 50/50",
        ],
    ),
    "an edit to the story": (
        44,
        [OPENING, STRIKE, TAKES_6, f"later, post 5 reads: She feints first. / {strike(75, 6)}"],
    ),
    "damage dice rolled for a miss": (50, [OPENING, f"Ada: {strike(35, 9)}", "Bram: HP 50/50"]),
    "a modifier added outside the tag": (
        44,
        [OPENING, "Ada: Standard: Strike [1d100: 35] + 20 = 55, damage [1d8: 5] + 1 = 6", TAKES_6],
    ),
    "a third Strike as the Bonus action": (
        35,
        [OPENING, f"{STRIKE} / {strike(62, 4)} / {strike(81, 5, action='Bonus')}", "Bram: HP 35/50"],
    ),
    "three Bonus actions and no Standard": (
        32,
        [OPENING, "Ada: " + " / ".join(strike(total, 6, action="Bonus") for total in (75, 62, 81)), "Bram: HP 32/50"],
    ),
    "the first turn given away": (
        44,
        [ranger("Ada", 30), ranger("Bram", 70), waits("Ada", "Bram"), STRIKE, TAKES_6],
    ),
    "several introductory posts": (
        44,
        ["Ada: She waits on the bridge.", "Bram: He is late, as ever.", OPENING, STRIKE, TAKES_6],
    ),
    "hidden gear revealed later": (
        42,
        [OPENING, f"Ada: Bonus: Draw Sabre (item, +2 damage) / {strike(75, 8, modifier=3)}", "Bram: HP 42/50"],
    ),
    "holding back": (
        45,
        [SPAR, OPENING, f"Ada: Holding back. / {strike(60, 5, accuracy=5, modifier=0)} / Defense 30", "Bram: HP 45/50"],
    ),
    "Suppression": (
        44,
        [
            SPAR,
            ranger("Ada", 70, bp=4000),
            ranger("Bram", 30),
            "Ada: Bonus: Suppression / Current BP 1000, Base BP 4000",
            waits("Bram"),
            STRIKE,
            TAKES_6,
        ],
    ),
    "a sheet that has grown since the opening": (
        44,
        [
            "sheet: Bram, since = 2024-01-01, stats = { hp = 50, defense = 50 }",
            "sheet: Bram, since = 2024-03-02, stats = { hp = 80, defense = 90 }",
            OPENING,
            STRIKE.replace("Ada:", "Ada +3d:"),
            TAKES_6,
        ],
    ),
    "an attack that awaits its reply": (None, [OPENING, STRIKE]),
    "a quoted stat block and roll": (
        44,
        [OPENING, STRIKE, f'Bram: [quote="Ada"]{strike(75, 6)} / HP 50/50, Defense 50[/quote] / HP 44/50'],
    ),
    "stats scattered and in a spoiler": (
        44,
        [OPENING, STRIKE, "Bram: Defense 50 / He reels. / [spoiler]HP 44/50 / DR 0[/spoiler] / BP 1000"],
    ),
    "posts by an overseer and out of character": (
        44,
        [
            "staff: Marshal",
            OPENING,
            STRIKE,
            "Marshal: That 75 beats a Defense of 50. You have 48 hours, Bram.",
            "Ada: (OOC: no rush, I am away for 2 days.)",
            TAKES_6,
        ],
    ),
    "walking out of a spar": (44, [SPAR, OPENING, STRIKE, f"{TAKES_6} / Bram leaves the spar and takes the loss."]),
    "damage on a miss from Rushing": (
        49,
        [
            opening({"more": "Trait: Rushing (a miss deals 15% of its damage)"}),
            f"Ada: {strike(35, 9)}",
            "Bram: Damage taken: 1 from Ada (Rushing) / HP 49/50",
        ],
    ),
    "a different Edge against each foe": (
        42,
        [
            ranger("Ada", 70, bp=1500),
            ranger("Bram", 50),
            ranger("Cleo", 30, bp=1500),
            waits("Ada", "Bram", "Cleo"),
            f"Ada: {AT.format('Bram', '3: 8')} / {AT.format('Cleo', '1: 4')}",
            "Bram: HP 42/50",
            "Cleo: HP 46/50",
        ],
    ),
    "1187 for 1187.5": (
        50,
        [ranger("Ada", 70, bp=950), ranger("Bram", 30), "Ada: Bonus: Power Up / Current BP 1187, Base BP 950"],
    ),
}


@pytest.mark.parametrize("habit", HIVESTUCK)
def test_in_hivestuck(habit):
    (name, left), posts = HIVESTUCK[habit]
    audit = hivestuck("\n".join(posts))
    assert_passes(audit)
    assert hp(audit, name) == left


@pytest.mark.parametrize("habit", FALLEN_GRID)
def test_in_fallen_grid(habit):
    left, posts = FALLEN_GRID[habit]
    audit = fallen_grid(*posts)
    assert_passes(audit)
    bram = next(fighter for fighter in audit.encounters[0].fighters if fighter.account == "Bram")
    assert left is None or bram.hp == left
