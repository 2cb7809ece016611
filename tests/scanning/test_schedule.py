from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from auditor.scanning.schedule import DAY, due_between, missed_between, next_due

NAMES = (
    "UTC America/New_York Europe/London Europe/Dublin Australia/Lord_Howe America/Havana America/Santiago "
    "Asia/Kathmandu Pacific/Chatham Antarctica/Troll Africa/Casablanca America/Nuuk"
)
ZONES = st.sampled_from([ZoneInfo(name) for name in NAMES.split()])
TIMES = st.builds(time, st.sampled_from([0, 1, 2, 3, 12, 23]), st.sampled_from([0, 15, 30, 59]))
MOMENTS = st.integers(1_600_000_000, 1_900_000_000).map(lambda seconds: datetime.fromtimestamp(seconds, UTC))
QUICK = settings(max_examples=120, derandomize=True, database=None, deadline=None)
NEW_YORK, LORD_HOWE = ZoneInfo("America/New_York"), ZoneInfo("Australia/Lord_Howe")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@QUICK
@given(MOMENTS, TIMES, ZONES)
@example(utc("2025-01-01"), time(2, 15), LORD_HOWE)
def test_a_year_has_one_scan_a_day_at_the_set_time_unless_the_clocks_jump_over_it(start, at, zone):
    due = due_between(start, start + 366 * DAY, at, zone)
    assert 365 <= len(due) <= 367
    assert all(timedelta(hours=22) <= later - earlier <= timedelta(hours=26) for earlier, later in pairwise(due))
    for moment in (moment for moment in due if moment.astimezone(zone).time() != at):
        assert (moment - timedelta(hours=3)).astimezone(zone).utcoffset() < moment.astimezone(zone).utcoffset()


@QUICK
@given(MOMENTS, TIMES, ZONES, st.lists(st.integers(0, 366 * 24 * 4), max_size=20))
def test_however_often_it_is_asked_no_night_is_skipped_or_doubled(start, at, zone, quarters):
    whole = due_between(start, start + 366 * DAY, at, zone)
    asked = sorted({start, start + 366 * DAY, *whole[::9], *(start + timedelta(minutes=15 * n) for n in quarters)})
    assert [due for after, until in pairwise(asked) for due in due_between(after, until, at, zone)] == whole


@QUICK
@given(MOMENTS, TIMES, ZONES)
def test_the_next_scan_is_the_first_one_due(now, at, zone):
    due = next_due(now.astimezone(zone), at, zone)
    assert due_between(now, due, at, zone) == [due]


@pytest.mark.parametrize(
    ("zone", "day", "at", "expected"),
    [
        (NEW_YORK, date(2025, 3, 9), time(2, 30), "2025-03-09T07:30"),  # 03:30, as there is no 02:30
        (NEW_YORK, date(2025, 11, 2), time(1, 30), "2025-11-02T05:30"),  # the first of two
        (LORD_HOWE, date(2025, 10, 5), time(2, 15), "2025-10-04T15:45"),  # 02:45
        (LORD_HOWE, date(2025, 4, 6), time(1, 45), "2025-04-05T14:45"),
    ],
)
def test_the_night_that_the_clocks_change(zone, day, at, expected):
    midnight = datetime.combine(day, time(), zone).astimezone(UTC)
    assert due_between(midnight, midnight + timedelta(hours=20), at, zone) == [utc(expected)]


def test_a_day_that_a_zone_left_out_is_not_scanned_twice():
    due = due_between(utc("2011-12-29"), utc("2012-01-01"), time(3), ZoneInfo("Pacific/Apia"))
    assert due == [utc("2011-12-29T13:00"), utc("2011-12-30T13:00"), utc("2011-12-31T13:00")]


@pytest.mark.parametrize(
    ("now", "days"), [("2025-05-02T03:00:20", []), ("2025-05-02T09:00", [2]), ("2025-05-04T03:10", [2, 3])]
)
def test_a_night_is_missed_when_its_scan_starts_over_an_hour_late(now, days):
    missed = missed_between(utc("2025-05-01T03:00:05"), utc(now), time(3), UTC, on_schedule=True)
    assert [moment.day for moment in missed] == days


@pytest.mark.parametrize("hour", range(24))
@pytest.mark.parametrize("days", [1, 3])
def test_cron_may_keep_any_hour_and_misses_only_the_days_on_which_it_did_not_run(hour, days):
    last = utc("2025-05-01") + timedelta(hours=hour)
    assert len(missed_between(last, last + days * DAY, time(3), UTC, on_schedule=False)) == days - 1
