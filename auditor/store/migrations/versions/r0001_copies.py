"""Threads, their copies and their raw pages."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "threads",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("key", sa.String, nullable=False, unique=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("url", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "blobs",
        sa.Column("thread_id", sa.Integer, sa.ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("hash", sa.String, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "copies",
        sa.Column("thread_id", sa.Integer, sa.ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("taken_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("fetched", sa.Boolean, nullable=False),
        sa.Column("rules", sa.String),
        sa.Column("thread_hash", sa.String, nullable=False),
        sa.Column("site_hash", sa.String, nullable=False),
        sa.Column("posts_hash", sa.String, nullable=False),
        sa.Column("pages_from", sa.Integer, nullable=False),
    )
    op.create_table(
        "pages",
        sa.Column("thread_id", sa.Integer, primary_key=True),
        sa.Column("copy_number", sa.Integer, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("address", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
        sa.ForeignKeyConstraint(
            ["thread_id", "copy_number"], ["copies.thread_id", "copies.number"], ondelete="CASCADE"
        ),
    )
