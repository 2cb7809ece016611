"""Getting digests to their overseers, by mail or on a channel."""

from auditor.delivery.recipients import check_recipient
from auditor.delivery.sending import Delivery, retry_waiting, send_waiting

__all__ = ["Delivery", "check_recipient", "retry_waiting", "send_waiting"]
