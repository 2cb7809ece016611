"""Who may use the desk, and the pages that they have sent it from their browsers."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class AccountRow(SQLModel, table=True):
    __tablename__ = "accounts"

    login: str = Field(primary_key=True, sa_type=Words)  # the name, without its capitals
    name: str = Field(sa_type=Words)
    password_hash: str


class PassRow(SQLModel, table=True):
    """A browser's session or a program's key."""

    __tablename__ = "passes"

    hash: str = Field(primary_key=True)  # SHA-256, so that a copy of the database lets nobody in
    login: str = Field(foreign_key="accounts.login", ondelete="CASCADE", sa_type=Words)
    kind: str
    expires_at: datetime = Field(sa_type=Moment)


class AttemptRow(SQLModel, table=True):
    """A recent sign-in that has not succeeded."""

    __tablename__ = "sign_in_attempts"

    id: int | None = Field(default=None, primary_key=True)
    login: str = Field(sa_type=Words)
    client: str = Field(sa_type=Words)
    made_at: datetime = Field(sa_type=Moment)


class CollectedRow(SQLModel, table=True):
    """A page that waits for the rest of its thread."""

    __tablename__ = "collected_pages"

    supplier: str = Field(primary_key=True, sa_type=Words)
    thread_key: str = Field(primary_key=True, sa_type=Words)
    number: int = Field(primary_key=True)
    last: int
    title: str = Field(sa_type=Words)
    address: str = Field(sa_type=Words)
    content: bytes
    added_at: datetime = Field(sa_type=Moment)
