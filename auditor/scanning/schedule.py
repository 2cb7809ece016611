"""When scans are due. Nothing here reads a clock."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # a scan that starts later than this has missed its time


def due_between(after: datetime, until: datetime, at: time, zone: tzinfo) -> list[datetime]:
    """One moment for each local day, later than `after` and no later than `until`."""
    first, last = after.astimezone(zone).date() - DAY, until.astimezone(zone).date() + DAY
    # A set, because a day that a zone leaves out altogether falls on the next one's moment.
    moments = {_due_on(first + DAY * days, at, zone) for days in range((last - first).days + 1)}
    return sorted(moment for moment in moments if after < moment <= until)


def next_due(now: datetime, at: time, zone: tzinfo) -> datetime:
    return due_between(now, now.astimezone(UTC) + 3 * DAY, at, zone)[0]


def missed_between(last: datetime, now: datetime, at: time, zone: tzinfo, *, on_schedule: bool) -> list[datetime]:
    """A scan that cron or a person starts keeps its own hour, and stands for the night that is nearest to it."""
    if on_schedule:
        return due_between(last, now - GRACE, at, zone)
    return due_between(last + DAY / 2, now - DAY / 2, at, zone)


def _due_on(day: date, at: time, zone: tzinfo) -> datetime:
    """A time that comes twice is due the first time. One that the clocks jump over is put off by that jump."""
    return datetime.combine(day, at, zone).astimezone(UTC)
