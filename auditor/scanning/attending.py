"""Sees one scan through in this process, alone or beside other workers."""

import time
from collections.abc import Callable
from dataclasses import replace

from auditor.errors import AuditorError, StoreError
from auditor.jobs.duties import HANDLERS, UPKEEP
from auditor.jobs.worker import Worker
from auditor.scanning.runs import Run, get_run
from auditor.workspace import Workspace

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 0.5
UPKEEP_SECONDS = 2.0
MOST_TROUBLES = 5  # with no step forward between them. A desk can wait for a full disk to be cleared; cron cannot


def attend(workspace: Workspace, number: int, progress: Callable[[int, int | None], None] | None = None) -> Run:
    troubles: list[str] = []
    pause, last = FIRST_PAUSE, None
    # The scan carries its own delay. A desk audit that this worker picks up keeps the one in the settings.
    plain = replace(workspace, delay=None)
    with Worker(plain, HANDLERS, UPKEEP, chore_seconds=UPKEEP_SECONDS, on_trouble=troubles.append):
        while (run := get_run(workspace.store, number)) and run.under_way:
            if run != last:
                troubles.clear()
            if len(troubles) >= MOST_TROUBLES:
                raise AuditorError(f"The scan stopped, and will resume when it is run again. {troubles[-1]}")
            if progress:
                done = sum(run.counts.values())
                progress(done, done + run.to_read or None)
            time.sleep(pause)
            pause, last = min(pause * 1.1, LONGEST_PAUSE), run
    if run is None:
        raise StoreError(f"Scan {number} is no longer in the database. Run the command again.")
    return run
