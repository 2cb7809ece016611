"""The site and its worker, in one process."""

import errno
import mimetypes
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import uvicorn

from auditor.errors import SettingsError
from auditor.jobs.duties import CHORES, HANDLERS
from auditor.jobs.standings import add_refresh
from auditor.jobs.worker import Worker
from auditor.sources.addresses import is_loopback
from auditor.web.accounts import account_names
from auditor.web.app import create_app
from auditor.web.collecting import clear_old_pages
from auditor.web.desk import Desk
from auditor.workspace import Workspace

CLOSING_SECONDS = 3


@dataclass(frozen=True)
class Serving:
    origin: str
    unencrypted: bool  # other computers can reach it, and no https address is set
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        """Until Ctrl-C, or until `stop` is called from another thread."""
        self.server.run([self.listener])

    def stop(self) -> None:
        self.server.should_exit = True


@contextmanager
def serving(
    workspace: Workspace, host: str, port: int, examples: tuple[tuple[str, str], ...] = ()
) -> Iterator[Serving]:
    """The port is open and the worker at work on entry. Port 0 takes any that is free."""
    named = f"[{host}]" if ":" in host else host
    given = workspace.settings().desk.origin
    exposed = not is_loopback(f"http://{named}")
    public = exposed or (given is not None and not is_loopback(given))
    if public and not account_names(workspace.store):
        raise SettingsError(
            f"A desk at {named if exposed else given} can be reached from other computers, so it needs staff "
            "accounts. Add one with: auditor account add NAME"
        )
    # Windows takes these from its registry, where they are often wrong, and browsers are told not to guess.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    with _listener(host, port) as listener, Worker(workspace, HANDLERS, [*CHORES, clear_old_pages]) as worker:
        if workspace.store.threads():
            worker.queue.offer(add_refresh(workspace.store))
        app = create_app(Desk(workspace, worker.queue.offer, public, given, examples))
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        origin = f"http://{'localhost' if host in ('0.0.0.0', '::') else named}:{listener.getsockname()[1]}"
        yield Serving(origin, public and not (given or "").startswith("https:"), uvicorn.Server(config), listener)


def _listener(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SettingsError(
                f"Port {port} is in use, perhaps by a desk that is already running. Open that one, or choose "
                f"another port, as in --port {port + 1}"
            ) from error
        cause = getattr(error, "strerror", None) or error
        raise SettingsError(f"Cannot listen on {host}, port {port} ({cause}). Check --host and --port.") from error
