"""Emptying the outbox."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from auditor.delivery import attachments, outbox
from auditor.delivery.channels import send_to_channel
from auditor.delivery.failure import DeliveryError
from auditor.delivery.letters import body_and_files, letter
from auditor.delivery.outbox import Pending
from auditor.delivery.recipients import is_address
from auditor.delivery.smtp import mail_settings, send_mail
from auditor.delivery.turn import turn_to_send
from auditor.digests.cutting import Fitted
from auditor.digests.shape import Digest
from auditor.digests.table import get_digest
from auditor.digests.updating import update_digest
from auditor.errors import AuditorError
from auditor.settings import Mail, Settings
from auditor.store import Store
from auditor.workspace import Workspace

PATIENCE_SECONDS = 120.0
BUSY = "Another auditor is still sending. To see how it ended, run: auditor mail outbox"
EVERY_ADDRESS = "@"

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Delivery:
    sent: int
    waiting: int  # still in the outbox, refused ones included
    problems: tuple[str, ...]


def send_waiting(workspace: Workspace) -> Delivery:
    """Tries all of the outbox now. A failure is among the `problems`, and is not raised."""
    return _Round(workspace, outbox.pending).run(PATIENCE_SECONDS)


def retry_waiting(workspace: Workspace) -> None:
    """For a worker: tries what is due, after ever longer pauses, and leaves refusals to the next scan."""
    for problem in _Round(workspace, outbox.due).run(0).problems:
        if problem != BUSY:
            log.warning("%s", problem)


@dataclass
class _Round:
    workspace: Workspace
    chosen: Callable[[Store], list[Pending]]
    sent: int = 0
    problems: list[str] = field(default_factory=list)
    barred: dict[str, DeliveryError] = field(default_factory=dict)  # by recipient, or for EVERY_ADDRESS

    def run(self, patience: float) -> Delivery:
        store, waiting = self.workspace.store, 0
        try:
            if waiting := len(self.chosen(store)):
                with turn_to_send(store.database, patience) as taken:
                    if taken:
                        self._send_all(self.workspace.settings())
                    else:
                        self.problems.append(BUSY)
                waiting = len(outbox.pending(store))
        except AuditorError as error:
            self.problems.append(str(error))
            waiting = max(0, waiting - self.sent)
        return Delivery(self.sent, waiting, tuple(dict.fromkeys(self.problems)))

    def _send_all(self, settings: Settings) -> None:
        store = self.workspace.store
        for one in self.chosen(store):
            recipient = one.digest.overseer
            error = self.barred.get(recipient) or (self.barred.get(EVERY_ADDRESS) if is_address(recipient) else None)
            error = error or self._attempt(settings, one)
            if error:
                outbox.mark_failed(store, one.digest.number, error)
                self.problems.append(str(error))
                if error.reach != "message":
                    self.barred[EVERY_ADDRESS if error.reach == "server" else recipient] = error

    def _attempt(self, settings: Settings, one: Pending) -> DeliveryError | None:
        store, number = self.workspace.store, one.digest.number
        try:
            digest = update_digest(self.workspace, number) and get_digest(store, number, settings.desk.origin)
            if not digest:
                return None
            if is_address(digest.overseer):
                fitted = _mail(store, mail_settings(settings), digest, one)
            else:
                fitted = send_to_channel(settings, digest)
        except DeliveryError as error:
            return error
        except AuditorError as error:
            return DeliveryError(str(error), "message")
        except Exception as error:  # its text is left out, since it may quote a channel's URL
            words = f"A fault in the auditor ({type(error).__name__}) held back digest {number}. Please report it."
            return DeliveryError(words, "message")
        self.sent += 1
        outbox.mark_sent(store, number, fitted.untold)
        return None


def _mail(store: Store, mail: Mail, digest: Digest, one: Pending) -> Fitted:
    """A server that refuses the attachments, for their size or their kind, is offered the mail without them."""

    def send(room: int) -> Fitted:
        fitted, files = body_and_files(store, digest, room)
        try:
            send_mail(mail, letter(mail, fitted.digest, files, one.token, one.digest.at), digest.overseer)
        except DeliveryError as error:
            if files and error.reach == "message" and error.lasting:
                return send(0)
            raise
        return fitted

    return send(attachments.MOST_BYTES)
