"""Sees one scan through in this process, alone or beside other workers."""

import time
from collections.abc import Callable
from dataclasses import replace

from auditor.errors import StoreError
from auditor.jobs.duties import HANDLERS, UPKEEP
from auditor.jobs.worker import Worker
from auditor.scanning.runs import Run, get_run
from auditor.workspace import Workspace

FIRST_PAUSE, LONGEST_PAUSE = 0.05, 0.5
UPKEEP_SECONDS = 2.0


def attend(workspace: Workspace, number: int, progress: Callable[[int, int | None], None] | None = None) -> Run:
    # The scan carries its own delay. A desk audit that this worker picks up keeps the one in the settings.
    with Worker(replace(workspace, delay=None), HANDLERS, UPKEEP, chore_seconds=UPKEEP_SECONDS):
        pause = FIRST_PAUSE
        while (run := get_run(workspace.store, number)) and run.under_way:
            if progress:
                done = sum(run.counts.values())
                progress(done, done + run.to_read or None)
            time.sleep(pause)
            pause = min(pause * 1.1, LONGEST_PAUSE)
    if run is None:
        raise StoreError(f"Scan {number} is no longer in the database. Run the command again.")
    return run
