import io
import json
import re
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import delete, update

from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import load_fixture, pages
from auditor.store import open_store
from auditor.store.tables.jobs import JobRow
from auditor.store.tables.reviews import StandingRow
from tests.review.cases import DEMO, FERRY, SIGNAL_BOX, SPAR, edited
from tests.web.desks import Staff, running, soup, until, words

TABS = ("", "/posts", "/posts/5", "/copies", "/roster", "/record", "/draft")
LOGIN = '<html><body><form><input type="password"></form></body></html>'


def test_pasted_text_is_audited_and_its_supplier_recorded(desk):
    desk.send_form("/account/name", name="Référée Wren")
    (text,) = pages(replace(FERRY, platform="gaia-text"))
    assert "2 errors for staff to look at" in words(desk.audit(text))
    assert "pasted text, supplied by Référée Wren" in words(desk.get("/threads/1/copies"))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Nothing was given"),
        ("auditor.toml", "That is not a link"),
        ("file:///thread.html", "That is not a link"),
        ("ftp://forum.test/thread/1", "is not a web address"),
        ("https://forum.test/thread/1 https://forum.test/thread/2", "one link at a time"),
    ],
)
def test_what_is_no_thread_is_refused_and_stays_in_the_box(desk, text, said):
    answer = desk.audit(text)
    assert (answer.status_code, soup(answer).textarea.text) == (400, text)
    assert said in words(answer)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(LOGIN), "signed in, and send its pages with the desk's bookmark"),
        (Reply(status=403), "send its pages with the desk's bookmark"),
        (Reply(status=404), "check the link"),
    ],
)
def test_a_failure_says_what_to_do_on_the_desk_and_can_be_tried_again(desk, forum, reply, said):
    forum.replies[page_path(SPAR)] = reply
    failed = words(desk.audit(forum.publish(SPAR)))
    assert said in failed
    assert "--" not in failed
    forum.replies.clear()
    desk.send_form("/audits/1/again")
    assert until(lambda: "Nothing wrong in any turn" in words(desk.get("/audits/1")))


def test_no_report_advises_a_command_line_option(desk, forum):
    hidden = replace(
        SPAR, posts=tuple(replace(one, body=re.sub(r"\]\d+\[/roll", "]?[/roll", one.body)) for one in SPAR.posts)
    )
    story = replace(FERRY, id=1, posts=FERRY.posts[-1:])
    staffless = [load_fixture(path) for path in sorted(DEMO.glob("*-one-slip.toml"))]
    asked = [*((fixture, "") for fixture in (hidden, story, *staffless)), (FERRY, "termina"), (story, "fallen-grid")]
    for fixture, rules in asked:
        report = words(desk.audit(forum.publish(fixture), rules=rules))
        assert "About this report" in report
        assert not re.search(r"--[a-z]|auditor (inspect|rules)", report), fixture.title


def test_downloads_advise_the_desk_and_json_is_as_at_the_terminal(desk, forum):
    desk.audit(forum.publish(replace(FERRY, posts=FERRY.posts[-1:])))
    archive = zipfile.ZipFile(io.BytesIO(desk.get("/threads/1/evidence.zip").content))
    reports = [desk.get(f"/threads/1/download?format={kind}").text for kind in ("html", "text", "bbcode")]
    for report in (*reports, *(archive.read(name).decode() for name in ("report.html", "report.txt"))):
        assert "top of the desk" in " ".join(report.split())
        assert not re.search(r"--(rules|staff|output)", report)
    assert "--rules" in desk.get("/threads/1/download?format=json").text


@pytest.mark.parametrize("redirected", [False, True])
def test_a_link_reaches_no_private_host_that_the_settings_leave_out(desk, forum, redirected):
    with Forum() as private:
        link = private.publish(SPAR)
        forum.replies[page_path(SPAR)] = Reply(status=302, headers={"Location": link})
        failed = words(desk.audit(forum.origin + page_path(SPAR) if redirected else link))
        assert "private" in failed
        assert private.requests == []


def test_forum_text_and_staffs_own_stay_text_on_every_page(desk, forum):
    markup = '"><img src=x id=planted></textarea><script>alert(1)</script>'
    posts = tuple(replace(post, author=post.author + markup, body=f"{post.body}\n{markup}") for post in FERRY.posts)
    hostile = replace(FERRY, title=markup, posts=posts)
    desk.audit(forum.publish(edited(hostile, 5, "Sparks", "Embers")))
    action = soup(desk.audit(forum.publish(hostile))).select_one(".decide form")["action"]
    desk.send_form(action, copy="2", ruling="confirm", reason=markup)
    for path in ("/", "/queue", "/threads", f"/threads?find={markup}", *(f"/threads/1{tab}" for tab in TABS)):
        shown = soup(desk.get(path))
        assert "planted" in shown.get_text(), path
        assert not shown.select("#planted, body script, [style]"), path


