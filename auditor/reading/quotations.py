"""Which lines of a post are its author's own. A quote of someone else is no move; a box round one's stats is."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from auditor.thread import Line, Post, Quote

_POSTS_REMEMBERED = 30  # of each author, to recognise their words in a box that names nobody
_CHANCE_LENGTH = 60  # characters; two fighters may well show the same shorter box


def own_lines(posts: Sequence[Post]) -> Iterator[list[Line]]:
    """For each post, its lines without the quotations."""
    accounts = {post.author.casefold() for post in posts}
    written: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=_POSTS_REMEMBERED))
    for post in posts:
        lines: list[Line] = []
        for box, boxed in groupby(post.lines, lambda line: line.quotes[:1]):
            group = list(boxed)
            if not box:
                lines += group
            elif not _is_quotation(box[0], group, post, accounts, written):
                lines += (line for line in group if not any(_cites(inner, accounts) for inner in line.quotes[1:]))
        written[post.author].append("\n".join(line.text for line in lines))
        yield lines


def _cites(quote: Quote, accounts: Collection[str]) -> bool:
    cited = (quote.cited or "").casefold().removesuffix(":").removesuffix(" wrote").removesuffix(" said")
    return quote.post_id is not None or cited.lstrip("@") in accounts


def _is_quotation(
    box: Quote, lines: Sequence[Line], post: Post, accounts: Collection[str], written: Mapping[str, Collection[str]]
) -> bool:
    def repeats(author: str) -> bool:
        alike = (text for text in written.get(author, ()) if lines[-1].text in text)
        return any(all(line.text in text for line in lines) for text in alike)

    if box.post_id is None and (box.cited or "").casefold() == post.author.casefold():
        # Players whose account is named after the character head their stat box with that name.
        return repeats(post.author) or any(line.rolls for line in lines)
    if _cites(box, accounts):
        return True
    opens_a_reply = lines[0] is post.lines[0] and lines[-1] is not post.lines[-1]
    no_coincidence = box.cited or opens_a_reply or sum(len(line.text) for line in lines) > _CHANCE_LENGTH
    return bool(no_coincidence) and not repeats(post.author) and any(map(repeats, written))
