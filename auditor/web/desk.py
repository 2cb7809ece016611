"""What every page has to hand: the workspace, the queue of jobs, and who is asking."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Request

from auditor.jobs.table import Job
from auditor.results import Audit
from auditor.review.decisions import Decision
from auditor.reviewing import review
from auditor.store import Store, StoredThread
from auditor.store.decisions import decisions_on
from auditor.workspace import Workspace

AUDITS_REMEMBERED = 8


@dataclass
class Desk:
    workspace: Workspace
    offer: Callable[[Job], None]  # hands a job to the workers
    public: bool = False  # it can be reached from other computers
    origin: str | None = None  # `[desk] url`
    examples: tuple[tuple[str, str], ...] = ()  # in the demo: what to try, and its link
    _remembered: Callable[[str, Hashable, tuple[Decision, ...]], Audit] = field(init=False)

    def __post_init__(self) -> None:
        self._remembered = lru_cache(AUDITS_REMEMBERED)(lambda key, _copies, made: review(self.store, key, made))

    @property
    def store(self) -> Store:
        return self.workspace.store

    def audit_of(self, thread: StoredThread) -> Audit:
        """Going from page to page of one thread replays it once."""
        return self._remembered(thread.key, (thread.number, thread.copies), tuple(decisions_on(self.store, thread.key)))


@dataclass(frozen=True)
class Visitor:
    name: str  # empty until they sign in
    has_accounts: bool
    secret: str  # their cookie

    @property
    def csrf(self) -> str:
        return hashlib.sha256(f"csrf {self.secret}".encode(errors="replace")).hexdigest()


def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def _visitor(request: Request) -> Visitor:
    visitor: Visitor = request.state.visitor
    return visitor


TheDesk = Annotated[Desk, Depends(_desk)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]
