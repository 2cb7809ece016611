"""What the scans told the overseers."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.exceptions import HTTPException

from auditor.delivery import send_waiting
from auditor.digests import Digest, get_digest, listed_digest, mail_html, recent_digests
from auditor.digests.headlines import SUBJECT_START
from auditor.digests.table import IN_OUTBOX
from auditor.web.desk import Desk, TheDesk
from auditor.web.forms import Posted
from auditor.web.pages import download, page, see
from auditor.web.paging import Paged
from auditor.web.routes.lookup import Number

MOST_LISTED = 2000

router = APIRouter(prefix="/digests")


@router.get("")
def overview(request: Request, desk: TheDesk, at: Annotated[int, Query(ge=1)] = 1) -> Response:
    digests = recent_digests(desk.store, MOST_LISTED)
    unsent = [one for one in digests if one.state in IN_OUTBOX]
    return page(request, "digests", paged=Paged.of(digests, at), unsent=unsent, prefix=f"{SUBJECT_START} ")


@router.post("/send")
def send(desk: TheDesk, _form: Posted) -> Response:
    send_waiting(desk.workspace)
    return see("/digests")


@router.get("/{number}")
def one(request: Request, desk: TheDesk, number: Number) -> Response:
    return page(request, "digest", digest=_digest(desk, number, ""), listed=listed_digest(desk.store, number))


@router.get("/{number}/download")
def as_mailed(desk: TheDesk, number: Number) -> Response:
    html = mail_html(_digest(desk, number, desk.origin))
    return download(html.encode(errors="replace"), f"digest-{number}.html", "text/html")


def _digest(desk: Desk, number: int, links_to: str | None) -> Digest:
    digest = get_digest(desk.store, number, links_to)
    if digest is None:
        raise HTTPException(
            404, f"There is no digest {number}. Old ones are cleared, but their findings stay in the queue."
        )
    return digest
