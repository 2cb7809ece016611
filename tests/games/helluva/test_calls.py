"""One sentence after two different rounds: a breach after the first, and honest after the second."""

import pytest

from tests.games.helluva.fights import ADA, BRAM, CASUAL_BRAM, audit, conditions, escape, raised, rolls

OPEN = f"{ADA}\n{BRAM}"


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("With my +2 that is 18 — against 7 — a Minor, if you would.", "error HH-02"),
        ("That's 18 with my mod.", "error HH-02"),
        ("18 after modifiers.", "error HH-02"),
        ("Mine is 18, yours 7.", "question HH-02"),
    ],
)
def test_a_total_without_its_sum_is_held_to_the_die(words, found):
    assert raised(OPEN, rolls(13, 5, modifiers=(0, 2)), f"Ada: {words}") == [found]
    assert raised(OPEN, rolls(16, 5, modifiers=(0, 2)), f"Ada: {words}") == []


@pytest.mark.parametrize(
    "post", ["Ada: That's a hit!", "Ada: ((Ada wins the round))", "Ada: ((I win that one))", "Bram: ((that hits me))"]
)
def test_a_win_needs_the_higher_total(post):
    assert raised(OPEN, rolls(8, 12), post) == ["error HH-03"]
    assert raised(OPEN, rolls(12, 8), post) == []


@pytest.mark.parametrize("words", ["Blocked!", "Dodged. My turn.", "((Bram dodges))", "((defence holds))"])
def test_a_block_needs_the_higher_total(words):
    assert raised(OPEN, rolls(12, 8), f"Bram: {words}") == ["error HH-03"]
    assert raised(OPEN, rolls(8, 12), f"Bram: {words}") == []


def test_a_named_block_is_checked_without_labels_on_the_rolls():
    assert raised(OPEN, rolls(12, 8, labels=("", "")), "Bram: 10 vs 14. Bram blocks it") == ["error HH-03"]


@pytest.mark.parametrize(
    "words", ["Bram blocks it.", "10 vs 14. Bram blocks it, but not well", "((Bram dodges too late))", "Miss Vex, ow."]
)
def test_story_about_a_lost_round_is_no_call(words):
    assert raised(OPEN, rolls(12, 8), f"Bram: {words}") == []


@pytest.mark.parametrize("words", ["Still on 9 and 3.", "toe // 9/3", "9m 3M", "((HP unchanged))"])
def test_unchanged_pools_in_shorthand_leave_out_a_natural_1(words):
    assert raised(OPEN, rolls(1, 5), f"Ada: {words}") == ["error HH-06"]
    assert raised(OPEN, rolls(2, 5), f"Ada: {words}") == []


@pytest.mark.parametrize("words", ["(1/2)", "back on 9/3, sorry", "7/3", "she ran 9m 3m from him"])
def test_other_pairs_of_figures_are_no_tally(words):
    assert raised(OPEN, rolls(5, 1), f"Ada: {words}") == []


def test_a_profile_may_start_below_its_full_pools():
    hurt = "Ada: Ada Vex, PvP, Hellborn, 7'2. Modifier +2 / full hp is 9/3 but carrying two minors, starting 7/3"
    script = hurt, BRAM, rolls(1, 5), "Ada: toe // 6/3"
    assert raised(*script) == []
    assert conditions(*script)[0] == "Min 6, Maj 3"


@pytest.mark.parametrize("words", ["not a scratch on him", "not enough to injure", "doesn't cost me any HP"])
def test_an_injury_may_be_denied_in_other_words(words):
    assert raised(OPEN, rolls(15, 2), f"Bram: (({words}))") == ["error HH-11"]
    assert raised(OPEN, rolls(15, 9), f"Bram: (({words}))") == []


def test_the_winner_may_be_unscathed():
    assert raised(OPEN, rolls(15, 2), "Ada: ((not a scratch on her))") == []


@pytest.mark.parametrize("post", ["Ada: ((that's a Major))", "Bram: ((Bram takes a Major: broken arm))"])
def test_a_major_that_is_called_without_a_tally_has_to_be_earned(post):
    assert raised(OPEN, rolls(14, 9), post) == ["error HH-13"]
    assert raised(ADA, CASUAL_BRAM, rolls(17, 9), post) == ["error HH-25"]
    assert raised(OPEN, rolls(17, 9), post) == []


