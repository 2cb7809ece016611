"""Watches, the threads that they have met, and scans. Scans never overlap, so a row holds only its latest visit."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from auditor.store.tables.columns import Moment, Words


class WatchRow(SQLModel, table=True):
    __tablename__ = "watches"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True, sa_type=Words)  # of its thread or board; its link, until that has been followed
    url: str = Field(sa_type=Words)
    kind: str
    title: str = Field(default="", sa_type=Words)  # a board's. A thread's is in `met_threads`, and is forgotten with it
    rules: str | None = None
    overseers: str = "[]"  # JSON
    every_minutes: int | None = None
    from_desk: bool
    added_by: str = Field(sa_type=Words)
    added_at: datetime = Field(sa_type=Moment)
    scanned_at: datetime | None = Field(default=None, sa_type=Moment)
    run: int | None = None  # the last whole scan that took it in
    job: int | None = None  # while its board waits to be listed
    problem: str = Field(default="", sa_type=Words)  # why its board was not listed whole
    left: bool = False  # its board was not asked for


class MetRow(SQLModel, table=True):
    """A thread that some watch has met, stored or not."""

    __tablename__ = "met_threads"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    key: str = Field(unique=True, sa_type=Words)
    title: str = Field(default="", sa_type=Words)
    mark: str = ""  # what its board's listing last said of its replies
    due: bool = True  # it must be read, however quiet it is
    # As of the last reading:
    sort: str | None = None
    remark: str = Field(default="", sa_type=Words)  # why it is no fight
    pages: int = 0
    posts_hash: str = ""
    open: bool = False
    high_stakes: bool = False
    read_at: datetime | None = Field(default=None, sa_type=Moment)
    changed_at: datetime = Field(sa_type=Moment)  # or first met
    # The last visit:
    run: int | None = Field(default=None, index=True)
    job: int | None = Field(default=None, index=True)  # while it waits to be read
    asked_at: datetime | None = Field(default=None, sa_type=Moment)
    state: str | None = None
    reason: str = Field(default="", sa_type=Words)
    new: bool = False


class MemberRow(SQLModel, table=True):
    __tablename__ = "watched_threads"

    watch_id: int = Field(primary_key=True, foreign_key="watches.id", ondelete="CASCADE")
    met_id: int = Field(primary_key=True, foreign_key="met_threads.id", ondelete="CASCADE", index=True)
    url: str = Field(sa_type=Words)  # as this watch found it


class RunRow(SQLModel, table=True):
    __tablename__ = "runs"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int | None = Field(default=None, primary_key=True)
    extra: bool = False
    delay: float | None = None  # from the command line, for whichever worker does the reading
    missed: str = "[]"  # JSON
    phase: str
    started_at: datetime = Field(sa_type=Moment)  # while it waits for another, when it was asked for
    ended_at: datetime | None = Field(default=None, sa_type=Moment)
    job: int | None = None  # that writes and sends its digests
    tally: str = "{}"  # JSON
    error: str | None = Field(default=None, sa_type=Words)


class HostRow(SQLModel, table=True):
    """How a host has answered since the last whole scan began."""

    __tablename__ = "scan_hosts"

    site: str = Field(primary_key=True, sa_type=Words)
    failures: int = 0  # in a row
    refusal: str | None = Field(default=None, sa_type=Words)


class PaceRow(SQLModel, table=True):
    __tablename__ = "paces"

    site: str = Field(primary_key=True, sa_type=Words)
    holder: str | None = None  # the presence whose request is under way
    at: datetime = Field(sa_type=Moment)  # when that began, or else when the last one ended
