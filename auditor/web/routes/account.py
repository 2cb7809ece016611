"""Signing in and out, and the visitor's own name, password and key."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from auditor.errors import RequestError
from auditor.web import accounts
from auditor.web.desk import Desk, TheDesk, TheVisitor
from auditor.web.forms import Posted
from auditor.web.guard import NAME_COOKIE, SESSION_COOKIE, with_cookie
from auditor.web.pages import own_path, page, see

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request, visitor: TheVisitor, wanted: Annotated[str, Query(alias="next")] = "") -> Response:
    if visitor.name:
        return see(own_path(wanted))
    return page(request, "sign-in", wanted=own_path(wanted), name="", problem="")


@router.post("/sign-in")
def sign_in(request: Request, desk: TheDesk, form: Posted) -> Response:
    name, wanted = form.line("name"), own_path(form.text("next"))
    try:
        if accounts.password_fits(desk.store, name, form.text("password"), _client(request)):
            return _signed_in(request, desk, name, wanted)
        status, problem = 400, "That name and password do not match. Whoever runs this desk can set a new password."
    except accounts.ThrottledError as error:
        status, problem = 429, str(error)
    return page(request, "sign-in", status, wanted=wanted, name=name, problem=problem)


@router.post("/sign-out")
def sign_out(desk: TheDesk, visitor: TheVisitor, _form: Posted) -> Response:
    accounts.end_pass(desk.store, visitor.secret)
    response = see("/sign-in")
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/account")
def account(request: Request, changed: bool = False) -> Response:
    return page(request, "account", changed=changed, key=None, shortest=accounts.SHORTEST_PASSWORD)


@router.post("/account/name")
def rename(request: Request, form: Posted) -> Response:
    """Heeded only on a desk with no accounts."""
    return with_cookie(see("/account?changed=1"), request, NAME_COOKIE, accounts.checked_name(form.text("name")))


@router.post("/account/password")
def change_password(request: Request, desk: TheDesk, visitor: TheVisitor, form: Posted) -> Response:
    if not accounts.password_fits(desk.store, visitor.name, form.text("current"), _client(request)):
        raise RequestError("That is not your present password, so nothing was changed. Go back and try again.")
    accounts.set_password(desk.store, visitor.name, form.text("password"))
    return _signed_in(request, desk, visitor.name, "/account?changed=1")


@router.post("/account/key")
def new_key(request: Request, desk: TheDesk, visitor: TheVisitor, _form: Posted) -> Response:
    key = accounts.issue_pass(desk.store, visitor.name, "key")
    return page(request, "account", changed=False, key=key, shortest=accounts.SHORTEST_PASSWORD)


def _signed_in(request: Request, desk: Desk, name: str, wanted: str) -> Response:
    return with_cookie(see(wanted), request, SESSION_COOKIE, accounts.issue_pass(desk.store, name, "session"))


def _client(request: Request) -> str:
    return request.client.host if request.client else ""
