import pytest

from tests.delivery.servers import mail_server


@pytest.fixture(autouse=True)
def own_name(monkeypatch):
    """smtplib would ask the name servers what this machine is called."""
    monkeypatch.setattr("socket.getfqdn", lambda: "auditor.test")
    monkeypatch.delenv("AUDITOR_MAIL_PASSWORD", raising=False)


@pytest.fixture
def inbox():
    with mail_server() as running:
        yield running
