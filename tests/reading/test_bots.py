"""Dice bots' answers, and whose rolls they are."""

import pytest

from auditor.reading.bot_answers import read_answer
from auditor.reading.bots import credit_rolls
from auditor.thread import Line, Post, Roll, Thread

JAB = Roll(1, 20, 2, 13)


@pytest.mark.parametrize(
    ("message", "addressee", "roll", "comment"),
    [
        ("@ada  :game_die:\n**jab**: 1d20 (11) + 2\n**Total**: 13", "@ada", JAB, "jab"),
        ("@ada 🎲 Result: 1d20 (**1**) - 2 Total: -1", "@ada", Roll(1, 20, -2, -1), ""),
        ("@ada :game_die: round 2: go: 1d20 (11) + 4 [rage] - 2 Total: 13", "@ada", JAB, "round 2: go"),
        ("@ada :game_die: Result: 2d20kh1 (3, 11) + 2 Total: 13", "@ada", Roll(2, 20, 2, 13, (3, 11)), ""),
        ("Ada Two Request: `[1d20+2]` Roll: `[11]` Result: `13` Reason: `jab, 2 of`", "Ada Two", JAB, "jab, 2 of"),
        ("ada Request: [d20 + 2] Roll: [11] Result: 13", "ada", JAB, ""),
        ("🎲 **ada** Request: `1d20+2` Roll: `[11]` = **13** Reason: `jab`", "ada", JAB, "jab"),
        ("@ada: `1d20+2` jab = (11)+2 = 13", "@ada", JAB, "jab"),
        ("@r2d2: 2d6 = (3+4) = 7", "@r2d2", Roll(2, 6, 0, 7, (3, 4)), ""),
        ("@ada: d20-1 = (1)-1 = 0", "@ada", Roll(1, 20, -1, 0), ""),
    ],
)
def test_an_answer_is_read(message, addressee, roll, comment):
    answer = read_answer(message)
    assert (answer.addressee, answer.roll, answer.comment) == (addressee, roll, comment)


@pytest.mark.parametrize(
    "message",
    [
        "@ada :game_die: Result: 1d20 (11) + 1d4 (2) Total: 13",
        "@ada :game_die: Result: 1d20 (11) + 2 Total: 19",
        "@ada Rolling 2 iterations... 1d20 (4) = 4 1d20 (9) = 9 13 total.",
        "ada Request: [1d20+2] Result: 13",
    ],
)
def test_dice_in_another_form_are_a_roll_without_a_value(message):
    assert read_answer(message).roll.total is None


def credited(*messages, bots=("Bot",), marked=()):
    posts = (
        Post(str(number), author, (Line(text),), bot=author in marked) for number, (author, text) in enumerate(messages)
    )
    thread = credit_rolls(Thread("key", "title", "discord", tuple(posts)), bots)
    assert credit_rolls(thread, bots) == thread
    return [(post.author, post.roll.total) for post in thread.posts if post.roll]


def answer(name, modifier=2):
    return "Bot", f"{name} :game_die: Result: 1d20 (11) + {modifier} Total: {11 + modifier}"


def test_a_mention_outranks_the_last_command():
    assert credited(("ada", "hi"), ("bo", "!r 1d20+2"), answer("@Ada")) == [("ada", 13)]


def test_a_name_that_is_no_account_falls_back_on_the_command():
    assert credited(("ada", "!r 1d20+2"), answer("@Lady A")) == [("ada", 13)]


def test_two_waiting_commands_are_told_apart_by_their_dice():
    commands = ("ada", "!r d20+2"), ("bo", "/roll 1d20 + 5")
    assert credited(*commands, answer("@x", 5), answer("@y")) == [("bo", 16), ("ada", 13)]


def test_a_roll_that_either_of_two_players_may_have_asked_for_stays_the_bots():
    assert credited(("ada", "!r d20+2"), ("bo", "!r d20+2"), answer("@x")) == [("Bot", 13)]


def test_a_refused_command_is_no_roll_and_claims_no_later_answer():
    refused = ("ada", "!r d20+2q"), ("Bot", "Error in roll: Unexpected input")
    assert credited(*refused, ("bo", "!r d20+2"), answer("@x")) == [("bo", 13)]


def test_only_a_listed_or_marked_account_is_a_bot():
    messages = ("ada", "!r d20+2"), answer("@ada")
    assert credited(*messages, bots=()) == []
    assert credited(*messages, bots=(), marked=("Bot",)) == [("ada", 13)]
