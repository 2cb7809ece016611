"""What the readers share: how a post is marked, and what to say when a theme hides part of one."""

import re

from auditor.sources.document import Element

_POST_ID = re.compile(r"post-[0-9]{1,12}")
_REPORT = "Run `auditor inspect --anonymise` on the thread and send the result in a bug report."


def is_numbered_post(box: Element) -> bool:
    return bool(_POST_ID.fullmatch(box.get("id", "")))


def unread_body(post: str) -> str:
    return f"The text of post {post} could not be found in this forum's theme. {_REPORT}"


def nameless(post: str) -> str:
    return f"The author of post {post} could not be found in this forum's theme. {_REPORT}"
