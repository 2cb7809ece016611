"""A polite visitor: it says who it is, obeys robots.txt, pauses, and stops at a wall."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Self

import httpx

from auditor.errors import SourceError
from auditor.sources import addresses
from auditor.sources.errors import HostDownError, HostRefusesError, WallError
from auditor.sources.options import ReadOptions
from auditor.sources.refusals import LOG_IN, SAVE_IT, challenge, is_challenge
from auditor.sources.web.connections import Connections
from auditor.sources.web.cookies import Cookies
from auditor.sources.web.download import Answer, download
from auditor.sources.web.network import Guard
from auditor.sources.web.pace import in_turn
from auditor.sources.web.retrying import patiently
from auditor.sources.web.robots import ROBOT_NAME, ROBOTS_BYTES, RobotsCache

USER_AGENT = f"{ROBOT_NAME}/{version('thread-auditor')} (checks the dice and sums of forum fights for staff; read-only)"
POLITE_DELAY = 2.0
_HEADERS = {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip"}
_REDIRECTS = (301, 302, 303, 307, 308)


class _CircleError(WallError):
    pass


class OffSiteError(SourceError):
    """A redirect to another site, where only this one was wanted."""


class Fetcher:
    def __init__(self, forum: str, options: ReadOptions) -> None:
        self._limits = options.limits
        self._delay = POLITE_DELAY if options.delay is None else options.delay
        self._cookies = Cookies(options.cookies, forum) if options.cookies else None
        self._robots = options.robots or RobotsCache()
        self._pace = options.pace or in_turn
        self._guard = Guard(forum, options)
        self._connections = Connections(options.limits)
        self._refusals: dict[str, str] = {}  # by site

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connections.close()

    def page(self, url: str, same_site: bool = False) -> Answer:
        """A page that the forum gave freely; anything else raises SourceError."""

        def visit(hop: str) -> Answer:
            if same_site and addresses.site_of(hop) != addresses.site_of(url):
                raise OffSiteError("It leads to another site, which was not followed.")
            return self._visit(hop, self._delay, for_script=False)

        answer = self._follow(url, visit)
        if answer.status in (200, 203):  # 203 is a page that a proxy passed on
            return answer
        if answer.status == 202:
            raise challenge()
        if answer.status == 401:
            raise WallError(f"The forum asks for a login (HTTP 401): {LOG_IN}.")
        if answer.status in (403, 406, 409, 451):
            raise HostRefusesError(f"The forum refuses this program (HTTP {answer.status}): {SAVE_IT}.")
        if answer.status in (404, 410):
            raise SourceError(f"The forum has no such page (HTTP {answer.status}): check the link in a browser.")
        kind = HostDownError if answer.status >= 500 else SourceError
        raise kind(f"The forum answered with HTTP {answer.status}: try again later, or {SAVE_IT}.")

    def script(self, url: str, page: str) -> Answer:
        """Something that a rendered page asks for. It goes without cookies, so a script cannot act as the user."""

        def visit(hop: str) -> Answer:
            # With a pause before each of a script host's files, the page would never finish loading.
            delay = self._delay if addresses.site_of(hop) == addresses.site_of(page) else 0
            return self._visit(hop, delay, for_script=True)

        if not addresses.is_web_link(url):
            raise SourceError("The page asked for something that is not on the web.")
        return self._follow(url, visit)

    def _follow(self, url: str, get: Callable[[str], Answer]) -> Answer:
        asked: set[str] = set()
        while url not in asked and len(asked) <= self._limits.redirects:
            asked.add(url)
            answer = get(_as_sent(url))
            if answer.status not in _REDIRECTS:
                return answer
            url = addresses.resolve(url, answer.headers.get("Location")) or ""
            if not url:
                raise SourceError(f"The forum redirects to an unknown address: {SAVE_IT}.")
        raise _CircleError(f"The forum redirects in a circle, as some do for want of a login: {LOG_IN}.")

    def _visit(self, url: str, delay: float, for_script: bool) -> Answer:
        origin = addresses.origin_of(url)
        robots = self._robots.get(origin, lambda: self._robots_text(origin, delay, for_script))
        if not robots.allows(url):
            kind, where = (HostRefusesError, "the forum") if robots.bars_everything else (WallError, "this page")
            raise kind(f"The robots.txt of {addresses.host_name(url)} bars programs from {where}: {SAVE_IT}.")
        if not robots.delay <= self._limits.retry_after_seconds:
            raise HostRefusesError(f"The forum's robots.txt asks for {robots.delay:g} seconds a page: {SAVE_IT}.")
        cookie = self._cookies.header_for(url) if self._cookies and not for_script else ""
        return self._get(url, max(delay, robots.delay), for_script, cookie=cookie)

    def _robots_text(self, origin: str, delay: float, for_script: bool) -> str:
        """As RFC 9309 has it: a file that is missing or ever redirected allows everything, one that fails nothing."""
        try:
            answer = self._follow(f"{origin}/robots.txt", lambda hop: self._get(hop, delay, for_script, ROBOTS_BYTES))
        except _CircleError:
            return ""
        if answer.status >= 500:
            raise HostDownError(f"The forum's robots.txt fails (HTTP {answer.status}): try again later, or {SAVE_IT}.")
        # Half of a rule could allow what the whole does not.
        text = answer.text if len(answer.content) < ROBOTS_BYTES else "\n".join(answer.text.splitlines()[:-1])
        return text if 200 <= answer.status < 300 else ""

    def _get(self, url: str, delay: float, for_script: bool, keep: int | None = None, cookie: str = "") -> Answer:
        site = addresses.site_of(url)
        if site in self._refusals:
            raise HostRefusesError(self._refusals[site])

        def once() -> Answer:
            route = self._guard.route(url, for_script)
            headers = _HEADERS | ({"Cookie": cookie} if cookie else {})
            with self._pace(site, delay), self._connections.get(url, route, headers) as response:
                answer = download(url, response, self._limits, keep)
            challenged = answer.headers.get("cf-mitigated") == "challenge"
            if answer.status != 200 and (challenged or is_challenge(answer.text)):
                raise challenge()
            return answer

        try:
            return patiently(once, addresses.host_name(url), delay, self._limits)
        except HostRefusesError as refusal:
            self._refusals[site] = str(refusal)
            raise


def _as_sent(url: str) -> str:
    """robots.txt and the cookies must judge the path that is sent, which for `/a/../b` is `/b`."""
    try:
        return str(httpx.URL(url))
    except (httpx.InvalidURL, UnicodeError) as error:
        raise SourceError(f"{url[:120]!r} is not a web address that can be read: check the link.") from error
