"""Fights in which the players type their own rolls."""

import pytest

from auditor.results import Check
from tests.games.helluva.fights import ADA, BRAM, audit, raised

STYLES = [
    "{role}: {die} + 2 = {total}",
    "ooc - {role} {die}+2 = {total} ouch",
    "{role} roll: {die}+2",
    "{role}: {total} ({die}+2)",
    "{role} - {die} (+2) = {total}",
    "{role}: nat {die} + 2 = {total}",
    "{role}: {die} + 1 + 1 unarmed = {total}",
    "({role}: rolled a {die}, plus 2 is {total})",
    "rolled {die}+2 = {total} to {role}",
    "{die}+2 = {total} to {role}",
    "{role} / {die} + 2 = {total}",
    "{role} 1: {die}+2 = {total}",
    "{role} with {die}+2 = {total}",
    "{role} (d20): {die} + 2 = {total}",
    "{role} | {die} + 2 -> {total}",
    "[b]{role}[/b] [{die} + 2 = {total}]",
]


@pytest.mark.parametrize("style", STYLES)
def test_a_sum_labelled_with_its_role_is_a_roll(style):
    attack, defence = style.format(role="attack", die=15, total=17), style.format(role="defend", die=3, total=5)
    fight = ADA, BRAM, f"Ada: {attack}", f"Bram: {defence}"
    assert raised(*fight, "Bram: Min 7") == []
    assert raised(*fight, "Bram: Min 8") == ["error HH-11"]


def test_a_typed_sum_is_checked():
    assert raised(ADA, BRAM, "Ada: atk 11+2 = 15", "Bram: def 9+2 = 11") == ["error HH-02"]


def test_one_roll_is_not_taken_for_a_sum_done_on_another():
    assert raised(ADA, BRAM, "Ada: atk 9+2 = 11", "Bram: def 13+2 = 15. atk 11+2 = 13", "Ada: def 13+2 = 15") == []


@pytest.mark.parametrize(
    "answer",
    [
        "Attack: 15+2 = 17 / Defence: 3+2 = 5",
        "def 3+2 = 5 vs attack 17",
        "Ada's attack: 17. def 3+2 = 5",
        "def 3+2 = 5 / Round 1: attack 17, defence 5.",
        "your attack 15+2 = 17, my def 3+2 = 5",
        "def 3+2 = 5 / attack 17 vs def 5",
    ],
)
def test_a_roll_that_is_typed_again_is_one_roll(answer):
    assert raised(ADA, BRAM, "Ada: atk 15+2 = 17", f"Bram: {answer}", "Bram: Min 8") == ["error HH-11"]


def test_both_fighters_may_attack_with_the_same_roll():
    fight = "Ada: atk 15+2 = 17", "Bram: def 14+2 = 16. atk 15+2 = 17", "Ada: def 3+2 = 5. Min 9"
    assert raised(ADA, BRAM, *fight) == ["error HH-11"]


def test_a_total_without_its_sum_leaves_the_round_unchecked():
    fight = ADA, BRAM, "Ada: Attack: 17", "Bram: Defence: 3+2 = 5 / Attack: 9+2 = 11 / Min 7", "Ada: def 9+2 = 11"
    assert raised(*fight) == []
    assert audit(*fight).posts[2].check is Check.UNCHECKED


def test_the_rounds_are_picked_up_again_after_a_roll_that_was_not_read():
    fight = "Ada: atk 9+2 = 11", "Bram: def 8+2 = 10. Then a whopping 19", "Ada: def 2+2 = 4. atk 5+2 = 7. Min 9 Maj 2"
    later = "Bram: def 8+2 = 10. atk 15+2 = 17", "Ada: def 3+2 = 5"
    assert raised(ADA, BRAM, *fight, *later, "Ada: Min 8 Maj 2") == []
    assert raised(ADA, BRAM, *fight, *later, "Ada: Min 9 Maj 2") == ["error HH-11"]


def test_the_end_of_a_sum_is_no_tally():
    assert raised(ADA, BRAM, "Ada: atk 15+2 = 17", "Bram: def 3+2 = 5 Min 7") == []


