"""Small threads for the tests of every source."""

import json
from collections.abc import Sequence

from auditor.demo.threads import Fixture, as_thread, pages, parse_fixture
from auditor.site import Dice
from auditor.sources import ReadOptions, read_saved, read_thread
from auditor.thread import Line, Page, Thread

PLATFORMS = ("proboards", "gaia-guild", "gaia-forum")
QUICK = ReadOptions(delay=0)
SLOT = "SLOT"


def fixture(platform: str, *bodies: str, title: str = "Mud fight") -> Fixture:
    """Two players take turns. Every post has a roll whose total is its place in the thread."""
    text = f"title = {json.dumps(title)}\nplatform = '{platform}'\n"
    for number, body in enumerate(bodies, 1):
        text += f"[[post]]\nauthor = '{('Marrow Finch', 'tin_wren')[number % 2 == 0]}'\nsignature = 'HP: 99/99'\n"
        if platform == "proboards":
            body += f"\n[roll=1d100]{number}[/roll]"
        elif platform.startswith("gaia"):
            text += f"dice = '1d100: {number}'\n"
        text += f"body = {json.dumps(body, ensure_ascii=False)}\n"
    return parse_fixture(text)


def long_fixture(platform: str, count: int = 35, title: str = "Mud fight") -> Fixture:
    return fixture(platform, *(f"Turn {number}" for number in range(1, count + 1)), title=title)


def read_html(documents: Sequence[str], dice: Dice | None = None) -> Thread:
    files = [Page(f"file-{number}.html", html.encode()) for number, html in enumerate(documents, 1)]
    return read_saved(files, ReadOptions(dice=dice or Dice())).thread


def fetch(link: str, options: ReadOptions = QUICK) -> Thread:
    return read_thread([link], options).thread


def lines_of(body: str, platform: str = "proboards") -> tuple[Line, ...]:
    text = f"platform = '{platform}'\n[[post]]\nauthor = 'Finch'\nbody = {json.dumps(body, ensure_ascii=False)}"
    return as_thread(parse_fixture(text)).posts[0].lines


def lines_of_markup(markup: str, dice: Dice | None = None) -> tuple[Line, ...]:
    [page] = pages(parse_fixture(f"[[post]]\nauthor = 'Finch'\nbody = '{SLOT}'"))
    return read_html([page.replace(SLOT, markup)], dice).posts[0].lines


def texts(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines]


def totals(thread: Thread) -> list[int | None]:
    return [roll.total for post in thread.posts for roll in post.rolls]


def gap_text(thread: Thread) -> str:
    return " ".join(gap.message for gap in thread.gaps)
