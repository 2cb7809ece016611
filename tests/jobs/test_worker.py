import threading
from collections import Counter
from datetime import UTC, datetime, timedelta

import psycopg
from sqlmodel import update

from auditor.errors import SourceError
from auditor.jobs import table
from auditor.jobs.presence import Presence, is_present
from auditor.jobs.table import State
from auditor.jobs.worker import Worker
from auditor.store import open_store
from auditor.store.tables.jobs import JobRow
from auditor.thread import Page
from tests.scanning.nights import wait_until


def add(workspace, lane=None, files=(), **payload):
    with workspace.store.session(writing=True) as session:
        return table.add_job(session, "test", payload, lane=lane, files=files).number


def ended(workspace, *numbers):
    wait_until(lambda: all(table.get_job(workspace.store, number).ended for number in numbers))
    return [table.get_job(workspace.store, number) for number in numbers]


def age(workspace, span):
    with workspace.store.session(writing=True) as session:
        session.exec(update(JobRow).values(touched_at=datetime.now(UTC) - span))


def test_two_workers_run_each_job_once_each_lane_in_order_and_lanes_side_by_side(shared):
    numbers = [add(shared, lane) for _ in range(6) for lane in "ab"]
    done, both_lanes = [], threading.Barrier(2)

    def handle(_, job):
        both_lanes.wait(60)
        done.append(job)

    with Worker(shared, {"test": handle}, threads=2), Worker(shared, {"test": handle}, threads=2):
        assert {job.state for job in ended(shared, *numbers)} == {State.DONE}
    assert Counter(job.number for job in done) == Counter(numbers)
    assert [job.number for job in done if job.lane == "a"] == numbers[::2]


def test_a_job_that_someone_waits_for_goes_before_a_lanes(shared):
    numbers, done = [add(shared, "a"), add(shared, "b"), add(shared)], []
    worker = Worker(shared, {"test": lambda _, job: done.append(job.number)}, threads=1)
    worker.sweep()
    with worker:
        ended(shared, *numbers)
    assert done[0] == numbers[2]


def test_a_failure_is_explained_keeps_its_files_and_can_be_tried_again(shared):
    errors = [SourceError("No such page."), KeyError("hp")]

    def handle(*_):
        if errors:
            raise errors.pop(0)

    number = add(shared, files=[Page("a.html", b"<p>")])
    with Worker(shared, {"test": handle}, threads=1) as worker:
        for words in ("No such page.", "A fault in the auditor"):
            assert ended(shared, number)[0].error.startswith(words)
            assert table.files_of(shared.store, number) == [Page("a.html", b"<p>")]
            worker.queue.offer(table.retry(shared.store, number))
        assert ended(shared, number)[0].state is State.DONE
    assert table.files_of(shared.store, number) == []


def test_a_job_is_taken_back_at_once_from_the_dead_and_from_the_living_only_after_their_lease(shared):
    first, second = add(shared), add(shared)
    with Presence(shared.store.database) as living:
        table.claim(shared.store, first, living.name)
        table.claim(shared.store, second, "dead")
        assert [job.number for job in table.sweep(shared.store)] == [second]
        age(shared, table.LEASE)
        table.keep_alive(shared.store, living.name, [first])
        assert [job.number for job in table.sweep(shared.store)] == [second]
        age(shared, table.LEASE)
        assert [job.number for job in table.sweep(shared.store)] == [first, second]
        table.end(shared.store, first, living.name)
    assert table.get_job(shared.store, first).state is State.QUEUED


def test_a_job_that_the_queue_lost_is_offered_again_once_the_queue_is_empty(shared):
    number = add(shared)
    worker = Worker(shared, {}, threads=1)
    for _ in range(2):
        worker.sweep()
        worker.sweep()
        assert [task.args for task in worker.queue.huey.pending()] == [(number,)]
        worker.queue.huey.dequeue()
    worker.queue.close()


def test_a_worker_that_is_stopped_hands_its_job_back_without_counting_the_attempt(shared):
    number, began, release, busy = add(shared), threading.Event(), threading.Event(), []

    def handle(*_):
        busy.append(threading.current_thread())
        began.set()
        release.wait(60)

    with Worker(shared, {"test": handle}, threads=1):
        began.wait(60)
    release.set()
    busy[0].join()
    with shared.store.session(writing=False) as session:
        row = session.get(JobRow, number)
    assert (row.state, row.attempts) == (State.QUEUED, 0)


def test_a_chore_that_fails_is_logged_once_and_stops_no_other(shared, caplog):
    rounds = []
    with Worker(shared, {}, [lambda _: 1 / 0, rounds.append], threads=1, chore_seconds=0.01):
        wait_until(lambda: len(rounds) > 2)
    assert caplog.text.count("ZeroDivisionError") == 1


def test_only_ended_jobs_are_cleared_away(shared):
    over, waiting = add(shared), add(shared)
    table.claim(shared.store, over, "0")
    table.end(shared.store, over, "0")
    age(shared, table.KEPT_FOR + timedelta(days=1))
    table.clear_old_jobs(shared.store)
    assert [job.number for job in table.latest_jobs(shared.store, "test", 9)] == [waiting]


def test_a_presence_that_the_server_dropped_is_renewed(tmp_path, postgres_url):
    def is_there():
        with store.database.transaction(writing=False) as connection:
            return is_present(store.database, connection, mine.name)

    with open_store(tmp_path, postgres_url) as store, Presence(store.database) as mine:
        with psycopg.connect(postgres_url) as server:
            server.execute(
                "SELECT pg_terminate_backend(%s)", [mine._lock.exec_driver_sql("SELECT pg_backend_pid()").scalar()]
            )
        wait_until(lambda: not is_there())
        mine.renew()
        assert is_there()
