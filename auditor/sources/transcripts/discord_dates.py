"""Discord's time stamps, which follow the reader's language and clock."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from itertools import pairwise

from auditor.sources.dates import find_date, hour_of_day

CLOCK = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?"
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
NAMED_DAY = rf"(?i:(?:{_WEEKDAY}, )?(?:{_MONTH} \d\d?,|\d\d? {_MONTH}) \d{{4}})"
RELATIVE_DAY = rf"(?:[Tt]oday|[Yy]esterday|(?:Last )?{_WEEKDAY})"
_NUMERIC_DAY = r"(\d{1,4})([-/.]) ?(\d\d?)[-/.] ?(\d{1,4})"
_AT_CLOCK = rf",? (?i:at )?{CLOCK}"
# Without a time, a day's name must be spelt as Discord spells it: "see you — friday" is a player's own line.
STAMP = rf"(?:(?i:{RELATIVE_DAY}){_AT_CLOCK}|{RELATIVE_DAY}|(?:{NAMED_DAY}|{_NUMERIC_DAY})(?:{_AT_CLOCK})?|{CLOCK})"


def clock_of(stamp: str) -> time | None:
    found = re.search(r"(\d\d?):(\d\d)(?::\d\d)? ?(?:([ap])\.? ?m)?", stamp, re.IGNORECASE)
    if not found:
        return None
    hour, minute = hour_of_day(int(found[1]), found[3]), int(found[2])
    return time(hour, minute) if hour < 24 and minute < 60 else None


def read_stamps(stamps: Sequence[str]) -> tuple[list[datetime | None], bool]:
    """Each stamp's time, and whether the order of day and month was a guess. "Today" gives no time."""
    twelve_hours = any(re.search(r"\d ?[ap]\.? ?m", stamp, re.IGNORECASE) for stamp in stamps)
    usual, other = (
        [_moment(stamp, month_first) for stamp in stamps] for month_first in (twelve_hours, not twelve_hours)
    )
    if _flaws(usual) != _flaws(other):
        return min(usual, other, key=_flaws), False
    return min(usual, other, key=_days_spanned), usual != other


def _flaws(times: list[datetime | None]) -> tuple[int, int]:
    """Dates that cannot exist, then steps back in time."""
    days = [moment.date() for moment in times if moment]
    return len(times) - len(days), sum(after < before for before, after in pairwise(days))


def _days_spanned(times: list[datetime | None]) -> int:
    days = [moment.toordinal() for moment in times if moment]
    return max(days, default=0) - min(days, default=0)


def _moment(stamp: str, month_first: bool) -> datetime | None:
    day = _day(stamp, month_first)
    return datetime.combine(day, clock_of(stamp) or time(), UTC) if day else None


def _day(stamp: str, month_first: bool) -> date | None:
    numeric = re.match(_NUMERIC_DAY, stamp)
    if not numeric:
        named = find_date(stamp)
        return named.date() if named else None
    first, second, third = int(numeric[1]), int(numeric[3]), int(numeric[4])
    if len(numeric[1]) == 4:
        year, month, day = first, second, third
    else:
        year = third if third > 99 else 2000 + third
        month, day = (first, second) if month_first and numeric[2] == "/" else (second, first)
    try:
        return date(year, month, day) if 2000 < year < 3000 else None
    except ValueError:
        return None
