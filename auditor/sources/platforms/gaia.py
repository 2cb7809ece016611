"""What Gaia's guilds and main forum share: the dice header, and the site's address."""

import re

from auditor.sources import addresses
from auditor.sources.document import Document, text_of
from auditor.thread import Roll

_NUMBER = r"[0-9]{1,9}"
PROFILE = re.compile(r"/profiles/[^/]*/(\d+)")
POST_ACTION = re.compile(rf"rolled {_NUMBER} {_NUMBER}-sided di|generated a random number")
DICE = re.compile(
    rf"rolled ({_NUMBER}) ({_NUMBER})-sided dic?e: ?((?:{_NUMBER}(?:, ?| ))*{_NUMBER}),? ?Total: ?({_NUMBER})"
)
RANDOM_NUMBER = re.compile(rf"generated a random number between (-?{_NUMBER}) and ({_NUMBER}) ?[.…]+ ?(-?{_NUMBER})")


def header_roll(header: str) -> Roll:
    """The roll in a real header. One in a wording not seen before is present, with its value unreadable."""
    if dice := DICE.search(header):
        faces = tuple(map(int, re.findall(_NUMBER, dice[3])))
        return Roll(int(dice[1]), int(dice[2]), total=int(dice[4]), faces=faces)
    if drawn := RANDOM_NUMBER.search(header):
        low, high, number = map(int, drawn.groups())
        return Roll(1, high - low + 1, low - 1, total=number, faces=(number,) if low == 1 else ())
    return Roll(None, None)


def home(document: Document, links: list[str]) -> str:
    """The origin that the page came from. There is only one Gaia, so a page that names none came from there."""
    known = next(filter(addresses.is_web_link, [*document.own_links(), *links]), f"https://www.{addresses.GAIA}")
    return addresses.origin_of(known)


def window_title(document: Document) -> str:
    return re.sub(r"(?: \| (?:Page \d+|Forum))* \| Gaia (?:Guilds|Online).*", "", text_of(document.first("title")))
