import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.web import collecting
from tests.review.cases import FERRY, SPAR, edited
from tests.web.desks import soup, until, words


@pytest.fixture
def ferry(desk, forum):
    return soup(desk.audit(forum.publish(FERRY)))


def record(desk):
    return [(one["kind"], one["force"]) for one in desk.get("/api/v1/threads/1/report").json()["decisions"]]


def account_of(desk, author):
    return soup(desk.get("/threads/1/draft")).find("option", string=author)["value"]


def test_each_kind_of_decision_is_recorded_and_can_be_undone(desk, ferry):
    post, heron = FERRY.posts[3].id, account_of(desk, "tin heron")
    sent = {
        "reword": {"post": post, "reading": "HP: 17/20", "decisions": "0"},
        "reassign": {"post": post, "account": heron},
        "leave-out": {"post": post},
        "cast": {"account": heron, "role": "fighter", "character": "Pellik"},
        "pin": {"setting": "ongoing_tick", "reading": "reply"},
        "game": {"rules": "termina"},
        "grade": {},
    }
    for kind, fields in sent.items():
        assert desk.send_form(f"/threads/1/{kind}", copy="1", **fields).status_code == 200, kind
    assert record(desk) == [(kind, "stands") for kind in sent]
    for form in soup(desk.get("/threads/1/record")).select("main form"):
        desk.send_form(form["action"])
    assert record(desk) == [(kind, "undone") for kind in sent]
    assert "2 errors for staff to look at" in words(desk.get("/threads/1"))


def test_a_mistyped_decision_records_nothing(desk, ferry):
    post = FERRY.posts[3].id
    mistyped = [
        (ferry.select_one(".decide form")["action"], {"ruling": "dismiss", "reason": " "}),
        (ferry.select_one(".decide form")["action"], {"reason": "Neither button"}),
        ("/threads/1/findings/gone", {"ruling": "dismiss", "reason": "x"}),
        ("/threads/1/reword", {"post": post, "line": "99", "reading": "x"}),
        ("/threads/1/reword", {"post": post, "line": "4", "reading": "HP: 17/20"}),
        ("/threads/1/reword", {"post": post, "line": "0", "reading": "[2d6: 9, 9]"}),
        ("/threads/1/reword", {"post": post, "line": "0", "reading": "five and four"}),
        ("/threads/1/reword", {"post": post, "reading": "Strike [1d100+25: 880]"}),
        ("/threads/1/leave-out", {"post": "gone"}),
        ("/threads/1/cast", {"account": account_of(desk, "tin heron"), "role": "king"}),
        ("/threads/1/pin", {"setting": "ongoing_tick", "reading": "never"}),
        ("/threads/1/game", {"rules": "chess"}),
    ]
    for path, fields in mistyped:
        assert desk.send_form(path, copy="1", decisions="0", **fields).status_code == 400, fields
    assert record(desk) == []


def test_a_second_tab_neither_rewords_another_line_nor_overrules_a_colleague(desk, ferry):
    def in_two_tabs(path, **fields):
        return [desk.send_form(path, copy="1", **fields).status_code for _ in range(2)]

    assert in_two_tabs("/threads/1/reword", post=FERRY.posts[3].id, line="1", reading="", decisions="0") == [200, 400]
    assert in_two_tabs(ferry.select_one(".decide form")["action"], ruling="confirm", reason="Plain") == [200, 400]


def test_the_last_choice_of_game_holds_and_can_be_undone_after_another_audit(desk, forum, ferry):
    def rules():
        return desk.get("/api/v1/threads/1/report").json()["rules"]

    desk.send_form("/threads/1/game", copy="1", rules="halcyon")
    desk.send_form("/threads/1/again")
    until(lambda: "2 copies" in words(desk.get("/threads/1")))
    desk.audit(forum.publish(FERRY), rules="termina")
    assert rules() == "termina"
    for number in (2, 1):
        desk.send_form(f"/threads/1/decisions/{number}/undo")
    assert rules() == "hivestuck"


def test_a_ruling_on_a_page_that_is_out_of_date_does_not_cover_the_edit(desk, forum, ferry):
    action = ferry.select(".decide form")[1]["action"]  # on the damage in post 5
    desk.audit(forum.publish(edited(FERRY, 5, "Takes 5 damage.", "Takes 4 damage.")))
    desk.send_form(action, copy="1", ruling="dismiss", reason="Seen before the edit")
    assert "stands" not in dict(map(reversed, record(desk)))


