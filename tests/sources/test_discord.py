import json
from datetime import UTC, datetime

import pytest

from auditor.errors import SourceError
from auditor.sources import read_saved
from auditor.sources.transcripts.markdown import markdown_lines
from auditor.thread import Line, Page, Quote


def read(text):
    return read_saved([Page("pasted.txt", text.encode())]).thread


def said(thread):
    return [(post.author, post.bot, [line.text for line in post.lines]) for post in thread.posts]


def message(number, name, content, **more):
    author = {"id": str(sum(name.encode())), "name": name, "nickname": name.title(), "isBot": name == "rollo"}
    return {
        "id": str(number),
        "timestamp": f"2024-03-01T10:{number:02}:00+01:00",
        "content": content,
        "author": author,
    } | more


def export(*messages):
    return read(json.dumps({"guild": {"id": "1"}, "channel": {"id": "2", "name": "arena"}, "messages": messages}))


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ("**Total**: 14", Line("Total: 14", bold=True)),
        ("1d20 (~~3~~, 15)", Line("1d20 (3, 15)", struck=((6, 7),))),
        ("||psst|| *she ducks*", Line("psst she ducks", spoiler=True)),
        ("@nine_lives_left 2*3*4 and 2 * 3", Line("@nine_lives_left 2*3*4 and 2 * 3")),
        (r"`**raw**` \*kept\*", Line("**raw** *kept*")),
        ("> HP 4", Line("HP 4", quotes=(Quote(1),))),
        ("## [Vex](https://sheets.example/1) <:claw:123>", Line("Vex :claw:", bold=True)),
        ("```md\n> 5 _left_\n```", Line("> 5 _left_")),
    ],
)
def test_markdown_becomes_plain_text(written, line):
    assert markdown_lines(written) == [line]


@pytest.mark.parametrize(
    "text",
    [
        "Vex — Today at 2:14 PM\nhi (edited)\nRollo\nAPP\n — Today at 2:15 PM\n14",
        "Vex\n[:3]\n — Yesterday at 14:14\nhi\nImage\nRollo BOT — Yesterday at 14:15\n14",
        "VexToday at 2:14 PM\nhi\nRolloBOTToday at 2:15 PM\n14",
        "Vex — 2:14 PM\nhi\nMarch 2, 2024\nRollo APP — 12:01 AM\n14",
        "[2:14 PM]Vex: hi\n[2:15 PM] BOT Rollo: 14",
        "[\n14:14\n]\nVex\n:\nhi\n[\n14:15\n]\nAPP\nRollo\n:\n14",
    ],
)
def test_each_kind_of_header_starts_a_message(text):
    assert said(read(text)) == [("Vex", False, ["hi"]), ("Rollo", True, ["14"])]


@pytest.mark.parametrize(
    ("first", "second", "day", "guessed"),
    [
        ("03/14/2024 2:14 PM", "03/14/2024 2:15 PM", (3, 14), False),
        ("14/03/2024 14:14", "14/03/2024 14:15", (3, 14), False),
        ("12/03/2024 2:14 PM", "13/03/2024 2:15 PM", (3, 12), False),
        ("3/14/24, 2:14\u202fPM", "3/14/24, 2:15\u202fPM", (3, 14), False),
        ("03.04.2024 14:14", "03.04.2024 14:15", (4, 3), False),
        ("2024-03-04 14:14", "2024-03-04 14:15", (3, 4), False),
        ("03/04/2024 2:14 PM", "03/04/2024 2:15 PM", (3, 4), True),
        ("03/04/2024 14:14", "03/04/2024 14:15", (4, 3), True),
    ],
)
def test_day_and_month_are_told_apart_or_marked_as_a_guess(first, second, day, guessed):
    thread = read(f"Vex — {first}\nhi\nOro — {second}\nho")
    assert (thread.posts[0].posted_at, thread.dates_guessed) == (datetime(2024, *day, 14, 14, tzinfo=UTC), guessed)


def test_a_command_or_a_reply_goes_with_the_message_below_it():
    thread = read(
        "Vex — 2:14 PM\nen garde\nOro\nused\n/roll\nRollo APP — 2:15 PM\n14\n@Vex\nen garde\nOro — 2:16 PM\nha"
    )
    assert [[line.text for line in post.lines] for post in thread.posts] == [
        ["en garde"],
        ["@Oro used /roll", "14"],
        ["@Vex", "ha"],
    ]


def test_a_header_in_another_language_is_a_missing_part():
    assert not read("Vex — 03/14/2024 14:14\nhi\nOro — heute um 14:15\nho").complete


def test_text_keeps_its_key_as_today_becomes_a_date_and_another_fight_has_another():
    stamps = ("Today at 2:14 PM", "03/14/2024 2:14 PM", "03/14/2024 6:30 PM")
    today, later, other = (read(f"Vex — {stamp}\nhi\nOro — {stamp}\nho").key for stamp in stamps)
    assert today == later != other


def test_an_export_gives_mentions_embeds_replies_and_commands():
    vex = message(1, "vex", "<html> hi")
    embeds = [{"title": "Attack", "description": "**14**", "fields": [{"name": "Die", "value": "12"}]}]
    thread = export(
        vex,
        message(2, "oro", "Pinned a message.", type="ChannelPinnedMessage"),
        message(
            3, "rollo", f"<@{vex['author']['id']}>", embeds=embeds, interaction={"name": "roll", "user": vex["author"]}
        ),
        message(4, "oro", "ouch", type="Reply", reference={"messageId": "1"}),
    )
    assert said(thread) == [
        ("Vex", False, ["<html> hi"]),
        ("Rollo", True, ["@Vex used /roll", "@Vex", "Attack", "14", "Die: 12"]),
        ("Oro", False, ["@Vex", "ouch"]),
    ]
    assert (thread.platform, thread.exported, thread.posts[0].url) == (
        "discord",
        True,
        "https://discord.com/channels/1/2/1",
    )


def test_taking_a_staff_nickname_does_not_give_the_name():
    copycat = message(2, "oro", "hi")
    copycat["author"]["nickname"] = "Warden"
    assert [post.author for post in export(message(1, "warden", "hi"), copycat).posts] == ["warden", "oro"]


@pytest.mark.parametrize(
    "text", ['{"channel": {}, "messages": [{"id": "1"', '{"name": 1}', '{"channel": {}, "messages": []}']
)
def test_other_json_is_refused_with_a_way_out(text):
    with pytest.raises(SourceError, match="export the channel again"):
        read(text)


@pytest.mark.parametrize("change", [str.upper, str.lower])
@pytest.mark.parametrize(
    "stamp", ["Today at 2:14 PM", "Last Friday at 14:14", "Thursday, March 14, 2024 at 2:14 PM", "14 March 2024 14:14"]
)
def test_a_copy_in_one_case_has_the_same_messages(stamp, change):
    text = f"Mira — {stamp}\nhits for 3\n[2:15 PM]\nmore\nRollo\nAPP\n — {stamp}\nrolled 4\nDice BOT — {stamp}\n5\n"

    def messages(thread):
        return [(post.author.lower(), post.posted_at, post.bot, len(post.lines)) for post in thread.posts]

    assert messages(read(change(text))) == messages(read(text))
    assert [post.bot for post in read(text).posts] == [False, False, True, True]


def test_a_day_or_a_badge_in_small_letters_is_a_players_own_word():
    thread = read("Mira — Today at 2:14 PM\nsee you — friday\nbot\n — Today at 2:15 PM\nok\n")
    assert said(thread) == [("Mira", False, ["see you — friday"]), ("bot", False, ["ok"])]
