"""What a forum shows in place of a page: a check against bots, a login, an error or a notice that it is down."""

import re

from auditor.sources.document import Document, text_of, texts_in
from auditor.sources.errors import HostRefusesError, MaintenanceError, NotAThreadError, WallError
from auditor.sources.platforms.proboards import panels
from auditor.sources.text import one_line

SAVE_IT = "open the thread in your browser, save each page (Ctrl+S) and audit the saved files"
LOG_IN = (
    "pass --cookies with a cookies.txt from a logged-in browser, or save the pages from that browser and audit those"
)
MAY_BE_DOWN = "If the link is right, the forum may be down for maintenance: try again later."
_CHALLENGE = re.compile(r"POW_CHALLENGE_DATA|_cf_chl_opt|cf-browser-verification|<title>\s*Just a moment")
_CAPTCHA = re.compile(r"captcha|verify (?:that )?you are (?:a )?human|checking your browser", re.IGNORECASE)
_DOWN = re.compile(
    r"\b(?:(?:down|closed|offline|unavailable) for|under|undergoing|performing) (?:\w+ ){0,2}maintenance\b"
    r"|\btemporarily (?:down|offline|unavailable)\b|\bbe back (?:soon|shortly)\b",
    re.IGNORECASE,
)
_DOWN_HEADING = re.compile(r"(?:(?:site|forum|server|scheduled) )?maintenance(?= ?(?:$|[-–|:!.]))", re.IGNORECASE)
_MAINTENANCE_MODE = re.compile(r"\bmaintenance mode\b", re.IGNORECASE)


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
        if "maintenance" in reason.lower():
            raise _down(reason)
        if re.search(r"log ?in|register|permission|password", reason, re.IGNORECASE):
            raise WallError(f'The forum shows this page only to some members ("{reason}"): {LOG_IN}.')
        raise NotAThreadError(f'The forum shows an error in place of the thread ("{reason}"): check the link.')


def raise_if_walled(document: Document, known: bool) -> None:
    """Only for a page that shows nothing else: ordinary ones have login forms and speak of captchas too."""
    words = one_line(" ".join(text for _, text in texts_in(document.root)))
    headings = (text_of(heading) for tag in ("title", "h1", "h2") for heading in document.all(tag))
    # A forum that is down may still offer its staff a login, and a login page may announce next week's maintenance.
    if notice := _MAINTENANCE_MODE.search(words) or next(filter(None, map(_DOWN_HEADING.match, headings)), None):
        raise _down(notice[0])
    if any(field.get("type") == "password" for field in document.all("input")):
        raise WallError(f"This page asks for a login and shows no thread: {LOG_IN}.")
    if notice := _DOWN.search(words):
        raise _down(notice[0])
    if not known and len(document.elements) < 200 and _CAPTCHA.search(document.html):
        raise challenge()


def _down(notice: str) -> MaintenanceError:
    return MaintenanceError(f'The forum seems to be down for maintenance ("{notice}"): try again later.')
