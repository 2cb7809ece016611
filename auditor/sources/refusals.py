"""What a forum shows in place of a page: a check against bots, a login or an error."""

import re

from auditor.sources.document import Document, text_of
from auditor.sources.errors import HostRefusesError, NotAThreadError, WallError
from auditor.sources.platforms.proboards import panels

SAVE_IT = "open the thread in your browser, save each page (Ctrl+S) and audit the saved files"
LOG_IN = (
    "pass --cookies with a cookies.txt from a logged-in browser, or save the pages from that browser and audit those"
)
_CHALLENGE = re.compile(r"POW_CHALLENGE_DATA|_cf_chl_opt|cf-browser-verification|<title>\s*Just a moment")
_CAPTCHA = re.compile(r"captcha|verify (?:that )?you are (?:a )?human|checking your browser", re.IGNORECASE)


def is_challenge(html: str) -> bool:
    return bool(_CHALLENGE.search(html))


def challenge() -> HostRefusesError:
    return HostRefusesError(
        f"The forum answered with a check against bots, which the auditor never gets round: {SAVE_IT}."
    )


def raise_if_refused(document: Document) -> None:
    if is_challenge(document.html):
        raise challenge()
    for box in panels(document, "error"):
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
