"""The user's own cookies.txt, for one forum."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from auditor.errors import SourceError
from auditor.sources.addresses import host_name, site_of
from auditor.sources.options import MEGABYTE
from auditor.sources.text import decode

_EXPORT = "export the forum's cookies from a logged-in browser in the Netscape cookies.txt format"
# The standard library's reader refuses a file with a byte-order mark, or without its opening comment.
_ENTRY = re.compile(
    r"(?:#HttpOnly_)?\.?(?P<domain>[\w.:-]+)\s+(?P<subdomains>TRUE|FALSE)\s+(?P<path>\S+)\s+(?P<secure>TRUE|FALSE)\s+"
    r"(?P<expires>-?[0-9]{0,20})(?:\.[0-9]+)?\s+(?P<name>[!-~]+)(?:\s+(?P<value>[ -~]*))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Cookie:
    domain: str
    subdomains: bool
    path: str
    secure: bool
    pair: str

    def belongs_to(self, host: str) -> bool:
        same = host.removeprefix("www.") == self.domain.removeprefix("www.")
        return same or (self.subdomains and host.endswith(f".{self.domain}"))


class Cookies:
    def __init__(self, file: Path, forum: str) -> None:
        self._site = site_of(forum)
        try:
            with file.open("rb") as opened:
                lines = decode(opened.read(16 * MEGABYTE)).splitlines()
        except OSError as error:
            raise SourceError(
                f"Cannot read the cookies in {str(file)!r} ({error.strerror}): check the name."
            ) from error
        entries = [entry for line in lines if (entry := _ENTRY.fullmatch(line.strip()))]
        if not entries:
            raise SourceError(f"{str(file)!r} holds no cookies that can be read: {_EXPORT}.")
        fresh = (_cookie(entry) for entry in entries if not _has_expired(entry))
        self._cookies = [cookie for cookie in fresh if cookie.belongs_to(urlsplit(forum).hostname or "")]
        if not self._cookies:
            raise SourceError(f"{str(file)!r} holds no current cookie for {host_name(forum)}: {_EXPORT}.")

    def header_for(self, url: str) -> str:
        """Empty for any other forum, even one under the same domain, as all of ProBoards' are."""
        parts = urlsplit(url)
        return "; ".join(
            cookie.pair
            for cookie in self._cookies
            if site_of(url) == self._site
            and cookie.belongs_to(parts.hostname or "")
            and (parts.path or "/").startswith(cookie.path)
            and (parts.scheme == "https" or not cookie.secure)
        )


def _has_expired(entry: re.Match[str]) -> bool:
    """A session's cookie has no time: nothing, a dash, or a number up to 0."""
    return entry["expires"].isdecimal() and 0 < int(entry["expires"]) < time.time()


def _cookie(entry: re.Match[str]) -> _Cookie:
    subdomains, secure = (entry[flag].upper() == "TRUE" for flag in ("subdomains", "secure"))
    return _Cookie(
        entry["domain"].lower(), subdomains, entry["path"], secure, f"{entry['name']}={entry['value'] or ''}"
    )
