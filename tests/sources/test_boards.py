"""A board gives each thread of all its pages and sub-boards once, or says what is missing."""

import re
from dataclasses import replace

import httpx
import pytest

from auditor.demo.forum import Reply
from auditor.errors import SourceError
from auditor.sources import HostRefusesError, WallError, link_kind, read_board
from auditor.sources.addresses import as_link, thread_key
from auditor.sources.errors import HostDownError
from auditor.sources.options import Limits
from tests.sources.samples import PLATFORMS, QUICK, fetch, fixture

every_platform = pytest.mark.parametrize("platform", PLATFORMS)
MEMBERS_ONLY = Reply(
    '<html><script>proboards.data([])</script><div class="container error"><p class="content">Please login.</html>'
)


def fights(platform, *numbers):
    return [replace(fixture(platform, "a", "b", title=f"Fight {number}"), id=number) for number in numbers]


def publish(forum, platform, number, *threads, **more):
    return forum.publish_board(number, f"Board {number}", fights(platform, *threads), platform=platform, **more)


def numbers(board):
    return [int(thread.title.split()[1]) for thread in board.threads]


def path_of(forum, link):
    return link.removeprefix(forum.origin)


def second_page(forum, link):
    read_board(link, QUICK)
    path = forum.requests[2].path
    forum.requests.clear()
    return path


@every_platform
def test_a_listed_thread_is_the_thread_that_will_be_read(platform, forum):
    plain, rules, over = fights(platform, 1, 2, 3)
    plain = replace(plain, title="Locked & <sticky> announcement: 7")
    link = forum.publish_board(4, "Pit & <b>", [plain, over], platform=platform, pinned=[rules], locked=[over])
    board = read_board(link, QUICK)
    assert (board.title, board.url, board.gaps, board.refusal) == ("Pit & <b>", link, (), None)
    assert [(t.pinned, t.locked) for t in board.threads] == [(True, False), (False, False), (False, True)]
    for listed in board.threads:
        thread = fetch(listed.url)
        assert (listed.key, listed.url, listed.title) == (thread.key, thread.url, thread.title)
        assert (listed.replies, listed.last_post_at, listed.board) == (1, thread.posts[-1].posted_at, board.title)
        assert (link_kind(listed.url), thread_key(listed.url)) == ("thread", thread.key)


@every_platform
def test_every_page_is_read_once_from_a_link_to_any(platform, forum):
    link = publish(forum, platform, 1, *range(1, 14), page_size=2, pinned=fights(platform, 99))
    board = read_board(forum.origin + second_page(forum, link), QUICK)
    assert (numbers(board), board.gaps, board.url) == ([99, *range(1, 14)], (), link)
    assert len(forum.requests) == 1 + 7


@every_platform
def test_sub_boards_are_read_but_not_parents_or_neighbours(platform, forum):
    publish(forum, platform, 1, 10, sub_boards=[2, 5])
    link = publish(forum, platform, 2, 20, sub_boards=[publish(forum, platform, 3, 30, 20, sub_boards=[4])])
    publish(forum, platform, 4, 40, 41, 42, page_size=2)
    publish(forum, platform, 5, 50)
    board = read_board(link, QUICK)
    assert (numbers(board), board.gaps) == ([20, 30, 40, 41, 42], ())
    assert [thread.board for thread in board.threads[:3]] == ["Board 2", "Board 3", "Board 4"]
    assert len(forum.requests) == 1 + 4


def guild(forum, *boards):
    """Each board is its number, the boards in its breadcrumbs, and the boards that it links to."""

    def link(number):
        return f'<a href="viewforum.php?f={number}">Board {number}</a>'

    for number, above, linked in boards:
        forum.replies[f"/guilds/viewforum.php?f={number}"] = Reply(
            f"<html><title>Board {number}</title><p>{' » '.join(map(link, (*above, number)))}</p>"
            + "".join(f"<div>{link(other)}</div>" for other in linked)
            + f'<div><a href="viewtopic.php?t={number}">Fight {number}</a></div></html>'
        )
    return read_board(f"{forum.origin}/guilds/viewforum.php?f={boards[0][0]}", QUICK)


@pytest.mark.parametrize(
    ("from_top", "breadcrumbs"),
    [([3], [1, 2]), ([4, 3], [3]), ([3, 4], [3])],
    ids=["they omit its parent", "it is met before its parent", "the top links to it too"],
)
def test_a_nested_board_is_read_if_its_breadcrumbs_name_any_board_that_was(from_top, breadcrumbs, forum):
    board = guild(forum, (2, [1], from_top), (3, [1, 2], [4]), (4, breadcrumbs, [5]), (5, [4], []))
    assert (numbers(board), board.gaps) == ([2, 3, 4, 5], ())


