from dataclasses import replace

import pytest

from auditor.evidence import Rulebook
from auditor.results import Audit, Change
from auditor.site import Dice
from auditor.thread import Thread
from tests.evidence.builders import at, copies, edit, findings, post, thread, toy_referee, verdicts, weigh

OPENER = post(1, "Wren", "jab <1d100=40>")
ATTACK = post(2, "Ash", "strike <1d100+5=8> damage <1d8=3>")
REPLY = post(3, "Wren", "jab <1d100=55>")
CHANGED = [("changed", "2")]


def fight(body: str | None = None, minutes: float | None = None) -> Thread:
    return thread(OPENER, ATTACK if body is None else edit(ATTACK, body, minutes), REPLY)


def test_a_changed_die_comes_with_before_after_window_editor_and_gain() -> None:
    (finding,) = findings(fight(), fight("strike <1d100+5=71> damage <1d8=3>", 50))
    assert (finding.verdict, finding.rule, finding.post_id) == ("changed", "DIE", "2")
    assert (finding.favours, finding.gain) == ("Ash", "63 on the roll")
    assert finding.change == Change("strike [1d100+5: 13]", "strike [1d100+5: 76]", at(1440), at(2881), "Ash", True)


def test_a_lowered_die_favours_the_opponent() -> None:
    assert findings(fight(), fight("strike <1d100+5=2> damage <1d8=3>"))[0].favours == "Wren"


def test_without_a_game_the_common_rule_is_cited() -> None:
    assert findings(fight(), fight("strike <1d100+5=9> damage <1d8=3>"), rulebook=Rulebook())[0].rule == "EV-01"


@pytest.mark.parametrize(
    "body",
    [
        "strike <1d100+5=8> damage <2d8=3>",
        "strike <1d100+5=8>",
        "nothing",
        "strike <1d100+5=90> damage <1d8=8>",
        "strike <1d100+5=90> damage <1d8=3> spare <1d8=3>",
    ],
)
def test_any_number_of_changed_or_lost_dice_is_one_finding(body: str) -> None:
    assert verdicts(fight(), fight(body, 50)) == CHANGED


@pytest.mark.parametrize(
    "body",
    [
        "She swings.\nstrike   <1d100+5=8>\ndamage <1d8=3>\nEDIT: that should be +10",
        "kick <1d100+5=99>\nstrike <1d100+5=8> damage <1d8=3>",
        "damage <1d8=3> strike <1d100+5=8>",
        "strikes <1d100+5=8> damage <1d8=3>",
        "<1d100+5=8> <1d8=3>",
        "Ashling> strike <1d100+5=8> damage <1d8=3>",
    ],
)
def test_prose_added_rolls_and_moved_rolls_are_allowed(body: str) -> None:
    assert verdicts(fight(), fight(body, 50)) == []


def test_a_changed_modifier_on_the_same_die_is_procedural() -> None:
    (finding,) = findings(fight(), fight("strike <1d100+15=8> damage <1d8=3>"))
    assert finding.verdict == "changed"
    assert "The die is the same" in finding.message
    (finding,) = findings(fight(), fight("strike <1d100+15=8> damage <1d8=8>"))
    assert "The die is the same" not in finding.message


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("poke <1d100=8>\nmaul <1d100=90>", []),
        ("maul <1d100=90>\npoke <1d100=8>", []),
        ("maul <1d100=8>\npoke <1d100=90>", CHANGED),
        ("poke <1d100=90>\nmaul <1d100=8>", CHANGED),
        ("poke <1d100=70>\nmaul <1d100=90>\nspare <1d100=8>", [("question", "2")]),
    ],
)
def test_dice_keep_their_labels(body: str, expected: list[tuple[str, str]]) -> None:
    assert verdicts(fight("poke <1d100=8>\nmaul <1d100=90>"), fight(body)) == expected


def test_unlabelled_dice_that_trade_places_are_a_change() -> None:
    assert (
        verdicts(fight("Big: <1d100=8>, small: <1d100=90>"), fight("Story.\nBig: <1d100=90>, small: <1d100=8>"))
        == CHANGED
    )


