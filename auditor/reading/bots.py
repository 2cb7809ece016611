"""Makes each roll of a dice bot a post by the player who asked for it, so that no game need know of bots."""

import re
from collections import deque
from collections.abc import Collection
from dataclasses import replace

from auditor.reading.bot_answers import Answer, read_answer
from auditor.thread import Line, Post, Thread

_COMMAND = re.compile(r"\s*[!/.$?](?:r{1,3}|roll|multiroll)(?![a-ce-z])", re.IGNORECASE)
_SLASH_COMMAND = re.compile(r".*\bused\s*/?r(?:oll)?", re.IGNORECASE)
_COMMANDS_REMEMBERED = 4
_LONGEST_NAME = 40  # characters


def is_command(line: Line) -> bool:
    return not line.quotes and _COMMAND.match(line.text) is not None


def credit_rolls(thread: Thread, dice_bots: Collection[str]) -> Thread:
    """A credited post keeps its id and time. Its roll heads it, and its only line is the roll's comment."""
    named = {name.casefold() for name in dice_bots}

    def by_bot(post: Post) -> bool:
        return post.bot or post.author.casefold() in named

    if not any(map(by_bot, thread.posts)):
        return thread
    answers = [read_answer(_message(post)) if by_bot(post) and not post.roll else None for post in thread.posts]
    rollers = named | {post.author.casefold() for post, answer in zip(thread.posts, answers, strict=True) if answer}
    table = _Table([post for post in thread.posts if post.author.casefold() not in rollers])
    posts = []
    for post, answer in zip(thread.posts, answers, strict=True):
        if answer is None:
            table.hear(post, refusal=post.author.casefold() in rollers)
        posts.append(table.credit(post, answer) if answer else post)
    return replace(thread, posts=tuple(posts))


def _message(post: Post) -> str:
    return " ".join(line.text for line in post.lines if not line.quotes and not _SLASH_COMMAND.fullmatch(line.text))


class _Table:
    """The players, and their commands that still wait for an answer."""

    def __init__(self, posts: list[Post]) -> None:
        self._players = {post.author.casefold(): post for post in posts}
        self._players |= {f"<@{mark}{post.author_id}>": post for post in posts if post.author_id for mark in ("", "!")}
        self._waiting: deque[Post] = deque(maxlen=_COMMANDS_REMEMBERED)

    def hear(self, post: Post, *, refusal: bool) -> None:
        if refusal and self._waiting:
            self._waiting.pop()
        elif not refusal and any(map(is_command, post.lines)):
            self._waiting.append(post)

    def credit(self, post: Post, answer: Answer) -> Post:
        """A roll that cannot be traced to one player stays the bot's."""
        asker = self._named(answer.addressee) or self._commanding(answer) or post
        self._waiting = deque((one for one in self._waiting if one.account != asker.account), _COMMANDS_REMEMBERED)
        lines = (Line(answer.comment),) if answer.comment else ()
        return replace(post, author=asker.author, author_id=asker.author_id, roll=answer.roll, lines=lines, bot=True)

    def _named(self, addressee: str) -> Post | None:
        name = addressee.casefold().removeprefix("@")
        if name in self._players:
            return self._players[name]
        # Without the die emoji, nothing marks where a mention ends and the roll's comment starts.
        ends = [gap.start() for gap in re.finditer(r"[ :]", name[:_LONGEST_NAME])]
        return next((self._players[name[:end]] for end in reversed(ends) if name[:end] in self._players), None)

    def _commanding(self, answer: Answer) -> Post | None:
        """With several players waiting, only the dice that they asked for can tell them apart."""
        waiting = list(self._waiting)
        if len({post.account for post in waiting}) > 1:
            wanted = re.compile(re.escape(answer.roll.expression.removeprefix("1")) + r"(?![\d+-])")
            waiting = [post for post in waiting if wanted.search(_message(post).replace(" ", "").casefold())]
        return waiting[0] if len({post.account for post in waiting}) == 1 else None
