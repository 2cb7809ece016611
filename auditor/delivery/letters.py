"""A digest as a mail."""

import binascii
from dataclasses import replace
from datetime import datetime
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime

from auditor.delivery.attachments import Attachment, reports, threads_to_report
from auditor.delivery.recipients import split_address
from auditor.digests.cutting import Fitted, fit
from auditor.digests.layout import mail_html, page_html, plain_text
from auditor.digests.shape import Digest
from auditor.reporting.plain import count, one_line
from auditor.settings import Mail
from auditor.store import Store

MOST_BODY_BYTES = 95_000  # both parts as encoded; Gmail clips at about 102 KB
WHOLE = "whole-digest.html"
SENDER_NAME = "Thread auditor"


def body_and_files(store: Store, digest: Digest, room: int) -> tuple[Fitted, list[Attachment]]:
    """`room` is the number of bytes for attachments. A digest that must be cut has first claim on it."""
    threads = threads_to_report(digest)
    whole = Attachment(WHOLE, page_html(digest).encode())
    # With a longer foot than it will have, so that a digest which fits now fits in the end.
    is_cut = fit(_noting(digest, len(threads), len(threads) * 2), _fits).cut > 0
    files = [whole] if is_cut and len(whole.content) <= room else []
    attached = reports(store, threads, room - sum(len(file.content) for file in files))
    fitted = fit(_noting(digest, len(attached), len(threads)), _fits, WHOLE if files else None)
    return fitted, [*files, *attached]


def letter(mail: Mail, digest: Digest, files: list[Attachment], token: str, at: datetime) -> EmailMessage:
    """`token` and `at` are the same on a retry, so that a client can tell a second copy for what it is."""
    name, sender = split_address(mail.sender)
    assert sender is not None
    message = EmailMessage(policy=policy.SMTP.clone(max_line_length=76))
    message["Subject"] = one_line(digest.subject)
    message["From"] = Address(one_line(name) or SENDER_NAME, addr_spec=sender)
    message["To"] = digest.overseer
    message["Date"] = format_datetime(at)
    message["Message-ID"] = f"<{token}@{sender.rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message.set_content(plain_text(digest), cte="quoted-printable")
    message.add_alternative(mail_html(digest), subtype="html", cte="quoted-printable")
    for file in files:
        message.add_attachment(file.content.decode(), subtype="html", cte="base64", filename=file.name)
    return message


def _noting(digest: Digest, attached: int, wanted: int) -> Digest:
    notes = [f"Attached: the full report of {count(attached, 'thread')}."] if attached else []
    if wanted > attached:
        notes.append(f"Not attached: {count(wanted - attached, 'report')}. The desk has every one.")
    return replace(digest, footer=(*notes, *digest.footer))


def _fits(digest: Digest) -> bool:
    encoded = binascii.b2a_qp((mail_html(digest) + plain_text(digest)).encode())
    return len(encoded) + encoded.count(b"\n") <= MOST_BODY_BYTES
