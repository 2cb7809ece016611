"""Work done in the background."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class JobRow(SQLModel, table=True):
    __tablename__ = "jobs"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    kind: str
    lane: str | None = Field(sa_type=Words)
    payload: str  # JSON
    state: str = Field(index=True)
    attempts: int = 0
    worker: str | None = None
    created_at: datetime = Field(sa_type=Moment)
    touched_at: datetime = Field(sa_type=Moment)
    done: int = 0
    total: int | None = None
    thread_id: int | None = Field(default=None, foreign_key="threads.id", ondelete="CASCADE")
    error: str | None = Field(default=None, sa_type=Words)


class JobFileRow(SQLModel, table=True):
    """An upload, until its job has stored it as a copy."""

    __tablename__ = "job_files"

    job_id: int = Field(primary_key=True, foreign_key="jobs.id", ondelete="CASCADE")
    position: int = Field(primary_key=True)
    address: str = Field(sa_type=Words)
    content: bytes
