"""A fixture as the text that someone would copy, or export."""

import json
import re
import zlib
from collections.abc import Callable, Sequence

from auditor.demo.fixtures import Fixture, FixturePost
from auditor.sources.bbcode import to_text


def _proboards_text(fixture: Fixture, posts: Sequence[FixturePost]) -> str:
    copied = (f"Post by {post.author} on {post.at:%b %d, %Y %H:%M:%S} GMT\n{to_text(post.body)}" for post in posts)
    return "\n\n".join([fixture.title, *copied]) + "\n"


def _gaia_text(fixture: Fixture, posts: Sequence[FixturePost]) -> str:
    """As in a guild, where the profile changes sides on every second post."""
    copied = [fixture.title]
    for place, post in enumerate(posts):
        profile = f"{post.author}\nDapper Gaian\n4,200 Points"
        body = to_text(post.body.replace("[quote]", "\nQuote:\n"))
        message = f"PostPosted: {post.at:%a %b %d, %Y %I:%M %p}\n{body}"
        if post.dice:
            count, sides, *faces = re.findall(r"\d+", post.dice)
            copied.append(f"{post.author} rolled {count} {sides}-sided dice:\n{', '.join(faces)}")
            copied.append(f"Total: {sum(map(int, faces))} ({count}-{int(count) * int(sides)})")
        copied += [message, profile] if place % 2 else [profile, message]
        copied.append(to_text(post.signature))
    return "\n".join(copied)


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
    "gaia-text": _gaia_text,
    "discord-text": _discord_text,
    "discord-json": _discord_json,
}
