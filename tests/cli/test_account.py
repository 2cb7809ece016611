import io

from auditor.store import open_store
from auditor.web.accounts import password_fits


def test_an_account_is_added_given_a_new_password_and_removed(auditor, data, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("seven herons wading\nanother long one\r\nfrom a second Wren\n"))
    assert auditor("account", "add", "Wren").code == 0
    assert auditor("account", "password", "wren").code == 0
    assert "already an account" in auditor("account", "add", "WREN").refusal
    assert auditor("account", "list").out == "Wren\n"
    with open_store(data) as store:
        assert password_fits(store, "Wren", "another long one", "here")
    assert auditor("account", "remove", "Wren").code == 0
    assert "There is no account called Wren" in auditor("account", "remove", "Wren").refusal


def test_a_short_password_is_refused(auditor, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("heron\n"))
    assert "from 10 to 200 characters" in auditor("account", "add", "Wren").refusal
