"""Dates as the forums print them, with a month's name. Relative and all-numeric dates are not guessed at."""

import re
from datetime import datetime, timedelta, timezone

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},? )?"
    rf"(?:(?P<day_and_month>{_MONTH} {_DAY}|{_DAY} {_MONTH}),? (?P<year>\d{{4}})|(?P<iso>\d{{4}}-\d\d-\d\d))"
    r"(?:(?:,? at |,? |T)(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?: ?(?P<half>[ap])\.?m\b\.?)?)?"
    r"(?: ?(?:GMT|UTC|Z\b))?"
    r"(?: ?(?P<sign>[-+−–]|(?<=GMT ))(?P<hours>\d{1,2}(?:\.\d{1,2})?):?(?P<minutes>\d\d)?(?!\d))?",
    re.IGNORECASE,
)


def hour_of_day(hour: int, half: str | None) -> int:
    """`half` is the a of am or the p of pm, where the clock has twelve hours."""
    return hour % 12 + (12 if half.lower() == "p" else 0) if half else hour


def find_date(text: str) -> datetime | None:
    """The first date in a line; UTC where it names no zone."""
    found = DATE.search(text)
    if not found:
        return None
    if found["iso"]:
        year, month, day = map(int, found["iso"].split("-"))
    else:
        name, number = sorted(found["day_and_month"].casefold().split(), key=lambda word: word[0].isdigit())
        year, month, day = int(found["year"]), _MONTHS.index(name[:3]) + 1, int(number.rstrip("stndrh"))
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    hour = hour_of_day(hour, found["half"])
    offset = timedelta(hours=float(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    try:
        at = datetime(
            year, month, day, hour, minute, second, tzinfo=timezone(offset if found["sign"] in ("+", "") else -offset)
        )
    except ValueError:
        return None
    return at if 1970 <= year < 3000 else None
