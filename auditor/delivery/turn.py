"""One sender at a time. The lock ends with its process, so a killed sender holds nobody up, and it bars no writer."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from sqlalchemy.exc import DBAPIError

from auditor.store.database import Database
from auditor.store.sqlite import Sqlite

FILE_NAME = "outbox.lock"
PAUSE_SECONDS = 0.1
LOCK = "hashtext('auditor outbox in ' || current_schema())"


@contextmanager
def turn_to_send(database: Database, patience: float) -> Iterator[bool]:
    """False if another still has it after `patience` seconds."""
    deadline = time.monotonic() + patience
    with _file_lock(database) if isinstance(database, Sqlite) else _server_lock(database) as take:
        with database.explained():
            while not (taken := take()) and time.monotonic() < deadline:
                time.sleep(PAUSE_SECONDS)
        yield taken


@contextmanager
def _file_lock(database: Sqlite) -> Iterator[Callable[[], bool]]:
    """An empty SQLite file, whose locks work alike on every system, and between threads."""

    def take() -> bool:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    with database.explained():
        connection = sqlite3.connect(database.path.with_name(FILE_NAME), timeout=0, isolation_level=None)
    with closing(connection):
        yield take


@contextmanager
def _server_lock(database: Database) -> Iterator[Callable[[], bool]]:
    with database.explained():
        connection = database.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
    with connection:
        try:
            yield lambda: bool(connection.exec_driver_sql(f"SELECT pg_try_advisory_lock({LOCK})").scalar())
        finally:
            with suppress(DBAPIError):  # a lost connection has let go already
                connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
