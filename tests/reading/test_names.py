"""Which word of an account's posts is taken for its character's name."""

import pytest

from tests.rules.battles import fallen_grid, ranger, waits

STATS = "BP 1000, HP 50/50, Melee Accuracy +20, Defense 50, Damage Modifier +1, DR 0"


def names(audit):
    return {fighter.name for fighter in audit.encounters[0].fighters}


@pytest.mark.parametrize(
    ("story", "heading", "name"),
    [
        ("It had been about the fence since October. Tolliver stepped over it.", "== TOLLIVER == /", "Tolliver"),
        ("The Fern Court had been his for a week. Tolliver received his guests.", "Tolliver -", "Tolliver"),
        ("The board said CANCELLED for the third hour. Tolliver stood up.", "Tolliver:", "Tolliver"),
        ("It had been about the fence since October. Tolliver stepped over it.", "Toll:", "Tolliver"),
    ],
)
def test_the_name_over_the_stats_outranks_a_word_of_the_first_sentence(story, heading, name):
    introduction = f"kettle: {story} / {heading} {STATS} / Starting Roll: [1d100: 70]"
    turn = f"kettle: Bonus: none / {heading} {STATS}"
    assert name in names(fallen_grid(introduction, ranger("Bram", 30), turn, waits("Bram")))


def test_a_label_over_the_stats_is_no_name():
    introduction = f"kettle: Tolliver stepped over the fence at last. / Ledger: {STATS} / Starting Roll: [1d100: 70]"
    turn = f"kettle: Bonus: none / Ledger: {STATS}"
    assert "Tolliver" in names(fallen_grid(introduction, ranger("Bram", 30), turn, waits("Bram")))


def test_an_opponent_who_opens_the_account_of_a_hit_is_not_the_writer():
    introduction = f"kettle: Tolliver stepped over the fence. Bram was waiting. / {STATS} / Starting Roll: [1d100: 70]"
    turn = f"kettle: Tolliver held his ground. / Bram deals 0 damage / Bonus: none / {STATS}"
    audit = fallen_grid(introduction, ranger("Bram", 30), turn, waits("Bram"), turn)
    assert names(audit) == {"Tolliver", "Bram"}


@pytest.mark.parametrize("first", ["Eleven cars stood empty.", "Sleet blew in off the river.", "Dusk came early."])
def test_a_word_that_only_opens_the_story_gives_way_to_the_name_that_others_use(first):
    introduction = f"kettle: {first} Tolliver walked on alone. / {STATS} / Starting Roll: [1d100: 70]"
    reply = "Bram: Bram kept an eye on Tolliver. / Bonus: none"
    assert "Tolliver" in names(fallen_grid(introduction, ranger("Bram", 30), waits("kettle"), reply))


@pytest.mark.parametrize("bar", ["//", "::", "|"])
def test_a_surname_is_taken_from_a_heading_in_capitals(bar):
    introduction = f"kettle: Tolliver stepped over it. / TOLLIVER MARSH {bar} {STATS} / Starting Roll: [1d100: 70]"
    assert "Tolliver Marsh" in names(fallen_grid(introduction, ranger("Bram", 30), waits("kettle", "Bram")))


@pytest.mark.parametrize("more", ["Tin Wall (item, once per battle)", "[font=Georgia]Rain fell on the yard.[/font]"])
def test_gear_and_markup_are_no_names(more):
    audit = fallen_grid(ranger("Ada", 70, more=more), ranger("Bram", 30), waits("Ada"), "Bram: Bonus: none / Go, Ada.")
    assert names(audit) == {"Ada", "Bram"}
