"""`auditor worker`: the desk's background work, without the desk."""

import signal
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import workspace_in
from auditor.cli.output import log_warnings, tell


def worker(
    data: options.Data = None,
    delay: options.Delay = None,
    threads: Annotated[
        int | None, typer.Option("--threads", metavar="N", min=1, max=12, help="How many forums to read at once.")
    ] = None,
) -> None:
    """Scan on schedule, and share the work of other workers, until stopped."""
    from auditor.jobs.duties import CHORES, HANDLERS
    from auditor.jobs.worker import THREADS, Worker
    from auditor.scanning.schedule import next_scan_at

    log_warnings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # systemd stops it as Ctrl-C does
    with suppress(KeyboardInterrupt), workspace_in(data, delay) as workspace:
        due = next_scan_at(workspace.settings().scan, datetime.now(UTC))
        night = f"The next scan is due at {due:%H:%M %Z on %d %b}." if due else "The nightly scan is off."
        with Worker(workspace, HANDLERS, CHORES, threads or THREADS):
            tell(f"Working on {workspace.store.database.name}. {night} Ctrl-C stops it.")
            while True:
                time.sleep(1)
