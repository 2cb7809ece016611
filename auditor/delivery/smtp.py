"""Handing one mail to the server."""

import base64
import ipaddress
import os
import smtplib
import ssl
from contextlib import suppress
from email.message import EmailMessage

from auditor.delivery.failure import DeliveryError
from auditor.delivery.recipients import split_address
from auditor.reporting.plain import one_line
from auditor.settings import FILE_NAME, Mail, Settings

PASSWORD = "AUDITOR_MAIL_PASSWORD"
REPLY_SECONDS = 30.0
# A server that is given up on after the data may still deliver it, and the retry then makes a second mail (RFC 5321).
DATA_SECONDS = 600.0
TOO_LARGE = 552


def mail_settings(settings: Settings) -> Mail:
    """Refuses what cannot work, before any connection is made."""
    mail = settings.mail
    if mail is None:
        raise DeliveryError(f"No mail server is set. Fill in [mail] in {FILE_NAME}.", "server")
    if split_address(mail.sender)[1] is None:
        raise DeliveryError('The sender in [mail] is not an address. Write it as "auditor@example.org".', "server")
    if mail.user and mail.security == "none" and not _is_loopback(mail.host):
        raise DeliveryError(
            f'With security = "none", the password would travel to {mail.host} in the clear, so nothing was sent. '
            'In [mail], set security to "starttls" or "tls", or take out user.',
            "server",
        )
    if mail.user and not os.environ.get(PASSWORD):
        raise DeliveryError(f"[mail] names a user, but {PASSWORD} is not set. Put the password in it.", "server")
    return mail


def send_mail(mail: Mail, message: EmailMessage, recipient: str) -> None:
    server = None
    try:
        server = _connect(mail)
        server.ehlo_or_helo_if_needed()
        if mail.security == "starttls":
            _start_tls(server, mail)
        if mail.user:
            _log_in(server, mail.user, os.environ[PASSWORD])
        if server.sock:
            server.sock.settimeout(DATA_SECONDS)
        server.sendmail(split_address(mail.sender)[1] or "", [recipient], message.as_bytes())
        with suppress(OSError):  # the mail is the server's now, however it takes its leave
            if server.sock:
                server.sock.settimeout(REPLY_SECONDS)
            server.quit()
    except (OSError, UnicodeError) as error:  # smtplib's and ssl's errors are OSErrors too
        raise _explained(error, mail, recipient) from None
    finally:
        if server:
            server.close()


def _connect(mail: Mail) -> smtplib.SMTP:
    # Without a context of our own, smtplib accepts any certificate.
    if mail.security == "tls":
        return smtplib.SMTP_SSL(mail.host, mail.port_used, timeout=REPLY_SECONDS, context=ssl.create_default_context())
    return smtplib.SMTP(mail.host, mail.port_used, timeout=REPLY_SECONDS)


def _start_tls(server: smtplib.SMTP, mail: Mail) -> None:
    if not server.has_extn("starttls"):
        raise DeliveryError(
            f"{_name(mail)} does not offer STARTTLS, so nothing was sent. Check the port in [mail]; "
            'for a relay on your own machine, set security = "none".',
            "server",
        )
    server.starttls(context=ssl.create_default_context())
    server.ehlo()


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    if not server.has_extn("auth"):
        raise DeliveryError(
            "The mail server offers no sign-in here. Check security, or take user out of [mail].", "server"
        )
    if (user + password).isascii():
        server.login(user, password)
        return
    # smtplib can send only ASCII, where PLAIN takes UTF-8 (RFC 4616).
    secret = base64.b64encode(f"\0{user}\0{password}".encode(errors="surrogateescape")).decode()
    code, reply = server.docmd("AUTH", f"PLAIN {secret}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _explained(error: Exception, mail: Mail, recipient: str) -> DeliveryError:
    name = _name(mail)
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, reply = next(iter(error.recipients.values()))
            advice = _advice(code, "the address, and user in [mail]")
            words = f"{name} refused {recipient} ({_reply(code, reply)}). {advice}"
            return DeliveryError(words, "recipient", lasting=code >= 500)
        case smtplib.SMTPResponseException():
            return _refusal(error, mail)
        case ssl.SSLCertVerificationError():
            words = (
                f"{name} has a certificate that cannot be trusted ({error.verify_message}), so nothing was sent. "
                "Check the host in [mail]. For an authority of your own, name its file in SSL_CERT_FILE."
            )
        case ssl.SSLError():
            words = (
                f"{name} could not set up encryption ({error.reason}). Check that port and security in [mail] agree."
            )
        case _:
            cause = one_line(getattr(error, "strerror", None) or str(error))
            words = f"{name} did not answer ({cause}). Check that it is running, and host, port and security in [mail]."
    return DeliveryError(words, "server")


def _refusal(error: smtplib.SMTPResponseException, mail: Mail) -> DeliveryError:
    code = error.smtp_code
    said, lasting = _reply(code, error.smtp_error), code >= 500
    if isinstance(error, smtplib.SMTPDataError) or code == TOO_LARGE:
        words = f"{_name(mail)} refused the mail ({said}). {_advice(code, 'its limits and filters')}"
        return DeliveryError(words, "message", lasting=lasting)
    what, check = "the connection", "host, port and security in [mail]"
    if isinstance(error, smtplib.SMTPAuthenticationError):
        what, check = "the sign-in", f"user in [mail], and {PASSWORD}"
    elif isinstance(error, smtplib.SMTPSenderRefused):
        what, check = "the sender", "sender, user and security in [mail]"
    return DeliveryError(f"{_name(mail)} refused {what} ({said}). {_advice(code, check)}", "server", lasting=lasting)


def _advice(code: int, check: str) -> str:
    return "It asks us to try later." if 400 <= code < 500 else f"Check {check}."


def _reply(code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    if password := os.environ.get(PASSWORD):
        text = text.replace(password, "***")
    return f"{code} {one_line(text)[:200]}"


def _name(mail: Mail) -> str:
    return f"The mail server {mail.host}:{mail.port_used}"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
