"""Runs the migrations inside the transaction that `auditor.store.schema` holds."""

from alembic import context

from auditor.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
