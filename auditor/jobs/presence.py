"""Shows other processes that this one is alive, by a lock that the system or the server drops when it dies."""

import sqlite3
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from auditor.store.database import Database
from auditor.store.sqlite import Sqlite

FOLDER = "running"
_SETTLED_SECONDS = 60  # a younger file may be about to be locked
# Or the server would take two hours to notice a machine that lost its power.
_KEEPALIVE = "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"


class Presence:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.name = uuid.uuid4().hex

    def __enter__(self) -> Self:
        self._lock = self._take()
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()
        if isinstance(self._database, Sqlite):
            with suppress(OSError):
                _file(self._database, self.name).unlink()

    def renew(self) -> None:
        """A server that has restarted has dropped the lock."""
        if isinstance(self._lock, Connection):
            try:
                self._lock.exec_driver_sql("SELECT 1")
            except DBAPIError:
                lost, self._lock = self._lock, self._take()
                lost.close()

    def _take(self) -> sqlite3.Connection | Connection:
        with self._database.explained():
            if isinstance(self._database, Sqlite):
                # SQLite's own file lock works alike on every system, and between the threads of one process.
                path = _file(self._database, self.name)
                path.parent.mkdir(exist_ok=True)
                file = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                file.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
                return file
            server = self._database.engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            server.detach()  # so that closing it ends the session, and the lock
            server.exec_driver_sql(f"{_KEEPALIVE}; SELECT pg_advisory_lock({_number(self.name)})")
            return server


def is_present(database: Database, connection: Connection, name: str) -> bool:
    """`connection` is the caller's own, in a transaction."""
    if isinstance(database, Sqlite):
        return _is_locked(_file(database, name))
    return not connection.exec_driver_sql(f"SELECT pg_try_advisory_xact_lock_shared({_number(name)})").scalar()


def clear_dead(database: Database) -> None:
    """The files that killed processes left behind."""
    if isinstance(database, Sqlite):
        for path in (database.path.parent / FOLDER).glob("*.lock"):
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - _SETTLED_SECONDS and not _is_locked(path):
                    path.unlink()


def _is_locked(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=0)) as file:
            file.execute("PRAGMA schema_version")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _file(database: Sqlite, name: str) -> Path:
    return database.path.parent / FOLDER / f"{name}.lock"


def _number(name: str) -> int:
    return int(name[-15:], 16)
