"""Which platform a page is from, told from the page itself; or why it is not a thread."""

from dataclasses import replace

from auditor.site import Dice
from auditor.sources.addresses import kind_of
from auditor.sources.bounds import bounded_document
from auditor.sources.document import Document
from auditor.sources.errors import NotAThreadError
from auditor.sources.options import Limits
from auditor.sources.page import ThreadPage
from auditor.sources.platforms import gaia_forum, gaia_guild, proboards
from auditor.sources.refusals import LOG_IN, MAY_BE_DOWN, raise_if_refused, raise_if_walled


def read_page(html: str, address: str | None, dice: Dice) -> ThreadPage:
    document = bounded_document(html, address, Limits())
    platform = next((reader for reader in (proboards, gaia_guild, gaia_forum) if reader.recognises(document)), None)
    page: ThreadPage | None = platform.read(document, dice) if platform else None
    if not page or not page.posts:
        raise_if_refused(document)
    if not page:
        raise _not_a_thread(document, known=platform is not None)
    # The last post of a page that breaks off may have lost its end, and with it a roll.
    return replace(page, posts=page.posts[:-1], cut_off=True) if document.cut_off else page


def _not_a_thread(document: Document, known: bool) -> NotAThreadError:
    if known and _is_listing(document):
        return NotAThreadError("This is a board, a list of threads: open the fight's own thread and use that.")
    raise_if_walled(document, known)
    if known and document.cut_off:
        return NotAThreadError(
            "The page breaks off before its first post: try again, or save it again once it has loaded."
        )
    if known:
        return NotAThreadError(f"This forum page shows no posts: check the link; if the thread is private, {LOG_IN}.")
    if document.address and kind_of(document.address) == "thread":
        return NotAThreadError(
            f"This is not a ProBoards or Gaia Online page, though its link names a thread. {MAY_BE_DOWN}"
        )
    return NotAThreadError(
        "This is not a ProBoards or Gaia Online page, and only those can be read: check the link or file. "
        "For Discord, give copied text or an export as JSON."
    )


def _is_listing(document: Document) -> bool:
    if any(map(document.has, (".threads", ".boards", ".forum-list"))):
        return True
    links = (link.get("href", "") for link in document.all("a"))
    return "viewforum.php" in (document.address or "") or sum("viewtopic.php" in link for link in links) > 2
