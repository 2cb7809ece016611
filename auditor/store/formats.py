"""Threads and sites as stored bytes.

Every later release must read what an earlier one wrote. So each field of a thread is named here, and a field that
is added later is read with a default. A change that older releases would misread needs a new `FORMAT`.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from auditor.errors import StoreError
from auditor.site import Site
from auditor.thread import Gap, InlineRoll, Line, Post, Quote, Roll, Thread

FORMAT = 1

Json = dict[str, Any]

# ASCII escapes carry NUL and lone surrogates, which UTF-8 or a database would refuse.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def hash_of(pieces: Iterable[bytes]) -> str:
    hasher = hashlib.sha256()
    for piece in pieces:
        hasher.update(piece)
    return hasher.hexdigest()


def posts_hash(thread: Thread) -> str:
    """Equal for two copies that differ at most in the host or slug that they were reached by."""
    return hash_of(_pieces(thread, {"url": None}))


def thread_in_pieces(thread: Thread) -> Iterator[bytes]:
    return _pieces(thread, {})


def _pieces(thread: Thread, blanked: Json) -> Iterator[bytes]:
    """Its JSON, a post at a time: the whole as one tree of objects would be several times the thread's size."""
    frame = _dump(
        {
            "key": thread.key,
            "title": thread.title,
            "platform": thread.platform,
            "url": thread.url,
            "transcript": thread.transcript,
            "gaps": [{"message": gap.message, "before_post": gap.before_post} for gap in thread.gaps],
            "posts": [],
        }
        | ({"dates_guessed": True} if thread.dates_guessed else {})
        | blanked
    )
    inside = frame.rindex(b"[]") + 1
    yield frame[:inside]
    for at, post in enumerate(thread.posts):
        yield b"," * (at > 0) + _encode(_dump_post(post) | blanked).encode("ascii")
    yield frame[inside:]


def load_thread(content: bytes) -> Thread:
    data = _load(content)
    return Thread(
        key=data["key"],
        title=data["title"],
        platform=data["platform"],
        url=data["url"],
        transcript=data["transcript"],
        dates_guessed=data.get("dates_guessed", False),
        gaps=tuple(Gap(message=gap["message"], before_post=gap["before_post"]) for gap in data["gaps"]),
        posts=tuple(map(_load_post, data["posts"])),
    )


def dump_site(site: Site) -> bytes:
    """A site's fields are the keys of the settings file, which are kept from release to release in any case."""
    return _dump({"site": TypeAdapter(Site).dump_python(site, mode="json")})


def load_site(content: bytes) -> Site:
    return TypeAdapter(Site).validate_python(_load(content)["site"])


def _dump(data: Json) -> bytes:
    return _encode({"format": FORMAT, **data}).encode("ascii")


def _load(content: bytes) -> Json:
    data: Json = json.loads(content)
    if data["format"] > FORMAT:
        raise StoreError("A newer release of the auditor stored this thread. Install the newest release to open it.")
    return data


def _dump_post(post: Post) -> Json:
    return {
        "id": post.id,
        "lasting_id": post.lasting_id,
        "author": post.author,
        "author_id": post.author_id,
        "url": post.url,
        "posted_at": post.posted_at and post.posted_at.isoformat(),
        "edited_at": post.edited_at and post.edited_at.isoformat(),
        "editor": post.editor,
        "roll": post.roll and _dump_roll(post.roll),
        "lines": [_dump_line(line) for line in post.lines],
    } | ({"bot": True} if post.bot else {})


def _load_post(data: Json) -> Post:
    return Post(
        id=data["id"],
        lasting_id=data["lasting_id"],
        author=data["author"],
        author_id=data["author_id"],
        url=data["url"],
        posted_at=data["posted_at"] and datetime.fromisoformat(data["posted_at"]),
        edited_at=data["edited_at"] and datetime.fromisoformat(data["edited_at"]),
        editor=data["editor"],
        roll=data["roll"] and _load_roll(data["roll"]),
        lines=tuple(map(_load_line, data["lines"])),
        bot=data.get("bot", False),
    )


def _dump_line(line: Line) -> Json:
    """Most lines are bare text, so what is empty or false is left out."""
    data: Json = {"text": line.text}
    if line.rolls:
        data["rolls"] = [{"start": at.start, "end": at.end, "roll": _dump_roll(at.roll)} for at in line.rolls]
    if line.struck:
        data["struck"] = line.struck
    if line.quotes:
        data["quotes"] = [{"number": box.number, "cited": box.cited, "post_id": box.post_id} for box in line.quotes]
    for name, mark in (("spoiler", line.spoiler), ("bold", line.bold), ("centred", line.centred)):
        if mark:
            data[name] = mark
    return data


def _load_line(data: Json) -> Line:
    return Line(
        text=data["text"],
        rolls=tuple(InlineRoll(at["start"], at["end"], _load_roll(at["roll"])) for at in data.get("rolls", ())),
        struck=tuple((start, end) for start, end in data.get("struck", ())),
        quotes=tuple(Quote(box["number"], box["cited"], box["post_id"]) for box in data.get("quotes", ())),
        spoiler=data.get("spoiler", False),
        bold=data.get("bold", False),
        centred=data.get("centred", False),
    )


def _dump_roll(roll: Roll) -> Json:
    return {
        "count": roll.count,
        "sides": roll.sides,
        "modifier": roll.modifier,
        "total": roll.total,
        "faces": roll.faces,
        "fingerprint": roll.fingerprint,
    }


def _load_roll(data: Json) -> Roll:
    return Roll(
        count=data["count"],
        sides=data["sides"],
        modifier=data["modifier"],
        total=data["total"],
        faces=tuple(data["faces"]),
        fingerprint=data["fingerprint"],
    )
