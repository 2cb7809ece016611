"""Staff's decisions. Each is checked against the thread, recorded, and followed by a replay."""

from datetime import UTC, datetime
from typing import Annotated, cast

from fastapi import APIRouter, Depends, Response

from auditor.errors import RequestError
from auditor.games import GAMES
from auditor.jobs.standings import add_refresh
from auditor.reporting.findings import signed
from auditor.results import PostResult
from auditor.review.decisions import Act, Cast, ChooseGame, Grade, Judge, LeaveOut, PinReading, Reassign, Role
from auditor.review.record import ROLES
from auditor.review.rewording import correctable_lines, impossible_roll, rewording
from auditor.sources.text import tidy_line
from auditor.store.decisions import add_decision, undo_decision
from auditor.web.desk import TheDesk, TheVisitor
from auditor.web.forms import Posted
from auditor.web.intake import checked_game, checked_roll
from auditor.web.pages import own_path, see
from auditor.web.routes.lookup import Number, TheCase

MOVED_ON = "The thread has changed since this page was opened, so nothing was recorded. Go back and reload it."
LONGEST_READING, LONGEST_CHARACTER = 5000, 60

router = APIRouter(prefix="/threads/{thread}")


class Deciding:
    def __init__(self, case: TheCase, desk: TheDesk, visitor: TheVisitor, form: Posted) -> None:
        self.case, self.form, self._desk, self._visitor = case, form, desk, visitor

    def record(self, act: Act, then: str) -> Response:
        # The copy that their page showed, so that an edit which they have not seen ends the decision.
        copy = max(1, min(self.form.number("copy"), self.case.copy))
        thread, reason = self.case.thread, self.form.line("reason")
        add_decision(self._desk.store, thread.number, copy, act, reason=reason, by=self._visitor.name, at=_now())
        return self._replayed(f"{self.case.path}{then}", others_too=isinstance(act, PinReading))

    def undo(self, number: int) -> Response:
        undo_decision(self._desk.store, self.case.thread.number, number, by=self._visitor.name, at=_now())
        pinned = any((one.number, one.kind) == (number, PinReading.kind) for one in self.case.audit.record)
        return self._replayed(own_path(self.form.text("next"), f"{self.case.path}/record"), others_too=pinned)

    def post(self) -> PostResult:
        found = next((one for one in self.case.audit.posts if one.post.id == self.form.text("post")), None)
        if found is None:
            raise RequestError(MOVED_ON)
        return found

    def account(self) -> tuple[str, str]:
        account = self.form.text("account")
        if account not in self.case.accounts:
            raise RequestError(MOVED_ON)
        return account, self.case.accounts[account]

    def _replayed(self, path: str, *, others_too: bool) -> Response:
        self._desk.audit_of(self.case.thread)  # now, so that the queue shows it at once
        if others_too:
            self._desk.offer(add_refresh(self._desk.store))
        return see(path)


Decide = Annotated[Deciding, Depends()]


@router.post("/findings/{key}")
def judge(key: str, decide: Decide) -> Response:
    audit, upheld = decide.case.audit, {"confirm": True, "dismiss": False}.get(decide.form.text("ruling"))
    finding = next((one for one in (*audit.findings, *audit.dismissed) if one.key == key), None)
    if finding is None:
        raise RequestError(MOVED_ON)
    if finding.ruling:
        raise RequestError(f"This was ruled on meanwhile, so nothing was recorded. {signed(finding.ruling)}")
    if upheld is None:
        raise RequestError("Go back, and press Confirm or Dismiss.")
    if not decide.form.line("reason"):
        raise RequestError("A ruling needs a reason, for whoever reads the record later. Go back and give one.")
    return decide.record(Judge(finding.post_id, key, upheld, finding.rule, finding.message), f"#finding-{key}")


@router.post("/reword")
def reword(decide: Decide) -> Response:
    result = decide.post()
    post, line = result.read_as or result.post, decide.form.number("line") if decide.form.text("line") else None
    # Any decision made since may have moved the lines.
    seen = decide.form.number("copy"), decide.form.text("decisions")
    lines = [one.text for one in correctable_lines(post)]
    if seen != (decide.case.copy, decide.case.decisions) or (line is not None and line >= len(lines)):
        raise RequestError(MOVED_ON)
    words = "" if line is None else lines[line]
    reading = tidy_line(" ".join(decide.form.text("reading").splitlines()))
    if len(reading) > LONGEST_READING:
        raise RequestError(f"The line is over {LONGEST_READING:,} characters. Go back and shorten it.")
    if post.roll and line == 0 and reading:
        reading = str(checked_roll(reading))
    if roll := impossible_roll(words, reading):
        raise RequestError(f"Those dice cannot give {roll}. The figure is the total, modifier included. Go back.")
    if reading == words:
        raise RequestError("The line is as it was, so nothing was recorded. Go back, and change it to what was meant.")
    return decide.record(rewording(post, words, reading, lines[:line].count(words)), f"/posts/{result.number}")


@router.post("/leave-out")
def leave_out(decide: Decide) -> Response:
    result = decide.post()
    return decide.record(LeaveOut(result.post.id), f"/posts/{result.number}")


@router.post("/reassign")
def reassign(decide: Decide) -> Response:
    result = decide.post()
    return decide.record(Reassign(result.post.id, *decide.account()), f"/posts/{result.number}")


@router.post("/cast")
def recast(decide: Decide) -> Response:
    role = decide.form.text("role")
    character = decide.form.line("character") if role == "fighter" else ""
    if role not in ROLES:
        raise RequestError("Go back, and choose one of the roles in the list.")
    if len(character) > LONGEST_CHARACTER:
        raise RequestError(f"A character's name may have up to {LONGEST_CHARACTER} characters. Go back and shorten it.")
    return decide.record(Cast(*decide.account(), cast(Role, role), character), "/roster")


@router.post("/pin")
def pin(decide: Decide) -> Response:
    game, key, reading = decide.case.audit.rules, decide.form.text("setting"), decide.form.text("reading")
    if game is None or not any(one.key == key and reading in one.readings for one in GAMES[game].settings):
        raise RequestError("Go back, and choose one of the readings in the list.")
    onward = bool(decide.form.text("onward")) and not decide.case.audit.thread.transcript
    return decide.record(PinReading(game, key, reading, onward), f"/roster#setting-{key}")


@router.post("/game")
def choose_game(decide: Decide) -> Response:
    game = checked_game(decide.form.text("rules"))
    if game is None:
        raise RequestError("Go back, and choose one of the games in the list.")
    return decide.record(ChooseGame(game), "")


@router.post("/grade")
def grade(decide: Decide) -> Response:
    return decide.record(Grade(), "#fights")


@router.post("/decisions/{number}/undo")
def undo(number: Number, decide: Decide) -> Response:
    return decide.undo(number)


def _now() -> datetime:
    return datetime.now(UTC)
