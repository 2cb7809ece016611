"""All that a worker does."""

from auditor.delivery import retry_waiting
from auditor.jobs import audits, standings
from auditor.jobs.presence import clear_dead
from auditor.jobs.table import clear_old_jobs
from auditor.jobs.worker import Chore, Handler
from auditor.scanning.boards import list_board
from auditor.scanning.closing import close_run
from auditor.scanning.planning import BOARD_JOB, DIGEST_JOB, THREAD_JOB
from auditor.scanning.runs import keep_schedule, start_close_look, tend_scans
from auditor.scanning.visits import visit_thread

HANDLERS: dict[str, Handler] = {
    audits.KIND: audits.run_audit_job,
    standings.KIND: standings.refresh_standings,
    BOARD_JOB: list_board,
    THREAD_JOB: visit_thread,
    DIGEST_JOB: close_run,
}
# `auditor scan` does only these, since it must start no scan but its own.
UPKEEP: list[Chore] = [
    tend_scans,
    lambda workspace: clear_old_jobs(workspace.store),
    lambda workspace: clear_dead(workspace.store.database),
]
CHORES: list[Chore] = [*UPKEEP, keep_schedule, start_close_look, retry_waiting]
