"""The one tree of errors. A message is one line for a volunteer: the cause, then the way out."""

import logging


class AuditorError(Exception):
    """Something that the user can put right."""


class SourceError(AuditorError):
    """No thread could be read from a link, a file or pasted text."""


class SettingsError(AuditorError):
    """The settings or an option are mistyped."""


class RequestError(AuditorError):
    """Something asked of the desk is mistyped, or cannot be done."""


class StoreError(AuditorError):
    """The stored copies cannot be opened, found or written."""


def explained(error: Exception) -> AuditorError:
    """For work that must go on, even when the fault is the auditor's own."""
    if isinstance(error, AuditorError):
        return error
    logging.getLogger(__name__).debug("A fault in the auditor", exc_info=error)
    return AuditorError(explain_fault(error))


def explain_fault(error: BaseException) -> str:
    return (
        f"A fault in the auditor itself stopped it ({type(error).__name__}: {error}). This says nothing about the "
        "thread. Please report it; AUDITOR_DEBUG=1 shows the details."
    )
