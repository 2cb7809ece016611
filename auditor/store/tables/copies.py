"""Threads and their copies."""

from datetime import datetime

from sqlalchemy import ForeignKeyConstraint
from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class ThreadRow(SQLModel, table=True):
    __tablename__ = "threads"
    # Without this SQLite would hand a forgotten thread's number to the next one.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True, sa_type=Words)
    title: str = Field(sa_type=Words)
    url: str | None = Field(sa_type=Words)


class BlobRow(SQLModel, table=True):
    """Compressed bytes, stored once per thread however many copies hold them."""

    __tablename__ = "blobs"

    thread_id: int = Field(primary_key=True, foreign_key="threads.id", ondelete="CASCADE")
    hash: str = Field(primary_key=True)  # SHA-256 before compression
    content: bytes


class CopyRow(SQLModel, table=True):
    """Never updated, and deleted only with its whole thread."""

    __tablename__ = "copies"

    thread_id: int = Field(primary_key=True, foreign_key="threads.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    started_at: datetime = Field(sa_type=Moment)
    taken_at: datetime = Field(sa_type=Moment)
    fetched: bool
    rules: str | None
    thread_hash: str
    site_hash: str
    posts_hash: str  # equal for two copies in which no post differs
    pages_from: int
    supplied_by: str | None = Field(default=None, sa_type=Words)


class PageRow(SQLModel, table=True):
    __tablename__ = "pages"
    __table_args__ = (
        ForeignKeyConstraint(["thread_id", "copy_number"], ["copies.thread_id", "copies.number"], ondelete="CASCADE"),
    )

    thread_id: int = Field(primary_key=True)
    copy_number: int = Field(primary_key=True)
    position: int = Field(primary_key=True)
    address: str = Field(sa_type=Words)
    hash: str
