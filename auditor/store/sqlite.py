"""The default database: one file in the data folder."""

import errno
import math
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from auditor.store.database import Database

FILE_NAME = "auditor.db"
BUSY_SECONDS = 20.0
LEAST_ROOM = 256 * 1024  # bytes


class Sqlite(Database):
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.name = str(self.path)
        with self.explained():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # private, since many players are minors
        self.engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)

    def _connect(self) -> sqlite3.Connection:
        # The driver's own BEGIN leaves out CREATE and ALTER, so a killed migration would stop halfway.
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def begin(self, connection: Connection, *, writing: bool, migrating: bool) -> None:
        if migrating:  # SQLite alters a table by dropping it, which would cascade to every copy
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    def prepare(self) -> None:
        deadline = time.monotonic() + BUSY_SECONDS
        with self.explained(), closing(self._connect()) as connection:
            # When two programs switch at once, SQLite fails one of them without waiting for the timeout.
            while True:
                try:
                    connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def back_up(self, revision: str) -> None:
        unfinished = self.path.with_name(f"{FILE_NAME}.backup-unfinished")
        unfinished.unlink(missing_ok=True)
        unfinished.touch(mode=0o600)
        # Copying the file would miss what is still in the write-ahead log.
        with closing(self._connect()) as source, closing(sqlite3.connect(unfinished)) as target:
            source.backup(target)
        unfinished.replace(self.path.with_name(f"{FILE_NAME}.backup-{revision}"))

    def backups(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{FILE_NAME}.backup-*"))

    def erase_deleted(self) -> None:
        with self.explained(), closing(self._connect()) as connection:
            connection.execute("VACUUM")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def explain(self, error: BaseException) -> str:
        code = _code(error)
        # With no room for the log's index, SQLite reports only "disk I/O error".
        no_room = code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _free_bytes(self.path) < LEAST_ROOM
        if no_room or code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
            return f"The disk that holds {self.name} is full. Free some space, then try again."
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return f"Another program has locked {self.name}. Close it, or wait for it to end, then try again."
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return f"{self.name} is damaged. Put a backup in its place, or rename it to start afresh."
        cause = getattr(error, "strerror", None) or error
        return (
            f"Cannot use {self.name} ({cause}). Check that its folder can be written and has room, "
            "or choose another with --data."
        )


def _free_bytes(path: Path) -> float:
    try:
        return shutil.disk_usage(path.parent).free
    except OSError:
        return math.inf


def _code(error: BaseException) -> int:
    """The primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
