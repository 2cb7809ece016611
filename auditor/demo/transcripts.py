"""A fixture as the text that someone would copy, or export."""

import json
import zlib
from collections.abc import Callable, Sequence

from auditor.demo.bbcode import to_text
from auditor.demo.fixtures import Fixture, FixturePost


def _proboards_text(fixture: Fixture, posts: Sequence[FixturePost]) -> str:
    copied = (f"Post by {post.author} on {post.at:%b %d, %Y %H:%M:%S} GMT\n{to_text(post.body)}" for post in posts)
    return "\n\n".join([fixture.title, *copied]) + "\n"


def _discord_text(_: Fixture, posts: Sequence[FixturePost]) -> str:
    return "".join(f"{post.author} — {post.at:%m/%d/%Y %I:%M %p}\n{post.body.strip()}\n" for post in posts)


def _discord_json(fixture: Fixture, posts: Sequence[FixturePost]) -> str:
    messages = [
        {
            "id": post.id,
            "timestamp": post.at.isoformat(),
            "timestampEdited": post.edited and post.edited.isoformat(),
            "content": post.body.strip(),
            "author": {
                "id": str(zlib.crc32(post.author.encode())),
                "name": post.author,
                "isBot": post.author in fixture.dice_bots,
            },
        }
        for post in posts
    ]
    return json.dumps({"channel": {"id": str(fixture.id), "name": fixture.title}, "messages": messages}, indent=2)


TRANSCRIPTS: dict[str, Callable[[Fixture, Sequence[FixturePost]], str]] = {
    "proboards-text": _proboards_text,
    "discord-text": _discord_text,
    "discord-json": _discord_json,
}
