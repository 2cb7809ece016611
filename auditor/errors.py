"""The one tree of errors. A message is one line for a volunteer: the cause, then the way out."""


class AuditorError(Exception):
    """Something that the user can put right."""


class SourceError(AuditorError):
    """No thread could be read from a link, a file or pasted text."""


class SettingsError(AuditorError):
    """The settings or an option are mistyped."""


class StoreError(AuditorError):
    """The stored copies cannot be opened, found or written."""
