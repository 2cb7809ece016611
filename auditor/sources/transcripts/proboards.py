"""Text selected and copied from a ProBoards thread, where "Post by NAME on DATE" comes before each post."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from auditor.sources.dates import DATE, find_date
from auditor.sources.ids import digest, stand_in_id, with_unique_ids
from auditor.sources.text import one_line, tidy_line
from auditor.sources.transcripts.missed_headers import missed_headers
from auditor.sources.transcripts.quotes import mark_quotes
from auditor.sources.transcripts.titles import thread_title
from auditor.thread import Gap, Post, Thread

# Dates that a browser made relative, or whose day and month cannot be told apart, mark a post but give it no time.
_VAGUE_DATE = (
    r"(?:yesterday|today|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?:,?(?: at)? \d\d?:\d\d.{0,16})?"
    r"|(?:about |less than )?(?:\d+|an?|a few) \w+ ago|just now|moments ago"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:,?(?: at)? \d\d?:\d\d.{0,16})?"
)
_WHEN = rf"(?P<when>{DATE.pattern}(?: [A-Z]{{2,4}}T)?|{_VAGUE_DATE})"
_SEPARATOR = re.compile(
    rf"(?:Back to Top)?[#*_ ]*Post by (?P<author>.{{1,80}}?) (?:on )?{_WHEN}(?: via \w+)?[*_.: ]*", re.IGNORECASE
)
_NEAR_SEPARATOR = re.compile(r"Post by .{1,80} on .{0,40}\d")
_EDIT = re.compile(rf"Last Edit: ?{_WHEN} by (?P<editor>[^:]+)(?::.*)?", re.IGNORECASE)
_SAID = re.compile(rf"(?:{_WHEN} )?@?(?P<name>.{{1,80}}?) said:(?: (?P<rest>.*))?", re.IGNORECASE)
_PROFILE = re.compile(r"Posts: [\d,]+.*")
_CONTROLS = re.compile(r"(?:(?:Quote|Edit|like|(?:Des|S)elect Post|Link to Post|Member|Give Gift|Back to Top) ?)+")
_PAGE_END = re.compile(r"Quick Reply|Shoutbox|This Forum Is Hosted For FREE By ProBoards|.*« Prev\b.*", re.IGNORECASE)
_PROFILE_LINES = 40
_UNREAD_SEPARATOR = (
    "may start a post, but could not be read. "
    'Put it on a line of its own, as "Post by NAME on Mar 2, 2025 22:28:41 GMT".'
)


@dataclass
class _Copied:
    author: str
    when: str
    lines: list[str] = field(default_factory=list)


def read(text: str) -> Thread | None:
    preamble: list[str] = []
    copied: list[_Copied] = []
    for line in map(tidy_line, text.splitlines()):
        if separator := _SEPARATOR.fullmatch(one_line(line)):
            copied.append(_Copied(separator["author"], separator["when"]))
        else:
            (copied[-1].lines if copied else preamble).append(line)
    if not copied:
        return None
    posts: list[Post] = []
    authors = {post.author.casefold() for post in copied}
    for post, following in zip(copied, [*copied[1:], None], strict=True):
        posts.append(_post(post, following, posts, authors))
    # Pages copied one by one may overlap.
    posts = with_unique_ids({post if post.posted_at else index: post for index, post in enumerate(posts)}.values())
    opening = posts[0]
    return Thread(
        key=f"transcript:{digest(opening.id, opening.posted_at or opening.lines)}",
        title=_title(preamble, copied),
        platform="proboards",
        posts=tuple(posts),
        gaps=tuple(_gaps(preamble, posts)),
        transcript=True,
    )


def _post(copied: _Copied, following: _Copied | None, earlier: list[Post], authors: set[str]) -> Post:
    lines = _without_furniture(copied.lines, following.author if following else None)
    edit = None
    for index, line in enumerate(lines):
        if edit := _EDIT.fullmatch(one_line(line)):
            lines = lines[:index]  # only the signature follows
            break
    headers = {index: said for index, line in enumerate(lines) if (said := _SAID.fullmatch(one_line(line)))}
    # "The guard said:" is prose, unless the guard has an account or the line has a quote's date.
    cited = {
        index: (said["name"], said["rest"] or "")
        for index, said in headers.items()
        if said["when"] or (said["name"].casefold() in authors and not said["rest"])
    }
    posted_at = find_date(copied.when)
    return Post(
        id=stand_in_id(copied.author, posted_at),
        author=copied.author,
        lines=mark_quotes(lines, cited, earlier),
        posted_at=posted_at,
        edited_at=find_date(edit["when"]) if edit else None,
        editor=edit["editor"].strip() if edit else None,
        lasting_id=False,
    )


def _without_furniture(lines: list[str], next_author: str | None) -> list[str]:
    """Copying a whole page brings along its foot, and the next post's profile and buttons."""
    tail = range(max(0, len(lines) - _PROFILE_LINES), len(lines))
    counts = [index for index in tail if _PROFILE.fullmatch(lines[index].strip())]
    if counts and next_author:
        names = [
            index
            for index in range(max(tail.start, counts[-1] - 10), counts[-1])
            if lines[index].strip() == next_author
        ]
        lines = lines[: names[-1] if names else counts[-1]]
    lines = lines[: next((index for index, line in enumerate(lines) if _PAGE_END.fullmatch(line.strip())), None)]
    end = len(lines)
    while end and (not lines[end - 1] or _CONTROLS.fullmatch(lines[end - 1].strip())):
        end -= 1
    return lines[:end]


def _title(preamble: list[str], copied: list[_Copied]) -> str:
    return thread_title(list(takewhile(lambda line: line != copied[0].author, filter(None, map(one_line, preamble)))))


def _gaps(preamble: list[str], posts: list[Post]) -> Iterator[Gap]:
    if any(re.search(r"\dd\d|\d ?/ ?\d+$", line) or _NEAR_SEPARATOR.search(line) for line in preamble[1:]):
        yield Gap('The text starts in mid-post. Copy it again from the first "Post by" line.', posts[0].id)
    yield from missed_headers(posts, _NEAR_SEPARATOR.search, _UNREAD_SEPARATOR)
