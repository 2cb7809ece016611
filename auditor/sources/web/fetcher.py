"""A polite visitor: it says who it is, obeys robots.txt, pauses, waits when told to, and stops at a wall."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Self

import httpx
import stamina
from protego import Protego

from auditor.errors import SourceError
from auditor.sources import addresses
from auditor.sources.options import ReadOptions
from auditor.sources.page import WallError
from auditor.sources.recognise import LOG_IN, SAVE_IT, challenge, is_challenge
from auditor.sources.text import one_line
from auditor.sources.web import network
from auditor.sources.web.cookies import Cookies
from auditor.sources.web.download import Answer, download

ROBOT_NAME = "thread-auditor"
USER_AGENT = f"{ROBOT_NAME}/{version('thread-auditor')} (checks the dice and sums of one forum thread; read-only)"
POLITE_DELAY = 2.0
_REDIRECTS = (301, 302, 303, 307, 308)
_BUSY = (408, 429, 500, 502, 503, 504)

# Shared by every fetcher, so that reading a thread twice in a row pauses too.
_last_request: dict[str, float] = {}
# Or stamina's note of each retry would land in the user's terminal.
logging.getLogger("stamina").addHandler(logging.NullHandler())


class _BusyError(Exception):
    def __init__(self, answer: Answer) -> None:
        self.status = answer.status
        self.wait = _retry_after(answer.headers.get("Retry-After", ""))


class Fetcher:
    def __init__(self, forum: str, options: ReadOptions) -> None:
        self._forum = forum
        self._limits = options.limits
        self._delay = POLITE_DELAY if options.delay is None else options.delay
        self._cookies = Cookies(options.cookies, forum) if options.cookies else None
        self._robots: dict[str, Protego] = {}
        try:
            # A proxy cannot reach the user's own loopback.
            self._client = httpx.Client(trust_env=not addresses.is_loopback(forum))
        except (OSError, ImportError, ValueError, httpx.InvalidURL) as error:
            raise SourceError(f"This computer's proxy or certificate settings cannot be used: {SAVE_IT}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def page(self, url: str) -> Answer:
        """A page that the forum gave freely; anything else raises SourceError."""
        answer = self._follow(url, self._may_follow, lambda hop: self._visit(hop, self._delay, self._cookies))
        if answer.status == 200:
            return answer
        if answer.status == 202:
            raise challenge()
        if answer.status == 401:
            raise WallError(f"The forum asks for a login (HTTP 401): {LOG_IN}.")
        if answer.status in (403, 406, 409, 451):
            raise WallError(f"The forum refuses this program (HTTP {answer.status}): {SAVE_IT}.")
        if answer.status in (404, 410):
            raise SourceError(f"The forum has no such page (HTTP {answer.status}): check the link in a browser.")
        raise SourceError(f"The forum answered with HTTP {answer.status}: try again later, or {SAVE_IT}.")

    def script(self, url: str, page: str) -> Answer:
        """Something that a rendered page asks for. It goes without cookies, so a script cannot act as the user."""

        def allowed(hop: str) -> bool:
            return network.may_load(hop, page)

        def visit(hop: str) -> Answer:
            # With a pause before each of a script host's files, the page would never finish loading.
            return self._visit(hop, self._delay if addresses.site_of(hop) == addresses.site_of(page) else 0, None)

        if not addresses.is_web_link(url) or not allowed(url):
            raise SourceError("The page asked for something on a private network.")
        return self._follow(url, allowed, visit)

    def _may_follow(self, url: str) -> bool:
        both_local = addresses.is_loopback(self._forum) and addresses.is_loopback(url)
        return both_local or network.may_load(url, self._forum)

    def _follow(self, url: str, allowed: Callable[[str], bool], get: Callable[[str], Answer]) -> Answer:
        for _ in range(self._limits.redirects + 1):
            answer = get(url)
            if answer.status not in _REDIRECTS:
                return answer
            target = addresses.resolve(url, answer.headers.get("Location"))
            if not target or not allowed(target):
                raise SourceError(f"The forum redirects to a private or unknown address: {SAVE_IT}.")
            url = target
        raise WallError(f"The forum redirects in a circle, as some do for want of a login: {LOG_IN}.")

    def _visit(self, url: str, delay: float, cookies: Cookies | None) -> Answer:
        robots = self._robots_of(addresses.origin_of(url), delay)
        if not robots.can_fetch(url, ROBOT_NAME):
            raise WallError(f"The robots.txt of {addresses.host_name(url)} bars programs from this page: {SAVE_IT}.")
        asked = robots.crawl_delay(ROBOT_NAME) or 0
        if not asked <= self._limits.retry_after_seconds:
            raise WallError(f"The forum's robots.txt asks for {asked:g} seconds between pages: {SAVE_IT}.")
        cookie = cookies.header_for(url) if cookies else ""
        return self._get(url, max(delay, asked), {"Cookie": cookie} if cookie else {})

    def _robots_of(self, origin: str, delay: float) -> Protego:
        """As RFC 9309 has it: a missing file allows everything, and one that fails allows nothing."""
        if origin not in self._robots:
            answer = self._follow(f"{origin}/robots.txt", self._may_follow, lambda hop: self._get(hop, delay, {}))
            if answer.status >= 500:
                raise SourceError(
                    f"The forum's robots.txt fails (HTTP {answer.status}): try again later, or {SAVE_IT}."
                )
            self._robots[origin] = Protego.parse(answer.text if answer.status == 200 else "")
        return self._robots[origin]

    def _get(self, url: str, delay: float, headers: dict[str, str]) -> Answer:
        host = addresses.host_name(url)
        get = stamina.retry(
            on=self._wait_after,
            attempts=self._limits.attempts,
            timeout=None,
            wait_initial=delay,
            wait_max=30,
            wait_jitter=delay,
        )(self._get_once)
        try:
            return get(url, delay, headers)
        except _BusyError as busy:
            when = f"in {busy.wait / 60:.0f} minutes" if busy.wait > 90 else "later"
            kind = WallError if busy.status == 429 or busy.wait else SourceError
            raise kind(f"{host} is busy or failing (HTTP {busy.status}): try again {when}, or {SAVE_IT}.") from None
        except httpx.TimeoutException as error:
            raise SourceError(f"{host} did not answer in time: try again later.") from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            reason = one_line(str(error))[:120]
            raise SourceError(f"Cannot read from {host} ({reason}): check the link and your connection.") from error

    def _wait_after(self, error: BaseException) -> bool | float:
        if isinstance(error, _BusyError):
            return error.wait <= self._limits.retry_after_seconds and (error.wait or True)
        return isinstance(error, httpx.TimeoutException | httpx.NetworkError | httpx.RemoteProtocolError)

    def _get_once(self, url: str, delay: float, headers: dict[str, str]) -> Answer:
        site = addresses.site_of(url)
        if site in _last_request and (pause := _last_request[site] + delay - time.monotonic()) > 0:
            time.sleep(pause)
        try:
            answer = download(self._client, url, {"User-Agent": USER_AGENT, "Accept": "*/*", **headers}, self._limits)
        finally:
            _last_request[site] = time.monotonic()
        if answer.status != 200 and (answer.headers.get("cf-mitigated") == "challenge" or is_challenge(answer.text)):
            raise challenge()
        if answer.status in _BUSY:
            raise _BusyError(answer)
        return answer


def _retry_after(header: str) -> float:
    """Seconds to wait; the header is a number of them, or a date."""
    try:
        if header.strip().isdecimal():
            return float(header.strip()[:9])
        at = parsedate_to_datetime(header)
        return max(0, (at.replace(tzinfo=at.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
    except (ValueError, OverflowError):
        return 0
