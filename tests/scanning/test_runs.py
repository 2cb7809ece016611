from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from auditor.demo.forum import Reply
from auditor.errors import SettingsError
from auditor.jobs.duties import CHORES
from auditor.review.decisions import Grade
from auditor.scanning.runs import get_run, recent_runs, start_close_look, start_scan
from auditor.scanning.schedule import next_scan_at
from auditor.scanning.summary import summarise_run
from auditor.settings.shape import Scan
from auditor.settings.validation import validate
from tests.scanning.nights import decide, fetched, life_or_death, outcome, scan, spar, time_passes, watch, work


def scheduled(workspace, minutes_ago, more=""):
    at = datetime.now(UTC) - timedelta(minutes=minutes_ago)
    with (workspace.data / "auditor.toml").open("a") as settings:
        settings.write(f'[scan]\ntime = "{at:%H:%M}"\nzone = "UTC"\n{more}')


def chores(workspace):
    for chore in CHORES:
        chore(workspace)
    return recent_runs(workspace.store, 100)


def test_a_scan_under_way_is_joined_and_an_ended_one_is_not(shared, forum):
    watch(shared, forum.publish_board(1, "Arena", [spar(1), spar(2)]))
    with ThreadPoolExecutor(4) as pool:
        (number,) = set(pool.map(start_scan, [shared] * 4))
    work(shared, 2)
    (run,) = recent_runs(shared.store, 5)
    assert (run.under_way, run.counts, run.to_read) == (True, {"read": 1}, 1)
    assert start_scan(shared) == number
    work(shared)
    assert start_scan(shared) > number
    assert [(run.under_way, run.counts) for run in recent_runs(shared.store, 5)] == [(True, {}), (False, {"read": 2})]


@pytest.mark.parametrize("why", ["it began yesterday", "a watch is new"])
def test_a_scan_that_cannot_stand_for_this_one_is_finished_first(workspace, forum, why):
    watch(workspace, forum.publish(spar(1, posts=4)))
    watch(workspace, forum.publish(spar(2, posts=4)))
    old = start_scan(workspace)
    work(workspace, 1)
    if why == "a watch is new":
        watch(workspace, forum.publish(spar(3, posts=4)))
    else:
        time_passes(workspace, days=1)
    new = start_scan(workspace)
    assert new == start_scan(workspace) != old
    work(workspace)
    assert fetched(forum) == [1, 2, 1, 2] + [3] * (why == "a watch is new")
    assert get_run(workspace.store, old).ended_at <= get_run(workspace.store, new).started_at


def test_the_night_is_scanned_once_however_many_workers_keep_the_schedule(shared, forum):
    scheduled(shared, minutes_ago=5)
    assert chores(shared) == []
    watch(shared, forum.publish(spar(1)))
    assert chores(shared) == []
    time_passes(shared, hours=1)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(chores, [shared] * 3))
    work(shared)
    (run,) = chores(shared)
    assert (run.counts, run.missed) == ({"read": 1}, ())


def test_three_nights_with_the_machine_off_make_one_scan_that_names_them(workspace, forum):
    scheduled(workspace, minutes_ago=180)
    watch(workspace, forum.publish(spar(1)))
    scan(workspace)
    time_passes(workspace, days=3)
    chores(workspace)
    work(workspace)
    made_up, _ = chores(workspace)
    assert len(outcome(workspace, made_up.number).missed) == len(made_up.missed) == 3


def test_a_scan_dated_ahead_by_a_wrong_clock_holds_no_night_back(workspace, forum):
    scheduled(workspace, minutes_ago=5)
    start_scan(workspace)
    work(workspace)
    time_passes(workspace, days=-400)
    watch(workspace, forum.publish(spar(1)))
    time_passes(workspace, hours=1)
    assert len(chores(workspace)) == 2


