from datetime import UTC, datetime

import pytest

from auditor.demo.threads import as_thread
from auditor.sources import read_saved
from auditor.sources.dates import find_date
from auditor.thread import Page
from tests.sources.samples import fixture, gap_text, texts

FIRST, SECOND = "Post by Vex on Mar 2, 2025 10:00:00 GMT", "Post by Oro on Mar 2, 2025 11:00:00 GMT"


def read(*lines):
    return read_saved([Page("pasted.txt", "\n".join(lines).encode())]).thread


def test_copied_text_has_a_title_posts_and_only_typed_dice():
    thread = as_thread(
        fixture("proboards-text", "Hit: [roll=1d20+2]9[/roll]", "[table][tr][td][/td][td]HP[/td][/tr][/table]")
    )
    assert (thread.title, thread.transcript, thread.gaps) == ("Mud fight", True, ())
    assert [(post.author, texts(post.lines), post.rolls, post.lasting_id) for post in thread.posts] == [
        ("Marrow Finch", ["Hit: 111d20+2"], (), False),
        ("tin_wren", ["\tHP"], (), False),
    ]


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("Sept 3, 2019 16:04:03 GMT -8", datetime(2019, 9, 4, 0, 4, 3, tzinfo=UTC)),
        ("Sept 3, 2019 16:04:03 GMT 5.5", datetime(2019, 9, 3, 10, 34, 3, tzinfo=UTC)),
        ("Sept 3, 2019 16:04:03 GMT 10", datetime(2019, 9, 3, 6, 4, 3, tzinfo=UTC)),
        ("Sep 3, 2019 at 12:04am", datetime(2019, 9, 3, 0, 4, tzinfo=UTC)),
        ("3rd September 2019, 4:04\u202fPM", datetime(2019, 9, 3, 16, 4, tzinfo=UTC)),
        ("2019-09-03T16:04:03+02:00", datetime(2019, 9, 3, 14, 4, 3, tzinfo=UTC)),
        ("Feb 30, 2019 16:04:03 GMT", None),
        ("03/09/2019 16:04", None),
        ("Yesterday at 4:04pm", None),
        ("about an hour ago", None),
    ],
)
def test_the_separator_in_its_spellings(written, time):
    thread = read(FIRST, "a", f"  Post by Cat on a Mat on\xa0{written} ", "b")
    assert [(post.author, post.posted_at) for post in thread.posts[1:]] == [("Cat on a Mat", time)]


@pytest.mark.parametrize("form", ["\x1b[1m{}\x1b[0m", "Back to Top{}", "{} via mobile", "### **{}**"])
def test_what_copying_leaves_round_a_separator(form):
    assert [post.author for post in read(FIRST, "a", form.format(SECOND), "b").posts] == ["Vex", "Oro"]


def test_a_separator_that_cannot_be_read_is_a_gap():
    assert "may start a post" in gap_text(read(FIRST, "a", "Post by Oro on 2 Brumaire 14", "b"))


def test_text_that_starts_in_mid_post_is_a_gap():
    assert "starts in mid-post" in gap_text(read("swings.", "HP: 12/20", FIRST, "a"))


def test_the_furniture_of_a_whole_copied_page_is_left_out():
    edit = "Last Edit: Mar 2, 2025 10:30:00 GMT by A Moderator: typo"
    profile = ["Oro", "Senior Member", "Posts: 1,204", "HP: 80", "Mud fight Mar 2, 2025", "Quote"]
    first, second, third = read(
        FIRST, "HP: 3", edit, "signed, HP: 99", SECOND, "HP: 4", *profile, SECOND, "HP: 5", "Quick Reply", "HP: 6"
    ).posts
    assert (first.editor, first.edited_at) == ("A Moderator", datetime(2025, 3, 2, 10, 30, tzinfo=UTC))
    assert [texts(post.lines) for post in (first, second, third)] == [["HP: 3"], ["HP: 4"], ["HP: 5"]]
    assert second.id != third.id


@pytest.mark.parametrize(
    ("reply", "quoted"),
    [
        (["Vex said:", "I swing wide.", "Damage: 7", "HP: 20", "Damage: 2", "HP: 13"], 3),
        (["Mar 2, 2025 10:00:00 GMT Vex said:", "I swing wide.", "Damage: 9", "", "HP: 13"], 2),
        (["@vex said:", "swing", "I duck."], 1),
        (["Vex said:", "Words that are gone.", "I duck."], 1),
        (["Vex said:", "I swing wide.", "Damage: 7", "Ouch.", "HP: 20"], 2),
        (["The guard said:", "Halt."], 0),
    ],
)
def test_a_quote_lasts_as_long_as_it_follows_the_earlier_post(reply, quoted):
    lines = read(FIRST, "I swing wide.", "Damage: 7", "HP: 20", SECOND, *reply).posts[1].lines
    assert [bool(line.quotes) for line in lines] == [True] * quoted + [False] * (len(lines) - quoted)


def test_a_longer_copy_keeps_its_key_and_an_overlap_counts_once():
    short, long = read(FIRST, "a"), read("Title", FIRST, "a", SECOND, "b", SECOND, "b")
    assert (short.key, len(long.posts)) == (long.key, 2)
    assert short.key != read(SECOND, "a").key


@pytest.mark.parametrize("date", ["\u017fep 1, 2024", "Sep 1\u017ft, 2024"])
def test_a_long_s_in_a_date_is_an_s(date):
    assert find_date(date) == datetime(2024, 9, 1, tzinfo=UTC)
