"""Listings in shapes other than the loopback forum's. Gaia's real markup is not known, so all of these must do."""

import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from auditor.demo.forum import Reply
from auditor.demo.listings import LISTINGS, BoardView, DemoBoard
from auditor.errors import SourceError
from auditor.sources import read_board
from auditor.sources.boards.recognise import read_listing
from auditor.sources.document import Document
from tests.sources.samples import PLATFORMS, QUICK, fixture

GUILD = "https://www.gaiaonline.com/guilds/viewforum.php?f=5"
MAIN = "https://www.gaiaonline.com/forum/pit/f.5/"
PROBOARDS = "https://pit.proboards.com/board/5/pit"
TOPIC = '<a href="viewtopic.php?t={0}">Fight {0}</a>'


def page(body):
    return f"<html><title>Pit | Gaia Guilds</title><body>{body}</body></html>"


def listing(body, address=GUILD):
    return read_listing(Document(page(body), address), address)


def row(*cells):
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def ids(found):
    return [int(thread.key.rpartition("/")[2]) for thread in found.threads]


def test_a_guild_in_nested_tables():
    sub_board = row("", '<a href="viewforum.php?f=6">Cellar</a>', TOPIC.format(60))
    pages = '[ Goto page: <a href="viewtopic.php?t=1&amp;page=2">2</a> ]'
    newest = '<a href="http://a1.cdn.gaiaonline.com/guilds/viewtopic.php?page=last&amp;t=1"><img src="new.gif"></a>'
    first = row(
        '<img src="/i/folder_lock.gif">',
        f"{newest} Announcement: {TOPIC.format(1)} {pages}",
        "1,204",
        "Sticky Pete",
        "Thu Nov 23, 2017<br>10:58 pm",
    )
    moved = row("", f'Moved: {TOPIC.format(2)} to <a href="viewforum.php?f=9">Attic</a>', "-", "Lock", "Yesterday")
    heading = "<tr><th colspan=2>Topics</th><th>Replies</th><th>Author</th><th>Last Post</th></tr>"
    tables = f"<table>{sub_board}</table><table>{heading}{first}{moved}</table>"
    elsewhere = '<a href="https://other.example/viewtopic.php?t=8">Ad</a> <a href="/forum/t.7/">News</a>'
    found = listing(f"""<table>{row('<a href="viewforum.php?f=1">Main</a> » Pit', tables, elsewhere)}</table>""")
    assert [(t.title, t.replies, t.last_post_at, t.pinned, t.locked) for t in found.threads] == [
        ("Fight 1", 1204, datetime(2017, 11, 23, 22, 58, tzinfo=UTC), True, True),
        ("Fight 2", None, None, False, False),
    ]
    assert found.threads[0].url == "https://www.gaiaonline.com/guilds/viewtopic.php?t=1"
    assert ([sub.id for sub in found.sub_boards], found.parents) == (["6"], {"1"})


@pytest.mark.parametrize("frame", ["{}", "<table>" + row('<a href="viewforum.php?f=1">Up</a>', "{}", "") + "</table>"])
def test_a_guild_that_lists_its_threads_in_no_table(frame):
    assert ids(listing(frame.format("".join(f"<div>{TOPIC.format(n)}</div>" for n in (1, 2, 1))))) == [1, 2]


def test_the_main_forums_menus_are_neither_threads_nor_sub_boards():
    menu = '<a href="/forum/chat/f.23/">Chat</a><a href="/forum/news/a/t.7/">News</a>'
    table = f"""<table class="forum-list">{row('<a href="/forum/pit/a/t.1_1/">Fight</a>', "", "")}</table>"""
    found = listing(menu + table, MAIN)
    assert (ids(found), found.sub_boards) == ([1], ())
    with pytest.raises(SourceError, match="no list of threads"):
        listing(menu + "This forum is closed.", MAIN)


