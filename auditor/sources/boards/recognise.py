"""A page as one page of a board; or why it is not one."""

from auditor.errors import SourceError
from auditor.sources.boards import gaia, proboards
from auditor.sources.boards.listing import Listing
from auditor.sources.document import Document
from auditor.sources.platforms.proboards import recognises
from auditor.sources.refusals import LOG_IN, MAY_BE_DOWN, raise_if_refused, raise_if_walled


def read_listing(document: Document, address: str) -> Listing:
    is_proboards = recognises(document)
    if listing := (proboards.read if is_proboards else gaia.read)(document, address):
        return listing
    raise_if_refused(document)
    raise_if_walled(document, known=is_proboards)
    raise SourceError(
        f"This page shows no list of threads: check the link; if the board is private, {LOG_IN}. {MAY_BE_DOWN}"
    )
