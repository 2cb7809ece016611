"""Text saved as ANSI has a question mark wherever it had an arrow, a heart or a fancy letter."""

import re
from dataclasses import replace

from auditor.thread import Gap, Thread

_STAND_IN = re.compile(r"(?:^|[ \t(])\?{1,2}(?: ?\w|$)|\d\?{1,2}\d")  # where no question ends
_ADVICE = (
    'Symbols among the figures have turned into "?", as in "{}". The text was probably saved as ANSI: '
    "copy it again and save it as UTF-8."
)


def with_lost_symbols_named(thread: Thread, text: str) -> Thread:
    if text.encode("cp1252", "replace").count(b"?") > text.count("?"):
        return thread  # other symbols have come through
    damaged = [
        line.text
        for post in thread.posts
        for line in post.lines
        if "?" in line.text and _STAND_IN.search(line.text) and re.search(r"\d", line.text)
    ]
    if len(damaged) < 2:
        return thread
    return replace(thread, gaps=(*thread.gaps, Gap(_ADVICE.format(damaged[0][:60]), thread.posts[0].id)))
