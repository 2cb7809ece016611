"""The schedule as the settings have it, on this machine."""

from datetime import UTC, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, func, select

from auditor.errors import SettingsError
from auditor.scanning.schedule import due_between, missed_between, next_due
from auditor.settings.shape import Scan
from auditor.store.tables.scans import RunRow, WatchRow


def next_night(scan: Scan, now: datetime) -> datetime | None:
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
