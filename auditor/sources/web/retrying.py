"""Asks again after a failure that may pass, and waits as long as the forum says."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpcore
import httpx
import stamina

from auditor.sources.errors import HostDownError, HostRefusesError
from auditor.sources.options import Limits
from auditor.sources.refusals import SAVE_IT
from auditor.sources.text import one_line
from auditor.sources.web.download import Answer

_BUSY = (408, 429, 500, 502, 503, 504)
_PASSING = (httpcore.TimeoutException, httpcore.NetworkError, httpcore.RemoteProtocolError, OSError)
_LASTING = (httpcore.LocalProtocolError, httpcore.ProxyError, httpx.InvalidURL, UnicodeError)

# Or stamina's note of each retry would land in the user's terminal.
logging.getLogger("stamina").addHandler(logging.NullHandler())


class _BusyError(Exception):
    def __init__(self, answer: Answer) -> None:
        self.status = answer.status
        self.wait = _retry_after(answer.headers.get("Retry-After", ""))


def patiently(get: Callable[[], Answer], host: str, delay: float, limits: Limits) -> Answer:
    """An answer other than "busy". Once the tries are used up, the last failure is raised as a SourceError."""

    def wait_after(error: BaseException) -> bool | float:
        if isinstance(error, _BusyError):
            return error.wait <= limits.retry_after_seconds and (error.wait or True)
        return isinstance(error, _PASSING)

    @stamina.retry(
        on=wait_after, attempts=limits.attempts, timeout=None, wait_initial=delay, wait_max=30, wait_jitter=delay
    )
    def answered() -> Answer:
        answer = get()
        if answer.status in _BUSY:
            raise _BusyError(answer)
        return answer

    try:
        return answered()
    except _BusyError as busy:
        when = f"in {busy.wait / 60:.0f} minutes" if busy.wait > 90 else "later"
        kind = HostRefusesError if busy.status == 429 or busy.wait else HostDownError
        raise kind(f"{host} is busy or failing (HTTP {busy.status}): try again {when}, or {SAVE_IT}.") from None
    except httpcore.TimeoutException as error:
        raise HostDownError(f"{host} did not answer in time: try again later.") from error
    except _PASSING + _LASTING as error:
        reason = ("the proxy said " if isinstance(error, httpcore.ProxyError) else "") + one_line(str(error))[:120]
        raise HostDownError(f"Cannot read from {host} ({reason}): check the link and the connection.") from error


def _retry_after(header: str) -> float:
    """Seconds to wait; the header is a number of them, or a date."""
    try:
        if header.strip().isdecimal():
            return float(header.strip()[:9])
        at = parsedate_to_datetime(header)
        return max(0, (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    except (ValueError, OverflowError):
        return 0
