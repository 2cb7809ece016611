"""Alembic scripts, applied by `auditor.store.schema`. Revisions are numbered 0001, 0002 and so on."""
