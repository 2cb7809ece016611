"""A header that could not be read joins two posts into one, so it counts as a missing part."""

from collections.abc import Callable, Iterator, Sequence

from auditor.thread import Gap, Post


def missed_headers(posts: Sequence[Post], resembles: Callable[[str], object], advice: str) -> Iterator[Gap]:
    for post, following in zip(posts, [*posts[1:], None], strict=True):
        for line in post.lines:
            if resembles(line.text) and not line.quotes:
                yield Gap(f'"{line.text[:80]}" {advice}', following.id if following else None)