def test_whole_lines_with_one_label_may_trade_places() -> None:
    assert verdicts(fight("jab <1d100=8>\njab <1d100=90>"), fight("jab <1d100=90>\njab <1d100=8>")) == []


def test_trimming_a_bare_quote_of_the_opponent_removes_no_roll() -> None:
    assert verdicts(fight("> jab <1d100=40>\nkick <1d100=8>"), fight("kick <1d100=8>", 50)) == []


def test_neither_a_third_copy_nor_changing_back_washes_it_out() -> None:
    altered = fight("strike <1d100+5=71> damage <1d8=3>")
    assert verdicts(fight(), altered, altered, altered) == CHANGED
    (finding,) = findings(fight(), altered, fight())
    assert finding.message.count("The roll for strike") == 2


def test_a_roll_added_later_is_held_from_then_on() -> None:
    assert verdicts(fight("story"), fight("kick <1d100=8>"), fight("kick <1d100=80>")) == CHANGED


def test_raw_rolls_are_compared_by_key() -> None:
    raw = fight("strike <1d100 Ab3x_Y9z>")
    assert verdicts(raw, fight("strike <1d100 Qq77_p0w>")) == CHANGED
    assert verdicts(raw, fight("She swings.\nstrike <1d100 Ab3x_Y9z>")) == []
    assert verdicts(raw, fight("strike Ab3x_Y9z1d100", 50)) == []


def test_a_raw_and_a_rendered_copy_are_no_change_and_the_report_says_so() -> None:
    audit = weigh(copies(fight("strike <1d100 Ab3x_Y9z>"), fight()))
    assert audit.findings == ()
    assert "dice of 1 post were not compared" in audit.limits[0]


def test_a_raw_copy_between_two_rendered_ones_hides_nothing() -> None:
    assert verdicts(fight(), fight("strike <1d100 Ab3x_Y9z>"), fight("strike <1d100+5=71> damage <1d8=3>")) == CHANGED


def test_a_new_dice_setting_is_no_change() -> None:
    first, second = copies(fight(), fight("strike <1d100+5=13> damage <1d8=3>"))
    audit = weigh([first, replace(second, dice=Dice(shows="die"))])
    assert audit.findings == ()
    assert "other dice settings" in audit.limits[0]


def test_when_everyones_dice_change_nobody_is_accused() -> None:
    reseeded = thread(*(edit(one, f"jab <1d100={number}>") for number, one in enumerate(fight().posts, 1)))
    (finding,) = findings(fight(), reseeded)
    assert (finding.verdict, finding.rule) == ("question", "EV-07")


def test_a_forum_that_stops_showing_dice_accuses_nobody() -> None:
    assert verdicts(thread(ATTACK), thread(edit(ATTACK, "strike damage"))) == [("question", "2")]
    assert verdicts(thread(ATTACK), thread(edit(ATTACK, "strike damage", 50))) == CHANGED


def test_a_stale_page_from_a_cache_loses_no_roll() -> None:
    added = fight("strike <1d100+5=8> damage <1d8=3> kick <1d100=4>", 25)
    assert verdicts(fight(), added, fight()) == []


def test_a_line_of_dice_belongs_to_the_heading_above_it() -> None:
    def by_heading(shown: Thread) -> Audit:
        audit = toy_referee(shown)
        first, attack, last = audit.posts
        headings = tuple(line.text for line in attack.post.lines if not line.rolls)
        return replace(audit, posts=(first, replace(attack, roll_labels=headings), last))

    before = fight("Poke\nroll <1d100=90>\nMaul\nroll <1d100=8>")
    assert verdicts(before, fight("Poke\nroll <1d100=8>\nMaul\nroll <1d100=90>"), referee=by_heading) == CHANGED
    assert verdicts(before, fight("Maul\nroll <1d100=8>\nPoke\nroll <1d100=90>"), referee=by_heading) == []
