import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from auditor.demo.threads import load_fixture
from auditor.games import GAMES
from auditor.review.decisions import Cast, ChooseGame, LeaveOut, PinReading, Reassign, Reword
from auditor.review.rewording import reworded, rewording
from auditor.thread import InlineRoll, Line, Post, Roll
from tests.review.cases import FERRY, SIGNAL_BOX, SPAR, Case, edited

THREADS = Path(__file__).parents[1] / "threads"
EARLY_TICK = PinReading("hivestuck", "ongoing_tick", "reply")


def test_a_corrected_value_is_replayed(store):
    case = Case(store, edited(FERRY, 4, "HP: 17/20", "HP: 19/20"))
    assert ("error", 4) in case.found
    case.reword(4, "19/20", "17/20")
    assert case.found == [("error", 5), ("error", 10)]
    assert case.audit.posts[3].post.lines[-1].text == "HP: 19/20"
    assert case.audit.record[0].text == "Had “HP: 19/20” read as “HP: 17/20”."


def test_a_finding_on_a_corrected_post_says_that_the_words_may_not_be_the_players(store):
    case = Case(store, FERRY)
    case.reword(4, "17/20", "19/20")
    assert (
        "may not be the player's" in next(one for one in case.audit.findings if one.post_id == case.post(4).id).message
    )


def test_a_correction_outlives_the_story_and_not_the_figures(store):
    misread = edited(FERRY, 4, "HP: 17/20", "HP: 19/20")
    case = Case(store, misread)
    case.reword(4, "19/20", "17/20")
    case.scan(edited(misread, 4, "She hopped twice", "She hopped about"))
    assert (case.found, case.forces) == ([("error", 5), ("error", 10)], ["stands"])
    case.scan(edited(misread, 4, "19/20", "20/20"))
    assert case.forces == ["lapsed"]


def test_a_correction_whose_words_are_gone_says_so(store):
    case = Case(store, FERRY)
    case.reword(4, "hopped", "jumped")
    case.scan(edited(FERRY, 4, "She hopped twice", "She swayed"))
    assert case.forces == ["lapsed"]


@pytest.mark.parametrize("hide", ["restore", "leave out", "onlooker"])
def test_no_correction_hides_a_changed_die(store, hide):
    case = Case(store, SIGNAL_BOX, later=False)
    case.scan(SIGNAL_BOX)
    post = case.post(9)
    if hide == "restore":
        case.reword(9, "111]", "42]")
    else:
        case.decide(LeaveOut(post.id) if hide == "leave out" else Cast(post.account, post.author, "onlooker"))
    assert ("changed", 9) in case.found


@pytest.mark.parametrize("role", ["fighter", "staff", "dice-bot", "onlooker"])
def test_no_role_hides_a_changed_die_that_staff_typed(store, role):
    duel = load_fixture(THREADS / "termina/practice-yard.toml")
    case = Case(store, duel, later=False)
    case.scan(duel)
    changed = [one for one in case.found if one[0] == "changed"]
    for account, author in {post.account: post.author for post in case.audit.thread.posts}.items():
        case.decide(Cast(account, author, role))
        assert changed
        assert set(changed) <= set(case.found)
        case.undo()


def test_a_correction_never_makes_an_error_of_an_honest_reply(store):
    spar, ferry = Case(store, SPAR), Case(store, FERRY)
    spar.decide(LeaveOut(spar.post(5).id))
    ferry.reword(5, "8 damage", "6 damage")
    assert set(dict(spar.found)) == {"question"}
    assert ferry.found == [("error", 10), ("question", 6)]


def test_a_dice_bots_answer_can_be_corrected(store):
    case = Case(store, load_fixture(THREADS / "helluva/bingo-night.toml"))
    case.reword(5, "(8)", "(18)")
    assert case.forces == ["stands"]
    assert case.audit.posts[4].read_as


def test_a_pin_that_is_replaced_binds_no_other_fight(store):
    case, before = Case(store, FERRY), FERRY.posts[0].at - timedelta(days=2)
    case.decide(replace(EARLY_TICK, onward=True), at=before)
    case.decide(replace(EARLY_TICK, reading="turn-after"), at=before)
    assert Case(store, replace(FERRY, id=FERRY.id + 1)).found == [("error", 5), ("error", 10)]


def test_a_correction_is_no_change_between_copies(store):
    case = Case(store, FERRY)
    case.scan(edited(FERRY, 4, "hopped", "jumped"))
    case.reword(4, "17/20", "19/20")
    assert "changed" not in dict(case.found)


def test_a_post_by_a_mule_can_be_read_as_its_owners(store):
    posts = list(FERRY.posts)
    posts[6] = replace(posts[6], author="heron's mule")
    case = Case(store, replace(FERRY, posts=tuple(posts)))
    case.decide(Reassign(case.post(7).id, case.post(1).account, "tin heron"))
    assert case.found == [("error", 5), ("question", 10)]
    assert [fighter.hp for fighter in case.audit.encounters[0].fighters] == [0, 1]
    assert case.audit.posts[6].post.author == "heron's mule"


