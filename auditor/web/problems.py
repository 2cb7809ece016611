"""Whatever goes wrong becomes a page, or JSON for a program, that names the cause and the way out."""

import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from auditor.errors import AuditorError, SettingsError, StoreError, explain_fault
from auditor.reporting.advice import for_desk
from auditor.web.accounts import ThrottledError
from auditor.web.pages import page

NO_SUCH_PAGE = "There is no such page on this desk. Check the address, or start from Threads."
TITLES = {401: "Signed out", 403: "Not allowed", 404: "Not found", 413: "Too large", 500: "Something broke"}

log = logging.getLogger(__name__)


def answer_for(request: Request, error: Exception) -> Response:
    api = request.scope["path"].startswith("/api/")
    status, message = _explained(error, api=api)
    if api:
        response: Response = JSONResponse({"error": message}, status)
    else:
        template = "problem-part" if "HX-Request" in request.headers else "problem"
        title = TITLES.get(status, "That did not work")
        response = page(request, template, status, title=title, message=for_desk(message), code=status)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def _explained(error: Exception, *, api: bool) -> tuple[int, str]:
    match error:
        case HTTPException(status_code=404 | 405 as status, detail="Not Found" | "Method Not Allowed"):
            return status, NO_SUCH_PAGE
        case HTTPException():
            return error.status_code, error.detail
        case RequestValidationError() if api:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            return 400, f"{place}: {first['msg']}. Send JSON, as application/json, with the fields in the manual."
        case RequestValidationError():
            return 404, NO_SUCH_PAGE
        case ThrottledError():
            return 429, str(error)
        case StoreError() | SettingsError():
            return 503, str(error)
        case AuditorError():
            return 400, str(error)
    log.error("%s", explain_fault(error), exc_info=error if log.isEnabledFor(logging.DEBUG) else None)
    return 500, explain_fault(error)