@pytest.mark.parametrize(
    ("text", "dice", "said"),
    [
        (
            "[font=Georgia]Takes 3 damage. Hits for 5 damage.[/font]\r\nHP: 17/20",
            "2d6 5 5",
            "Nothing would be flagged.",
        ),
        ("Takes 3 damage. Hits for 5 damage.\nHP: 18/20", "2d6: 5, 5", "HP is given as 18, and comes to 17"),
        ("She looked at the sea.", "", "nothing was checked"),
        ("Hits for 5.", "2d6: 5 9", "is not a roll"),
        ("", "", "The draft is empty"),
    ],
)
def test_a_draft_is_checked_and_nothing_is_stored(desk, data, forum, text, dice, said):
    desk.audit(forum.publish(replace(FERRY, posts=FERRY.posts[:3])))
    account = account_of(desk, "Marmalade Static")

    def stored():
        with closing(sqlite3.connect(data / "auditor.db")) as database:
            return [
                row
                for row in database.iterdump()
                if any(table in row[:30] for table in ("copies", "blobs", "standings"))
            ]

    before = stored()
    assert said in words(desk.send_form("/threads/1/draft", account=account, text=text, dice=dice))
    assert stored() == before


def test_a_proboards_draft_with_dice_yet_to_roll_is_never_faulted_for_them(desk, forum):
    *earlier, turn = SPAR.posts[: next(n for n, post in enumerate(SPAR.posts, 1) if "Strike" in post.body) + 1]
    desk.audit(forum.publish(replace(SPAR, posts=tuple(earlier))))
    unrolled = re.sub(r"\d+\[/roll\]", "", turn.body)
    for text in (turn.body, unrolled):
        answer = words(desk.send_form("/threads/1/draft", account=account_of(desk, turn.author), text=text))
        assert "Nothing would be flagged" in answer


def test_a_collected_page_may_not_claim_another_forum(desk):
    html = pages(SPAR, origin="https://real.test")[0]
    claim = '<script>proboards.data([[\'page\', {"thread": {"url": "https://real.test/thread/1"}}]]);</script>'
    address = "https://other.proboards.com" + page_path(SPAR)
    answer = desk.send_form("/collect", {"page": ("p", html.replace("<head>", f"<head>{claim}"))}, address=address)
    assert (answer.status_code, "says that it belongs to real.test" in words(answer)) == (400, True)


def test_collected_pages_are_their_suppliers_alone_and_can_be_discarded(desk):
    desk.send_form("/account/name", name="Wren")
    desk.send_form("/collect", {"page": ("p", pages(SPAR)[0])}, address="https://forum.example" + page_path(SPAR))
    (waiting,) = collecting.collections_of(desk.store, "Wren")
    desk.send_form("/account/name", name="Ash")
    assert desk.send_form("/collect/audit", key=waiting.key).status_code == 400
    desk.send_form("/account/name", name="Wren")
    desk.send_form("/collect/discard", key=waiting.key)
    assert collecting.collections_of(desk.store, "Wren") == []


def test_collected_pages_wait_only_a_day(desk, monkeypatch):
    desk.send_form("/collect", {"page": ("p", pages(SPAR)[0])}, address="https://forum.example" + page_path(SPAR))
    collecting.clear_old_pages(desk.workspace)
    assert SPAR.title in words(desk.get("/browser"))
    monkeypatch.setattr(collecting, "KEPT_FOR", timedelta())
    collecting.clear_old_pages(desk.workspace)
    assert SPAR.title not in words(desk.get("/browser"))


def test_a_reading_pinned_for_the_forum_reaches_the_queue_of_its_later_fights(desk, forum, ferry):
    next_week = datetime.now(UTC) + timedelta(days=7)
    posts = tuple(replace(post, at=next_week + timedelta(hours=n)) for n, post in enumerate(FERRY.posts))
    desk.audit(forum.publish(replace(FERRY, id=5, title="The rematch", posts=posts)))
    assert "The rematch, post 6" not in words(desk.get("/queue"))
    desk.send_form("/threads/1/pin", copy="1", setting="ongoing_tick", reading="reply", onward="yes")
    assert until(lambda: "The rematch, post 6" in words(desk.get("/queue")))
    assert "On another thread: Pinned" in words(desk.get("/threads/2/record"))
