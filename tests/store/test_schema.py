import shutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlmodel import SQLModel

from auditor.errors import StoreError
from auditor.store import open_store, schema, tables
from tests.store.samples import THREAD, Place, add, capture

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    op.create_table("novelties", sa.Column("id", sa.Integer, primary_key=True))
    op.execute("{statement}")
"""


def next_release(folder: Path, monkeypatch: pytest.MonkeyPatch, statement: str = "SELECT 1") -> None:
    migrations = shutil.copytree(schema.MIGRATIONS, folder / "100% migrations")
    (migrations / "versions/r9000.py").write_text(NEXT_MIGRATION.format(head=schema.REVISIONS[-1], statement=statement))
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "9000"))


def test_the_listed_revisions_are_the_shipped_ones() -> None:
    shipped = [script.revision for script in ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()]
    assert tuple(reversed(shipped)) == schema.REVISIONS


def test_the_migrations_build_the_tables_that_the_code_declares(place: Place, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(schema, "_create", schema._migrate)
    for module in iter_modules(tables.__path__, f"{tables.__name__}."):
        import_module(module.name)
    with open_store(*place) as store, store.database.transaction(writing=False) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, SQLModel.metadata) == []


def test_an_upgrade_keeps_the_copies_and_backs_up_a_file(
    place: Place, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    with open_store(*place) as store:
        add(store, capture())
        assert store.database.backups() == []
    old = schema.REVISIONS[-1]
    next_release(tmp_path, monkeypatch)
    with open_store(*place) as store:
        assert len(store.copies(THREAD.key)) == 1
        assert inspect(store.database.engine).has_table("novelties")
        backups = store.database.backups()
    assert len(backups) == (0 if place.url else 1)
    for backup in backups:
        with closing(sqlite3.connect(backup)) as connection:
            assert connection.execute("SELECT version_num, number FROM auditor_schema, copies").fetchall() == [(old, 1)]


def test_an_upgrade_that_rebuilds_a_table_loses_no_copy(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with open_store(tmp_path) as store:
        add(store, capture())
    next_release(tmp_path, monkeypatch)
    with (schema.MIGRATIONS / "versions/r9000.py").open("a") as script:
        script.write('    with op.batch_alter_table("threads", recreate="always"):\n        pass\n')
    with open_store(tmp_path) as store:
        assert len(store.copies(THREAD.key)) == 1


def test_a_failed_upgrade_changes_nothing(place: Place, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with open_store(*place) as store:
        add(store, capture())
    next_release(tmp_path, monkeypatch, "SELECT nothing FROM nowhere")
    with pytest.raises(StoreError), open_store(*place):
        pass
    monkeypatch.undo()
    with open_store(*place) as store:
        assert not inspect(store.database.engine).has_table("novelties")


def test_a_newer_database_is_refused_untouched(place: Place) -> None:
    with open_store(*place) as store, store.database.transaction(writing=True) as connection:
        connection.exec_driver_sql("UPDATE auditor_schema SET version_num = '9999'")
    before = {file: file.read_bytes() for file in place.data.glob("*")}
    with pytest.raises(StoreError, match=r"newer release.*Install the newest"), open_store(*place):
        pass
    assert {file: file.read_bytes() for file in place.data.glob("*")} == before
