"""Where each message starts in text copied from Discord."""

import re
from dataclasses import dataclass, field

from auditor.sources.transcripts.discord_dates import CLOCK, NAMED_DAY, RELATIVE_DAY, STAMP

_TAG = r"(?:Verified (?:App|Bot) ?)?✓? ?(?:BOT|APP)"
_HEADER = re.compile(rf"(?:(?P<name>.{{1,100}}?) ?)??— ?(?P<stamp>{STAMP})")
# Older releases copy no dash, and some editors shorten it. Only a whole stamp is believed then.
_LOOSE_HEADER = re.compile(
    rf"(?P<name>.{{1,40}}?)(?: [-–] (?=.*:\d\d)(?!{CLOCK}$)|(?<=\S)(?=(?i:(?:today|yesterday) at )))(?P<stamp>{STAMP})"
)
_COMPACT = re.compile(rf"\[ ?(?P<stamp>{STAMP}) ?\] ?(?:(?P<name>[^:]{{1,60}}?) ?:(?: |$))?(?P<rest>.*)")
_BADGE = re.compile(rf"{_TAG}|Verified (?:App|Bot)|OP|Role icon,.*|\[.{{1,4}}\],?|Server Tag:.*")
_SMALL_TAG = re.compile(rf"(?:^|(?<= )){_TAG.lower()}(?=\s*— ?{STAMP}$)", re.MULTILINE)
_TAGGED = re.compile(rf"{_TAG} ?(?P<after>.+)|(?P<before>.+?) ?\[?{_TAG}\]?")
_DIVIDER = re.compile(rf"{NAMED_DAY}|(?:Today|Yesterday)")
_SPLIT_STAMP = re.compile(rf"^\[\n({STAMP})\n\]$", re.MULTILINE)
_SPLIT_NAME = re.compile(rf"^(\[{CLOCK}\])\n(?:({_TAG})\n)?(.{{1,40}})\n:$", re.MULTILINE)
NEAR_HEADER = re.compile(
    rf".{{1,40}} — (?:{RELATIVE_DAY}|\w+ \w{{1,5}}|\d+[-/.]\d+[-/.]\d+\S*) .{{0,8}}\d:\d\d.{{0,5}}"
)


@dataclass
class Message:
    author: str
    stamp: str
    bot: bool = False
    lines: list[str] = field(default_factory=list)


def split_messages(lines: list[str]) -> tuple[list[str], list[Message]]:
    """The lines above the first message, and the messages."""
    text = "\n".join(lines)
    if text.islower():  # anywhere else, "bot" on a line of its own is a player's name
        text = _SMALL_TAG.sub("APP", text)
    joined = _SPLIT_NAME.sub(r"\1 \2 \3:", _SPLIT_STAMP.sub(r"[\1]", text)).split("\n")
    # In the usual view, "[2:14 PM] Name: ..." is something that a player pasted into a message.
    compact = not any(map(_header, joined))
    preamble: list[str] = []
    messages: list[Message] = []
    day = ""
    for line in joined:
        above = messages[-1].lines if messages else preamble
        if header := _header(line):
            messages.append(_message(header["name"] or _take_name(above), header["stamp"]))
            day = re.sub(rf",? ?(?i:at )?{CLOCK}$", "", header["stamp"])
        elif _DIVIDER.fullmatch(line):
            day = line
        elif message := _timed_message(line, day, messages[-1] if messages else None, compact):
            messages.append(message)
        else:
            above.append(line)
    return preamble, messages


def _header(line: str) -> re.Match[str] | None:
    return None if line.startswith(">") else _HEADER.fullmatch(line) or _LOOSE_HEADER.fullmatch(line)


def _timed_message(line: str, day: str, previous: Message | None, compact: bool) -> Message | None:
    """A line of the compact view, or the bare time above a further message by the same author."""
    found = _COMPACT.fullmatch(line)
    if not found:
        return None
    stamp = f"{day} {found['stamp']}".strip() if re.fullmatch(CLOCK, found["stamp"]) else found["stamp"]
    if compact and found["name"]:
        message = _message(found["name"], stamp)
        message.lines.append(found["rest"])
        return message
    if previous and not (found["name"] and found["name"] != previous.author):
        return Message(previous.author, stamp, previous.bot, [found["rest"]])
    return None


def _take_name(above: list[str]) -> str:
    """A header that is split over lines has its name, and any badges, at the end of the text above."""
    badges = []
    while above and (not above[-1] or _BADGE.fullmatch(above[-1])):
        badges.append(above.pop())
    name = above.pop()[:100] if above else "Unknown"
    return f"{name} APP" if any(re.fullmatch(_TAG, badge) for badge in badges) else name


def _message(name: str, stamp: str) -> Message:
    name = re.sub(r" ?(?:Role icon,.*|\[\w{1,4}\],)$", "", name.strip()) or name
    tagged = _TAGGED.fullmatch(name)
    bare = tagged and (tagged["after"] or tagged["before"])
    # A name in capitals may just begin or end with those letters: APPLE, ROBOT.
    is_tag = bare and (not bare.isupper() or f" {bare}" in name or f"{bare} " in name)
    return Message(bare, stamp, bot=True) if bare and is_tag else Message(name, stamp)
