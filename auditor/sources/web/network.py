"""Keeps a forum's redirects and scripts away from the user's own network."""

import ipaddress
import socket
from urllib.parse import urlsplit

from auditor.sources.addresses import site_of


def is_public(url: str) -> bool:
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return False
    addresses = (ipaddress.ip_address(entry[4][0]) for entry in found)
    return all((getattr(address, "ipv4_mapped", None) or address).is_global for address in addresses)


def may_load(url: str, forum: str) -> bool:
    """The user chose the forum, wherever it is. Anything else must be on the open internet."""
    return site_of(url) == site_of(forum) or is_public(url)
