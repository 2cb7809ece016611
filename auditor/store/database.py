"""What SQLite and Postgres have in common: transactions, and failures put in a volunteer's words."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from auditor.errors import StoreError


class Database(ABC):
    engine: Engine
    name: str  # fit to print: never holds a password

    @contextmanager
    def transaction(self, *, writing: bool, migrating: bool = False) -> Iterator[Connection]:
        """All or nothing. Writers take turns, so that what one has read stays true until it commits."""
        with self.explained(), self.engine.connect() as connection:
            self.begin(connection, writing=writing, migrating=migrating)
            yield connection
            connection.commit()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise StoreError(self.explain(error.orig or error)) from error
        except (sqlite3.Error, OSError) as error:
            raise StoreError(self.explain(error)) from error

    @abstractmethod
    def begin(self, connection: Connection, *, writing: bool, migrating: bool) -> None: ...

    @abstractmethod
    def explain(self, error: BaseException) -> str:
        """The cause, then the way out."""

    @abstractmethod
    def prepare(self) -> None:
        """Set-up that alters the database, and so waits until its version is known to be safe."""

    @abstractmethod
    def back_up(self, revision: str) -> None:
        """Keep the database as it is, before it is migrated from `revision`."""

    @abstractmethod
    def backups(self) -> list[Path]: ...

    @abstractmethod
    def erase_deleted(self) -> None:
        """Clear deleted rows out of the files, which otherwise keep them until the space is used again."""
