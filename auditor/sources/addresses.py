"""What a link says about a forum, a thread or a board, and the links to their pages."""

import ipaddress
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from auditor.errors import SourceError

GAIA = "gaiaonline.com"
GAIA_PAGE_SIZE = 15
PROBOARDS_DOMAINS = (".proboards.com", ".boards.net", ".freeforums.net")

PROBOARDS_THREAD = re.compile(r"/thread/(\d{1,12})(?:/[^/?#]*)?")
GUILD_THREAD = re.compile(r"viewtopic\.php\?(?:[^#]*[&;])?t=(\d{1,12})")
FORUM_THREAD = re.compile(r"/t\.(\d{1,12})(?:_(\d{1,9}))?")
PROBOARDS_BOARD = re.compile(r"/board/([0-9]{1,12})(?![^/?#])(?:/[^/?#]*)?")
_FORUM_BOARD = re.compile(r"(/forum/(?:[^/]*/)*f\.([0-9]{1,12}))(?:_([0-9]{1,9}))?/?")
# Links that the forum redirects to a thread.
_INTO_A_THREAD = re.compile(
    r"/(?:post|threads/recent)/\d|/index\.cgi\?(?:.*&)?thread=\d|.*/viewtopic\.php\?(?:.*&)?p=\d"
)
_BARE_LINK = re.compile(
    r"(?:[a-z0-9-]+\.)+[a-z0-9]+(?::\d+)?/(?:threads?/|post/|board/|guilds/|forum/|index\.cgi)", re.I
)


def as_link(source: str) -> str | None:
    """The source as a web address, or None when it names a file."""
    text = source.strip().strip("<>\"'")
    if _BARE_LINK.match(text) and not Path(source[:200]).exists():
        text = f"https://{text}"
    if not re.match(r"[a-z]{2,}://", text, re.I) or text.lower().startswith("file:"):
        return None
    if not is_web_link(text):
        raise SourceError(f"{text!r} is not a web address: copy the thread's link from the browser's address bar.")
    if urlsplit(text).username is not None:
        raise SourceError("The link holds a user name or password: leave them out, and use --cookies to log in.")
    return text.replace("&amp;", "&")


def is_web_link(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and text.isprintable()
    except ValueError:
        return False


def resolve(base: str | None, link: str | None) -> str | None:
    """The web address that a page's link leads to, if it leads to one."""
    try:
        whole = urljoin(base or "", link.strip()) if link else ""
    except ValueError:
        return None
    return whole if is_web_link(whole) else None


def origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"


def at_origin(home: str, url: str) -> str:
    """The same link, under the alias of its host that `home` uses."""
    return origin_of(home) + url.removeprefix(origin_of(url))


def host_name(url: str) -> str:
    """The host with its aliases folded into one."""
    host = (urlsplit(url).hostname or "").rstrip(".").removeprefix("www.")
    return GAIA if host.endswith(f".{GAIA}") else host


def site_of(url: str) -> str:
    """What tells one forum from another: its host, and its port if that is unusual."""
    host, port = host_name(url), urlsplit(url).port
    host = "127.0.0.1" if host == "localhost" else host
    return host if port in (None, 80, 443) else f"{host}:{port}"


def declared_site(url: str, declared: str) -> str:
    """A forum with its own domain also answers at ProBoards'. No other host may claim to be another forum."""
    hosted = host_name(url).endswith(PROBOARDS_DOMAINS)
    return site_of(declared if hosted and is_web_link(declared) else url)


def is_loopback(url: str) -> bool:
    try:
        return ipaddress.ip_address(host_name(url)).is_loopback
    except ValueError:
        return host_name(url) == "localhost"


def page_link(url: str, number: int) -> str | None:
    """The link to a page of the thread that `url` points into; None when the link does not name a thread."""
    origin, parts = origin_of(url), urlsplit(url)
    paging = {"page": number} if number > 1 else {}
    if thread := PROBOARDS_THREAD.match(parts.path):
        return f"{origin}{thread[0]}?{urlencode(paging)}".removesuffix("?")
    if thread := GUILD_THREAD.search(url):
        return f"{origin}{parts.path}?{urlencode({'t': thread[1], **paging})}"
    if parts.path.startswith("/forum/") and (thread := FORUM_THREAD.search(parts.path)):
        offset = f"_{(number - 1) * GAIA_PAGE_SIZE + 1}" if paging else ""
        return f"{origin}{parts.path[: thread.start()]}/t.{thread[1]}{offset}/"
    return None


def page_number_in(url: str) -> int | None:
    page = dict(parse_qsl(url.partition("#")[0].partition("?")[2])).get("page", "")
    return int(page) if re.fullmatch(r"[1-9][0-9]{0,5}", page) else None


def thread_key(url: str) -> str | None:
    first = urlsplit(page_link(url, 1) or "")
    for layout, shape in (("proboards", PROBOARDS_THREAD), ("gaia-guild", GUILD_THREAD), ("gaia-forum", FORUM_THREAD)):
        where = f"{first.path}?{first.query}"
        if thread := shape.match(where) if layout == "proboards" else shape.search(where):
            return f"{layout}:{site_of(url)}/{int(thread[1])}"
    return None


@dataclass(frozen=True)
class BoardAddress:
    layout: str
    id: str
    url: str  # of its first page
    paging: str = "page"  # how the link names its page: `page`, `start`, or `_` for an offset in the path
    position: int = 1

    def url_at(self, paging: str, position: int) -> str:
        if paging == "_":
            return f"{self.url.removesuffix('/')}_{position}/"
        return f"{self.url}{'&' if '?' in self.url else '?'}{paging}={position}"


def board_at(url: str) -> BoardAddress | None:
    origin, parts = origin_of(url), urlsplit(url)
    numbers = {name: int(value) for name, value in parse_qsl(parts.query) if re.fullmatch(r"[0-9]{1,12}", value)}
    paging = next(((name, numbers[name]) for name in ("page", "start") if name in numbers), ("page", 1))
    if board := PROBOARDS_BOARD.match(parts.path):
        return BoardAddress("proboards", str(int(board[1])), origin + board[0], *paging)
    if parts.path.endswith("/viewforum.php") and "f" in numbers:
        return BoardAddress("gaia-guild", str(numbers["f"]), f"{origin}{parts.path}?f={numbers['f']}", *paging)
    if board := _FORUM_BOARD.fullmatch(parts.path):
        offset = ("_", int(board[3])) if board[3] else paging
        return BoardAddress("gaia-forum", str(int(board[2])), f"{origin}{board[1]}/", *offset)
    return None


def kind_of(url: str) -> Literal["thread", "board"] | None:
    parts = urlsplit(url)
    if page_link(url, 1) or _INTO_A_THREAD.match(f"{parts.path}?{parts.query}"):
        return "thread"
    old_board = parts.path == "/index.cgi" and "board" in dict(parse_qsl(parts.query))
    return "board" if old_board or board_at(url) else None
