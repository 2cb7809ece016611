"""Pages → one thread, with a Gap wherever it cannot be shown that nothing is missing."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from auditor.errors import SourceError
from auditor.sources.ids import digest, identity, with_unique_ids
from auditor.sources.page import ThreadPage
from auditor.thread import Gap, Post, Thread


def assemble(pages: Sequence[ThreadPage], failures: Mapping[int, str], missing_advice: str) -> Thread:
    """`pages` are in order. `failures` says why a page was not read; `missing_advice` is for any other absent page."""
    posts: list[Post] = []
    starts: list[int] = []  # for each page, how many posts come before it
    seen: set[Hashable] = set()
    for page in pages:
        starts.append(len(posts))
        posts += [post for post in page.posts if identity(post) not in seen]
        seen.update(map(identity, page.posts))
    if not posts:
        raise SourceError(
            "No whole post could be read from this thread: try again, or save its pages once they have loaded."
        )
    posts = with_unique_ids(posts)
    stated = max((page.post_count or 0 for page in pages), default=0)
    # The forum's own count proves a copy whole, unless a skipped page shows that the count is stale.
    whole = 0 < stated <= len(posts) and max(page.number for page in pages) <= len(pages)
    holes = [] if whole else list(_holes(pages, [*starts, len(posts)], failures, missing_advice))
    gaps = [Gap(message, posts[index].id if index < len(posts) else None) for index, message in holes]
    if not gaps and stated > len(posts):
        gaps.append(Gap(f"The forum counts {stated} posts, but its pages show {len(posts)}. Read the thread again."))
    gaps += [Gap(flaw) for page in pages for flaw in page.flaws]
    return Thread(
        key=_key(pages, posts[0]),
        title=pages[0].title or "Untitled thread",
        platform=pages[0].layout.partition("-")[0],
        posts=tuple(posts),
        url=next((page.url for page in pages if page.url), None),
        gaps=tuple(gaps),
    )


def _holes(
    pages: Sequence[ThreadPage], starts: list[int], failures: Mapping[int, str], advice: str
) -> Iterator[tuple[int, str]]:
    """What is missing, and how many posts come before it."""
    expected = 1
    for page, start, end in zip(pages, starts, starts[1:], strict=False):
        yield from ((start, message) for message in _absent(range(expected, page.number), failures, advice))
        expected = max(expected, page.number + 1)
        if page.cut_off:
            yield end, f"Page {page.number} breaks off before its end. Read or save it again."
        elif not page.posts:
            yield end, f"Page {page.number} shows no posts. Look at it in a browser: its posts may have been removed."
        elif start == end:
            yield end, f"Page {page.number} repeats an earlier page. Read or save it again."
        elif end - start < len(page.posts):
            yield start, f"Posts moved between pages while page {page.number} was being read. Read the thread again."
    last = max(*(page.last for page in pages), *failures, 1)
    yield from ((starts[-1], message) for message in _absent(range(expected, last + 1), failures, advice))


def _absent(numbers: range, failures: Mapping[int, str], advice: str) -> Iterator[str]:
    start = numbers.start
    for failed in [*sorted(number for number in failures if number in numbers), numbers.stop]:
        if failed - start == 1:
            yield f"Page {start} is missing. {advice}"
        elif failed > start:
            yield f"Pages {start} {'and' if failed - start == 2 else 'to'} {failed - 1} are missing. {advice}"
        if failed in numbers:
            yield f"Page {failed} could not be read. {failures[failed]}"
        start = failed + 1


def _key(pages: Sequence[ThreadPage], opening: Post) -> str:
    """Where a saved page hides its forum or thread, the opening post stands in, so that two threads never collide."""
    unknown = "unknown-" + digest(opening.id, opening.posted_at)
    site = next((page.site for page in pages if page.site), unknown)
    thread_id = next((page.thread_id for page in pages if page.thread_id), unknown)
    return f"{pages[0].layout}:{site}/{thread_id}"
