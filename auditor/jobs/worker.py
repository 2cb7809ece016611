"""Runs jobs in threads, keeps their leases, and sweeps up after workers that died."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Self

from auditor.errors import explained
from auditor.jobs import table
from auditor.jobs.presence import Presence
from auditor.jobs.queue import Queue
from auditor.jobs.table import Job
from auditor.workspace import Workspace

Handler = Callable[[Workspace, Job], int | None]  # returns the number of the thread that it stored, if any
Chore = Callable[[Workspace], object]

THREADS = 8  # they mostly wait between requests
SWEEP_SECONDS = 2.0
CHORE_SECONDS = 20.0
IDLE_SECONDS = 0.5
REPEAT_SECONDS = 600.0
JOB_PATIENCE, PATIENCE = 1.0, 10.0  # seconds, when told to stop

log = logging.getLogger(__name__)


class Worker:
    """Works from entry to exit. A job may be run more than once, so a handler must be safe to repeat."""

    def __init__(
        self,
        workspace: Workspace,
        handlers: Mapping[str, Handler],
        chores: Sequence[Chore] = (),
        threads: int = THREADS,
        chore_seconds: float = CHORE_SECONDS,
        on_trouble: Callable[[str], None] | None = None,
    ) -> None:
        self._workspace, self._handlers, self._chores, self._count = workspace, handlers, chores, threads
        self._chore_seconds, self._on_trouble = chore_seconds, on_trouble or self._log
        self._logged: dict[str, float] = {}
        self._presence = Presence(workspace.store.database)
        self._name = self._presence.name
        self._running: dict[int, threading.Thread] = {}
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self.queue = Queue(workspace, lambda number: self._guarded(partial(self._run, number)))

    def __enter__(self) -> Self:
        self._presence.__enter__()
        self._guarded(self.sweep)
        # huey's Consumer would take over the process's signals, which belong to the web server.
        for _ in range(self._count):
            self._repeat(self._empty_queue, IDLE_SECONDS)
        self._repeat(self._keep_leases, SWEEP_SECONDS)
        self._repeat(self.sweep, SWEEP_SECONDS)
        self._repeat(self._do_chores, self._chore_seconds)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        stopped = time.monotonic()
        for thread in self._threads:
            # One that is in the middle of a job is soon left behind, and its job handed back.
            patience = JOB_PATIENCE if thread in list(self._running.values()) else PATIENCE
            thread.join(max(0, stopped + patience - time.monotonic()))
        self._guarded(lambda: table.hand_back(self._workspace.store, self._name))
        self.queue.close()
        self._presence.__exit__()

    def sweep(self) -> None:
        for job in table.sweep(self._workspace.store, queue_is_empty=self.queue.is_empty()):
            self.queue.put(job)

    def _empty_queue(self) -> None:
        while not self._stop.is_set() and self.queue.run_next():
            pass

    def _keep_leases(self) -> None:
        self._presence.renew()
        if running := list(self._running):
            table.keep_alive(self._workspace.store, self._name, running)

    def _do_chores(self) -> None:
        for chore in self._chores:
            self._guarded(partial(chore, self._workspace))

    def _run(self, number: int) -> None:
        store = self._workspace.store
        job = None if self._stop.is_set() else table.claim(store, number, self._name)
        if job is None:
            return
        self._running[number] = threading.current_thread()
        try:
            thread, error = self._attempt(job)
        finally:
            self._running.pop(number, None)
        following = table.end(store, number, self._name, thread=thread, error=error)
        if self._stop.is_set():
            return
        if following:
            self.queue.put(following)
        else:
            self.sweep()  # the job may have added others

    def _attempt(self, job: Job) -> tuple[int | None, str | None]:
        try:
            return self._handlers[job.kind](self._workspace, job), None
        except Exception as error:
            return None, str(explained(error))

    def _repeat(self, step: Callable[[], object], pause: float) -> None:
        def loop() -> None:
            while not self._stop.is_set():
                self._guarded(step)
                self._stop.wait(pause)
            self.queue.close()  # one that was left behind has opened it again

        self._threads.append(threading.Thread(target=loop, daemon=True))
        self._threads[-1].start()

    def _guarded(self, step: Callable[[], object]) -> None:
        """A locked database or a mistyped setting must not end the work for good."""
        try:
            step()
        except Exception as error:
            self._on_trouble(str(explained(error)))

    def _log(self, trouble: str) -> None:
        """Every thread meets the same trouble, several times a second."""
        now = time.monotonic()
        self._logged = {said: at for said, at in list(self._logged.items()) if now - at < REPEAT_SECONDS}
        if self._logged.setdefault(trouble, now) == now:
            log.warning("%s", trouble)
