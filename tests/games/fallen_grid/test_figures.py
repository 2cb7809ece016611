"""Which of a post's figures is the writer's own stat as it stands now."""

import pytest

from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.results import Check, Verdict
from auditor.thread import Line
from tests.rules.battles import assert_found, assert_passes, fallen_grid, opening, ranger, strike

DEADLY = "title: [Life or Death] The toll bridge"
INTRODUCED = ranger("Ada", 70), ranger("Bram", 30)
HIT = f"Ada: {strike(75, 9)}"


def answered(words, ada=None):
    return fallen_grid(DEADLY, opening(ada), HIT, f"Bram: Standard Actions: none / {words}")


@pytest.mark.parametrize(
    "words",
    [
        "【HP】 {}/50 【Defense】 50 【DR】 0",
        "[HP] {}",
        "Bram [HP]: {} [Melee]: +20",
        "Max HP 50, Current HP {}",
        "Starting HP: 50 / Ending HP: {}",
        "HP before: 50 / HP after: {}",
        "Previous HP: 50 | Damage taken: 9 | New HP: {}",
        "Was on 50 HP, now on {} HP.",
        "9 HP lost. HP {}/50",
        "Down 9 HP / HP {}/50",
        "HP -9 ({}/50)",
        "HP 82% ({}/50)",
        "HP 50 minus 9 is {}",
        "HP (Max/Current): 50/{}",
        "Opponent HP: 50 / HP: {}",
    ],
)
def test_hp_is_told_from_the_figures_round_it(words):
    assert_passes(answered(words.format(41)))
    assert_found(answered(words.format(47)), "FG-53")


@pytest.mark.parametrize("words", ["HP: 50 - {}", "HP 50 - {} | Defense 50"])
def test_a_subtraction_left_unfinished_is_worked_out(words):
    assert_passes(answered(words.format(9)))
    assert_found(answered(words.format(3)), "FG-53", "FG-43")


@pytest.mark.parametrize("words", ["HP: 50, now 41", "HP 50 to 41", "HP 50 ➝ 41", "HP: 50 (-9)"])
def test_the_old_hp_may_lead_to_the_new(words):
    assert_passes(answered(words))


def test_a_wrong_hp_with_the_right_one_under_the_same_label_is_only_a_question():
    assert_found(answered("HP 50/50 at first, HP 41/50 later"), "FG-43", verdict=Verdict.QUESTION)


@pytest.mark.parametrize(
    "words",
    [
        "Ada: HP 50, Defense 60, DR 2",
        "Ada's stats: HP 50/50, Defense 60, DR 2",
        "Enemy Defense: 60 | Enemy DR: 2 | Enemy HP: 50",
        "vs. Defense 60",
        "Her defense is 60. / Defense 50",
    ],
)
def test_the_opponents_stats_are_not_the_writers(words):
    assert_passes(answered(f"{words} / HP 41/50", {"defense": 60, "dr": 2}))


@pytest.mark.parametrize("words", ["BP: 1000 ({})", "BP was 1000, now {}", "BP 1000 (+25%) {}"])
def test_base_bp_may_lead_to_current_bp(words):
    turn = f"Ada: Bonus: Power Up / HP 50/50 / {words}"
    assert_passes(fallen_grid(DEADLY, *INTRODUCED, turn.format(1250)))
    assert_found(fallen_grid(DEADLY, *INTRODUCED, turn.format(1500)), "FG-60")


@pytest.mark.parametrize("words", ["BP 1000 (+250)", "BP 1000 (x1.25)", "BP 1.3k"])
def test_current_bp_need_not_be_written_out(words):
    assert_passes(fallen_grid(DEADLY, *INTRODUCED, f"Ada: Bonus: Power Up / HP 50/50 / {words}"))


@pytest.mark.parametrize(
    "words",
    ["HP 50/50 / Temp HP was 10, now 1", "HP 50/50 / 9 temp HP lost / Temp HP 1", "HP 51/50", "HP 51 (incl. 1 temp)"],
)
def test_temporary_hp_may_be_shown_changing_or_added_in(words):
    shielded = "Ada: Bonus: none", "Bram: Bonus: Tin Wall (10 temp HP) / HP 50/50, Temp 10"
    assert_passes(fallen_grid(DEADLY, *INTRODUCED, *shielded, HIT, f"Bram: Bonus: none / {words}"))


@pytest.mark.parametrize(
    "words",
    [
        "Damage Modifier: +1 (+3 with sword)",
        "Damage Modifier +3 (1 base, 2 sword)",
        "She draws the sword, which adds two damage to every blow that she lands from here on.",
    ],
)
def test_a_bonus_that_is_put_down_to_gear_is_only_a_question(words):
    audit = fallen_grid(DEADLY, opening(), f"Ada: {strike(75, 10, modifier=3)} / {words}", "Bram: HP 40/50")
    assert_found(audit, "FG-63", verdict=Verdict.QUESTION, post=5)


@pytest.mark.parametrize(
    "remark", ["That lifts me to Edge 2: +5 to hit, +3 damage, +3 DR.", "Edge 3 gives +10 accuracy, +4 damage, +4 DR"]
)
def test_what_edge_adds_does_not_outrank_stats_given_one_to_a_line(remark):
    assert_passes(answered(f"HP: 41 / Damage Modifier: +1 / DR: 0 / {remark}"))


@pytest.mark.parametrize("words", ["Took 9. Bram is at -3 HP, be gentle", "Took 9, and that leaves me at -3 HP"])
def test_hp_below_nothing_is_read_from_a_sentence(words):
    battle = opening(bram={"hp": 6}), HIT, f"Bram: {words}"
    assert_passes(fallen_grid(DEADLY, *battle))


@pytest.mark.parametrize("words", ["(ta. S1 nothing, S2 nothing, B nothing)", "Thanks! S1 none, S2 none, B none"])
def test_lettered_actions_may_follow_a_remark(words):
    audit = fallen_grid(*INTRODUCED, f"Ada: {words}", "Bram: Bonus Action: none", HIT)
    assert_passes(audit)
    assert audit.posts[2].check is Check.CHECKED


@pytest.mark.parametrize("figure", ["1262.5", "1,262.5", "1\u202f262.5"])
def test_thousands_may_have_a_fraction(figure):
    line = Reader(load_vocabulary("fallen-grid")).line(Line(f"BP {figure}"))
    assert [amount.exact for amount in line.whole.amounts] == [1262.5]
