"""One digest for each overseer after each scan."""

from auditor.digests.layout import mail_html, plain_text
from auditor.digests.shape import Banner, Digest, Entry, Figure, Kind, Link, Section
from auditor.digests.table import Listed, State, get_digest, listed_digest, recent_digests
from auditor.digests.writing import write_digests

__all__ = [
    "Banner",
    "Digest",
    "Entry",
    "Figure",
    "Kind",
    "Link",
    "Listed",
    "Section",
    "State",
    "get_digest",
    "listed_digest",
    "mail_html",
    "plain_text",
    "recent_digests",
    "write_digests",
]
