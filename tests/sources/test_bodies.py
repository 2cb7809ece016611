import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.demo.threads import pages
from auditor.thread import Quote
from tests.sources.samples import PLATFORMS, SLOT, fixture, lines_of, lines_of_markup, read_html, texts, totals

every_platform = pytest.mark.parametrize("platform", PLATFORMS)


@every_platform
def test_a_table_row_is_one_line_that_keeps_its_empty_cells(platform):
    table = "[table][tr][td][/td][td]HP[/td][td]MP[/td][/tr][tr][td]Vex[/td][td] [/td][td]9[/td][/tr][/table]"
    assert texts(lines_of(f"before{table}after", platform)) == ["before", "\tHP\tMP", "Vex\t\t9", "after"]


def test_a_table_that_only_frames_a_post_keeps_its_lines():
    framed = "[table][tr][td]Vex[/td][td]HP: 3\nMP: 4[/td][/tr][/table]"
    assert texts(lines_of(framed)) == ["Vex", "HP: 3", "MP: 4"]


@every_platform
def test_quotes_nest_and_their_headers_are_left_out(platform):
    lines = lines_of('[quote="Oro"][quote="Vex"]a[/quote]b[/quote]c[quote]d[/quote]', platform)
    assert [(line.text, line.quotes) for line in lines] == [
        ("a", (Quote(1, "Oro"), Quote(2, "Vex"))),
        ("b", (Quote(1, "Oro"),)),
        ("c", ()),
        ("d", (Quote(3),)),
    ]


def test_a_quote_header_gives_the_display_name_and_the_post():
    header = '<a href="/post/7/thread"><abbr>May 1, 2020</abbr></a> <a class="user-link">Oro Gale</a> said:'
    box = f'<div class="quote" author="@oro" source="/post/7/thread"><div class="quote_header">{header}</div>hi</div>'
    assert lines_of_markup(box)[0].quotes == (Quote(1, "Oro Gale", "7"),)


@every_platform
def test_formatting_is_recorded(platform):
    struck, hidden, centred = lines_of(
        "HP [s] 12 [b]or 11[/b] [/s]10\n[spoiler]x[/spoiler][center]y[/center]", platform
    )
    assert [struck.text[start:end] for start, end in struck.struck] == ["12 or 11"]
    assert (struck.text, struck.bold, struck.spoiler, struck.centred) == ("HP 12 or 11 10", True, False, False)
    assert (hidden.text, hidden.spoiler) == ("x", True)
    assert (centred.text, centred.centred) == ("y", True)


def test_scripts_and_invisible_characters_are_not_text():
    assert texts(lines_of_markup("H\u200bP:&nbsp;\t1\x1b2\u202e<script>HP: 5</script><!-- HP: 6 -->")) == ["HP: 12"]


@every_platform
def test_a_dice_header_typed_in_a_body_stays_text(platform):
    typed = "Finch rolled 2 6-sided dice: 6, 6 Total: 12 (2-12)"
    table = f"[table][tr][td]{typed}[/td][/tr][/table]"
    thread = read_html(pages(fixture(platform, table, typed, "plain")))
    assert totals(thread) == [1, 2, 3]
    assert [post.lines[0].text for post in thread.posts] == [typed, typed, "plain"]


BROKEN = [
    *(f"</{tag}>" for tag in ("div", "span", "article", "td", "tr", "table", "body", "html")),
    "</div>" * 6,
    "<div>" * 5,
    "<table><tr><td>",
    "<b><center>",
    '<div class="quote"><div>' * 300,
]


@every_platform
@pytest.mark.parametrize("markup", BROKEN, ids=lambda markup: f"{markup[:12]}{len(markup)}")
@pytest.mark.parametrize("place", [0, 1, 2])
def test_broken_markup_loses_no_post_word_or_roll(platform, markup, place):
    bodies = [f"one\n{SLOT * (index == place)}two" for index in range(3)]
    [page] = pages(fixture(platform, *bodies))
    thread = read_html([page.replace(SLOT, markup)])
    assert thread.complete
    assert totals(thread) == [1, 2, 3]
    assert [post.author for post in thread.posts] == ["Marrow Finch", "tin_wren", "Marrow Finch"]
    assert all(post.posted_at for post in thread.posts)
    for post in thread.posts:
        assert [line.text.strip() for line in post.lines if not line.rolls] == ["one", "two"]


@every_platform
def test_nesting_too_deep_to_parse_is_a_gap(platform):
    [page] = pages(fixture(platform, "a", SLOT, "c"))
    thread = read_html([page.replace(SLOT, "<div>" * 5000)])
    assert totals(thread) == [1, 2, 3] or not thread.complete


PARTS = ["[b]", "[/b]", "[s]", "[/s]", "[quote]", "[/quote]", "[table]", "[tr]", "[td]", "[/td]", "[/tr]", "[/table]"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PARTS, " ", "\n", "é x", "[roll=1d8+1]4[/roll]", "[roll=2d6]?[/roll]"]), max_size=14))
def test_spans_point_at_their_text_whatever_the_markup(parts):
    for line in lines_of("".join(parts)):
        assert line.text.strip()
        assert all(line.text[placed.start : placed.end] == str(placed.roll) for placed in line.rolls)
        assert all(0 <= start < end <= len(line.text) for start, end in line.struck)
