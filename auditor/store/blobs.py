"""Bytes kept compressed under their hash, and checked against it whenever they are read."""

import zlib
from contextlib import suppress

from sqlmodel import Session, select

from auditor.errors import StoreError
from auditor.store.formats import sha256
from auditor.store.tables.copies import BlobRow


def put_blob(session: Session, thread_id: int, content: bytes) -> str:
    digest = sha256(content)
    held = select(BlobRow.hash).where(BlobRow.thread_id == thread_id, BlobRow.hash == digest)
    if session.exec(held).first() is None:
        session.add(BlobRow(thread_id=thread_id, hash=digest, content=zlib.compress(content)))
    return digest


def get_blob(session: Session, thread_id: int, digest: str) -> bytes:
    row = session.get(BlobRow, (thread_id, digest))
    with suppress(zlib.error, TypeError):
        if row and sha256(content := zlib.decompress(row.content)) == digest:
            return content
    raise StoreError(
        f"A stored copy of thread {thread_id} no longer matches its hash, so it is not evidence. "
        f"Restore the database from a backup, or start the thread afresh with: auditor copies forget {thread_id}"
    )
