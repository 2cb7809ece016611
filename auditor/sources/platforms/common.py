"""What every reader says when a theme hides part of a post."""

_REPORT = "Run `auditor inspect --anonymise` on the thread and send the result in a bug report."


def unread_body(post: str) -> str:
    return f"The text of post {post} could not be found in this forum's theme. {_REPORT}"


def nameless(post: str) -> str:
    return f"The author of post {post} could not be found in this forum's theme. {_REPORT}"
