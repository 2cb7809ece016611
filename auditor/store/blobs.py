"""Bytes kept compressed under their hash, and checked against it whenever they are read."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress

from sqlmodel import Session, select

from auditor.errors import StoreError
from auditor.store.formats import sha256
from auditor.store.tables.copies import BlobRow
from auditor.thread import Page

_PIECE = 65_536  # bytes


def put_blob(session: Session, thread_id: int, pieces: Iterable[bytes]) -> str:
    """The content is never held whole: a long thread's would leave the process larger even once it is freed."""
    hasher, packer, packed = hashlib.sha256(), zlib.compressobj(), []
    for piece in pieces:
        hasher.update(piece)
        packed.append(packer.compress(piece))
    digest = hasher.hexdigest()
    held = select(BlobRow.hash).where(BlobRow.thread_id == thread_id, BlobRow.hash == digest)
    if session.exec(held).first() is None:
        session.add(BlobRow(thread_id=thread_id, hash=digest, content=b"".join([*packed, packer.flush()])))
    return digest


def put_pages(session: Session, thread_id: int, pages: Sequence[Page]) -> list[str]:
    """As `put_blob` for each, with one query for them all."""
    digests = [sha256(page.content) for page in pages]
    held = set(session.exec(select(BlobRow.hash).where(BlobRow.thread_id == thread_id)))
    for digest, page in dict(zip(digests, pages, strict=True)).items():
        if digest not in held:
            session.add(BlobRow(thread_id=thread_id, hash=digest, content=page.compressed))
    session.flush()
    return digests


def get_blob(session: Session, thread_id: int, digest: str) -> bytes:
    row = session.get(BlobRow, (thread_id, digest))
    with suppress(zlib.error, TypeError):
        if row and sha256(content := zlib.decompress(row.content)) == digest:
            return content
    raise _damaged(thread_id)


def check_blob(session: Session, thread_id: int, digest: str) -> None:
    """As `get_blob`, without ever holding all of the content."""
    row, unpacker, hasher = session.get(BlobRow, (thread_id, digest)), zlib.decompressobj(), hashlib.sha256()
    with suppress(zlib.error, TypeError):
        packed = row.content if row else b""
        for start in range(0, len(packed), _PIECE):
            hasher.update(unpacker.decompress(packed[start : start + _PIECE]))
    if not unpacker.eof or hasher.hexdigest() != digest:
        raise _damaged(thread_id)


def _damaged(thread_id: int) -> StoreError:
    return StoreError(
        f"A stored copy of thread {thread_id} no longer matches its hash, so it is not evidence. "
        f"Restore the database from a backup, or start the thread afresh with: auditor copies forget {thread_id}"
    )
