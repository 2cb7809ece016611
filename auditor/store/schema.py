"""Brings a database's tables up to this release."""

import threading
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect
from sqlmodel import SQLModel

from auditor.errors import StoreError
from auditor.store import tables
from auditor.store.database import Database

MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "auditor_schema"
# Listed here so that a new or up-to-date database opens without importing Alembic, which is slow.
REVISIONS = ("0001", "0002", "0003", "0004")

_alembic_lock = threading.Lock()  # Alembic keeps the running migration in a global


def bring_up_to_date(database: Database) -> None:
    with database.transaction(writing=False) as connection:
        found = _revision(database, connection)
    database.prepare()
    if found == REVISIONS[-1]:
        return
    with database.transaction(writing=True, migrating=True) as connection:
        found = _revision(database, connection)  # another program may have got here first
        if found == REVISIONS[-1]:
            return
        if found:
            database.back_up(found)
            _migrate(connection)
        else:
            _create(connection)


def _revision(database: Database, connection: Connection) -> str | None:
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    found: str | None = connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
    if found is not None and found not in REVISIONS:
        raise StoreError(
            f"A newer release of the auditor wrote {database.name}, so it was left as it is. "
            "Install the newest release to open it."
        )
    return found


def _create(connection: Connection) -> None:
    """What the migrations would build from nothing, as a test holds them to."""
    for module in iter_modules(tables.__path__, f"{tables.__name__}."):
        import_module(module.name)
    SQLModel.metadata.create_all(connection, checkfirst=False)
    column = Column("version_num", String(32), nullable=False)
    version = Table(VERSION_TABLE, MetaData(), column, PrimaryKeyConstraint(column, name=f"{VERSION_TABLE}_pkc"))
    version.create(connection, checkfirst=True)
    connection.execute(version.insert().values(version_num=REVISIONS[-1]))


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, REVISIONS[-1])
