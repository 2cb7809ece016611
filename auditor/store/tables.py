"""The tables. A change here needs a migration in `migrations/versions`."""

from datetime import datetime

from sqlalchemy import Column, DateTime, ForeignKeyConstraint
from sqlmodel import Field, SQLModel


class ThreadRow(SQLModel, table=True):
    __tablename__ = "threads"
    # Without this SQLite would hand a forgotten thread's number to the next one.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    title: str
    url: str | None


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
    started_at: datetime = Field(sa_column=Column(DateTime(timezone=True), nullable=False))
    taken_at: datetime = Field(sa_column=Column(DateTime(timezone=True), nullable=False))
    fetched: bool
    rules: str | None
    thread_hash: str
    site_hash: str
    posts_hash: str  # equal for two copies in which no post differs
    pages_from: int


class PageRow(SQLModel, table=True):
    __tablename__ = "pages"
    __table_args__ = (
        ForeignKeyConstraint(["thread_id", "copy_number"], ["copies.thread_id", "copies.number"], ondelete="CASCADE"),
    )

    thread_id: int = Field(primary_key=True)
    copy_number: int = Field(primary_key=True)
    position: int = Field(primary_key=True)
    address: str
    hash: str
