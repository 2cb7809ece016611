"""An audit that someone asked the desk for."""

from collections.abc import Sequence
from functools import partial

from auditor.games import game_named
from auditor.jobs.table import Job, add_job, files_of, note_progress
from auditor.reviewing import standing
from auditor.service import take_copy
from auditor.sources import read_saved, read_thread
from auditor.sources.addresses import host_name
from auditor.sources.saved import saved_host
from auditor.store import Store
from auditor.thread import Page
from auditor.workspace import Workspace

KIND = "audit"


def add_audit(
    store: Store, *, by: str, rules: str | None, link: str | None = None, files: Sequence[Page] = (), name: str = ""
) -> Job:
    """Of a `link`, or else of `files`. `name` is what to call it until its title is known."""
    if rules:
        game_named(rules)
    with store.session(writing=True) as session:
        return add_job(session, KIND, {"link": link, "rules": rules, "by": by, "name": name or link}, files=files)


def run_audit_job(workspace: Workspace, job: Job) -> int:
    store, link = workspace.store, job.payload["link"]
    files = [] if link else files_of(store, job.number)
    site = workspace.site_at(host_name(link) if link else saved_host(files))
    options = workspace.read_options(site, from_desk=True, progress=partial(note_progress, store, job.number))
    read = partial(read_thread, [link], options) if link else partial(read_saved, files, options)
    supplier = None if link else job.payload["by"]
    capture = take_copy(store, read, rules=job.payload["rules"], site=site, supplied_by=supplier)
    return standing(store, capture.thread.key).number
