"""huey, beside the store: in a file of its own, or in the same Postgres database."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from huey import Huey, PostgresHuey, SqliteHuey

from auditor.errors import StoreError
from auditor.jobs.table import Job
from auditor.store.sqlite import BUSY_SECONDS
from auditor.workspace import Workspace

FILE_NAME = "queue.db"

log = logging.getLogger(__name__)


class Queue:
    def __init__(self, workspace: Workspace, run: Callable[[int], None]) -> None:
        self._workspace = workspace
        with self._explained():
            self.huey = _open(workspace)
        self._closing = threading.Lock()
        self._task = self.huey.task(name="job")(lambda number: run(number))

    def put(self, job: Job) -> None:
        """A job with no lane has a person waiting for it, and goes first."""
        with self._explained():
            self._task(job.number, priority=0 if job.lane else 1)

    def offer(self, job: Job) -> None:
        """As `put`, but never fails."""
        try:
            self.put(job)
        except StoreError:
            log.warning("Job %s could not be queued. A sweep will queue it again.", job.number)

    def run_next(self) -> bool:
        """False when there was nothing to run."""
        with self._explained():
            task = self.huey.dequeue()
            if task is not None:
                self.huey.execute(task)
        return task is not None

    def is_empty(self) -> bool:
        with self._explained():
            return not self.huey.pending_count()

    def close(self) -> None:
        with self._closing:
            self.huey.storage.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except StoreError:
            raise
        except sqlite3.Error as error:  # the store's own words would blame the file that holds the copies
            raise StoreError(
                f"Cannot use the job queue {self._workspace.data / FILE_NAME} ({error}). Check that the disk has room. "
                "If it has, stop the auditor and delete that file: nothing is lost with it."
            ) from error
        except Exception as error:  # huey passes on psycopg's own, which may not be installed
            raise StoreError(self._workspace.store.database.explain(error)) from error


def _open(workspace: Workspace) -> Huey:
    database = workspace.store.database
    if workspace.database is None:
        return SqliteHuey("auditor", results=False, filename=str(workspace.data / FILE_NAME), timeout=BUSY_SECONDS)
    address = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    # Two workers that start together would otherwise both try to make huey's tables.
    with database.transaction(writing=True):
        return PostgresHuey("auditor", results=False, dsn=address, blocking=False)
