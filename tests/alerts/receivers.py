"""A mail server on loopback."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.processes import free_port


class Mailbox:
    def __init__(self):
        self.port, self.emails, self.refusals = free_port(), [], []
        self.data_refusals = []

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.pop(0) if self.refusals else "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.data_refusals:
            return self.data_refusals.pop(0)
        self.emails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@contextmanager
def running_mailbox():
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost")
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
