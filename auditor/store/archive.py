"""A thread's evidence as one zip, which a second referee can check without this program."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from auditor.errors import StoreError
from auditor.reporting.formats import Format, render
from auditor.reporting.plain import count, moment, one_line
from auditor.reporting.provenance import product
from auditor.results import Audit
from auditor.store.formats import sha256
from auditor.store.records import StoredCopy, StoredThread
from auditor.store.store import Store

REPORTS = {"report.html": Format.HTML, "report.txt": Format.TEXT, "report.json": Format.JSON}


def write_archive(path: Path, store: Store, thread: StoredThread, audit: Audit) -> None:
    """Never overwrites a file, and leaves none behind if it fails. No name in the zip comes from the forum."""
    try:
        target = path.open("xb")
    except FileExistsError:
        raise StoreError(f"{path} already exists. Give --output another name.") from None
    try:
        with target:
            pack(target, store, thread, audit)
    except BaseException:
        path.unlink()
        raise


def pack(target: IO[bytes], store: Store, thread: StoredThread, audit: Audit, *, on_desk: bool = False) -> None:
    reports = {name: render(audit, kind, on_desk=on_desk) for name, kind in REPORTS.items()}
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        sums = []
        for name, content in _members(store, thread, store.copies(thread.key), reports):
            archive.writestr(name, content)
            sums.append(f"{sha256(content)}  {name}\n")
        archive.writestr("SHA256SUMS", "".join(sums))


def _members(
    store: Store, thread: StoredThread, copies: Sequence[StoredCopy], reports: Mapping[str, str]
) -> Iterator[tuple[str, bytes]]:
    yield from ((name, _encoded(report)) for name, report in reports.items())
    listing = []
    for copy in copies:
        posts, pages = store.originals(thread, copy)
        folder = f"copy-{copy.number}"
        yield f"{folder}/posts.json", posts
        listing += ["", f"Copy {copy.number}, {moment(copy.taken_at)}: {one_line(copy.source)}, {_extent(copy)}"]
        listing.append(f"  {folder}/posts.json, hash {copy.hash}")
        if copy.pages_from != copy.number:
            listing.append(f"  Its posts are those of copy {copy.pages_from}, so its pages were not kept again.")
            continue
        for number, page in enumerate(pages, 1):
            # As .html, a double click would run the forum's scripts.
            yield f"{folder}/page-{number}.txt", page.content
            listing.append(f"  {folder}/page-{number}.txt, from {one_line(page.address)}")
    explanation = files("auditor.store").joinpath("archive_readme.txt").read_text(encoding="utf-8")
    facts = {"title": one_line(thread.title), "link": one_line(thread.url or "not known"), "product": product()}
    yield "README.txt", _encoded(explanation.format(**facts) + "\n".join(listing) + "\n")


def _extent(copy: StoredCopy) -> str:
    return count(len(copy.thread.posts), "post") + ("" if copy.thread.complete else ", NOT COMPLETE")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", errors="replace")
