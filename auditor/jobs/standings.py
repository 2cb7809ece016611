"""Works out again the standings that an upgrade, or a ruling for a whole forum, has left missing or stale."""

from contextlib import suppress

from auditor.errors import AuditorError
from auditor.jobs.table import Job, add_job
from auditor.reviewing import standing
from auditor.store import Store
from auditor.workspace import Workspace

KIND = "standings"


def add_refresh(store: Store) -> Job:
    with store.session(writing=True) as session:
        return add_job(session, KIND, {}, lane=KIND)


def refresh_standings(workspace: Workspace, _job: Job) -> None:
    for thread in workspace.store.threads():
        with suppress(AuditorError):  # the thread's own page says what is wrong
            standing(workspace.store, thread.key)
