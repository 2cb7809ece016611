"""A draft of the next post, audited as if it had been posted. Nothing is stored."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from auditor.errors import RequestError
from auditor.hearing import audit_copies
from auditor.results import Audit, Finding, PostResult
from auditor.site import Dice
from auditor.sources.bbcode import GAIA, PROBOARDS, to_html
from auditor.sources.body.lines import read_lines
from auditor.sources.document import Body, parse
from auditor.sources.transcripts.markdown import markdown_lines
from auditor.store import Store
from auditor.store.decisions import decisions_on
from auditor.thread import Line, Post, Thread
from auditor.web.intake import checked_roll

DRAFT_ID = "draft"
LONGEST_DRAFT = 60_000
_UNROLLED = re.compile(r"(\[roll=[^\[\]]{1,40}\])(?!-?\d{1,6}\[/roll\])(?:\[/roll\])?", re.IGNORECASE)
_DECORATION = re.compile(r"\[/?(?:url|font|div|span|align|right|left|justify|sup|sub|tbody)\b[^\[\]]*\]", re.IGNORECASE)


@dataclass(frozen=True)
class Checked:
    audit: Audit  # with the draft as its last post
    result: PostResult
    findings: tuple[Finding, ...]  # those that the draft would bring


def check_draft(store: Store, before: Audit, *, account: str, text: str, dice: str) -> Checked:
    *earlier, last = store.copies(before.thread.key)
    thread = replace(last.thread, posts=(*last.thread.posts, _draft(last.thread, account, text, dice)))
    copies = [*earlier, replace(last, thread=thread)]
    audit = audit_copies(copies, store.neighbours, decisions_on(store, thread.key))
    known = {finding.key for finding in before.findings}
    return Checked(audit, audit.posts[-1], tuple(finding for finding in audit.findings if finding.key not in known))


def _draft(thread: Thread, account: str, text: str, dice: str) -> Post:
    if len(text) > LONGEST_DRAFT:
        raise RequestError(f"The draft is over {LONGEST_DRAFT:,} characters. Paste only the next post.")
    if not (text.strip() or dice):
        raise RequestError("The draft is empty. Paste the post as it stands in the forum's editor.")
    author = next((post for post in reversed(thread.posts) if post.account == account), None)
    if author is None:
        raise RequestError("Choose whose post this is.")
    posted_at = max([datetime.now(UTC), *(post.posted_at for post in thread.posts if post.posted_at)])
    lines, roll = _lines(thread.platform, text.replace("\r\n", "\n")), checked_roll(dice) if dice else None
    return Post(DRAFT_ID, author.author, lines, roll, posted_at, author_id=author.author_id)


def _lines(platform: str, text: str) -> tuple[Line, ...]:
    if platform == "discord":
        return tuple(markdown_lines(text))
    text = re.sub(r"\[(/?)strike\]", r"[\1s]", _DECORATION.sub("", text), flags=re.IGNORECASE)
    if platform == "gaia":
        return read_lines(_body(to_html(text, GAIA)))
    return read_lines(_body(to_html(_UNROLLED.sub(r"\1?[/roll]", text), PROBOARDS, DRAFT_ID)), Dice())


def _body(html: str) -> Body:
    return Body((parse(f"<div>{html}</div>")[0],))