def test_two_majors_need_a_natural_20():
    assert raised(OPEN, rolls(19, 9), "Ada: ((that's two Majors))") == ["error HH-09"]
    assert raised(OPEN, rolls(20, 9), "Ada: ((that's two Majors))") == []


@pytest.mark.parametrize(
    "words",
    [
        "that's a major pain",
        "that's a Major, so a Minor for a Casual",
        "in PvP that would be a Major",
        "remember, on a nat 20 you take two Majors",
        "normally that's a Major",
    ],
)
def test_talk_of_a_major_deals_none(words):
    assert raised(ADA, CASUAL_BRAM, rolls(17, 9), f"Ada: (({words}))") == []


@pytest.mark.parametrize(
    ("words", "wrong", "right", "rule"),
    [
        ("he gets away clean", (8, 12), (12, 8), "HH-20"),
        ("escapes without a scratch", (8, 12), (12, 8), "HH-20"),
        ("he goes nowhere", (8, 12), (2, 15), "HH-20"),
        ("he makes it out with a Minor", (2, 15), (8, 12), "HH-21"),
        ("he's away, with a Minor", (2, 15), (8, 12), "HH-21"),
    ],
)
def test_the_result_of_an_escape_in_other_words(words, wrong, right, rule):
    assert raised(OPEN, rolls(9, 9), escape(*wrong), f"Bram: (({words}))") == [f"error {rule}"]
    assert raised(OPEN, rolls(9, 9), escape(*right), f"Bram: (({words}))") == []


def test_running_for_the_door_is_an_escape_once_the_totals_are_said_to_allow_it():
    chase = rolls(8, 11, first="Bram", labels=("", ""))
    script = OPEN, rolls(9, 9), "Bram: He's running for the door.", chase, "Bram: 10 v 13 so he escapes. Min 7"
    assert audit(*script).encounters[0].winners == ("Ada Vex",)


def test_being_away_from_the_door_is_no_escape():
    assert raised(OPEN, rolls(9, 9), escape(2, 15), "Bram: Now he is away from the door. Min 7") == []


def test_a_change_that_names_the_pool_twice_ends_on_its_second_figure():
    [finding] = audit(OPEN, rolls(15, 2), "Bram: One Minor. Bram goes from Min 8 to Min 5, Maj 2.").findings
    assert "given as 5" in finding.message


def test_a_single_verb_labels_a_roll():
    again = rolls(10, 9, labels=("Swing", "Guard"))
    assert raised(OPEN, rolls(12, 8), again) == ["error HH-04"]
    assert raised(OPEN, rolls(12, 8), rolls(10, 9, labels=("Ducks his swing", ""))) == []


@pytest.mark.parametrize(("wins", "found"), [(2, ["error HH-58"]), (3, [])])
def test_the_part_for_wins_in_a_worked_pool_is_held_to_the_wins(wins, found):
    profile = (
        f"Ada: Ada Vex, PvP, Hellborn, 7'2, {wins} wins / Mod: hellborn +1, unarmed +1 = +2"
        " / Temp: wins +1, halberd +2 (lethal) = +5 to roll"
        " / Min: 4 base + 1 hellborn + 2 height + 2 mod + 2 wins = 11 / Maj 3"
    )
    assert raised(profile, BRAM, rolls(8, 9, modifiers=(5, 2))) == found


@pytest.mark.parametrize(
    ("remark", "found"),
    [
        ("That's a Major Injury. I will mark it off my Minors.", ["error HH-33"]),
        ("ooc: a major, taking it as a minor", ["error HH-33"]),
        ("That's a Major.", ["question HH-33"]),
        ("Not a Major, since the die was 18.", []),
        ("One more and it would be a Major.", []),
        ("A Minor, as only the die makes a Major.", []),
    ],
)
def test_a_major_that_is_owned_to_is_not_paid_in_minors(remark, found):
    assert raised(ADA, BRAM, rolls(18, 3), f"Bram: {remark} / Min 7, Maj 2") == found
