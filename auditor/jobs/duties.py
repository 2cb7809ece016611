"""All that a worker does."""

from auditor.delivery import retry_waiting
from auditor.jobs import audits
from auditor.jobs.table import clear_old_jobs
from auditor.jobs.worker import Chore, Handler

HANDLERS: dict[str, Handler] = {audits.KIND: audits.run_audit_job}
CHORES: list[Chore] = [lambda workspace: clear_old_jobs(workspace.store), retry_waiting]
