"""huey, beside the store: in a file of its own, or in the same Postgres database."""

import logging
import threading
from collections.abc import Callable

from huey import Huey, PostgresHuey, SqliteHuey

from auditor.jobs.table import Job
from auditor.store.sqlite import BUSY_SECONDS
from auditor.workspace import Workspace

FILE_NAME = "queue.db"

log = logging.getLogger(__name__)


class Queue:
    def __init__(self, workspace: Workspace, run: Callable[[int], None]) -> None:
        self.huey = _open(workspace)
        self._closing = threading.Lock()
        self._task = self.huey.task(name="job")(lambda number: run(number))

    def offer(self, job: Job) -> None:
        """A job with no lane has a person waiting for it, and goes first."""
        try:
            self._task(job.number, priority=0 if job.lane else 1)
        except Exception:
            log.warning("Job %s could not be queued. A sweep will queue it again.", job.number)

    def is_empty(self) -> bool:
        try:
            return not self.huey.pending_count()
        except Exception:  # the workers that read from it report why
            return False

    def close(self) -> None:
        with self._closing:
            self.huey.storage.close()


def _open(workspace: Workspace) -> Huey:
    database = workspace.store.database
    if workspace.database is None:
        with database.explained():
            return SqliteHuey("auditor", results=False, filename=str(workspace.data / FILE_NAME), timeout=BUSY_SECONDS)
    address = database.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    # Two workers that start together would otherwise both try to make huey's tables.
    with database.transaction(writing=True):
        return PostgresHuey("auditor", results=False, dsn=address, blocking=False)
