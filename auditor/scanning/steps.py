"""What the jobs of a scan have in common."""

import logging
from dataclasses import replace

from auditor.errors import AuditorError, explain_fault
from auditor.store.tables.scans import RunRow
from auditor.workspace import Workspace

log = logging.getLogger(__name__)


def as_run_asks(workspace: Workspace, run: RunRow) -> Workspace:
    """The --delay of `auditor scan` holds in whichever worker does the reading."""
    return workspace if run.delay is None else replace(workspace, delay=run.delay)


def explained(error: Exception) -> AuditorError:
    """One bad thread must not stop the scan, even if the fault is the auditor's."""
    if isinstance(error, AuditorError):
        return error
    log.debug("A step of a scan failed", exc_info=error)
    return AuditorError(explain_fault(error))
