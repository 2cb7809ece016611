"""Every request passes here first, before any of its body is read."""

import getpass
import secrets
from contextlib import suppress
from urllib.parse import quote, unquote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from auditor.sources.addresses import is_loopback, is_web_link
from auditor.sources.options import MEGABYTE
from auditor.web import accounts
from auditor.web.desk import Desk, Visitor
from auditor.web.problems import answer_for

SESSION_COOKIE, NAME_COOKIE = "auditor_session", "auditor_name"
LARGEST_UPLOAD = 64 * MEGABYTE
LARGEST_FORM = MEGABYTE
UPLOAD_PATHS = frozenset({"/audits", "/api/v1/audits", "/collect", "/collect/preview"})
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
}
NEEDS_ACCOUNTS = (
    "This desk has no staff accounts, so it answers only on its own computer, at 127.0.0.1 or localhost. "
    "Whoever runs it can add one with: auditor account add NAME"
)
FROM_ELSEWHERE = "Another site sent this request, so nothing was done. Open the desk, and do it there."
NEEDS_KEY = "Send a key from the desk's Account page, as the header 'Authorization: Bearer KEY'."


class Guard:
    def __init__(self, app: ASGIApp, desk: Desk) -> None:
        self._app, self._desk = app, desk

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        secret = request.cookies.get(SESSION_COOKIE) or secrets.token_urlsafe(32)
        asset = scope["path"].startswith("/static/")
        started = False

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                headers.update(HEADERS | ({"Cache-Control": "no-cache"} if asset else {}))
                if not (asset or request.cookies.get(SESSION_COOKIE) or "set-cookie" in headers):
                    headers["set-cookie"] = with_cookie(Response(), request, SESSION_COOKIE, secret).headers[
                        "set-cookie"
                    ]
            await send(message)

        try:
            turned_away = None if asset else await run_in_threadpool(self._admit, request, secret)
            await (turned_away or self._app)(scope, _capped(request, receive), send_guarded)
        except Exception as error:
            if started:
                raise
            await answer_for(request, error)(scope, receive, send_guarded)

    def _admit(self, request: Request, secret: str) -> Response | None:
        store, path = self._desk.store, request.scope["path"]
        has_accounts = bool(accounts.account_names(store))
        if not has_accounts and (self._desk.public or not _is_local(request)):
            raise HTTPException(403, NEEDS_ACCOUNTS)
        if request.method not in ("GET", "HEAD") and not self._is_own(request):
            raise HTTPException(403, FROM_ELSEWHERE)
        if not has_accounts:
            name = _local_name(request)
        elif path.startswith("/api/"):
            scheme, _, key = request.headers.get("Authorization", "").partition(" ")
            name = (scheme.lower() == "bearer" and accounts.holder_of(store, key.strip(), "key")) or ""
            if not name:
                raise HTTPException(401, NEEDS_KEY, {"WWW-Authenticate": "Bearer"})
        else:
            name = accounts.holder_of(store, secret, "session") or ""
        request.state.visitor = Visitor(name, has_accounts, secret)
        return None if name or path == "/sign-in" else _to_sign_in(request)

    def _is_own(self, request: Request) -> bool:
        """Browsers say where a request comes from. A program says nothing, and no other site can make it ask."""
        if site := request.headers.get("Sec-Fetch-Site"):
            return site in ("same-origin", "none")
        origin = request.headers.get("Origin")
        return (
            origin is None or origin == self._desk.origin or origin.partition("://")[2] == request.headers.get("Host")
        )


def with_cookie(response: Response, request: Request, name: str, value: str) -> Response:
    https = request.scope["scheme"] == "https" or (request.app.state.desk.origin or "").startswith("https:")
    lifetime = accounts.LIFETIMES["session" if name == SESSION_COOKIE else "key"]
    # Lax, so that a bookmarklet on a forum, or a link in a digest, opens the desk signed in.
    response.set_cookie(name, quote(value), int(lifetime.total_seconds()), httponly=True, samesite="lax", secure=https)
    return response


def _is_local(request: Request) -> bool:
    """A page whose name has been pointed at 127.0.0.1 still sends its own name, and a proxy owns up in a header."""
    host = f"http://{request.headers.get('Host', '')}"
    proxied = any(name == "forwarded" or name.startswith(("x-forwarded-", "x-real-ip")) for name in request.headers)
    return is_web_link(host) and urlsplit(host).username is None and is_loopback(host) and not proxied


def _local_name(request: Request) -> str:
    if chosen := unquote(request.cookies.get(NAME_COOKIE, "")).strip():
        return chosen[: accounts.LONGEST_NAME]
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return "staff"


def _to_sign_in(request: Request) -> Response:
    if request.method != "GET":
        raise HTTPException(401, "You are no longer signed in, so nothing was done. Sign in, then send it again.")
    if "HX-Request" in request.headers:
        return Response(headers={"HX-Refresh": "true"})
    wanted = f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}".removesuffix("?")
    return RedirectResponse(f"/sign-in?next={quote(wanted, safe='/')}", 303)


def _capped(request: Request, receive: Receive) -> Receive:
    most = LARGEST_UPLOAD if request.scope["path"] in UPLOAD_PATHS else LARGEST_FORM
    declared = request.headers.get("Content-Length", "")
    received = 0

    async def receive_capped() -> Message:
        nonlocal received
        if not (declared.isdecimal() and int(declared[:18]) > most):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= most:
                return message
        advice = "Save the pages as HTML only, without their pictures." if most == LARGEST_UPLOAD else "Shorten it."
        raise HTTPException(413, f"That is more than the {most // MEGABYTE} MB that the desk takes at once. {advice}")

    return receive_capped
