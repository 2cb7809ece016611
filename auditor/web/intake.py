"""What staff type or drop, checked: a thread for the queue of audits, a link, a game, a roll."""

import re
from collections.abc import Sequence

from auditor.errors import RequestError
from auditor.games import GAMES
from auditor.jobs.audits import add_audit
from auditor.jobs.table import Job
from auditor.reporting.plain import count
from auditor.review.rewording import typed_roll
from auditor.sources.addresses import as_link
from auditor.thread import Page, Roll
from auditor.web.desk import Desk

PASTED = "the pasted text"
LONGEST_LINK = 2000


def submit(desk: Desk, *, by: str, text: str, files: Sequence[Page], rules: str | None) -> Job:
    """`text` is a link or a transcript. It is never a file's name, since the desk's disk is not the visitor's."""
    rules, words = checked_game(rules), text.split()
    if bool(words) == bool(files):
        raise RequestError(
            "Give a link or text, or else files, but not both."
            if files
            else "Nothing was given. Paste a link to the thread or its copied text, or drop its saved pages."
        )
    if files:
        name = files[0].address if len(files) == 1 else f"{count(len(files), 'file')}, from {files[0].address}"
        job = add_audit(desk.store, by=by, game=rules, files=files, name=name)
    elif len(words) == 1:
        job = add_audit(desk.store, by=by, game=rules, link=checked_link(words[0]))
    elif all(word.startswith(("http://", "https://")) for word in words):
        raise RequestError("Give one link at a time. A link to any page of a thread reads all of it.")
    else:
        pasted = [Page(PASTED, text.encode(errors="replace"))]
        job = add_audit(desk.store, by=by, game=rules, files=pasted, name="Pasted text")
    desk.offer(job)
    return job


def checked_link(text: str) -> str:
    link = as_link(text) if len(text) <= LONGEST_LINK else None
    if link is None:
        raise RequestError("That is not a link. Copy it from the browser's address bar, or paste the thread's text.")
    return link


def checked_game(name: str | None) -> str | None:
    if name and name not in GAMES:
        raise RequestError(
            f"{name[:40]!r} is not a game that this version can referee. Choose from: {', '.join(GAMES)}."
        )
    return name or None


def checked_roll(dice: str) -> Roll:
    written = re.fullmatch(r"\[?(\d*d\d+(?:[-+]\d+)?)[\s:=]+([\d\s,]+)\]?", dice.lower())
    roll = written and typed_roll(f"[{written[1]}: {', '.join(written[2].replace(',', ' ').split())}]")
    if not roll:
        raise RequestError(f"{dice!r} is not a roll that dice can give. Write it as 2d6: 4 3, or as 1d20+4: 17")
    return roll