def test_a_post_can_be_left_out(store):
    at = FERRY.posts[2].at + timedelta(minutes=1)
    stray = replace(FERRY.posts[2], id="9", at=at, dice="2d6: 6 6", body="He jabs again. Hits for 8 damage.")
    case = Case(store, replace(FERRY, posts=(*FERRY.posts[:3], stray, *FERRY.posts[3:])))
    assert 4 in dict(map(reversed, case.found))
    case.decide(LeaveOut(case.post(4).id))
    assert case.found == [("error", 6), ("error", 11)]


def test_a_character_takes_the_name_that_staff_give(store):
    case = Case(store, FERRY)
    case.decide(Cast(case.post(1).account, "tin heron", "fighter", "The Ferryman"))
    assert [fighter.name for fighter in case.audit.encounters[0].fighters] == ["The Ferryman", "Yevane Dossit"]


def test_naming_the_overseer_lets_their_dice_be_checked(store):
    duel = load_fixture(THREADS.parents[1] / "fixtures/demo/termina-duel-one-slip.toml")
    case = Case(store, replace(duel, staff=()))
    assert case.found == []
    overseer = next(result.post for result in case.audit.posts if result.post.author == "Bellringer")
    case.decide(Cast(overseer.account, overseer.author, "staff"))
    assert case.found == [("error", 5)]


def test_the_chosen_game_outlives_later_scans(store):
    case = Case(store, replace(SPAR, rules="hivestuck"))
    case.decide(ChooseGame("fallen-grid"))
    case.scan(replace(SPAR, rules="hivestuck"))
    assert (case.audit.rules, case.audit.status) == ("fallen-grid", "clean")


def test_a_reading_pinned_after_the_fight_asks_and_never_accuses(store):
    case = Case(store, FERRY)
    case.decide(EARLY_TICK)
    assert [one for one in case.found if one[0] == "error"] == [("error", 5), ("error", 10)]
    assert ("question", 6) in case.found


@pytest.mark.parametrize(("days", "onward", "binds"), [(-2, True, True), (0, True, False), (-2, False, False)])
def test_a_pin_binds_the_forums_later_fights_only_if_asked_to(store, days, onward, binds):
    Case(store, FERRY).decide(replace(EARLY_TICK, onward=onward), at=FERRY.posts[0].at + timedelta(days=days))
    other = Case(store, replace(FERRY, id=FERRY.id + 1))
    assert (("error", 6) in other.found) is binds
    assert any("On another thread" in one.text for one in other.audit.record) or not binds


def test_only_the_words_that_differ_are_kept_with_enough_to_find_them():
    post = Post("1", "Wren", (Line("He lunged, and lunged again. Takes 4 damage, deals 4 damage. HP: 9"),))
    act = rewording(post, post.lines[0].text, post.lines[0].text.replace("deals 4", "deals 5"))
    assert (act.words, act.reading) == ("deals 4 damage.", "deals 5 damage.")


def test_of_two_lines_alike_the_chosen_one_is_reworded():
    post = Post("1", "Wren", (Line("Damage: 4"), Line("Damage: 4")))
    assert [line.text for line in reworded(post, rewording(post, "Damage: 4", "Damage: 5", 1)).lines] == [
        "Damage: 4",
        "Damage: 5",
    ]


def test_a_roll_with_no_number_can_be_given_one_and_its_neighbour_stays_the_forums():
    first, second = Roll(1, 100, 25, fingerprint="a"), Roll(1, 8, 0, 6, fingerprint="b")
    text = f"Hit {first} then {second}"
    rolls = tuple(
        InlineRoll(text.index(str(one)), text.index(str(one)) + len(str(one)), one) for one in (first, second)
    )
    post = Post("1", "Wren", (Line(text, rolls),))
    (line,) = reworded(post, rewording(post, text, text.replace("?", "85"))).lines
    assert [placed.roll for placed in line.rolls] == [Roll(1, 100, 25, 85), second]
    assert [line.text[placed.start : placed.end] for placed in line.rolls] == ["[1d100+25: 85]", "[1d8: 6]"]


@pytest.mark.parametrize("game", GAMES)
def test_any_mix_of_corrections_can_be_replayed_and_undone(store, game):
    chance = random.Random(game)
    for path in chance.sample(sorted((THREADS / game).glob("*.toml")), 2):
        case = Case(store, load_fixture(path))
        before, posts = case.audit, [result.post for result in case.audit.posts]
        one, other, third = (chance.choice(posts) for _ in range(3))
        setting = chance.choice(GAMES[game].settings)
        acts = [
            LeaveOut(chance.choice(posts).id),
            Reassign(one.id, other.account, other.author),
            Cast(third.account, third.author, chance.choice(["staff", "dice-bot", "onlooker"])),
            Cast(other.account, other.author, "fighter", "Quill Marrow"),
            Reword(third.id, "", "HP: 7/20 [1d20: 4]"),
            PinReading(game, setting.key, chance.choice(list(setting.readings))),
        ]
        for act in acts:
            case.decide(act, at=datetime(2030, 1, 1, tzinfo=UTC))
        assert [result.post for result in case.audit.posts] == posts
        for decided in case.audit.record:
            case.undo(decided.number)
        assert replace(case.audit, record=()) == before
