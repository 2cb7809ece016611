"""Watches, scans, and the pace of requests to each host."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _watches()
    _threads()
    _runs()


def _watches() -> None:
    op.create_table(
        "watches",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("url", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("rules", sa.String),
        sa.Column("overseers", sa.String, nullable=False),
        sa.Column("every_minutes", sa.Integer),
        sa.Column("from_desk", sa.Boolean, nullable=False),
        sa.Column("added_by", sa.String, nullable=False),
        sa.Column("added_at", MOMENT, nullable=False),
        sa.Column("scanned_at", MOMENT),
        sa.Column("run", sa.Integer),
        sa.Column("job", sa.Integer),
        sa.Column("problem", sa.String, nullable=False),
        sa.Column("left", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )


def _threads() -> None:
    op.create_table(
        "met_threads",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("mark", sa.String, nullable=False),
        sa.Column("due", sa.Boolean, nullable=False),
        sa.Column("sort", sa.String),
        sa.Column("remark", sa.String, nullable=False),
        sa.Column("pages", sa.Integer, nullable=False),
        sa.Column("posts_hash", sa.String, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("high_stakes", sa.Boolean, nullable=False),
        sa.Column("read_at", MOMENT),
        sa.Column("changed_at", MOMENT, nullable=False),
        sa.Column("run", sa.Integer, index=True),
        sa.Column("job", sa.Integer, index=True),
        sa.Column("asked_at", MOMENT),
        sa.Column("state", sa.String),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("new", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "watched_threads",
        sa.Column("watch_id", sa.Integer, sa.ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "met_id", sa.Integer, sa.ForeignKey("met_threads.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("url", sa.String, nullable=False),
    )


def _runs() -> None:
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("extra", sa.Boolean, nullable=False),
        sa.Column("delay", sa.Float),
        sa.Column("missed", sa.String, nullable=False),
        sa.Column("phase", sa.String, nullable=False),
        sa.Column("started_at", MOMENT, nullable=False),
        sa.Column("ended_at", MOMENT),
        sa.Column("job", sa.Integer),
        sa.Column("tally", sa.String, nullable=False),
        sa.Column("error", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "scan_hosts",
        sa.Column("site", sa.String, primary_key=True),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("refusal", sa.String),
    )
    op.create_table(
        "paces",
        sa.Column("site", sa.String, primary_key=True),
        sa.Column("holder", sa.String),
        sa.Column("at", MOMENT, nullable=False),
    )
