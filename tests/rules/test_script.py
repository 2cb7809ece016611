from datetime import timedelta

import pytest

from auditor.errors import SettingsError
from tests.script import audit_script, parse_script


def test_a_post_keeps_its_dice_its_lines_and_its_time():
    audit = audit_script("Mira: One.\nBram [2d6: 4 3] +35m: Two. / Three.\n  Four.", "hivestuck")
    first, second = audit.thread.posts
    assert [line.text for line in second.lines] == ["Two.", "Three.", "Four."]
    assert (str(second.roll), second.posted_at - first.posted_at) == ("[2d6: 4, 3]", timedelta(minutes=35))


def test_a_proboards_roll_is_written_as_its_total():
    assert parse_script("Ada: [1d100+25: 87]", "fallen-grid").posts[0].body == "[roll=1d100+25]62[/roll]"


def test_posts_below_a_later_line_are_only_in_the_second_copy():
    script = parse_script("Mira: One.\nBram: Two.\nlater, post 1 is gone\nMira: Three.", "hivestuck")
    assert [[post.id for post in copy] for copy in (script.earlier, script.posts)] == [["1", "2"], ["2", "3"]]


def test_a_mistyped_line_or_setting_is_refused():
    with pytest.raises(ValueError, match="Not a line"):
        parse_script("Mira hits for 3.", "hivestuck")
    with pytest.raises(SettingsError, match="wepon"):
        audit_script('sheet: Mira, wepon = "starter"\nMira: One.', "hivestuck")
