"""How to read a thread, and how much of it at most."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from auditor.site import Dice
from auditor.sources.web.robots import RobotsCache

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    pages: int = 2_000
    page_bytes: int = 8 * MEGABYTE  # unpacked
    packed_bytes: int = 4 * MEGABYTE
    thread_bytes: int = 200 * MEGABYTE
    file_bytes: int = 64 * MEGABYTE  # MHTML holds the pictures too
    files_bytes: int = 512 * MEGABYTE  # all of one thread's
    text_bytes: int = 24 * MEGABYTE  # copied text, or an export
    page_tags: int = 100_000
    posts: int = 50_000
    lines: int = 500_000  # in one thread
    silence_seconds: float = 20
    page_seconds: float = 60
    retry_after_seconds: float = 120
    attempts: int = 3
    redirects: int = 8


@dataclass(frozen=True)
class ReadOptions:
    delay: float | None = None  # seconds between requests to one host; None is the polite default
    cookies: Path | None = None
    render: bool = False
    dice: Dice = field(default_factory=Dice)
    progress: Callable[[int, int | None], None] | None = None  # pages done, and how many there are if known
    limits: Limits = field(default_factory=Limits)
    # None: the user at the terminal chose the forum. Else only these, as `host` or `host:port`, may be private.
    private_hosts: Collection[str] | None = None
    # Entered round each request with the site and the pause; None keeps the pace within this process.
    pace: Callable[[str, float], AbstractContextManager[None]] | None = None
    robots: RobotsCache | None = None  # None fetches robots.txt afresh for this reading
    resolver: Callable[[str], Sequence[str]] | None = None  # a name's IP addresses; None asks the system
