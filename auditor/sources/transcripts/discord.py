"""Text selected and copied from a Discord channel, where "NAME — DATE" comes before each message."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from auditor.sources.ids import digest, stand_in_id, with_unique_ids
from auditor.sources.text import one_line
from auditor.sources.transcripts.discord_dates import clock_of, read_stamps
from auditor.sources.transcripts.discord_headers import NEAR_HEADER, Message, split_messages
from auditor.sources.transcripts.markdown import markdown_lines
from auditor.sources.transcripts.missed_headers import missed_headers
from auditor.sources.transcripts.titles import title_in
from auditor.thread import Gap, Line, Post, Quote, Thread

_EDITED = re.compile(r" ?\(edited\)(?: ?\w+day, .{10,40})?$")
_FURNITURE = re.compile(r"Image|NEW|Add Reaction|Click to react|Message #\S+|\w+day, \w+ \w+,? \d{4}(?: at)? \d.{3,8}")
_COMMAND = re.compile(r"(?:^|\n)@?(?P<name>.{1,40}?)\s+used\s+/?(?P<command>[a-z_-]{1,32})$")
_MESSAGES_SEARCHED = 30
_UNREAD_HEADER = (
    "may start a message, but its date could not be read. Set Discord's language to English and copy the text again."
)


def read(text: str) -> Thread | None:
    preamble, messages = split_messages([one_line(line) for line in text.splitlines()])
    if not messages:
        return None
    times, guessed = read_stamps([message.stamp for message in messages])
    for message in messages:
        kept = (_EDITED.sub("", line) for line in message.lines)
        message.lines = [line for line in kept if line and not _FURNITURE.fullmatch(line)]
    preamble = [line for line in preamble if line]
    prompts = list(_prompts(preamble, messages))
    posts = with_unique_ids(map(_post, messages, times, prompts))
    return Thread(
        key=_key(messages),
        title=title_in(preamble)
        or f"Copied channel: {', '.join(list(dict.fromkeys(post.author for post in posts))[:3])}",
        platform="discord",
        posts=tuple(posts),
        gaps=tuple(_gaps(preamble, posts)),
        transcript=True,
        dates_guessed=guessed,
    )


def _key(messages: Sequence[Message]) -> str:
    """From what a later copy keeps: "Today" becomes a date, and any message may be edited."""
    opening = messages[0]
    answerer = next((message.author for message in messages if message.author != opening.author), None)
    return f"discord-text:{digest(opening.author, clock_of(opening.stamp) or opening.stamp, answerer)}"


def _post(message: Message, posted_at: datetime | None, prompt: Line | None) -> Post:
    lines = markdown_lines("\n".join(message.lines), first_box=2)
    return Post(
        id=stand_in_id(message.author, posted_at),
        author=message.author,
        lines=(prompt, *lines) if prompt else tuple(lines),
        posted_at=posted_at,
        lasting_id=False,
        bot=message.bot,
    )


def _prompts(preamble: list[str], messages: Sequence[Message]) -> Iterator[Line | None]:
    """What a message answers is copied above its header, so it is taken off the end of the text before."""
    for index, message in enumerate(messages):
        above = messages[index - 1].lines if index else preamble
        earlier = messages[max(0, index - _MESSAGES_SEARCHED) : index]
        yield (_take_command(above) if message.bot else None) or _take_reply(above, earlier)


def _take_command(above: list[str]) -> Line | None:
    found = _COMMAND.search("\n".join(above[-3:]))
    if not found:
        return None
    del above[-len(found[0].strip().split("\n")) :]
    return Line(f"@{found['name']} used /{found['command']}", quotes=(Quote(1, found["name"]),))


def _take_reply(above: list[str], earlier: Sequence[Message]) -> Line | None:
    """A name, then the start of a message by that name."""
    if len(above) < 3:  # the message above has a line of its own too
        return None
    name, start = above[-2].removeprefix("@"), above[-1].rstrip(".…")
    if not start or not any(one.author == name and " ".join(one.lines).startswith(start) for one in earlier):
        return None
    del above[-2:]
    return Line(f"@{name}", quotes=(Quote(1, name),))


def _gaps(preamble: list[str], posts: list[Post]) -> Iterator[Gap]:
    if any(re.search(r"\d", line) for line in preamble[1:]) or re.search(r"\dd\d", " ".join(preamble)):
        yield Gap("The text starts in mid-message. Copy it again from the first author's name.", posts[0].id)
    yield from missed_headers(posts, NEAR_HEADER.fullmatch, _UNREAD_HEADER)
