from dataclasses import replace
from pathlib import Path

import pytest

from auditor.demo.threads import as_thread, load_fixture
from auditor.scanning.sorting import Sort, in_doubt, sort_thread
from auditor.site import Site
from tests.scanning.nights import demo, spar, talk

EXAMPLE = "An attack looks like this.\nStandard Action 1: Strike. Accuracy: [roll=1d100+30]58[/roll]"
LABELLED = sorted((Path(__file__).parents[1] / "threads").glob("*/*.toml"))


def sorted_as(fixture, rules="fallen-grid", pinned=False):
    return sort_thread(as_thread(fixture), rules, Site(), pinned=pinned)


@pytest.mark.parametrize("rules", ["fallen-grid", "hivestuck", "helluva", "termina", "halcyon", None])
def test_talk_is_plain(rules):
    assert sorted_as(talk(1), rules)[0] is Sort.PLAIN


@pytest.mark.parametrize("title", ["Spar", "No rules brawl", "Sheet lightning", "House rules duel"])
def test_a_fight_is_one_whatever_its_title(title):
    assert sorted_as(spar(1, title=title), pinned=True) == (Sort.FIGHT, "")


@pytest.mark.parametrize("path", LABELLED[::7], ids=lambda path: path.stem)
def test_a_labelled_fight_is_never_skipped(path):
    fixture = load_fixture(path)
    site = Site(staff=fixture.staff, dice_bots=fixture.dice_bots)
    assert sort_thread(as_thread(fixture), fixture.rules, site)[0] is Sort.FIGHT


def test_a_set_up_is_copied_before_its_first_turn():
    opening = spar(1, posts=1)
    no_dice = replace(opening.posts[0], body=opening.posts[0].body.partition("Starting Roll")[0])
    assert sorted_as(replace(opening, posts=(no_dice,)), pinned=True)[0] is Sort.SET_UP
    assert sorted_as(opening)[0].copied


@pytest.mark.parametrize(
    "name", ["helluva-casual-scrap-one-slip", "halcyon-battle-one-slip", "hivestuck-duel-two-slips"]
)
def test_other_games_set_ups_are_copied_too(name):
    fight = demo(name, 1)
    assert sorted_as(replace(fight, posts=fight.posts[:1]), fight.rules)[0] is Sort.SET_UP


def test_stats_followed_by_many_dice_are_no_mere_set_up():
    def doubted(rolls):
        return in_doubt(sorted_as(talk(1, bodies=["Soot has 18 HP.", *["My d20 came up 17."] * rolls]), rules=None)[1])

    assert (doubted(2), doubted(6)) == (False, True)


def test_stats_in_a_game_that_was_not_recognised_are_not_roleplay():
    sort, reason = sorted_as(talk(1, bodies=["Soot has 18 HP.", "Soot deals 4."]), rules=None)
    assert (sort, "name its game" in reason) == (Sort.SET_UP, True)


@pytest.mark.parametrize(("title", "pinned"), [("Combat Rules", False), ("Before you post", True)])
def test_a_rules_page_is_skipped_and_its_examples_are_said_to_be_unchecked(title, pinned):
    sort, reason = sorted_as(talk(1, title, [EXAMPLE] * 3, ["Marshal"]), pinned=pinned)
    assert sort is Sort.REFERENCE
    assert "3 posts were not checked" in reason


@pytest.mark.parametrize("rules", ["hivestuck", None])
@pytest.mark.parametrize("body", ["[roll=1d20]4[/roll]", "My d20 came up 17.", "(rolled a 4)"])
def test_dice_are_never_passed_over_in_silence(body, rules):
    sort, reason = sorted_as(talk(1, bodies=["She poured the tea.", body]), rules)
    assert sort is Sort.FIGHT or (sort.copied and "not checked" in reason)
