"""Runs a command. Whatever goes wrong becomes one line and exit code 2, since code 1 means "findings"."""

import contextlib
import io
import os
import sys
from collections.abc import Sequence

import typer

from auditor.cli.app import app
from auditor.cli.output import tell
from auditor.errors import AuditorError, explain_fault

NO_REPORT = 2
INTERRUPTED = 130  # what typer returns for Ctrl-C


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy code page lacks most of what players type
    try:
        return _run(arguments)
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("AUDITOR_DEBUG"):
            raise
        _settle_stdout()
        tell(f"auditor: {_explain(error)}")
        return NO_REPORT


def _run(arguments: Sequence[str] | None) -> int:
    try:
        code = app(arguments, prog_name="auditor", standalone_mode=False)
    except SystemExit as stop:
        # typer and rich both answer a closed pipe with exit code 1.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    if code == INTERRUPTED:
        raise KeyboardInterrupt
    sys.stdout.flush()
    return code if isinstance(code, int) else 0


def _explain(error: BaseException) -> str:
    match error:
        case AuditorError():
            return str(error)
        case typer.TyperException():
            command = getattr(getattr(error, "ctx", None), "command_path", "auditor")
            return f"{error.format_message().replace('Value error, ', '')} See: {command} --help"
        case KeyboardInterrupt() | typer.Abort():
            return "Stopped before the end. Run the command again to start over."
        case BrokenPipeError():
            return "The output was closed before the end. Use --output FILE to keep the whole report."
        case OSError(strerror=str(cause)):
            return f"{cause}: {error.filename or 'the output'}. Check that it can be read and written, then try again."
    return explain_fault(error)


def _settle_stdout() -> None:
    """Python flushes again as it exits, and would add its own complaint and exit code."""
    try:
        sys.stdout.flush()
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
