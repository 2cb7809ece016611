"""Which lines of a post are its author's own. A quote of someone else is no move; a box round one's stats is."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from auditor.reading.claims import ReadPost
from auditor.reading.lines import words_of
from auditor.reading.nicknames import is_short_for, same_name
from auditor.thread import Line, Post, Quote

_POSTS_REMEMBERED = 30  # of each author, to recognise their words in a box that names nobody
_CHANCE_LENGTH = 60  # characters; two fighters may well show the same shorter box
_ROUND_A_NAME = re.compile(r"^(?:@|(?:originally )?posted by |(?:quote )?from )|(?: wrote| said| says)?:?$")
_CUT = re.compile(r"[\[(]?(?:\.{3}|…|\bsnip\b)[\])]?")  # where a quotation is shortened
_TYPED_BOX = (Quote(0),)  # lines that begin with ">", on a forum that draws no box for it


def own_lines(posts: Sequence[Post]) -> Iterator[list[Line]]:
    """For each post, its lines without the quotations."""
    return map(_Earlier(posts).own_lines, posts)


def without_boxes_of(others: Collection[str], post: ReadPost) -> ReadPost:
    """Leaves out the boxes headed by another player's character, whose name is known only after a first reading."""
    headings = {quote.cited for line in post.lines for quote in line.source.quotes if quote.cited}
    theirs = {heading for heading in headings if any(_is_called(_cited(heading), name) for name in others)}
    if not theirs:
        return post
    # A box with a roll in it is an attack on the character that it names.
    theirs -= {quote.cited for line in post.lines if line.source.rolls for quote in line.source.quotes}
    kept = [line for line in post.lines if not any(quote.cited in theirs for quote in line.source.quotes)]
    return ReadPost(post.post, post.number, kept)


def _cited(heading: str | None) -> str:
    return _ROUND_A_NAME.sub("", (heading or "").casefold())


def _is_called(cited: str, name: str) -> bool:
    words = [word for word in words_of(cited) if word not in ("stats", "status")]
    is_nickname = len(words) == 1 and any(is_short_for(words[0], part) for part in words_of(name))
    return is_nickname or same_name(" ".join(words), name)


class _Earlier:
    """What the posts so far have said, and who puts their own words in a box."""

    def __init__(self, posts: Sequence[Post]) -> None:
        self._accounts = {post.author.casefold() for post in posts}
        self._written: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_POSTS_REMEMBERED))
        self._boxers: set[str] = set()

    def own_lines(self, post: Post) -> list[Line]:
        lines: list[Line] = []
        groups = [(box, list(group)) for box, group in groupby(post.lines, _box_round)]
        boxes = sum(bool(box) for box, _ in groups)
        for box, group in groups:
            if not box:
                lines += group
            elif not self._is_quotation(box[0], group, post, alone=boxes == 1):
                lines += (line for line in group if not any(map(self._cites, line.quotes[1:])))
                self._boxers.add(post.author)
        self._written[post.author].append("\n".join(line.text for line in lines).casefold())
        return lines

    def _cites(self, quote: Quote) -> bool:
        return quote.post_id is not None or _cited(quote.cited) in self._accounts

    def _is_quotation(self, box: Quote, lines: Sequence[Line], post: Post, *, alone: bool) -> bool:
        pieces = [piece for line in lines for cut in _CUT.split(line.text.casefold()) if (piece := cut.strip("> "))]
        if box.post_id is None and (box.cited or "").casefold() == post.author.casefold():
            # Players whose account is named after the character head their stat box with that name.
            return self._said(post.author, pieces) or any(line.rolls for line in lines)
        if self._cites(box):
            return True
        opens_a_reply = lines[0] is post.lines[0] and lines[-1] is not post.lines[-1]
        usual_box = alone and (post.author in self._boxers or post.author not in self._written)
        may_be_chance = usual_box and not (box.cited or opens_a_reply) and sum(map(len, pieces)) <= _CHANCE_LENGTH
        if may_be_chance:
            return False
        return not self._said(post.author, pieces) and any(self._said(author, pieces) for author in self._written)

    def _said(self, author: str, pieces: Sequence[str]) -> bool:
        return bool(pieces) and any(
            pieces[-1] in text and all(piece in text for piece in pieces) for text in self._written.get(author, ())
        )


def _box_round(line: Line) -> tuple[Quote, ...]:
    return line.quotes[:1] or (_TYPED_BOX if line.text.startswith(">") else ())