@pytest.mark.parametrize(
    ("address", "link", "shown", "all_of_them"),
    [
        (GUILD, GUILD + "&page={}", (2, 5), (2, 3, 4, 5)),
        (GUILD, GUILD + "&start={}", (0, 40, 160), (40, 80, 120, 160)),
        (MAIN, MAIN[:-1] + "_{}/", (1, 41, 121), (41, 81, 121)),
        (MAIN, MAIN[:-1] + "_{}/", (41, 100), (41, 100)),
    ],
)
def test_the_middle_of_a_pager_is_filled_in(address, link, shown, all_of_them):
    found = listing("No topics yet" + "".join(f'<a href="{link.format(n)}">go</a>' for n in shown), address)
    assert found.pages == {position: link.format(position) for position in all_of_them}


@pytest.mark.parametrize(
    ("breadcrumbs", "threads", "gaps"),
    [
        ('<a href="viewforum.php?f=5">Pit</a> &gt;', [1, 2], 0),
        ('<a href="viewforum.php?f=9">Hall</a> »', [1], 0),
        ("", [1], 1),
    ],
    ids=["below", "beside", "unknown"],
)
def test_a_guilds_link_to_another_board_counts_if_that_board_is_below_it(breadcrumbs, threads, gaps, forum):
    forum.replies["/guilds/viewforum.php?f=5"] = Reply(page(f'<a href="viewforum.php?f=6">Cellar</a>{TOPIC.format(1)}'))
    forum.replies["/guilds/viewforum.php?f=6"] = Reply(page(breadcrumbs + TOPIC.format(2)))
    forum.replies["/guilds/viewforum.php?f=9"] = Reply(page(f'<a href="viewforum.php?f=6">Cellar</a>{TOPIC.format(3)}'))
    board = read_board(f"{forum.origin}/guilds/viewforum.php?f=5", QUICK)
    assert (ids(board), len(board.gaps)) == (threads, gaps)


def test_a_proboards_theme_of_its_own_on_a_forum_with_its_own_domain():
    found = listing(
        """<script>proboards.data([['page',{"board":{"url":"https://pit.example/board/5/pit","threads":2}}]])</script>
        <li class="nav-tree-board-5"><a href="/board/5/pit">Pit</a><ul><li><a href="/board/7/attic">Attic</a></ul></li>
        <div id="board-6"><a href="/board/1/hall">see the hall</a><a href="/board/6/cellar">Cellar</a></div>
        <div id="thread-1"><a href="/thread/1/duel">new</a><a href="/thread/1/duel">A duel</a></div>
        <div id="thread-2"><a class="thread-link" href="/thread/3/moved">Moved</a><p class="replies">1.2k</p></div>""",
        PROBOARDS,
    )
    assert [(t.key, t.title, t.replies) for t in found.threads] == [
        ("proboards:pit.example/1", "A duel", None),
        ("proboards:pit.example/3", "Moved", None),
    ]
    assert {sub.id for sub in found.sub_boards} - {found.id} == {"6", "7"}


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_damaged_listing_is_read_or_refused_and_never_leads_off_the_site(platform):
    board = DemoBoard(5, "Pit", platform, [fixture(platform, "a", title=f"Fight {n}") for n in range(9)], page_size=3)
    html = LISTINGS[platform](
        BoardView(board, 2, [DemoBoard(1, "Up", platform, ())], [DemoBoard(6, "In", platform, ())])
    )
    junk = [
        "",
        "9" * 5000,
        "</table>",
        "<tr>",
        "//other.example",
        "http://[",
        ":99999",
        "²",
        "&page=0",
        "_0",
        "\0",
        '"',
    ]
    chance, origin, read = random.Random(1), "https://pit.example", 0
    for _ in range(200):
        damaged = html
        for at in chance.sample(range(len(html)), 6):
            damaged = damaged[:at] + chance.choice(junk) + damaged[at + chance.randrange(4) :]
        with suppress(SourceError):
            found = read_listing(Document(damaged, origin + board.path()), origin + board.path())
            links = [*found.pages.values(), *(each.url for each in (*found.threads, *found.sub_boards))]
            assert all(link.startswith(f"{origin}/") for link in links)
            read += 1
    assert read > 100
