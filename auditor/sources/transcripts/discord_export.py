"""A channel as DiscordChatExporter writes it in JSON."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, Field, ValidationError
from pydantic.alias_generators import to_camel

from auditor.errors import SourceError
from auditor.sources.text import is_json, one_line
from auditor.sources.transcripts.markdown import markdown_lines
from auditor.thread import Gap, Line, Post, Quote, Thread

_MENTION = re.compile(r"<@!?(\d+)>")
# Discord's own notices, by the exporter's name for them or else by their number.
_NOTICE = re.compile(r"Recipient\w+|Call|Channel\w+|GuildMemberJoin|ThreadCreated|[1-9]|1[0-8]")
_Item = TypeVar("_Item")
_Many = Annotated[list[_Item], FailFast()]  # else every flaw in it is kept in memory
_Moment = Annotated[datetime, Field(gt=datetime(1970, 1, 2, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))]


class _Record(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Named(_Record):
    id: str = ""
    name: str = ""


class _User(_Named):
    nickname: str | None = None
    is_bot: bool = False

    @property
    def shown(self) -> str:
        return one_line(self.nickname or self.name) or "Unknown"

    @property
    def account(self) -> str:
        """A webhook posts for many characters under one id."""
        return f"{self.id}:{self.name}" if self.is_bot else self.id or self.name


class _Part(_Record):
    name: str | None = None
    value: str | None = None
    text: str | None = None


class _Embed(_Record):
    author: _Part | None = None
    title: str | None = None
    description: str | None = None
    fields: _Many[_Part] = []
    footer: _Part | None = None

    def texts(self) -> Iterator[str | None]:
        yield from (self.author.name if self.author else None, self.title, self.description)
        yield from (": ".join(filter(None, (field.name, field.value))) for field in self.fields)
        yield self.footer.text if self.footer else None


class _Body(_Record):
    content: str | None = None
    embeds: _Many[_Embed] = []

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.content, *(text for embed in self.embeds for text in embed.texts())]))


class _Reference(_Record):
    message_id: str | None = None


class _Interaction(_Record):
    name: str
    user: _User


class _Message(_Body):
    id: str
    type: str = "Default"
    timestamp: _Moment
    timestamp_edited: _Moment | None = None
    author: _User
    mentions: _Many[_User] = []
    reference: _Reference | None = None
    interaction: _Interaction | None = None


class _Export(_Record):
    guild: _Named = _Named()
    channel: _Named
    messages: _Many[_Message]
    message_count: int = 0


def read(text: str) -> Thread | None:
    if not is_json(text):
        return None
    export = _load(text)
    spoken = {message.id: message for message in export.messages if not _NOTICE.fullmatch(message.type)}
    messages = sorted(spoken.values(), key=lambda message: _zoned(message.timestamp))
    if not messages:
        raise SourceError("This export holds no messages: export the channel again, with the fight's dates.")
    names = _names(messages)
    authors = {message.id: names[message.author.account] for message in messages}
    short = export.message_count > len(export.messages)
    return Thread(
        # A channel holds many fights, so the first message tells which this is.
        key=f"discord:{one_line(export.channel.id)}/{one_line(messages[0].id)}",
        title=one_line(export.channel.name)[:200] or "Discord channel",
        platform="discord",
        posts=tuple(_post(message, export, names, authors) for message in messages),
        gaps=(Gap("The export holds fewer messages than it counts. Export the channel again."),) if short else (),
        transcript=True,
    )


def _load(text: str) -> _Export:
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        flaw = f"its {place!r} is missing or mistyped" if place else "it breaks off or is damaged"
        raise SourceError(
            f"This JSON cannot be read as a Discord export, because {flaw}: "
            "export the channel again with DiscordChatExporter, as JSON."
        ) from error


def _zoned(time: datetime) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _names(messages: list[_Message]) -> dict[str, str]:
    """By account. Anyone can take another's nickname, so one that is shared gives way to the account's own name."""
    users = {user.account: user for message in messages for user in (*message.mentions, message.author)}
    bearers: dict[str, set[str]] = defaultdict(set)
    for account, user in users.items():
        for name in (user.shown, user.name):
            bearers[name.casefold()].add(account)
    return {
        account: user.shown if len(bearers[user.shown.casefold()]) == 1 else one_line(user.name) or user.shown
        for account, user in users.items()
    }


def _post(message: _Message, export: _Export, names: Mapping[str, str], authors: Mapping[str, str]) -> Post:
    mentioned = {user.id: names[user.account] for user in message.mentions}
    text = _MENTION.sub(lambda found: f"@{mentioned.get(found[1]) or names.get(found[1], 'Unknown')}", message.text)
    place = (export.guild.id, export.channel.id, message.id)
    return Post(
        id=one_line(message.id),
        author=names[message.author.account],
        author_id=message.author.account,
        lines=(*_prompt(message, names, authors), *markdown_lines(text, first_box=2)),
        posted_at=_zoned(message.timestamp),
        edited_at=message.timestamp_edited and _zoned(message.timestamp_edited),
        url="https://discord.com/channels/" + "/".join(place) if all(map(str.isdecimal, place)) else None,
        bot=message.author.is_bot,
    )


def _prompt(message: _Message, names: Mapping[str, str], authors: Mapping[str, str]) -> Iterator[Line]:
    """A box that names whoever gave the command, or wrote the message, that this one answers."""
    if command := message.interaction:
        asker = names.get(command.user.account, command.user.shown)
        yield Line(f"@{asker} used /{one_line(command.name)}", quotes=(Quote(1, asker),))
    elif message.reference and (answered := message.reference.message_id or "") in authors:
        yield Line(f"@{authors[answered]}", quotes=(Quote(1, authors[answered], answered),))
