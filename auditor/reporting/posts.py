"""How a report points at a post."""

from collections.abc import Iterable
from dataclasses import dataclass

from auditor.reporting.plain import web_link
from auditor.results import Audit, Check


@dataclass(frozen=True, slots=True)
class PostLink:
    id: str
    number: int | None  # None when the post is not in this copy
    url: str | None
    author: str = ""
    check: Check | None = None

    def __str__(self) -> str:
        return f"post {self.number}" if self.number else f"absent post (id {self.id})"


class PostLinks:
    def __init__(self, audit: Audit) -> None:
        self._by_id = {
            one.post.id: PostLink(one.post.id, one.number, web_link(one.post.url), one.post.author, one.check)
            for one in audit.posts
        }

    def __getitem__(self, post_id: str) -> PostLink:
        return self._by_id.get(post_id) or PostLink(post_id, None, None)

    def in_order(self, post_ids: Iterable[str]) -> tuple[PostLink, ...]:
        return tuple(sorted((self[post_id] for post_id in dict.fromkeys(post_ids)), key=lambda link: link.number or 0))
