"""The title of a copied text, which games read too: it may say that the fight is a spar."""

from collections.abc import Sequence

_MOST_HEADINGS = 3  # more lines than this are the top of a whole page


def title_in(preamble: Sequence[str]) -> str | None:
    """People put a heading of their own above the thread's, so each of a few lines counts."""
    headings = [line for line in preamble if any(map(str.isalpha, line))]
    return " / ".join(headings)[:200] if 0 < len(headings) <= _MOST_HEADINGS else None


def thread_title(preamble: Sequence[str]) -> str:
    """The top of a whole forum page gives its first line."""
    return title_in(preamble) or title_in(preamble[:1]) or "Copied thread"
