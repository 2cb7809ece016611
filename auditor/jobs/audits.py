"""An audit that someone asked the desk for."""

from collections.abc import Sequence
from functools import partial

from auditor.jobs.table import Job, add_job, files_of, note_progress
from auditor.review.decisions import ChooseGame
from auditor.reviewing import standing
from auditor.service import take_copy
from auditor.sources import read_saved, read_thread
from auditor.sources.addresses import host_name
from auditor.sources.saved import saved_host
from auditor.store import Store, StoredThread
from auditor.store.decisions import add_decision, decisions_on
from auditor.thread import Page
from auditor.workspace import Workspace

KIND = "audit"


def add_audit(
    store: Store,
    *,
    by: str,
    link: str | None = None,
    files: Sequence[Page] = (),
    name: str = "",
    game: str | None = None,
    rules: str | None = None,
) -> Job:
    """Of a `link`, or else of `files`. `name` is what to call it until its title is known.

    `game` is their choice, and is recorded as a decision. `rules` is only stored with the copy.
    """
    payload = {"link": link, "game": game, "rules": rules, "by": by, "name": name or link}
    with store.session(writing=True) as session:
        return add_job(session, KIND, payload, files=files)


def run_audit_job(workspace: Workspace, job: Job) -> int:
    store, link = workspace.store, job.payload["link"]
    files = [] if link else files_of(store, job.number)
    site = workspace.site_at(host_name(link) if link else saved_host(files))
    options = workspace.read_options(site, from_desk=True, progress=partial(note_progress, store, job.number))
    read = partial(read_thread, [link], options) if link else partial(read_saved, files, options)
    supplier = None if link else job.payload["by"]
    capture = take_copy(store, read, rules=job.payload["rules"], site=site, supplied_by=supplier)
    key = capture.thread.key
    if job.payload["game"] and (thread := store.thread(key)):
        _choose_game(store, thread, ChooseGame(job.payload["game"]), job)
    return standing(store, key).number


def _choose_game(store: Store, thread: StoredThread, choice: ChooseGame, job: Job) -> None:
    earlier = (one.act for one in reversed(decisions_on(store, thread.key)) if not one.undone_at)
    if next((act for act in earlier if isinstance(act, ChooseGame)), None) != choice:
        add_decision(store, thread.number, thread.copies, choice, reason="", by=job.payload["by"], at=job.created_at)
