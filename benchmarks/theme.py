"""Dresses the demo forum's bare pages in an invented theme, to the weight of real ones.

Most of a real page is the profile and the menus beside each post. What a parser pays for is the elements and their
attributes, so each page gets as much of that as it takes to match a real ProBoards page in elements and in bytes.
"""

import re

from auditor.demo.threads import Fixture, pages

PAGE_BYTES = 70_000
PAGE_ELEMENTS = 1_565  # real pages have about 22 to the kilobyte

_ACTIONS = ("Quote", "Like", "Link", "Report", "Mail", "Follow", "Hide", "Top", "Posts", "Joined", "Rank", "Mood")
_ENTRY = '\n\t<li class="entry entry-{0}"><a href="/{0}" title="{0}"><span class="glyph"></span>{0}</a></li>'
_RULE = ".skin .entry .glyph { display: inline-block; margin: 0 4px }\n"
_DATE_OF_A_POST = re.compile(r'(?=<span class="date">|<div class="postdetails">)')
_PAGER = re.compile(r"(?<=Goto Page: ).*?(?=</p>)")


def heavy_pages(fixture: Fixture, later: bool = True) -> list[str]:
    return [_dressed(_PAGER.sub(_abridged, page)) for page in pages(fixture, later)]


def _dressed(page: str) -> str:
    first, *posts = _DATE_OF_A_POST.split(page)
    wanted = (PAGE_ELEMENTS - _elements(page)) / len(posts)
    count = round((wanted - 1) / _elements(_ENTRY))
    entries = "".join(_ENTRY.format(_ACTIONS[at % len(_ACTIONS)]) for at in range(count))
    page = f'<ul class="menu shut" role="menu">{entries}</ul>'.join([first, *posts])
    return page.replace("</style>", _RULE * ((PAGE_BYTES - len(page.encode())) // len(_RULE)) + "</style>", 1)


def _elements(markup: str) -> int:
    return len(re.findall("<[a-z]", markup))


def _abridged(pager: re.Match[str]) -> str:
    """A forum lists the first pages, this one and the last, and not all of a thousand."""
    entries = re.findall(r"<a .*?</a>|\d+", pager[0])
    return " ".join(one for at, one in enumerate(entries) if at < 3 or at >= len(entries) - 3 or one.isdigit())
