"""Files, folders and standard input → their bytes."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from auditor.errors import SourceError
from auditor.sources.bounds import check_files
from auditor.sources.options import MEGABYTE, Limits
from auditor.thread import Page

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht", ".php")


def load_files(sources: Sequence[str], limits: Limits) -> Iterator[Page]:
    """One at a time, so that a caller who needs only the first reads no more."""
    size = 0
    for count, page in enumerate(_loaded(sources, limits), 1):
        size += page.size
        check_files(count, size, limits)
        yield page


def _loaded(sources: Sequence[str], limits: Limits) -> Iterator[Page]:
    for source in sources:
        try:
            if source == "-":
                yield _within(limits, "standard input", sys.stdin.buffer.read(limits.file_bytes + 1))
                continue
            for path in _paths(source, limits):
                with path.open("rb") as file:
                    yield _within(limits, path.name, file.read(limits.file_bytes + 1))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or "not a file name"
            raise SourceError(
                f"Cannot read {source[:200]!r} ({reason}): check the name, or give the thread's link."
            ) from error


def _within(limits: Limits, name: str, content: bytes) -> Page:
    if len(content) > limits.file_bytes:
        raise SourceError(f"{name!r} is over {limits.file_bytes // MEGABYTE} MB: save the page as HTML only.")
    return Page(name.encode(errors="replace").decode(), content)


def _paths(source: str, limits: Limits) -> list[Path]:
    path = _path(source)
    if path.is_dir():
        # Not the folders inside: that is where a browser puts a page's pictures and frames.
        files = sorted(file for file in path.iterdir() if file.is_file() and not file.name.startswith("."))
        found = [file for file in files if file.suffix.lower() in _PAGE_SUFFIXES]
        found = found or [file for file in files if file.suffix.lower() in (".txt", ".json")]
        if not found:
            raise SourceError(f"The folder {source!r} holds no saved pages: save each page into it as HTML or MHTML.")
    else:
        # Windows leaves wildcards to the program.
        found = (not path.exists() and "*" in path.name and sorted(path.parent.glob(path.name))) or [path]
    if len(found) > limits.pages:
        raise SourceError(f"{source!r} holds more than {limits.pages} pages: give only the pages of one thread.")
    return found


def _path(source: str) -> Path:
    if not source.lower().startswith("file://"):
        return Path(source or "\0")  # an empty name would be the current folder
    from urllib.parse import urlsplit
    from urllib.request import url2pathname

    return Path(url2pathname(urlsplit(source).path))
