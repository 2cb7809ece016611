"""Real mail servers on loopback."""

import asyncio
import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP


@dataclass
class Inbox:
    """A handler for aiosmtpd."""

    port: int = 0
    raw: list = field(default_factory=list)
    refusals: dict = field(default_factory=dict)  # by address
    asked: list = field(default_factory=list)
    on_data: object = None  # given the mail; may return a refusal

    @property
    def mails(self):
        return [message_from_bytes(raw, policy=policy.default) for raw in self.raw]

    def settings(self, security="none", more=""):
        server = f'host = "127.0.0.1"\nport = {self.port}\nsecurity = "{security}"'
        return f'[mail]\n{server}\nsender = "auditor@example.org"\n{more}\n'

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked.append(address)
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self.on_data and self.on_data(message_from_bytes(envelope.content, policy=policy.default)):
            return refusal
        self.raw.append(envelope.content)
        return "250 OK"


@contextmanager
def mail_server(tls=None, **keys):
    """aiosmtpd's own Controller cannot be given a port by the system."""
    inbox, loop, sessions = Inbox(), asyncio.new_event_loop(), []

    def session():
        sessions.append(SMTP(inbox, hostname="mail.test", loop=loop, **keys))
        return sessions[-1]

    async def stop():
        server.close()
        for one in sessions:
            if one.transport:
                one.transport.abort()
        for task in (tasks := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*tasks, asyncio.sleep(0), return_exceptions=True)

    server = loop.run_until_complete(loop.create_server(session, "127.0.0.1", 0, ssl=tls))
    inbox.port = server.sockets[0].getsockname()[1]
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield inbox
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@contextmanager
def dead_port(*, listening=False):
    """One that is ours, and refuses connections or else never answers them."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        yield Inbox(held.getsockname()[1])


def body(mail, kind="plain"):
    return mail.get_body((kind,)).get_content()


def files(mail):
    return {part.get_filename(): part.get_content() for part in mail.iter_attachments()}
