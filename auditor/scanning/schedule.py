"""When scans are due. Nothing here reads a clock."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from auditor.errors import SettingsError
from auditor.settings.shape import Scan
from auditor.store.tables.scans import RunRow, WatchRow

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)  # a scan that starts later than this has missed its time


def next_scan_at(scan: Scan, now: datetime) -> datetime | None:
    """In the settings' zone. None when they turn the nightly scan off."""
    if not scan.nightly:
        return None
    at, zone = _time_and_zone(scan)
    return next_due(now, at, zone).astimezone(zone)


def is_due(session: Session, scan: Scan, now: datetime) -> bool:
    since = _covered_until(session, now) if scan.nightly else None
    return since is not None and bool(due_between(since, now, *_time_and_zone(scan)))


def missed_nights(session: Session, scan: Scan, now: datetime, *, on_schedule: bool) -> list[datetime]:
    since = _covered_until(session, now) if scan.nightly else None
    if since is None:
        return []
    try:
        at, zone = _time_and_zone(scan)
    except SettingsError:  # the nights can still be counted
        at, zone = time(), UTC
    return missed_between(since, now, at, zone, on_schedule=on_schedule)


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


def _covered_until(session: Session, now: datetime) -> datetime | None:
    """No night is due before there is a watch. A scan dated ahead, by a wrong clock, holds no night back."""
    watching = session.exec(select(func.min(WatchRow.added_at))).one()
    whole = select(func.max(RunRow.started_at)).where(~col(RunRow.extra), RunRow.started_at <= now)
    return max(watching, session.exec(whole).one() or watching) if watching else None


def _time_and_zone(scan: Scan) -> tuple[time, tzinfo]:
    hour, minute, *_ = map(int, scan.time.split(":"))
    return time(hour, minute), ZoneInfo(scan.zone) if scan.zone else _own_zone()


def _own_zone() -> tzinfo:
    from tzlocal import get_localzone

    try:
        return get_localzone()
    except (LookupError, ValueError, OSError) as error:
        raise SettingsError(
            'This computer\'s time zone cannot be told. Name it under [scan] in auditor.toml: zone = "Europe/London"'
        ) from error
