import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from auditor.delivery import smtp
from auditor.delivery.failure import DeliveryError
from auditor.delivery.trial import send_test
from auditor.settings import Mail, Settings
from tests.delivery.servers import dead_port, mail_server
from tests.digests.nights import WREN

# aiosmtpd trips over its own deprecation at each sign-in.
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return authority


def server(security, authority, name="127.0.0.1", password=None):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    keys = {"starttls": {"tls_context": context, "require_starttls": True}, "tls": {"tls": context}, "none": {}}[
        security
    ]

    def check(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=given == (b"auditor", password.encode()), handled=False)

    return mail_server(**keys, **({"authenticator": check, "auth_require_tls": False} if password else {}))


def send(inbox, security, user=None, sender="auditor@example.org"):
    send_test(Settings(mail=Mail("127.0.0.1", sender, inbox.port, security, user)), WREN)


@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
@pytest.mark.parametrize("password", [None, "open sesame", "sésame"])
def test_each_kind_of_security_delivers(authority, monkeypatch, security, password):
    monkeypatch.setenv(smtp.PASSWORD, password or "")
    with server(security, authority, password=password) as inbox:
        send(inbox, security, password and "auditor")
    assert [mail["To"] for mail in inbox.mails] == [WREN]


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.parametrize("fault", ["authority", "name"])
def test_a_bad_certificate_gets_nothing(authority, security, fault):
    running = server(security, trustme.CA()) if fault == "authority" else server(security, authority, "other.test")
    with running as inbox, pytest.raises(DeliveryError, match="certificate that cannot be trusted"):
        send(inbox, security)
    assert inbox.asked == []


@pytest.mark.parametrize(("security", "words"), [("starttls", "does not offer STARTTLS"), ("tls", "port and security")])
def test_there_is_no_falling_back_to_plain_text(inbox, security, words):
    with pytest.raises(DeliveryError, match=words):
        send(inbox, security)
    assert inbox.asked == []


@pytest.mark.parametrize("given", ["hunter2", "hünter2"])
def test_a_wrong_password_is_lasting_and_not_repeated(authority, monkeypatch, given):
    monkeypatch.setenv(smtp.PASSWORD, given)
    with server("starttls", authority, password="other") as inbox, pytest.raises(DeliveryError) as refusal:
        send(inbox, "starttls", "auditor")
    assert "refused the sign-in (535" in str(refusal.value)
    assert (refusal.value.lasting, given in str(refusal.value)) == (True, False)


@pytest.mark.parametrize(
    ("mail", "password", "words"),
    [
        (Mail("smtp.example.org", "a@example.org", security="none", user="a"), "x", "in the clear"),
        (Mail("localhost.example.org", "a@example.org", security="none", user="a"), "x", "in the clear"),
        (Mail("smtp.example.org", "a@example.org", user="a"), "", "AUDITOR_MAIL_PASSWORD is not set"),
        (Mail("smtp.example.org", "a@example.org\nBcc: b@example.org"), "", "sender in .mail. is not an address"),
    ],
)
def test_settings_that_cannot_work_are_refused_unconnected(monkeypatch, mail, password, words):
    monkeypatch.setenv(smtp.PASSWORD, password)
    monkeypatch.setattr(smtp, "_connect", lambda _mail: pytest.fail("It connected."))
    with pytest.raises(DeliveryError, match=words):
        send_test(Settings(mail=mail), WREN)


def test_a_silent_server_is_given_up_on(monkeypatch):
    monkeypatch.setattr(smtp, "REPLY_SECONDS", 0.05)
    with dead_port(listening=True) as silent, pytest.raises(DeliveryError, match=r"did not answer.*timed out"):
        send(silent, "none")


def test_a_rude_goodbye_does_not_undo_a_delivery(inbox):
    async def hang_up(server, _session, _envelope):
        server.transport.abort()
        return "221 Bye"

    inbox.handle_QUIT = hang_up
    send(inbox, "none", sender='"Référee, night shift" <Desk@Example.org>')
    (sender,) = inbox.mails[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("Référee, night shift", "desk@example.org")


def test_the_port_follows_the_security():
    ports = [Mail("h", "s", security=security).port_used for security in ("starttls", "tls", "none")]
    assert (ports, Mail("h", "s", 2525, "tls").port_used) == ([587, 465, 25], 2525)
