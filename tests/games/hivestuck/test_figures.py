"""What each figure in a post is taken for."""

import pytest

from auditor.demo.threads import as_thread, parse_fixture
from auditor.games.hivestuck.sorting import read_figures
from auditor.games.hivestuck.whose import Viewpoint
from auditor.reading.reader import Reader
from auditor.reading.vocabulary import Term, load_vocabulary
from auditor.referee import audit_thread
from auditor.thread import Line, Post
from tests.rules.battles import assert_found, hivestuck, troll

NAMES = {"mira": Term("NAME", "Mira"), "bram": Term("NAME", "Bram"), "crab": Term("ENEMY", "enemy")}
IN_A_DUEL = Viewpoint("Mira", own_maxima=[20])
AGAINST_THE_CRAB = Viewpoint("Mira", own_maxima=[20], enemy_maxima=[60], has_enemy=True)


def sure_figures(text, view=IN_A_DUEL):
    post = Reader(load_vocabulary("hivestuck"), NAMES).post(Post("1", "someone"), 1, [Line(text)])
    figures = read_figures(post, view)
    groups = {
        "hp": figures.hp,
        "dealt": figures.damage,
        "taken": figures.taken,
        "enemy": figures.enemy_hp,
        "heal": figures.heals,
        **figures.others_hp,
    }
    found = {meaning: [one.value for one in stated if one.sure] for meaning, stated in groups.items()}
    return {meaning: values[-1] for meaning, values in found.items() if values}


@pytest.mark.parametrize(
    "text",
    [
        "HP: 13/20",
        "HP: 13 HP",
        "13/20 HP",
        "Health: 13/18",
        "Hit Points: 13/20",
        "Mira hp 13/20",
        "Mira is at 13HP!",
        "HP: 13/20 -- BANDAGED",
        "Mira HP: 18-5 = 13",
        "HP || 10 (+2)(+1) = Total Hp: 13/20",
        "HP: 10 +8-5 (13)",
        "Mira 18 → 13",
        "HP [13/20]",
        "She has thirteen hit points left.",
        "♥13",
    ],
)
def test_hp_in_many_shapes(text):
    assert sure_figures(text) == {"hp": 13}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mira is at -3HP!", {"hp": -3}),
        ("HP: 13|Armour: 4|Snacks: 2", {"hp": 13}),
        ("DAMAGE DONE: 7 DAMAGE TAKEN: 2", {"dealt": 7, "taken": 2}),
        ("Mira takes 6 points of damage from Bram.", {"taken": 6}),
        ("Bram takes 6 points of damage from Mira.", {"dealt": 6}),
        ("She attacks the gatepost for 11 damage.", {"dealt": 11}),
        ("going for the door, 4 damage done", {"dealt": 4}),
        ("Bram hit her for 5 damage", {"taken": 5}),
        ("5 dmg to Bram", {"dealt": 5}),
        ("Mira 13/20 | Bram 9/20", {"hp": 13, "Bram": 9}),
        ("Hits Bram (9 HP left)", {"Bram": 9}),
        ("Heals Bram for 10 HP", {"heal": 10}),
    ],
)
def test_whose_figure_is_whose_in_a_duel(text, expected):
    assert sure_figures(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("HP: 15/20 Boss HP: 41/60", {"hp": 15, "enemy": 41}),
        ("BOSS REMAINING HP 41", {"enemy": 41}),
        ("15/20 | 41/60", {"hp": 15, "enemy": 41}),
        ("Crab: 46 - 5 = 41", {"enemy": 41}),
        ("it is down to 41 hp", {"enemy": 41}),
        ("remaining stock 36 HP", {}),
    ],
)
def test_whose_figure_is_whose_against_an_enemy(text, expected):
    assert sure_figures(text, AGAINST_THE_CRAB) == expected


@pytest.mark.parametrize(
    "text",
    [
        "She drew 2 daggers and waited.",
        "He takes 3 steps back towards the door of the hive.",
        "It had cost her 300 caegars, and 4 nights of sleep.",
        "Military Grade Halberd (+1 DMG)",
        "style A -3 damage taken, 4x per battle, used 0 times",
        "Lucky Coin (adept agility B): 2 left",
        "Smoke Pellet (novice agility A trinket) 1/1",
        "((that would have been 9 damage))",
        '"You have 5 HP left, at best," she sneered.',
    ],
)
def test_story_and_rule_text_give_no_figure(text):
    assert sure_figures(text) == {}


@pytest.mark.parametrize("block", ["HP 20 / {} damage", "Teen / starter cane / HP: 20 / {} dmg"])
@pytest.mark.parametrize(("damage", "rules"), [(5, []), (7, ["HS-29"])])
def test_a_slash_between_two_labelled_figures_makes_no_fraction(block, damage, rules):
    posts = [
        {"author": "Mira", "body": "Mira. Teen, starter whip. HP 20/20"},
        {"author": "Bram", "body": "Bram. Teen, starter cane. HP 20/20"},
        {"author": "Bram", "dice": "2d6: 4 5", "body": block.format(damage)},
    ]
    toml = "".join("[[post]]\n" + "".join(f'{key} = "{value}"\n' for key, value in post.items()) for post in posts)
    assert [one.rule for one in audit_thread(as_thread(parse_fixture(toml)), "hivestuck").findings] == rules


def test_an_ability_with_its_sum_in_an_introduction_is_used_and_not_only_listed():
    opening = "Bram [2d6: 4 5]: Teen, starter cane. HP 20/20 / novice offensive B: 5x2 = 10 dmg"
    assert hivestuck(troll("Mira"), opening).findings == ()


@pytest.mark.parametrize(
    "words", ["[17 HP. Hit, 9.]", "HP 17 / Hit, 9", "At 17 HP, Bram swung and hit her, for 3 damage."]
)
def test_damage_may_follow_the_word_hit_after_a_comma(words):
    audit = hivestuck(troll("Ada"), troll("Bram"), "Ada [2d6: 4 3]: Hits for 3.", f"Bram [2d6: 4 2]: {words}")
    assert_found(audit, "HS-29")
