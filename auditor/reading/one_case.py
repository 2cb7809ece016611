"""Whether a thread is typed without the capitals that mark a name."""

from collections.abc import Iterable
from fractions import Fraction

from auditor.reading.claims import ReadPost

_MOST = Fraction(2, 3)  # of the posts; more than one of two players writes


def typed_in_one_case(posts: Iterable[ReadPost]) -> bool:
    """Most of the posts that people wrote are in all capitals, or in none."""
    written = [post for post in posts if post.lines and not post.post.bot]
    caseless = [post.lines[0].caseless for post in written if not post.lines[0].caseless or post.without_commands]
    return sum(caseless) > _MOST * len(caseless)
