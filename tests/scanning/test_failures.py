import pytest
from sqlmodel import SQLModel

from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import PAGE_SIZE, page_path
from auditor.jobs import table
from auditor.scanning import closing, reading
from auditor.scanning.hosts import MOST_FAILURES
from auditor.scanning.runs import get_run, start_scan, tend_scans
from auditor.scanning.watches import remove_watch
from auditor.store.tables import scans
from auditor.store.tables.jobs import JobRow
from tests.scanning.nights import fetched, outcome, scan, spar, states, talk, watch, work

SIX = range(1, 7)


@pytest.fixture
def board(forum):
    return forum.publish_board(1, "Arena", [spar(number, posts=4) for number in SIX])


def test_missing_threads_and_a_fault_of_our_own_stop_nothing(workspace, forum, board, monkeypatch):
    watch(workspace, board)
    forum.replies |= {page_path(spar(number)): Reply(status=404) for number in range(1, 5)}
    whole = reading.standing
    monkeypatch.setattr(reading, "standing", lambda store, key: whole(store, key) if key.endswith("/6") else 1 / 0)
    visits = scan(workspace)
    assert list(states(visits).values()) == ["failed"] * 5 + ["read"]
    assert "HTTP 404" in visits[1].reason
    assert "A fault in the auditor" in visits[5].reason
    assert visits[1].title == "Spar 1"


@pytest.mark.parametrize("status", [403, 429])
def test_a_host_that_refuses_gets_no_more_requests_and_other_hosts_are_read(shared, forum, board, status):
    with Forum() as other:
        watch(shared, board)
        watch(shared, other.publish(spar(9)))
        forum.replies[page_path(spar(2))] = Reply(status=status)
        visits = scan(shared)
    assert states(visits) == {1: "read", 2: "failed", 3: "left", 4: "left", 5: "left", 6: "left", 9: "read"}
    assert set(fetched(forum)) == {1, 2}
    assert f"HTTP {status}" in visits[3].reason


def test_a_thread_that_is_always_refused_goes_last_from_then_on(workspace, forum, board):
    watch(workspace, board)
    forum.replies[page_path(spar(1))] = Reply(status=403)
    scan(workspace)
    visits = scan(workspace)
    assert list(states(visits).values()) == ["failed"] + ["read"] * 5
    assert visits[2].new


def test_a_refusal_part_way_through_a_thread_counts(workspace, forum):
    long = talk(1, bodies=["On and on."] * 2 * PAGE_SIZE)
    watch(workspace, forum.publish(long))
    watch(workspace, forum.publish(spar(2)))
    forum.replies[page_path(long, 2)] = Reply(status=403)
    assert states(scan(workspace)) == {1: "read", 2: "left"}


def test_a_host_that_is_down_is_asked_only_a_few_times_and_nothing_is_dropped(workspace, forum, board):
    watch(workspace, board)
    scan(workspace)
    forum.outage = Reply(status=503)
    visits = scan(workspace, forum)
    assert list(states(visits).values()) == ["failed"] * MOST_FAILURES + ["left"] * (7 - MOST_FAILURES)
    assert len(forum.requests) == 3 * MOST_FAILURES
    assert all(visits[number].key for number in SIX)
    forum.outage = None
    assert states(scan(workspace)) == dict.fromkeys(SIX, "read")


def test_a_sub_board_that_fails_is_named_beside_what_was_read(workspace, forum):
    link = forum.publish_board(1, "Arena", [spar(1)], sub_boards=[2])
    watch(workspace, link)
    visits = scan(workspace)
    assert states(visits) == {link: "failed", 1: "read"}
    assert "Board 2" in visits[link].reason


def test_a_thread_that_keeps_killing_its_worker_is_given_up(shared, forum):
    watch(shared, forum.publish(spar(1)))
    watch(shared, forum.publish(spar(2)))
    number = start_scan(shared)
    for _ in range(table.MOST_ATTEMPTS):
        table.claim(shared.store, table.sweep(shared.store)[0].number, "dead")
    work(shared)
    tend_scans(shared)
    work(shared)
    first, second = (one.visits[0] for one in outcome(shared, number).watches)
    assert (first.state, first.reason, second.state) == ("failed", table.GAVE_UP, "read")


def test_digests_that_cannot_be_written_do_not_hold_up_the_next_scan(workspace, forum, monkeypatch):
    watch(workspace, forum.publish(spar(1)))
    with monkeypatch.context() as broken:
        broken.setattr(closing, "write_digests", lambda *_: 1 / 0)
        number = start_scan(workspace)
        work(workspace)
    assert "ZeroDivisionError" in get_run(workspace.store, number).error
    assert states(scan(workspace)) == {1: "read"}


@pytest.mark.parametrize("jobs_done", range(4))
def test_a_watch_may_be_removed_at_any_step(shared, forum, jobs_done):
    watched = watch(shared, forum.publish_board(1, "Arena", [spar(1), spar(2)]))
    number = start_scan(shared)
    work(shared, jobs_done)
    remove_watch(shared.store, watched.number)
    work(shared)
    assert outcome(shared, number).watches == ()


@pytest.mark.parametrize("jobs_done", range(4))
def test_a_forgotten_thread_leaves_no_word_behind_and_breaks_no_scan(shared, forum, jobs_done):
    secret = spar(1, title="Moonlit quarrel")
    watch(shared, forum.publish_board(1, "Arena", [secret]))
    watch(shared, f"{forum.origin}/thread/1")
    key = scan(shared)[1].key
    number = start_scan(shared)
    work(shared, jobs_done)
    shared.store.forget(shared.store.thread(key))
    tables = [row for row in vars(scans).values() if hasattr(row, "__table__") and issubclass(row, SQLModel)]
    with shared.store.database.transaction(writing=False) as connection:
        held = repr([connection.execute(row.__table__.select()).all() for row in (*tables, JobRow)])
    assert "Arena" in held
    assert "moonlit" not in held.lower()
    work(shared)
    assert not get_run(shared.store, number).under_way
    assert states(scan(shared)) == {1: "read"}
