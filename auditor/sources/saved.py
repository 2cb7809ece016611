"""Saved pages in any order, or a transcript → a thread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from auditor.errors import SourceError
from auditor.site import Dice
from auditor.sources.addresses import host_name
from auditor.sources.assemble import assemble
from auditor.sources.bounds import Tally, check_files
from auditor.sources.errors import NotAThreadError
from auditor.sources.options import ReadOptions
from auditor.sources.page import ThreadPage
from auditor.sources.recognise import read_page
from auditor.sources.unpack import Unpacked, unpack
from auditor.thread import Capture, Page


def read_saved(files: Sequence[Page], options: ReadOptions | None = None) -> Capture:
    options = options or ReadOptions()
    if not files:
        raise SourceError("Nothing to read: give the thread's saved pages or a transcript.")
    check_files(len(files), sum(file.size for file in files), options.limits)
    if len(files) == 1 and not (content := unpack(files[0])).is_html:
        from auditor.sources.transcripts import read_transcript  # its patterns are slow to compile

        return Capture(read_transcript(content.text, content.address, options.limits), tuple(files), fetched=False)
    read: list[tuple[Page, ThreadPage]] = []
    refusals: list[NotAThreadError] = []
    tally = Tally(options.limits)
    for done, file in enumerate(files, 1):
        if not (content := unpack(file)).is_html:
            raise SourceError(
                f"{content.address!r} is not a saved page: give saved pages only, or one transcript alone."
            )
        try:
            read.append((file, _read(file, content, options.dice)))
            tally.add(read[-1][1].posts)
        except NotAThreadError as refusal:
            refusals.append(refusal)
        if options.progress:
            options.progress(done, len(files))
    if not read:
        raise refusals[0]
    _refuse_mixed_threads(read)
    read = _in_order(_without_duplicates(read))
    # A stray file does no harm when the thread is whole without it; when it is not, the file may be the reason.
    advice = " ".join(["Save every page of the thread and audit them together.", *map(str, refusals[:3])])
    thread = assemble([page for _, page in read], {}, advice)
    return Capture(thread, tuple(file for file, _ in read), fetched=False)


def saved_host(files: Iterable[Page]) -> str | None:
    for file in files:
        try:
            content = unpack(file)
            if content.is_html and (url := _read(file, content, Dice()).url):
                return host_name(url)
        except SourceError:
            continue
    return None


def _read(file: Page, content: Unpacked, dice: Dice) -> ThreadPage:
    try:
        return read_page(content.text, content.address, dice)
    except NotAThreadError as refusal:
        named = type(refusal)(f"{file.address!r}: {refusal}")
        named.page = file
        raise named from refusal


def _refuse_mixed_threads(read: list[tuple[Page, ThreadPage]]) -> None:
    all_numbered = all(page.thread_id for _, page in read)
    for fact in ("layout", "site", "thread_id", *(() if all_numbered else ("title",))):
        files = {getattr(page, fact): file.address for file, page in read if getattr(page, fact)}
        if len(files) > 1:
            first, second, *_ = files.values()
            raise SourceError(f"{first!r} and {second!r} are pages of different threads: audit one thread at a time.")


def _without_duplicates(read: list[tuple[Page, ThreadPage]]) -> list[tuple[Page, ThreadPage]]:
    """A page saved twice counts once. Copies that disagree are evidence, which merging would destroy."""
    kept: list[tuple[Page, ThreadPage]] = []
    for file, page in sorted(read, key=lambda pair: (-len(pair[1].posts), pair[1].cut_off)):
        ids = {post.id for post in page.posts}
        twins = (pair for pair in kept if pair[1].number == page.number)
        twin = next((pair for pair in twins if not ids or ids & {post.id for post in pair[1].posts}), None)
        if twin is None:
            kept.append((file, page))
        elif any(replace(a, url=None) != replace(b, url=None) for a, b in zip(page.posts, twin[1].posts, strict=False)):
            raise SourceError(
                f"{twin[0].address!r} and {file.address!r} are different copies of page {page.number}: "
                "audit the older copy first and then the newer one, to see what changed."
            )
    return kept


def _in_order(read: list[tuple[Page, ThreadPage]]) -> list[tuple[Page, ThreadPage]]:
    """By number, and by time among pages whose numbers a browser left stale."""

    def place(pair: tuple[Page, ThreadPage]) -> tuple[int, float]:
        times = (post.posted_at.timestamp() for post in pair[1].posts if post.posted_at)
        return pair[1].number if numbers_differ else 0, next(times, 0)

    numbers_differ = len({page.number for _, page in read}) == len(read)
    return sorted(read, key=place)
