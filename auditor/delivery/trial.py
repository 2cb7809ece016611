"""A test message, which goes the way that a digest goes, but not through the outbox."""

import secrets
from datetime import UTC, datetime

from auditor.delivery.channels import send_to_channel
from auditor.delivery.letters import letter
from auditor.delivery.recipients import check_recipient, is_address
from auditor.delivery.smtp import mail_settings, send_mail
from auditor.digests.headlines import SUBJECT_START
from auditor.digests.shape import Banner, Digest, Kind
from auditor.reporting.plain import moment
from auditor.reporting.provenance import product
from auditor.settings import Settings


def send_test(settings: Settings, name: str | None) -> str:
    """To `name`, or else to the sender's own address. Returns the recipient."""
    recipient, now = check_recipient(name or mail_settings(settings).sender, settings), datetime.now(UTC)
    banner = Banner(Kind.QUIET, "Test", "Digests can reach you here", "This is only a test. No thread was read.")
    digest = Digest(0, 0, recipient, now, f"{SUBJECT_START} Test", moment(now), (banner,), (), None, (product(),))
    if is_address(recipient):
        mail = mail_settings(settings)
        send_mail(mail, letter(mail, digest, [], secrets.token_hex(16), now), recipient)
    else:
        send_to_channel(settings, digest)
    return recipient
