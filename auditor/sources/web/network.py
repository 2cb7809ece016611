"""Which addresses a reading may connect to. A name is looked up once, and only what was checked is connected to."""

import ipaddress
import re
import socket
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from auditor.errors import SourceError
from auditor.sources.addresses import is_loopback, site_of
from auditor.sources.options import ReadOptions

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_UNICAST = ipaddress.ip_network("2000::/3")
# What Python calls global, in some of its versions or all: protocol assignments, 6to4 relays and documentation.
_SPECIAL = tuple(map(ipaddress.ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "3fff::/20")))


@dataclass(frozen=True)
class Route:
    addresses: tuple[str, ...]  # to try in turn; the host's own name where the proxy is left to look it up
    proxy: str | None


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if carried := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(str(carried))
        if address not in _UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in block for block in _SPECIAL)


def look_up(host: str) -> list[str]:
    return [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Guard:
    def __init__(self, forum: str, options: ReadOptions) -> None:
        self._forum = forum
        self._listed = options.private_hosts
        self._look_up = options.resolver or look_up
        self._found: dict[str, tuple[str, ...]] = {}

    def route(self, url: str, for_script: bool = False) -> Route:
        """Raises SourceError for an address that is out of bounds, and OSError for a name that is not known."""
        target = httpx.URL(url)
        host, proxy = target.raw_host.decode("ascii"), _proxy_for(target)
        listed = self._listed is not None and _is_listed(target, self._listed)
        chosen = self._listed is None and site_of(url) == site_of(self._forum)
        if proxy and (listed or chosen):
            return Route((host,), proxy)
        found = self._addresses(host)
        if listed or all(map(is_public, found)):
            return Route(found, proxy)
        if self._listed is not None:
            raise SourceError(
                f"{target.netloc.decode('ascii')} is on a private network: if it is your own forum, "
                "add it to allow_hosts under [desk] in auditor.toml."
            )
        # A forum on the internet could point its own `www.` at the user's network.
        if chosen and not all(map(is_public, self._addresses(httpx.URL(self._forum).raw_host.decode("ascii")))):
            return Route(found, proxy)
        if not for_script and is_loopback(self._forum) and is_loopback(url):
            return Route(found, proxy)
        raise SourceError("The forum redirects to an address on a private network: check the link in a browser.")

    def _addresses(self, host: str) -> tuple[str, ...]:
        if host not in self._found:
            found: Sequence[str] = _spelt_out(host) or self._look_up(host)
            if not found:
                raise OSError("the name has no address")
            self._found[host] = tuple(dict.fromkeys(found))
        return self._found[host]


def _spelt_out(host: str) -> list[str]:
    """The address in a host such as `0x7f.1` or `2130706433`, which systems and proxies would each read their way."""
    with suppress(ValueError):
        return [str(ipaddress.ip_address(host))]
    with suppress(OSError):
        if re.fullmatch(r"[0-9][0-9a-fx.]*", host):
            return [socket.inet_ntoa(socket.inet_aton(host.removesuffix(".")))]
    return []


def _is_listed(target: httpx.URL, listed: Collection[str]) -> bool:
    names = {target.host.rstrip("."), target.raw_host.decode("ascii").rstrip(".")}
    port = target.port or (443 if target.scheme == "https" else 80)
    for entry in (text.strip().lower() for text in listed):
        with suppress(ValueError):
            parts = urlsplit(entry if "//" in entry else f"//{entry}")
            if entry in names or ((parts.hostname or "").rstrip(".") in names and parts.port in (None, port)):
                return True
    return False


def _proxy_for(target: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = proxies.get(target.scheme) or proxies.get("all")
    # A proxy cannot reach the user's own loopback.
    if not proxy or is_loopback(str(target)) or proxy_bypass(target.netloc.decode("ascii")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"
