"""Check my post."""

from fastapi import APIRouter, Request, Response

from auditor.errors import RequestError
from auditor.reporting.findings import cards
from auditor.reporting.posts import PostLinks
from auditor.web.desk import TheDesk
from auditor.web.drafting import check_draft
from auditor.web.forms import Posted
from auditor.web.pages import page
from auditor.web.post_views import shown_posts
from auditor.web.routes.lookup import TheCase

router = APIRouter(prefix="/threads/{thread}/draft")


@router.get("")
def blank(request: Request, case: TheCase) -> Response:
    fighters = {one.account for one in case.audit.roster if one.role == "fighter"}
    # Whoever has waited longest is likeliest to be next.
    latest = dict.fromkeys(post.account for post in reversed(case.audit.thread.posts) if post.author in fighters)
    typed = {"account": next(reversed(latest), ""), "text": "", "dice": ""}
    return page(request, "draft", case=case, typed=typed, post=None, problem="")


@router.post("")
def check(request: Request, case: TheCase, desk: TheDesk, form: Posted) -> Response:
    typed = {"account": form.text("account"), "text": form.text("text"), "dice": form.line("dice")}
    template = "draft-result" if "HX-Request" in request.headers else "draft"
    try:
        checked = check_draft(desk.store, case.audit, **typed)
    except RequestError as error:
        return page(request, template, 400, case=case, typed=typed, post=None, problem=str(error))
    post, found = shown_posts(checked.audit, [checked.result])[0], cards(checked.findings, PostLinks(checked.audit))
    return page(request, template, case=case, typed=typed, post=post, findings=found, problem="")
