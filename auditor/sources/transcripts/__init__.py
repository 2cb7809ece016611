"""Text copied from a thread. A format is a function that returns None for text that is not its own."""

import re
from collections.abc import Callable

from auditor.errors import SourceError
from auditor.sources.bounds import Tally, check_export, check_text
from auditor.sources.options import Limits
from auditor.sources.text import is_json, with_plain_breaks, with_short_lines
from auditor.sources.transcripts import discord, discord_export, gaia, proboards
from auditor.sources.transcripts.lost_symbols import with_lost_symbols_named
from auditor.thread import Thread

_FORMATS: tuple[Callable[[str], Thread | None], ...] = (discord_export.read, proboards.read, gaia.read, discord.read)
_STRAY_JOINER = re.compile("(?<=[ -~])[\u200c\u200d]+")  # only emoji and other scripts have a use for them


def read_transcript(text: str, name: str, limits: Limits) -> Thread:
    if is_json(text):
        check_export(text, name, limits)
    else:
        text = with_plain_breaks(text)
        check_text(text, name, limits)
        text = _STRAY_JOINER.sub("", with_short_lines(text))
    for read in _FORMATS:
        if thread := read(text):
            Tally(limits).add(thread.posts)
            return with_lost_symbols_named(thread, text)
    raise SourceError(
        f'No posts were found in {name!r}: text copied from ProBoards needs a line "Post by NAME on DATE" '
        'above each post, from Gaia "Posted: DATE", and from Discord "NAME — DATE"; '
        "or give the thread's link or its saved pages."
    )
