"""One request to a site at a time, with a pause between them, across the threads of this process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_turns: dict[str, threading.Lock] = {}
_last_request: dict[str, float] = {}


@contextmanager
def in_turn(site: str, delay: float) -> Iterator[None]:
    with _turns.setdefault(site, threading.Lock()):
        if site in _last_request and (pause := _last_request[site] + delay - time.monotonic()) > 0:
            time.sleep(pause)
        try:
            yield
        finally:
            _last_request[site] = time.monotonic()
