"""The ways in which reading a page fails. Each says how much else is still worth asking for."""

from auditor.errors import SourceError
from auditor.thread import Page


class HostDownError(SourceError):
    """The host failed or gave no answer, which says nothing about the page."""


class NotAThreadError(SourceError):
    """A page that holds no thread. It carries the page, for a bug report."""

    page: Page | None = None


class MaintenanceError(NotAThreadError, HostDownError):
    """The host answered, but only to say that it is down."""


class WallError(NotAThreadError):
    """The forum turned us away from this thread or board, so no more of it is asked for."""


class HostRefusesError(WallError):
    """The host turns this program away as a whole, so none of its other threads should be asked for either."""