@pytest.mark.parametrize("breadcrumbs", [[], [1], [9]], ids=["none", "a board that lacks it", "a missing board"])
def test_a_board_that_cannot_be_placed_is_named(breadcrumbs, forum):
    board = guild(forum, (2, [1], [3]), (1, [], [2]), (3, [1, 2], [4]), (4, breadcrumbs, []))
    assert numbers(board) == [2, 3]
    [gap] = board.gaps
    assert re.fullmatch(r'"Board 4" may be a sub-board, and was left out\. If it is one, add \S+f=4 too\.', gap)


def test_neighbours_that_their_own_parent_lists_are_left_out_without_a_word(forum):
    board = guild(forum, (2, [1], [3, 4]), (1, [], [2, 3, 4]), (3, [1], [2, 4]), (4, [1], [2, 3]))
    assert (numbers(board), board.gaps, len(forum.requests)) == ([2], (), 1 + 4)


def test_a_listing_has_the_limits_of_any_page(forum):
    link = publish(forum, "proboards", 1, 10)
    forum.outage = Reply(httpx.get(link, trust_env=False).text.replace("<h1>", "<br>" * 100_001 + "<h1>"))
    with pytest.raises(SourceError, match="over 100,000 tags"):
        read_board(link, QUICK)


@every_platform
def test_boards_that_list_each_other_are_read_once(platform, forum):
    link = publish(forum, platform, 1, 10, sub_boards=[1, 2])
    publish(forum, platform, 2, 20, sub_boards=[3])
    publish(forum, platform, 3, 30, sub_boards=[1])
    assert numbers(read_board(link, QUICK))[:2] == [10, 20]
    assert len(forum.requests) == len({request.path for request in forum.requests})


@every_platform
def test_an_empty_board_and_its_first_thread(platform, forum):
    empty = read_board(publish(forum, platform, 1), QUICK)
    later = read_board(publish(forum, platform, 1, 7), QUICK)
    assert (numbers(empty), empty.gaps, numbers(later), later.key) == ([], (), [7], empty.key)


@every_platform
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda first, second: Reply("", 500), "could not be read"),
        (lambda first, second: Reply("<html>Soup</html>"), "could not be read"),
        (lambda first, second: Reply(first), "is empty or repeats"),
        (lambda first, second: Reply(second[: second.index("Fight 4") + 5]), "breaks off"),
    ],
)
def test_a_bad_page_is_a_gap_and_the_rest_is_read(platform, spoil, message, forum):
    link = publish(forum, platform, 1, *range(1, 7), page_size=2)
    path = second_page(forum, link)
    forum.replies[path] = spoil(*(httpx.get(url, trust_env=False).text for url in (link, forum.origin + path)))
    board = read_board(link, QUICK)
    [gap] = board.gaps
    assert gap.startswith(f'Page 2 of "Board 1" {message}')
    assert (numbers(board)[-2:], board.refusal) == ([5, 6], None)


@every_platform
def test_closed_and_missing_sub_boards_are_gaps_and_the_others_are_read(platform, forum):
    for number in (2, 3, 4):
        forum.replies[path_of(forum, publish(forum, platform, number))] = MEMBERS_ONLY
    publish(forum, platform, 6, 60)
    board = read_board(publish(forum, platform, 1, sub_boards=[2, 3, 4, 5, 6]), QUICK)
    assert (numbers(board), board.refusal) == ([60], None)
    assert [gap.split('"')[1] for gap in board.gaps] == ["Board 2", "Board 3", "Board 4", "Board 5"]


def test_a_sub_board_that_redirects_is_not_followed_off_the_site_or_up(forum, other_forum):
    targets = {2: publish(other_forum, "proboards", 2, 20), 3: publish(forum, "proboards", 9, 90)}
    for number, target in targets.items():
        forum.replies[f"/board/{number}/arena"] = Reply(status=302, headers={"Location": target})
    board = read_board(publish(forum, "proboards", 1, 10, sub_boards=[2, 3]), QUICK)
    assert (numbers(board), other_forum.requests) == ([10], [])
    assert re.search("another site.*another board", " ".join(board.gaps))


