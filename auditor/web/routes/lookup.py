"""From a number in an address to what it names."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path
from starlette.exceptions import HTTPException

from auditor.jobs import audits
from auditor.jobs.table import Job, get_job
from auditor.results import Audit
from auditor.store import StoredThread
from auditor.store.tables.columns import LARGEST_NUMBER
from auditor.web.desk import TheDesk

Number = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]


@dataclass(frozen=True)
class Case:
    thread: StoredThread
    audit: Audit

    @property
    def path(self) -> str:
        return f"/threads/{self.thread.number}"

    @property
    def copy(self) -> int:
        """The audited one, which may be newer than `thread` knows."""
        return self.audit.history.copies if self.audit.history else self.thread.copies

    @property
    def decisions(self) -> str:
        """Differs whenever one is made or undone."""
        return str(sum(1 + (one.undone_at is not None) for one in self.audit.record))

    @property
    def accounts(self) -> dict[str, str]:
        """Each with its latest name."""
        return {post.account: post.author for post in self.audit.thread.posts}


def _case(thread: Number, desk: TheDesk) -> Case:
    stored = desk.store.thread(thread)
    if stored is None:
        raise HTTPException(404, f"No stored thread has the number {thread}. It may have been forgotten.")
    return Case(stored, desk.audit_of(stored))


def _job(job: Number, desk: TheDesk) -> Job:
    found = get_job(desk.store, job)
    if found is None or found.kind != audits.KIND:
        raise HTTPException(
            404, f"There is no audit {job}. Old ones are cleared, but their threads stay under Threads."
        )
    return found


TheCase = Annotated[Case, Depends(_case)]
TheJob = Annotated[Job, Depends(_job)]
