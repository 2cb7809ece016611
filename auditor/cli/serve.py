"""`auditor serve`: the desk, its worker and the nightly scans."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import workspace_in
from auditor.cli.output import log_warnings, tell

if TYPE_CHECKING:
    from auditor.web.server import Serving

DEFAULT_PORT = 8765

Host = Annotated[
    str, typer.Option("--host", metavar="ADDRESS", help="Where to listen. Any but this computer's needs accounts.")
]
Port = Annotated[int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes any port that is free.")]
Open = Annotated[bool, typer.Option("--open", help="Open the desk in your browser.")]


def serve(
    host: Host = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    data: options.Data = None,
    delay: options.Delay = None,
    open_browser: Open = False,
) -> None:
    """Run the staff desk, with its background audits and the nightly scans, until Ctrl-C."""
    from auditor.web.server import serving

    with workspace_in(data, delay) as workspace, serving(workspace, host, port) as desk:
        run_desk(desk, open_browser)


def run_desk(desk: "Serving", open_browser: bool) -> None:
    import signal
    import threading
    import webbrowser

    log_warnings()
    typer.echo(f"The desk is at {desk.origin}/\nLeave this window open. Ctrl-C stops it.")
    if desk.unencrypted:
        tell("Passwords cross the network unencrypted. Put the desk behind https, and set url under [desk].")
    if open_browser:  # a browser that runs in the terminal would otherwise hold the desk up
        threading.Thread(target=webbrowser.open, args=(f"{desk.origin}/",), daemon=True).start()
    # uvicorn raises the signal again once it has stopped, and the worker has yet to hand its jobs back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        desk.run()
