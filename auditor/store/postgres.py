"""A Postgres server, named by the `database` URL in the settings."""

from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from auditor.errors import StoreError
from auditor.store.database import Database

WRITERS_LOCK = int.from_bytes(b"auditor")
WAIT_SECONDS = 20
DISK_FULL, LOCK_TIMEOUT = "53100", "55P03"
# The mistyped value is never repeated, since it may hold a password.
MISTYPED = (
    "The 'database' setting is not a Postgres URL. Write it as postgresql://user:password@host/name, with any @ in "
    "the password as %40, or remove it to keep the copies in the data folder."
)


class Postgres(Database):
    def __init__(self, address: str) -> None:
        url = _parse(address)
        self.name = f"the Postgres database {url.database or ''} on {url.host or 'this computer'}"
        self._passwords = [str(secret) for secret in (url.password, url.query.get("password")) if secret]
        try:
            self.engine = create_engine(url, pool_pre_ping=True, hide_parameters=True)
        except ImportError as error:
            raise StoreError(
                "The settings name a Postgres database, but its driver is not installed. "
                "Run: pip install 'psycopg[binary]'"
            ) from error
        except ArgumentError:
            raise StoreError(MISTYPED) from None

    def begin(self, connection: Connection, *, writing: bool, migrating: bool) -> None:
        if writing:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{WAIT_SECONDS}s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITERS_LOCK})")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    def prepare(self) -> None:
        """A server needs none."""

    def back_up(self, revision: str) -> None:
        """Backups of a server are its administrator's."""

    def backups(self) -> list[Path]:
        return []

    def erase_deleted(self) -> None:
        with self.explained(), self.engine.connect() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql("VACUUM")

    def explain(self, error: BaseException) -> str:
        state = getattr(error, "sqlstate", None)
        if state == DISK_FULL:
            return f"The disk that holds {self.name} is full. Free some space, then try again."
        if state == LOCK_TIMEOUT:
            return f"Another program has locked {self.name}. Wait for it to end, then try again."
        cause = str(error).partition("\n")[0]
        for password in self._passwords:
            cause = cause.replace(password, "***")
        return f"Cannot use {self.name} ({cause}). Check that the server is running, and the 'database' setting."


def _parse(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise StoreError(MISTYPED) from None
    # After a bare @ in the password, the rest of it would be taken for the host, and printed.
    if url.get_backend_name() not in ("postgres", "postgresql") or address.count("@") > 1:
        raise StoreError(MISTYPED)
    return url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})
