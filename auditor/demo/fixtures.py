"""An invented thread with its labels, read from TOML."""

import tomllib
import zlib
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from auditor.errors import SourceError

_OPENING_TIME = datetime(2024, 3, 1, 10, tzinfo=UTC)


@dataclass(frozen=True)
class Fault:
    """The finding that a referee should make on a post."""

    verdict: str
    category: str = ""
    rule: str = ""
    why: str = ""
    also: tuple[int, ...] = ()  # other posts, counted from 1, on which the finding is as fair


@dataclass(frozen=True)
class FixturePost:
    id: str
    author: str
    at: datetime
    body: str = ""  # BBCode; on Discord, markdown
    dice: str | None = None  # Gaia's post action, as "2d6: 3 2"
    edited: datetime | None = None
    editor: str | None = None  # the author, when left out
    signature: str = ""
    turn: bool = False
    fault: Fault | None = None
    may_ask: str | None = None
    later_body: str | None = None
    later_deleted: bool = False
    later_only: bool = False


@dataclass(frozen=True)
class Fixture:
    id: int
    title: str
    platform: str
    posts: tuple[FixturePost, ...]
    about: str = ""
    rules: str | None = None
    staff: tuple[str, ...] = ()
    dice_bots: tuple[str, ...] = ()
    winner: str | None = None
    hp: dict[str, int] = field(default_factory=dict)

    @property
    def has_two_copies(self) -> bool:
        return any(post.later_body is not None or post.later_deleted or post.later_only for post in self.posts)

    def copy(self, later: bool = True) -> tuple[FixturePost, ...]:
        """The posts as the first or the second visit finds them."""
        first = [post for post in self.posts if not post.later_only]
        if not later:
            return tuple(post if post.later_body is None else replace(post, edited=None) for post in first)
        after_first_visit = max((post.at for post in first), default=_OPENING_TIME) + timedelta(minutes=10)
        return tuple(
            post
            if post.later_body is None
            else replace(post, body=post.later_body, edited=post.edited or after_first_visit)
            for post in self.posts
            if not post.later_deleted
        )


def load_fixture(path: Path | str) -> Fixture:
    return parse_fixture(Path(path).read_text(encoding="utf-8"), name=Path(path).stem)


def parse_fixture(text: str, name: str = "") -> Fixture:
    """Only each post's `author` is required. Posts with no time come an hour apart."""
    try:
        keys = tomllib.loads(text)
        entries = keys.pop("post", [])
        keys.setdefault("title", "A fight")
        keys.setdefault("id", 100 + zlib.crc32((name or keys["title"]).encode()) % 90_000)
        keys.setdefault("platform", "gaia-guild" if any("dice" in entry for entry in entries) else "proboards")
        keys |= {key: tuple(keys.get(key, ())) for key in ("staff", "dice_bots")}
        return Fixture(**keys, posts=_posts(entries, keys["id"]))
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise SourceError(f"The fixture {name or 'text'} is mistyped: {error}") from error


def _posts(entries: list[dict[str, Any]], thread_id: int) -> tuple[FixturePost, ...]:
    posts: list[FixturePost] = []
    for number, entry in enumerate(entries, 1):
        entry["id"] = str(entry.get("id", 500_000_000 + thread_id * 1000 + number))
        entry.setdefault("at", posts[-1].at + timedelta(hours=1) if posts else _OPENING_TIME)
        for key in entry.keys() & {"at", "edited"}:
            entry[key] = entry[key].astimezone(UTC) if entry[key].tzinfo else entry[key].replace(tzinfo=UTC)
        if fault := entry.get("fault"):
            entry["fault"] = Fault(**fault | {"also": tuple(fault.get("also", ()))})
        posts.append(FixturePost(**entry))
    return tuple(posts)
