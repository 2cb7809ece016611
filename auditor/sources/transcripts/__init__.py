"""Text copied from a thread. A format is a function that returns None for text that is not its own."""

from collections.abc import Callable

from auditor.errors import SourceError
from auditor.sources.transcripts import discord, discord_export, gaia, proboards
from auditor.thread import Thread

_FORMATS: tuple[Callable[[str], Thread | None], ...] = (discord_export.read, proboards.read, gaia.read, discord.read)


def read_transcript(text: str, name: str) -> Thread:
    for read in _FORMATS:
        if thread := read(text):
            return thread
    raise SourceError(
        f'No posts were found in {name!r}: text copied from ProBoards needs a line "Post by NAME on DATE" '
        'above each post, from Gaia "Posted: DATE", and from Discord "NAME — DATE"; '
        "or give the thread's link or its saved pages."
    )
