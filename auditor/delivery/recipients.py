"""An overseer is a mail address, or the name of a channel in the settings."""

import re
from contextlib import suppress

from auditor.errors import RequestError
from auditor.reporting.plain import join, one_line
from auditor.settings import FILE_NAME, Settings

LONGEST_ADDRESS = 254
_ATOM, _LABEL = r"[a-z0-9!#$%&'*+=^_`{|}~-]+", r"[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_NAMED = re.compile(r"(?P<name>[^<>@\r\n]*)<(?P<address>[^<>]*)>")


def check_recipient(name: str, settings: Settings) -> str:
    """In one spelling, so that nobody gets two digests."""
    name = name.strip()
    if "://" in name:  # it is not repeated, since it may hold a secret
        raise RequestError(
            f"An overseer cannot be a URL. Give the URL a name under [channels] in {FILE_NAME}, and use that name."
        )
    if address := split_address(name)[1]:
        return address
    if channel := channel_named(name, settings):
        return channel
    shown = one_line(name)[:80]
    if is_address(name):
        raise RequestError(f'"{shown}" is not one mail address. Give each by itself, as in wren@example.org')
    known = f"The channels are {join(settings.channels)}." if settings.channels else "There are none yet."
    raise RequestError(
        f'"{shown}" is neither a mail address, such as wren@example.org, nor a name under [channels] in {FILE_NAME}. '
        f"{known}"
    )


def is_address(recipient: str) -> bool:
    return "@" in recipient


def channel_named(name: str, settings: Settings) -> str | None:
    return next((known for known in settings.channels if known.casefold() == name.casefold()), None)


def split_address(text: str) -> tuple[str, str | None]:
    """The name and the address in "Wren <wren@example.org>". The address is None unless it is exactly one."""
    named = _NAMED.fullmatch(text)
    name, bare = (named["name"].strip(' "'), named["address"]) if named else ("", text)
    local, _, domain = bare.strip().lower().removeprefix("mailto:").rpartition("@")
    with suppress(UnicodeError):
        address = f"{local}@{domain.encode('idna').decode()}"
        if len(address) <= LONGEST_ADDRESS and _ADDRESS.fullmatch(address):
            return name, address
    return name, None
