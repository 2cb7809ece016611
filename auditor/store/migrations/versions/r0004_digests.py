"""Digests and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "digests",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("run", sa.Integer, nullable=False),
        sa.Column("overseer", sa.String, nullable=False),
        sa.Column("written_at", MOMENT, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("scan", sa.String, nullable=False),
        sa.Column("token", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False, index=True),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("next_try_at", MOMENT),
        sa.Column("problem", sa.String),
        sa.Column("sent_at", MOMENT),
        sa.UniqueConstraint("run", "overseer"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "digest_parts",
        sa.Column("digest_id", sa.Integer, sa.ForeignKey("digests.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("thread_id", sa.Integer, sa.ForeignKey("threads.id", ondelete="CASCADE"), index=True),
        sa.Column("content", sa.String, nullable=False),
    )
    op.create_table(
        "told",
        sa.Column("overseer", sa.String, primary_key=True),
        sa.Column(
            "thread_id", sa.Integer, sa.ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("topic", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
        sa.Column("before", sa.String),
        sa.Column("first_digest", sa.Integer, nullable=False),
        sa.Column("last_digest", sa.Integer, nullable=False),
    )
