"""The keys of the settings file. Those of a forum are the fields of `auditor.site.Site`."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal
from zoneinfo import ZoneInfo

from auditor.site import Site

LONGEST_DELAY = 3600
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
CLOSE_MINUTES = range(5, 24 * 60 + 1)


@dataclass(frozen=True)
class Mail:
    host: str
    sender: str
    port: int | None = None
    security: Literal["starttls", "tls", "none"] = "starttls"
    user: str | None = None
    all_clear: bool = False  # send each night's digest even when it has nothing to say

    def __post_init__(self) -> None:
        if self.port is not None and not 0 < self.port < 2**16:
            raise ValueError("port must be from 1 to 65535, such as 587")

    @property
    def port_used(self) -> int:
        return self.port or USUAL_PORTS[self.security]


@dataclass(frozen=True)
class Desk:
    url: str | None = None  # where staff reach it, if that is not where it listens
    allow_hosts: tuple[str, ...] = ()  # forums on a private network that a pasted link may lead to

    def __post_init__(self) -> None:
        if self.url is not None and not re.fullmatch(r"https?://[\w.:\[\]-]+/?", self.url):
            raise ValueError('url must be the desk\'s address with no path, such as "https://desk.example.org"')

    @property
    def origin(self) -> str | None:
        return self.url and self.url.rstrip("/").lower()


@dataclass(frozen=True)
class Scan:
    nightly: bool = True
    time: str = "03:00"
    zone: str | None = None  # None is the machine's own
    quiet_days: int = 14
    keep_days: int | None = None  # None keeps every copy
    every_minutes: int | None = None  # for the open high-stakes fights of every watch

    def __post_init__(self) -> None:
        if not re.fullmatch(r"([01]?[0-9]|2[0-3]):[0-5][0-9](:00)?", self.time):
            raise ValueError('time must be on the 24-hour clock, such as "03:00" or "23:30"')
        if not 1 <= self.quiet_days <= 3650:
            raise ValueError("quiet_days must be from 1 to 3650, such as 14")
        if self.keep_days is not None and not max(30, self.quiet_days) <= self.keep_days <= 36_500:
            raise ValueError("keep_days must be from 30 to 36500, and no less than quiet_days, such as 365")
        if self.every_minutes not in (None, *CLOSE_MINUTES):
            raise ValueError(f"every_minutes must be from {CLOSE_MINUTES[0]} to {CLOSE_MINUTES[-1]}, such as 30")
        try:
            ZoneInfo(self.zone) if self.zone else None
        except (KeyError, ValueError, OSError):
            raise ValueError('zone must be a time zone\'s name, such as "America/Chicago" or "UTC"') from None


@dataclass(frozen=True)
class Settings:
    # These hold for the nested tables too. An empty name or label would match every post.
    __pydantic_config__: ClassVar[object] = {"extra": "forbid", "str_strip_whitespace": True, "str_min_length": 1}

    database: str | None = field(default=None, repr=False)  # it may hold a password
    delay: float | None = None
    cookies: Path | None = None
    mail: Mail | None = None
    channels: dict[str, str] = field(default_factory=dict, repr=False)  # a name, and an apprise URL, which is a secret
    desk: Desk = field(default_factory=Desk)
    scan: Scan = field(default_factory=Scan)
    site: Site = field(default_factory=Site)
    sites: dict[str, Site] = field(default_factory=dict)  # once loaded, each has `site` under it

    def __post_init__(self) -> None:
        if self.database is not None and not re.match(r"postgres(ql)?(\+\w+)?://", self.database):
            raise ValueError("database must start with postgresql://. Leave it out to keep copies in the data folder")
        if self.delay is not None and not 0 <= self.delay <= LONGEST_DELAY:
            raise ValueError(f"delay must be from 0 to {LONGEST_DELAY} seconds, such as 2")
        if not all(re.fullmatch(r"\w[\w -]*", name) and "://" in url for name, url in self.channels.items()):
            raise ValueError(
                'each line of [channels] must be a plain name and a URL, as in staff = "discord://ID/TOKEN"'
            )

    def site_at(self, host: str | None) -> Site:
        wanted = host and plain_host(host)
        return next((site for name, site in self.sites.items() if plain_host(name) == wanted), self.site)


def plain_host(address: str) -> str:
    """People paste a whole link where a host is asked for."""
    return re.split(r"[/:?]", address.strip().lower().split("://")[-1])[0].removeprefix("www.")
