"""The record of what each overseer has been told. These work in the caller's transaction."""

from collections.abc import Collection, Mapping

from sqlmodel import Session, col, or_, select

from auditor.digests.shape import Topic
from auditor.store.tables.digests import ToldRow


def told_to(session: Session, overseer: str) -> dict[Topic, str]:
    query = select(ToldRow.thread_id, ToldRow.topic, ToldRow.value).where(ToldRow.overseer == overseer)
    return {(thread, topic): value for thread, topic, value in session.exec(query)}


def note_told(session: Session, overseer: str, digest: int, told: Mapping[Topic, str]) -> None:
    query = select(ToldRow).where(ToldRow.overseer == overseer)
    rows = {(row.thread_id, row.topic): row for row in (session.exec(query) if told else ())}
    for (thread, topic), value in told.items():
        if row := rows.get((thread, topic)):
            row.before, row.value, row.last_digest = row.value, value, digest
        else:
            session.add(
                ToldRow(
                    overseer=overseer,
                    thread_id=thread,
                    topic=topic,
                    value=value,
                    first_digest=digest,
                    last_digest=digest,
                )
            )


def take_back(session: Session, digest: int, topics: Collection[Topic] | None = None) -> None:
    """Has the next digest tell what this one did not bring to its reader: these `topics`, or else all of it."""
    query = select(ToldRow).where(or_(col(ToldRow.first_digest) == digest, col(ToldRow.last_digest) == digest))
    for row in session.exec(query).all():
        if topics is not None and (row.thread_id, row.topic) not in topics:
            continue
        if row.first_digest == digest or row.before is None:
            session.delete(row)
        else:
            row.value, row.before, row.last_digest = row.before, None, row.first_digest
