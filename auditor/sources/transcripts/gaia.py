"""Text selected and copied from a Gaia thread, where each post has a line "Posted: DATE".

In a guild the author's profile comes before that line in one post, and after the text in the next. On the main forum
it comes first. A dice header comes before both, so it follows the text of the post above.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from auditor.sources.dates import find_date
from auditor.sources.ids import digest, stand_in_id, with_unique_ids
from auditor.sources.platforms.gaia import header_roll
from auditor.sources.text import tidy_line
from auditor.sources.transcripts.gaia_parts import Kind, Part, has_stamp, split_parts
from auditor.sources.transcripts.quotes import mark_quotes
from auditor.sources.transcripts.titles import thread_title
from auditor.thread import Gap, Line, Post, Quote, Thread

_UNKNOWN = "Unknown author"
_CITE = re.compile(r"(?P<name>.{1,40}?)(?: [Ww]rote:| said:)?")
_PAGE_END = re.compile(r"Quick Reply|(?:Reply .*)?Goto Page:.*|Welcome to Gaia! ::")
_FURNITURE = re.compile(r"User Image(?: - Blocked by.*)?|Report Post|(?:show|hide) spoiler ?(?:hide spoiler)?")
_POSTS_TO_SHOW_A_SIGNATURE = 2


@dataclass
class _Copied:
    when: str
    author: str = ""
    header: Part | None = None
    lines: list[str] = field(default_factory=list)


def read(text: str) -> Thread | None:
    if not has_stamp(text.replace("\t", "\n")):
        return None
    parts = split_parts([tidy_line(line) for line in text.splitlines()])
    stamps = [at for at, part in enumerate(parts) if part.kind is Kind.STAMP]
    if not stamps:
        return None
    chunks = [parts[start + 1 : end] for start, end in zip([-1, *stamps], [*stamps, len(parts)], strict=True)]
    copied = [_Copied(parts[at].text) for at in stamps]
    (_fill_from_above if _text_comes_first(copied, chunks) else _fill_from_below)(copied, chunks)
    for one in copied:
        one.lines = _without_furniture(one.lines)
    _drop_signatures(copied)
    posts: list[Post] = []
    authors = {one.author for one in copied}
    for one in copied:
        posts.append(_post(one, posts, authors))
    posts = with_unique_ids(posts)
    return Thread(
        key=f"gaia-text:{digest(posts[0].id, posts[0].posted_at or posts[0].lines)}",
        title=_title(chunks[0]),
        platform="gaia",
        posts=tuple(posts),
        gaps=tuple(_gaps(posts)),
        transcript=True,
    )


def _text_comes_first(copied: Sequence[_Copied], chunks: Sequence[list[Part]]) -> bool:
    """The main forum, which puts a comma after the weekday, may print its stamp under the text."""
    main_forum = not re.match(r"\w{3} ", copied[0].when)
    return main_forum and not any(chunk and chunk[-1].kind is Kind.PROFILE for chunk in chunks[:2])


def _fill_from_above(copied: Sequence[_Copied], chunks: Sequence[list[Part]]) -> None:
    for one, chunk in zip(copied, chunks, strict=False):
        start = next((at for at, part in enumerate(chunk) if part.kind is Kind.PROFILE), -1)
        one.author = chunk[start].name if start >= 0 else ""
        one.header = chunk[start - 1] if start > 0 and chunk[start - 1].kind is Kind.DICE else None
        one.lines = [part.text for part in chunk[start + 1 :]]


def _fill_from_below(copied: Sequence[_Copied], chunks: Sequence[list[Part]]) -> None:
    for above, below, whole in zip([None, *copied], [*copied, None], chunks, strict=True):
        chunk = list(whole)
        profiles = [at for at, part in enumerate(chunk) if part.kind is Kind.PROFILE]
        trailing = profiles[0] if above and not above.author and profiles else None
        if trailing is not None and above and above.header and above.header.name != chunk[trailing].name:
            trailing = None if trailing == len(chunk) - 1 and below else trailing
        if below and profiles and profiles[-1] == len(chunk) - 1 != trailing:
            below.author = chunk.pop().name
        if below and chunk and chunk[-1].kind is Kind.DICE:
            below.header = chunk.pop()
        if above:
            above.author = above.author if trailing is None else chunk[trailing].name
            above.lines = [part.text for part in chunk[:trailing]]


def _without_furniture(lines: list[str]) -> list[str]:
    above_foot = takewhile(lambda line: not _PAGE_END.fullmatch(line), lines)
    return [line for line in above_foot if not _FURNITURE.fullmatch(line)]


def _drop_signatures(copied: Sequence[_Copied]) -> None:
    """Lines that end every post of one author."""
    by_author: dict[str, list[_Copied]] = defaultdict(list)
    for one in copied:
        by_author[one.author].append(one)
    for own in by_author.values():
        if len(own) >= _POSTS_TO_SHOW_A_SIGNATURE:
            rows = zip(*(reversed(one.lines[1:]) for one in own), strict=False)
            length = len(list(takewhile(lambda row: len(set(row)) == 1, rows)))
            for one in own:
                one.lines = one.lines[: len(one.lines) - length]


def _post(copied: _Copied, earlier: list[Post], authors: set[str]) -> Post:
    # A header under someone else's name was typed at the end of the post above.
    header = copied.header if copied.header and copied.author in ("", copied.header.name) else None
    author = copied.author or (header.name if header else _UNKNOWN)
    cites = {at: found["name"] for at, line in enumerate(copied.lines) if (found := _CITE.fullmatch(line))}
    cited = {at: (name, "") for at, name in cites.items() if name in authors and name != author}
    posted_at = find_date(copied.when)
    return Post(
        id=stand_in_id(author, posted_at),
        author=author,
        lines=tuple(_boxed(mark_quotes(copied.lines, cited, earlier), len(cited))),
        roll=header_roll(header.text) if header else None,
        posted_at=posted_at,
        lasting_id=False,
    )


def _boxed(lines: Sequence[Line], boxes: int) -> Iterator[Line]:
    """A box that names nobody is taken to run to the next box, or to the end of the post."""
    box = None
    for line in lines:
        if line.text == "Quote:":
            boxes += 1
            box = Quote(boxes)
        else:
            yield replace(line, quotes=(box,)) if box and not line.quotes else line


def _title(preamble: Sequence[Part]) -> str:
    lines = [part.text for part in takewhile(lambda part: part.kind is Kind.TEXT, preamble)]
    # On a whole guild page it is under the line with the Reply button.
    under_button = (lines[at + 1] for at, line in enumerate(lines[:-1]) if line.startswith("Reply "))
    return next(under_button, thread_title(lines)).partition(" Goto Page:")[0][:200]


def _gaps(posts: Sequence[Post]) -> Iterator[Gap]:
    for number, post in enumerate(posts, 1):
        if post.author == _UNKNOWN:
            message = f'The author of post {number} was not copied. Put "NAME\'s avatar" above its "Posted:" line.'
            yield Gap(message, post.id)