@every_platform
def test_nothing_more_is_asked_of_a_host_that_refuses(platform, forum):
    link = publish(forum, platform, 1, *range(1, 7), page_size=2, sub_boards=[publish(forum, platform, 2, 20)])
    path = second_page(forum, link)
    forum.replies[path] = Reply("", 403)
    board = read_board(link, QUICK)
    assert (numbers(board), forum.requests[-1].path, len(board.gaps)) == ([1, 2], path, 2)
    assert "HTTP 403" in board.refusal


def test_a_failing_forum_is_not_asked_for_every_sub_board(forum):
    board = read_board(publish(forum, "proboards", 1, sub_boards=range(2, 12)), QUICK)
    assert (len(forum.requests), len(board.gaps)) == (2 + 3, 10)


@every_platform
def test_the_page_limit_is_a_gap(platform, forum):
    link = publish(forum, platform, 1, *range(1, 7), page_size=2)
    board = read_board(link, replace(QUICK, limits=Limits(pages=2)))
    assert numbers(board) == [1, 2, 3, 4]
    assert "not read from page 3 on. The auditor stops at 2 pages" in board.gaps[0]


def test_a_pager_that_promises_endless_pages_is_not_followed_far(forum):
    link = publish(forum, "proboards", 1, 10)
    endless = httpx.get(link, trust_env=False).text.replace('"threads":1', '"threads":900000000')
    forum.outage = Reply(endless)
    assert "repeat one another" in read_board(link, QUICK).gaps[-1]
    assert len(forum.requests) == 1 + 5


def test_a_thread_that_is_bumped_past_the_reader_is_a_gap(forum):
    link = publish(forum, "proboards", 1, 1, 2, 3, 4, page_size=2)
    forum.replies[path_of(forum, link)] = Reply(httpx.get(link, trust_env=False).text)
    publish(forum, "proboards", 1, 4, 1, 2, 3, page_size=2)
    assert "counts 4 threads" in read_board(link, QUICK).gaps[0]


@every_platform
@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (MEMBERS_ONLY, WallError),
        (Reply('<html><input type="password"></html>'), WallError),
        (Reply("<html><script>POW_CHALLENGE_DATA</script></html>"), HostRefusesError),
        (Reply('<html><body class="guilds forums">This guild is private.</body></html>'), SourceError),
        (Reply("", 503), HostDownError),
    ],
)
def test_a_first_page_that_cannot_be_read_never_passes_for_an_empty_board(platform, reply, kind, forum):
    link = publish(forum, platform, 1, 10)
    forum.outage = reply
    with pytest.raises(SourceError) as raised:
        read_board(link, QUICK)
    assert raised.type is kind


def test_the_desk_cannot_read_a_private_board(forum):
    with pytest.raises(SourceError, match="allow_hosts"):
        read_board(publish(forum, "proboards", 1, 10), replace(QUICK, private_hosts=()))
    assert forum.requests == []


@pytest.mark.parametrize("link", ["page.html", "https://arena.example/thread/1"])
def test_what_is_no_board_is_not_fetched(link):
    with pytest.raises(SourceError, match="not a link to a board"):
        read_board(link, replace(QUICK, resolver=pytest.fail))


@pytest.mark.parametrize(
    ("link", "kind", "key"),
    [
        ("www.arena.example/thread/12/board?page=2#post-5", "thread", "proboards:arena.example/12"),
        ("https://a1.gaiaonline.com/guilds/viewtopic.php?page=last&amp;t=7", "thread", "gaia-guild:gaiaonline.com/7"),
        ("https://www.gaiaonline.com/forum/thread/1/t.9_16/", "thread", "gaia-forum:gaiaonline.com/9"),
        ("https://arena.example/post/5/thread", "thread", None),
        ("https://arena.example/threads/recent/5", "thread", None),
        ("https://arena.example/index.cgi?action=display&board=pit&thread=4", "thread", None),
        ("https://www.gaiaonline.com/guilds/viewtopic.php?p=300200100", "thread", None),
        ("https://arena.example/index.cgi?board=pit", "board", None),
        ("<https://arena.example/board/3/thread?page=2>", "board", None),
        ("gaiaonline.com/guilds/viewforum.php?page=2&f=3", "board", None),
        ("https://www.gaiaonline.com/forum/chatterbox/f.23_41/", "board", None),
        ("https://www.gaiaonline.com/forum/f.23", "board", None),
        ("https://arena.example/", None, None),
        ("https://arena.example/board/3d-art", None, None),
        ("https://arena.example:port/thread/1", None, None),
        ("Finch attacks", None, None),
    ],
)
def test_what_an_address_tells(link, kind, key):
    assert (link_kind(link), kind and thread_key(as_link(link))) == (kind, key)
