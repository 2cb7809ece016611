from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select, update

from auditor.errors import SettingsError
from auditor.jobs.table import latest_jobs
from auditor.store.tables.desk import AccountRow, AttemptRow, PassRow
from auditor.web import accounts, guard
from auditor.web.app import SUBJECTS
from auditor.web.server import serving
from auditor.workspace import open_workspace
from tests.review.cases import FERRY
from tests.web.desks import PASSWORD, Staff, running, soup, words

ROUTES = [
    (method, route.path.format(thread=1, job=1, number=1, key="k"))
    for subject in SUBJECTS
    for route in subject.router.routes
    for method in route.methods
]


@pytest.fixture
def locked(desk):
    accounts.add_account(desk.store, "Wren", PASSWORD)
    return desk


def age(store, column, days):
    with store.session(writing=True) as session:
        session.exec(update(column.class_).values({column: datetime.now(UTC) - timedelta(days=days)}))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "rebound.test"}, 403),
        ({"Host": "127.0.0.1.rebound.test"}, 403),
        ({"Host": "rebound.test@127.0.0.1"}, 403),
        ({"X-Forwarded-For": "192.0.2.7"}, 403),
    ],
)
def test_without_accounts_only_this_computer_is_answered(desk, headers, status):
    assert desk.get("/threads", headers=headers).status_code == status


@pytest.mark.parametrize(("host", "settings"), [("0.0.0.0", ""), ("127.0.0.1", 'desk.url = "https://desk.test"')])
def test_a_desk_that_others_can_reach_does_not_start_without_accounts(tmp_path, host, settings):
    (tmp_path / "auditor.toml").write_text(settings)
    refused = pytest.raises(SettingsError, match="auditor account add")
    with open_workspace(tmp_path) as workspace, refused, serving(workspace, host, 0):
        pass


def test_a_shared_desk_closes_when_its_last_account_goes(tmp_path):
    (tmp_path / "auditor.toml").write_text('desk.url = "https://desk.test"')
    with open_workspace(tmp_path) as workspace:
        accounts.add_account(workspace.store, "Wren", PASSWORD)
    with running(tmp_path) as desk:
        assert "; Secure" in desk.get("/sign-in").headers["Set-Cookie"]
        accounts.remove_account(desk.store, "wren")
        assert desk.get("/threads").status_code == 403


def test_with_accounts_every_route_but_the_sign_in_needs_one(locked):
    answers = {
        (method, path): locked.request(method, path, data={"csrf": locked.csrf}, follow_redirects=False)
        for method, path in ROUTES
        if path != "/sign-in"
    }
    for (method, path), answer in answers.items():
        to_sign_in = answer.headers.get("Location", "").startswith("/sign-in")
        assert to_sign_in if method == "GET" and "/api/" not in path else answer.status_code == 401, path


def test_every_form_needs_its_token(desk, forum):
    desk.audit(forum.publish(FERRY))
    with Staff(desk.origin) as other:
        foreign = other.csrf
    for method, path in ROUTES:
        if method == "POST" and "/api/" not in path:
            assert desk.post(path, data={"csrf": foreign, "copy": "1"}).status_code == 403, path


@pytest.mark.parametrize(
    "headers", [{"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}, {"Origin": "http://127.0.0.1:1"}]
)
def test_another_site_cannot_post_even_with_the_token(desk, headers):
    assert desk.post("/audits", data={"csrf": desk.csrf, "text": "a b"}, headers=headers).status_code == 403
    assert desk.post("/api/v1/audits", json={"text": "a b"}, headers=headers).status_code == 403
    assert latest_jobs(desk.store, "audit", 1) == []


@pytest.mark.parametrize("path", ["/", "/static/desk.js", "/nowhere", "/api/v1/audits/1"])
def test_every_answer_carries_the_policy(desk, path):
    policy = desk.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_neither_a_password_nor_a_session_is_stored_as_it_is(locked):
    before = locked.get("/sign-in").cookies[guard.SESSION_COOKIE]
    assert "Audit a thread" in words(locked.sign_in())
    with locked.store.session(writing=False) as session:
        assert session.exec(select(AccountRow.password_hash)).one().startswith("$argon2id$")
        assert locked.cookies[guard.SESSION_COOKIE] not in (before, session.exec(select(PassRow.hash)).one())


def test_a_session_expires(locked):
    locked.sign_in()
    age(locked.store, PassRow.expires_at, 1)
    assert locked.get("/queue").url.path == "/sign-in"


@pytest.mark.parametrize("name", ["Wren", "Nobody"])
def test_guessing_is_throttled_for_a_while_whether_or_not_the_name_exists(locked, name):
    tries = [locked.sign_in(name, "a wrong guess").status_code for _ in range(accounts.TRIES_AT_ONE_NAME)]
    assert (set(tries), locked.sign_in(name).status_code) == ({400}, 429)
    age(locked.store, AttemptRow.made_at, 1)
    assert locked.sign_in().url.path == "/"


def test_a_strangers_guesses_do_not_lock_the_owner_out(locked):
    for _ in range(accounts.TRIES_AT_ONE_NAME):
        accounts.password_fits(locked.store, "Wren", "a wrong guess", "192.0.2.7")
    assert locked.sign_in().url.path == "/"


@pytest.mark.parametrize("wanted", ["//other.test", "https://other.test", "/\\other.test", "/\t/other.test"])
def test_signing_in_never_leads_off_the_desk(locked, wanted):
    fields = {"csrf": locked.csrf, "name": "Wren", "password": PASSWORD, "next": wanted}
    assert locked.post("/sign-in", data=fields, follow_redirects=False).headers["Location"] == "/"


def test_a_new_password_signs_other_browsers_out(locked):
    with Staff(locked.origin) as other:
        other.sign_in()
        locked.sign_in()
        assert locked.send_form("/account/password", current="not it", password="x" * 12).status_code == 400
        assert "is changed" in words(locked.send_form("/account/password", current=PASSWORD, password="x" * 12))
        assert other.get("/queue").url.path == "/sign-in"


def test_the_api_takes_a_key_and_no_cookie(locked):
    locked.sign_in()
    old, key = (soup(locked.send_form("/account/key")).find(id="new-key").text for _ in range(2))
    tried = [{}, {"Authorization": f"Bearer {old}"}, {"Authorization": f"Bearer {key}"}]
    assert [locked.get("/api/v1/audits/1", headers=headers).status_code for headers in tried] == [401, 401, 404]


@pytest.mark.parametrize("chunked", [False, True])
def test_uploads_are_capped(desk, monkeypatch, chunked):
    monkeypatch.setattr(guard, "LARGEST_UPLOAD", 1000)
    body = b'{"text": "' + b"a " * 1000 + b'"}'
    content = iter([body]) if chunked else body
    assert desk.post("/api/v1/audits", content=content, headers={"Content-Type": "application/json"}).status_code == 413
    assert desk.send_form("/audits", files={"files": ("big.html", body)}).status_code == 413


def test_a_port_in_use_is_named(desk):
    with pytest.raises(SettingsError, match="is in use"), serving(desk.workspace, "127.0.0.1", desk.base_url.port):
        pass