@pytest.mark.parametrize(
    ("remark", "found"),
    [
        ("a 20 takes the round no matter what", ["error HH-07"]),
        ("20 always wins", ["error HH-07"]),
        ("only a nat 20 wins the round, sadly", []),
        ("if only a 20 wins", []),
        ("a dirty 20 wins nothing", []),
    ],
)
def test_a_total_of_20_does_not_beat_a_higher_one(remark, found):
    assert raised(ADA, BRAM, "Ada: atk 19+2 = 21", f"Bram: ooc: def 18+2 = 20! {remark}") == found


@pytest.mark.parametrize(("note", "found"), [("edit: typo", ["error HH-11"]), ("edit: my bad, forgot the minor", [])])
def test_a_note_on_a_later_turn_takes_nothing_back_unless_it_says_so(note, found):
    fight = "Ada: atk 15+2 = 17", "Bram: def 3+2 = 5. Min 8", f"Bram: atk 9+2 = 11 / {note}"
    assert raised(ADA, BRAM, *fight) == found


@pytest.mark.parametrize(("total", "found"), [(12, []), (14, ["error HH-02"])])
def test_a_sum_typed_beside_the_forums_bare_die_is_checked(total, found):
    assert raised(ADA, BRAM, "Ada: Attack [1d20+2: 9]", f"Bram: Defence [1d20: 10] + 2 = {total}") == found


@pytest.mark.parametrize(
    "style",
    ["{who} {role}: 1d20 ({die}) + 2 = {total}", "{who} {role}: {die} + 2 = {total}", "{who} {role} [1d20+2: {total}]"],
)
def test_staff_may_throw_for_both_fighters(style):
    attack = style.format(who="Ada", role="attacks", die=15, total=17)
    defence = style.format(who="Bram", role="defends", die=3, total=5)
    fight = "staff: Mod", ADA, BRAM, f"Mod: {attack} / {defence}"
    assert raised(*fight, "Bram: Min 7") == []
    assert raised(*fight, "Bram: Min 8") == ["error HH-11"]


@pytest.mark.parametrize(
    ("copied", "found"), [("= 11", []), ("= 14", ["error HH-02"]), ("= 10", ["question HH-02"]), ("-> 2 short", [])]
)
def test_a_total_copied_from_a_forum_roll_is_checked(copied, found):
    assert raised(ADA, BRAM, "Ada: Attack [1d20+2: 13]", f"Bram: Defend [1d20+2: 11] {copied}") == found


def test_one_post_may_close_two_rounds():
    first = "Ada attacks: 18 + 2 = 20 / Bram defends: 17 + 2 = 19"
    second = "Bram attacks: 15 + 2 = 17 / Ada defends: 3 + 2 = 5"
    assert raised("staff: Mod", ADA, BRAM, f"Mod: {first} / {second}", "Ada: Min 8") == []


@pytest.mark.parametrize(
    "told",
    [
        "Bram rolled a 3 to defend, plus 2 makes 5.",
        "Defence came out 3, plus 2 is 5, and he reels.",
        "He ducks late, and that's a 3 plus 2 for 5 on defence.",
        "He backs off, getting 3 plus 2 for a defence of 5.",
    ],
)
def test_a_roll_may_be_told_in_a_sentence(told):
    assert raised(ADA, BRAM, "Ada: atk 15+2 = 17", f"Bram: {told}", "Bram: Min 8") == ["error HH-11"]


@pytest.mark.parametrize("told", ["Her attack came to 15 plus 2 for 17.", "So the attack is 15 plus 2 for 17."])
def test_the_others_roll_told_again_is_no_roll(told):
    assert raised(ADA, BRAM, "Ada: atk 15+2 = 17", f"Bram: def 3+2 = 5 / {told} / Min 7", "Bram: atk 4+2 = 6") == []


def test_an_answer_that_was_not_read_makes_no_second_roll():
    unread = "Bram: The bones give him 14, and then 9."
    assert raised(ADA, BRAM, "Ada: atk 9+2 = 11", unread, "Ada: def 8+2 = 10 / atk 5+2 = 7") == []
