"""Which platform a page is from, told from the page itself; or why it is not a thread."""

import re
from dataclasses import replace

from auditor.site import Dice
from auditor.sources.bounds import bounded_document
from auditor.sources.document import Document, classes_of, text_of
from auditor.sources.options import Limits
from auditor.sources.page import HostRefusesError, NotAThreadError, ThreadPage, WallError
from auditor.sources.platforms import gaia_forum, gaia_guild, proboards

SAVE_IT = "open the thread in your browser, save each page (Ctrl+S) and audit the saved files"
LOG_IN = (
    "pass --cookies with a cookies.txt from a logged-in browser, or save the pages from that browser and audit those"
)
_CHALLENGE = re.compile(r"POW_CHALLENGE_DATA|_cf_chl_opt|cf-browser-verification|<title>\s*Just a moment")
_CAPTCHA = re.compile(r"captcha|verify (?:that )?you are (?:a )?human|checking your browser", re.IGNORECASE)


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


def is_challenge(html: str) -> bool:
    return bool(_CHALLENGE.search(html))


def challenge() -> HostRefusesError:
    return HostRefusesError(
        f"The forum answered with a check against bots, which the auditor never gets round: {SAVE_IT}."
    )


def raise_if_refused(document: Document) -> None:
    if is_challenge(document.html):
        raise challenge()
    for box in document.all(".error"):
        if "container" in classes_of(box):
            reason = text_of(document.first(".content", document.inside(box)))[:200]
            if re.search(r"log ?in|register|permission|password", reason, re.IGNORECASE):
                raise WallError(f'The forum shows this page only to some members ("{reason}"): {LOG_IN}.')
            raise NotAThreadError(f'The forum shows an error in place of the thread ("{reason}"): check the link.')


def raise_if_walled(document: Document, known: bool) -> None:
    """Only for a page that shows nothing else: ordinary ones have login forms and speak of captchas too."""
    if any(field.get("type") == "password" for field in document.all("input")):
        raise WallError(f"This page asks for a login and shows no thread: {LOG_IN}.")
    if not known and len(document.elements) < 200 and _CAPTCHA.search(document.html):
        raise challenge()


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
    return NotAThreadError(
        "This is not a ProBoards or Gaia Online page, and only those can be read: check the link or file. "
        "For Discord, give copied text or an export as JSON."
    )


def _is_listing(document: Document) -> bool:
    if any(map(document.has, (".threads", ".boards", ".forum-list"))):
        return True
    links = (link.get("href", "") for link in document.all("a"))
    return "viewforum.php" in (document.address or "") or sum("viewtopic.php" in link for link in links) > 2