def test_the_downloads_are_files_and_hold_the_rulings(desk, forum):
    action = soup(desk.audit(forum.publish(FERRY))).select_one(".decide form")["action"]
    desk.send_form(action, copy="1", ruling="dismiss", reason="A house rule")
    assert "[b]Dismissed[/b]: " in soup(desk.get("/threads/1")).select_one(".dismissed textarea").text
    report, evidence = desk.get("/threads/1/download"), desk.get("/threads/1/evidence.zip")
    assert {answer.headers["Content-Disposition"].partition(";")[0] for answer in (report, evidence)} == {"attachment"}
    assert "A house rule" in report.text
    archive = zipfile.ZipFile(io.BytesIO(evidence.content))
    assert json.loads(archive.read("report.json"))["decisions"][0]["reason"] == "A house rule"
    assert "copy-1/page-1.txt" in archive.namelist()


def test_the_queue_puts_changed_evidence_and_altered_results_first(desk, forum):
    desk.audit(forum.publish(FERRY))
    desk.audit(forum.publish(SIGNAL_BOX, later=False))
    desk.audit(forum.publish(SIGNAL_BOX))
    desk.audit(forum.publish(replace(SPAR, posts=SPAR.posts[:1])))
    assert [heading.text for heading in soup(desk.get("/queue")).select("h2")] == [
        "Changed evidence",
        "Altered results",
        "A life is at stake",
        "Errors",
        "Not checked in full",
        "Ready to grade",
    ]


def test_threads_stored_before_there_was_a_desk_join_the_queue(data, forum):
    with running(data) as desk:
        desk.audit(forum.publish(FERRY))
        with desk.store.session(writing=True) as session:
            session.exec(delete(StandingRow))
        assert "Not replayed yet" in words(desk.get("/queue"))
    with running(data) as desk:
        assert until(lambda: "Altered results" in words(desk.get("/queue")))


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_an_audit_survives_a_restart(data, forum, stop):
    link, asked, go_on = forum.publish(SPAR), threading.Event(), threading.Event()
    forum.replies[page_path(SPAR)] = lambda _request: (asked.set(), go_on.wait(60), Reply(status=404))[-1]
    command = [sys.executable, "-m", "auditor", "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            with Staff(server.stdout.readline().split()[-1]) as staff:
                staff.send_form("/audits", text=link)
            assert asked.wait(60)
        finally:
            getattr(server, stop)()
        assert server.communicate()[1] == ""
    forum.replies.clear()
    go_on.set()
    if stop == "kill":  # rather than wait for the dead worker's lease to run out
        with open_store(data) as store, store.session(writing=True) as session:
            session.exec(update(JobRow).values(touched_at=datetime.now(UTC) - timedelta(minutes=5)))
    with running(data) as desk:
        assert until(lambda: "Nothing wrong in any turn" in words(desk.get("/audits/1")))


@pytest.mark.parametrize("kind", ["url", "text", "pages"])
def test_a_program_submits_polls_and_fetches(desk, forum, kind):
    given = {"url": forum.publish(FERRY), "text": pages(replace(FERRY, platform="gaia-text"))[0], "pages": pages(FERRY)}
    submitted = desk.post("/api/v1/audits", json={kind: given[kind], "rules": "hivestuck"})
    assert submitted.status_code == 202
    report = desk.get(until(lambda: desk.get(submitted.headers["Location"]).json()["report"])).json()
    assert (report["schema"], report["status"], len(report["findings"])) == (1, "findings", 2)


@pytest.mark.parametrize(
    "body",
    [{}, {"url": "x y"}, {"url": 5}, {"link": "x"}, {"text": "a b", "rules": "chess"}, {"text": "a", "pages": ["b"]}],
)
def test_a_programs_mistake_is_answered_in_json(desk, body):
    answer = desk.post("/api/v1/audits", json=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_a_failed_audit_is_polled_as_failed(desk):
    desk.post("/api/v1/audits", json={"text": "no posts here"})
    ended = until(lambda: (job := desk.get("/api/v1/audits/1").json())["error"] and job)
    assert (ended["state"], ended["report"]) == ("failed", None)


@pytest.mark.parametrize("path", ["/threads/9", "/threads/x", f"/threads/{10**30}", "/audits/9", "/queue?at=0"])
def test_an_address_that_leads_nowhere_gets_a_page(desk, path):
    answer = desk.get(path)
    assert (answer.status_code, soup(answer).h1.text) == (404, "Not found")


def test_mistyped_settings_are_shown_and_need_no_restart(desk, data, forum):
    settings = (data / "auditor.toml").read_text()
    (data / "auditor.toml").write_text("dealy = 0")
    assert "Did you mean delay?" in words(desk.audit(forum.publish(SPAR)))
    (data / "auditor.toml").write_text(settings)
    assert "Nothing wrong" in words(desk.audit(forum.publish(SPAR)))