def test_with_the_nightly_scan_off_nothing_is_due_or_missed(workspace, forum):
    scheduled(workspace, 5, "nightly = false")
    watch(workspace, forum.publish(spar(1)))
    time_passes(workspace, days=7)
    assert (chores(workspace), next_scan_at(workspace.settings().scan, datetime.now(UTC))) == ([], None)
    assert get_run(workspace.store, start_scan(workspace)).missed == ()


def test_the_next_scan_is_given_in_its_own_zone():
    now = datetime(2025, 5, 1, 22, tzinfo=UTC)
    assert next_scan_at(Scan(time="3:30", zone="Asia/Kathmandu"), now).isoformat() == "2025-05-03T03:30:00+05:45"
    assert next_scan_at(Scan(), now).astimezone().hour == 3


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("time", time) for time in ("3am", "24:00", 3)),
        *(("zone", zone) for zone in ("Mars/Olympus", "America", "../etc/passwd", "a" * 500)),
        ("quiet_days", 0),
        ("keep_days", 7),
        ("every_minutes", 1),
    ],
)
def test_a_mistyped_setting_is_refused(key, value):
    with pytest.raises(SettingsError, match=rf"in \[scan\], {key} must be"):
        validate({"scan": {key: value}})


@pytest.mark.parametrize("source", ["watch", "settings"])
def test_only_open_high_stakes_fights_are_read_between_nights(shared, forum, source):
    scheduled(shared, -300, "every_minutes = 30" if source == "settings" else "")
    board = forum.publish_board(1, "Arena", [life_or_death(1), spar(2, posts=4)], later=False)
    watch(shared, board, every_minutes=30 if source == "watch" else None)
    scan(shared)
    time_passes(shared, minutes=20)
    assert len(chores(shared)) == 1
    time_passes(shared, minutes=10)
    forum.requests.clear()
    forum.publish(life_or_death(1))
    number = chores(shared)[0].number
    work(shared)
    extra = outcome(shared, number)
    assert (extra.extra, [visit.state for visit in extra.watches[0].visits]) == (True, ["read"])
    assert (set(fetched(forum)), len(fetched(forum))) == ({1}, len(forum.requests))
    time_passes(shared, minutes=30)
    assert start_close_look(shared) is None  # it is over now


def test_a_thread_with_its_own_interval_is_always_read_and_a_whole_scan_waits_its_turn(workspace, forum):
    watch(workspace, forum.publish(spar(1)), every_minutes=10)
    watch(workspace, forum.publish(spar(2)))
    decide(workspace, scan(workspace)[1].key, Grade())
    time_passes(workspace, minutes=10)
    extra, whole = start_close_look(workspace), start_scan(workspace)
    work(workspace)
    assert get_run(workspace.store, extra).counts == {"read": 1}
    assert get_run(workspace.store, whole).counts == {"resting": 1, "read": 1}


def test_a_host_that_refused_is_left_alone_until_the_next_whole_scan(workspace, forum):
    watch(workspace, forum.publish(spar(1)), every_minutes=10)
    forum.outage = Reply(status=429, headers={"Retry-After": "9999"})
    scan(workspace)
    forum.outage = None
    time_passes(workspace, minutes=10)
    assert start_close_look(workspace) is None
    scan(workspace)
    time_passes(workspace, minutes=10)
    assert start_close_look(workspace)


def test_the_delay_of_a_scan_holds_in_a_worker_that_has_none(workspace, forum):
    watch(workspace, forum.publish(spar(1)))
    start_scan(replace(workspace, delay=0.2))
    work(workspace)
    assert forum.requests[1].at - forum.requests[0].at >= 0.2


def test_a_scan_is_summed_up_rightly_after_the_next_has_begun(workspace, forum):
    watch(workspace, forum.publish(life_or_death(1)))
    number = start_scan(workspace)
    work(workspace)
    start_scan(workspace)
    assert "1 finding waits for a decision:" in summarise_run(workspace.store, get_run(workspace.store, number)).lines
