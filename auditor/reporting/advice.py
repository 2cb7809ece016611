"""Advice that names a command or an option, reworded for staff who have only the desk and its digests."""

import re

BOOKMARK = "send its pages with the desk's bookmark, under “From your browser”"
_ADVICE = {
    r"Name it with --rules NAME; [^.]*\.": "Choose it at the top of the desk's report.",
    r"([Nn])ame (it|the game) with --rules(?: NAME|: [a-z, -]+)?": r"\1ame \2 at the top of the desk's report",
    r"with --(?:staff|dice-bot)": "on the desk, under “Roster and rules”",
    r"Use --render, or save the pages from your browser": f"To read them, {BOOKMARK}",
    r"pass --cookies with a cookies\.txt[^.]*": f"open the thread in your browser, signed in, and {BOOKMARK}",
    r"use --cookies to log in": BOOKMARK,
    r"save each page \(Ctrl\+S\) and audit the saved files": f"and {BOOKMARK}",
    r"--render (needs|could)": r"The “render” setting \1",
    r"`auditor inspect` shows": "On the desk, “Posts” shows",
    r"Run (`auditor inspect --anonymise`)": r"Ask whoever keeps the auditor to run \1",
}
_PATTERNS = [(re.compile(pattern), advice) for pattern, advice in _ADVICE.items()]


def for_desk(message: str) -> str:
    for pattern, advice in _PATTERNS:
        message = pattern.sub(advice, message)
    return message
