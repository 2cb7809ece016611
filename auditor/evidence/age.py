"""Which of two copies is the later, judged by their posts alone. Saved files carry no date that can be trusted."""

from auditor.thread import Post, Thread


def looks_later(first: Thread, second: Thread, shared: list[tuple[int, int]]) -> bool:
    """Something shows `second` to be the later, and nothing the reverse. `shared` pairs the positions of posts."""
    reverse = [(there, here) for here, there in shared]
    return bool(shared) and _moved_on(first, second, shared) and not _moved_on(second, first, reverse)


def _moved_on(old: Thread, new: Thread, shared: list[tuple[int, int]]) -> bool:
    was, now = max(shared)
    # A post can leave the middle of a thread, but never enter it.
    thinned = new.complete and len(shared) <= was
    edited = any(_edited_since(old.posts[here], new.posts[there]) for here, there in shared)
    return thinned or edited or (old.complete and _runs_further(old.posts[was:], new.posts[now:]))


def _edited_since(old: Post, new: Post) -> bool:
    return new.edited_at is not None and (old.edited_at is None or new.edited_at > old.edited_at)


def _runs_further(old: tuple[Post, ...], new: tuple[Post, ...]) -> bool:
    """Both start at the last shared post. Times count from it, which cancels any change of zone."""
    if len(old) == 1 or len(new) == 1:
        return len(new) > 1
    old_from, old_to, new_from, new_to = (post.posted_at for post in (old[0], old[-1], new[0], new[-1]))
    if not (old_from and old_to and new_from and new_to):
        return False
    return new_to - new_from > old_to - old_from
