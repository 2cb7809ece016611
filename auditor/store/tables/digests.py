"""Digests, which are their own outbox, and what each overseer has been told."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class DigestRow(SQLModel, table=True):
    """Holds nothing from a forum: that is in its parts, which go with their threads."""

    __tablename__ = "digests"
    __table_args__ = (UniqueConstraint("run", "overseer"), {"sqlite_autoincrement": True})

    id: int | None = Field(default=None, primary_key=True)
    run: int
    overseer: str = Field(sa_type=Words)  # empty for the watches that have none
    written_at: datetime = Field(sa_type=Moment)
    kind: str
    subject: str
    scan: str  # JSON
    token: str  # makes the Message-ID
    state: str = Field(index=True)
    attempts: int = 0
    next_try_at: datetime | None = Field(default=None, sa_type=Moment)
    problem: str | None = Field(default=None, sa_type=Words)
    sent_at: datetime | None = Field(default=None, sa_type=Moment)


class DigestPartRow(SQLModel, table=True):
    __tablename__ = "digest_parts"

    digest_id: int = Field(primary_key=True, foreign_key="digests.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    thread_id: int | None = Field(default=None, foreign_key="threads.id", ondelete="CASCADE", index=True)
    content: str = Field(sa_type=Words)  # JSON


class ToldRow(SQLModel, table=True):
    """Outlives the digests that it names."""

    __tablename__ = "told"

    overseer: str = Field(primary_key=True, sa_type=Words)
    thread_id: int = Field(primary_key=True, foreign_key="threads.id", ondelete="CASCADE", index=True)
    topic: str = Field(primary_key=True, sa_type=Words)
    value: str = Field(sa_type=Words)
    before: str | None = Field(default=None, sa_type=Words)  # to go back to, if the last digest does not arrive
    first_digest: int
    last_digest: int
