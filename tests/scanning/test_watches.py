import pytest

from auditor.errors import AuditorError
from auditor.scanning.watches import change_watch, get_watch, list_watches, remove_watch, threads_of
from tests.scanning.nights import fetched, scan, spar, states, watch

SITE = "https://grid.proboards.com"
GAIA = "https://www.gaiaonline.com"


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("thread", f"{SITE}/thread/12/rooftop", "grid.proboards.com/thread/12/renamed?page=3"),
        ("thread", f"{GAIA}/guilds/viewtopic.php?t=9", "http://avatar2.gaiaonline.com/guilds/viewtopic.php?page=2&t=9"),
        ("thread", f"{SITE}/post/77", f"{SITE}/post/77"),
        ("board", f"{SITE}/board/3/arena", f"{SITE}/board/3?page=2"),
        ("board", f"{GAIA}/guilds/viewforum.php?f=5", f"{GAIA}/guilds/viewforum.php?f=5&start=30"),
    ],
)
def test_adding_it_again_by_any_link_updates_the_watch(shared, kind, first, second):
    watch(shared, first, ["ada@example.org"], rules="hivestuck")
    again = watch(shared, second, ["bo@example.org", "ADA@example.org"], rules=None, every_minutes=30)
    assert list_watches(shared.store) == [again]
    assert (again.kind, again.rules, again.every_minutes, again.scanned_at) == (kind, "hivestuck", 30, None)
    assert again.overseers == ("ada@example.org", "bo@example.org")


def test_a_thread_and_a_board_with_one_id_are_two_watches(workspace):
    assert watch(workspace, f"{SITE}/thread/3").number != watch(workspace, f"{SITE}/board/3").number


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"url": "notes.txt"}, "not a link"),
        ({"url": SITE}, "not a link"),
        ({"url": f"{SITE}/thread/1/{'a' * 5000}"}, "not a link"),
        ({"url": "https://ada:secret@grid.proboards.com/thread/1"}, "password"),
        ({"rules": "chess"}, "hivestuck"),
        ({"overseers": ["ada"]}, "mail address"),
        ({"every_minutes": 1}, "from 5 to 1440"),
    ],
)
def test_a_mistake_is_refused_and_adds_nothing(workspace, changes, words):
    with pytest.raises(AuditorError, match=words):
        watch(workspace, **{"url": f"{SITE}/thread/1", **changes})
    assert list_watches(workspace.store) == []


@pytest.mark.parametrize("number", [0, 7, 10**30])
def test_there_is_no_such_watch(shared, number):
    with pytest.raises(AuditorError, match="no watch"):
        remove_watch(shared.store, number)


def test_a_change_replaces_and_a_removal_keeps_the_copies(shared, forum):
    number = watch(shared, forum.publish(spar(1)), ["ada@example.org"], every_minutes=10).number
    changed = change_watch(shared, number, rules=None, overseers=["bo@example.org"], every_minutes=None)
    assert (changed.rules, changed.overseers, changed.every_minutes) == (None, ("bo@example.org",), None)
    assert threads_of(shared.store, number) == []
    assert list(scan(shared).values()) == threads_of(shared.store, number)
    assert get_watch(shared.store, number).title == "Spar 1"
    assert get_watch(shared.store, number).scanned_at
    remove_watch(shared.store, number)
    assert scan(shared, forum) == {}
    assert (forum.requests, len(shared.store.threads())) == ([], 1)


@pytest.mark.parametrize("post_first", [True, False])
def test_a_link_to_a_post_joins_its_threads_watch_once_it_has_been_followed(shared, forum, post_first):
    links = [forum.publish(spar(1)), f"{forum.origin}/post/1002"]
    for link, overseer in zip(links[:: -1 if post_first else 1], ["ada@example.org", "bo@example.org"], strict=True):
        watch(shared, link, [overseer])
    (visit,) = scan(shared).values()
    (joined,) = list_watches(shared.store)
    assert (visit.state, visit.new, set(joined.overseers)) == ("read", True, {"ada@example.org", "bo@example.org"})
    assert not any(visit.new for visit in scan(shared, forum).values())
    assert len(shared.store.threads()) == 1


def test_a_watch_from_the_desk_stays_off_private_networks(workspace, forum):
    board = forum.publish_board(1, "Arena", [spar(1)])
    watch(workspace, board, from_desk=True)
    watch(workspace, forum.publish(spar(2)), from_desk=True)
    visits = scan(workspace, forum)
    assert states(visits) == {board: "failed", 2: "failed"}
    assert "allow_hosts" in visits[2].reason
    assert forum.requests == []
    (workspace.data / "auditor.toml").write_text('[desk]\nallow_hosts = ["127.0.0.1"]')
    assert states(scan(workspace, forum)) == {1: "read", 2: "read"}
    assert set(fetched(forum)) == {1, 2}
