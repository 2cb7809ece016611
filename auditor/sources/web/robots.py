"""What a host's robots.txt allows this program, and a memory of it that many readings can share."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

ROBOT_NAME = "thread-auditor"
ROBOTS_BYTES = 512 * 1024  # RFC 9309 asks for 500 KiB at least
_ORIGINS = 256
_AGENT = re.compile(r"^[ \t]*user[- ]?agent[ \t]*[: \t][ \t]*([\w*-]*).*", re.IGNORECASE | re.MULTILINE)
_FORUM_PAGES = (
    "/thread/1/a",
    "/board/1/a",
    "/guilds/viewtopic.php?t=1",
    "/guilds/viewforum.php?f=1",
    "/forum/a/b/t.1/",
    "/forum/a/f.1/",
)


class Robots:
    def __init__(self, text: str) -> None:
        from protego import Protego  # only links pay for importing it

        self._rules = Protego.parse(_AGENT.sub(_agent_line, "\n".join(text.splitlines())))

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, ROBOT_NAME)

    @property
    def bars_everything(self) -> bool:
        return not any(map(self.allows, _FORUM_PAGES))

    @property
    def delay(self) -> float:
        return self._rules.crawl_delay(ROBOT_NAME) or 0


def _agent_line(line: re.Match[str]) -> str:
    """Protego would take a group for `thread` as ours, and miss one for `thread-auditor/1.0`."""
    name = line[1].lower()
    return f"User-agent: {name if name == '*' else ROBOT_NAME if name.strip('*') == ROBOT_NAME else 'other'}"


@dataclass
class _Entry:
    expires: float
    robots: Robots | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class RobotsCache:
    """Safe to share between threads. A robots.txt that could not be read is asked for again."""

    def __init__(self, seconds: float = 3600, clock: Callable[[], float] = time.time) -> None:
        self._seconds = seconds
        self._clock = clock  # not monotonic, which stands still while a laptop sleeps
        self._entries: dict[str, _Entry] = {}
        self._lock = threading.Lock()

    def get(self, origin: str, fetch: Callable[[], str]) -> Robots:
        with self._lock:
            now = self._clock()
            fresh = [(known, entry) for known, entry in self._entries.items() if now < entry.expires]
            self._entries = dict(fresh[-_ORIGINS:])
            entry = self._entries.setdefault(origin, _Entry(now + self._seconds))
        with entry.lock:
            entry.robots = entry.robots or Robots(fetch())
            return entry.robots
