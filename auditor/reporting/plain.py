"""Small pieces of plain English and plain text."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, tzinfo

# Control codes can repaint a terminal, and direction marks can make a line read as something else.
UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
BREAKS = re.compile("[\t\n\v\f\r\u2028\u2029]+")
WEB_LINK = re.compile(r"https?://[^\s\x00-\x1f\x7f-\x9f]+", re.IGNORECASE)


def one_line(text: str) -> str:
    """Text from a forum, made safe to show. It can no longer pose as a line of the report."""
    return BREAKS.sub(" ", UNSAFE.sub("", text))


def web_link(url: str | None) -> str | None:
    """A saved page can name any address, and only a web address may become a link."""
    return one_line(url) if url and WEB_LINK.fullmatch(url) else None


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def join(words: Iterable[str]) -> str:
    *first, last = [*words] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def day(time: datetime, zone: tzinfo = UTC) -> str:
    local = time.astimezone(zone)
    return f"{local.day} {local:%b %Y}"


def moment(time: datetime, zone: tzinfo = UTC) -> str:
    local = time.astimezone(zone)
    name = local.tzname() or ""  # many zones have only an offset
    return f"{day(time, zone)}, {local:%H:%M} {name if name.isalpha() else f'UTC{name}'}"
