"""What staff decided about a thread, and where it stands."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class DecisionRow(SQLModel, table=True):
    """Undoing one marks it, so that the record stays whole."""

    __tablename__ = "decisions"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    thread_id: int = Field(foreign_key="threads.id", ondelete="CASCADE", index=True)
    copy_number: int
    kind: str
    fields: str  # JSON
    reason: str = Field(sa_type=Words)
    made_by: str = Field(sa_type=Words)
    made_at: datetime = Field(sa_type=Moment)
    undone_by: str | None = Field(default=None, sa_type=Words)
    undone_at: datetime | None = Field(default=None, sa_type=Moment)


class StandingRow(SQLModel, table=True):
    """Can always be worked out again from the copies and the decisions."""

    __tablename__ = "standings"

    thread_id: int = Field(primary_key=True, foreign_key="threads.id", ondelete="CASCADE")
    basis: str  # a hash of all that it was worked out from
    content: str  # JSON
