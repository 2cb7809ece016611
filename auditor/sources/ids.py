"""Ids for the posts and threads that show none."""

import hashlib
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from datetime import datetime

from auditor.thread import Post


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:10]


def stand_in_id(author: str, posted_at: datetime | None) -> str:
    """An id for a post that has none. Unlike a position, it never passes to another post after a deletion."""
    return digest(author, posted_at and posted_at.timestamp())


def identity(post: Post) -> Hashable:
    """Stand-in ids are shared by two posts of one author in one minute."""
    return post.id if post.lasting_id else (post.id, post.roll, post.lines)


def with_unique_ids(posts: Iterable[Post]) -> list[Post]:
    uses: Counter[str] = Counter()
    unique = []
    for post in posts:
        uses[post.id] += 1
        unique.append(post if uses[post.id] == 1 else replace(post, id=f"{post.id}-{uses[post.id]}", lasting_id=False))
    return unique
