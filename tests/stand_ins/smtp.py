"""A real SMTP server on loopback, which keeps what it is sent."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.server import free_port

# It raises on any defect in a message.
STRICT = policy.SMTP.clone(raise_on_defect=True)


class MailServer:
    def __init__(self):
        self.port, self.messages = free_port(), []
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.replies = []
        """What to answer to each of the next recipients, in place of accepting them."""

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.replies:
            return self.replies.pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = message_from_bytes(envelope.original_content, policy=STRICT)
        if any(len(message.get_all(name, ())) != 1 for name in ("From", "To", "Date", "Subject", "Message-ID")):
            return "550 A header is missing or repeated"
        message.recipients, message.text = envelope.rcpt_tos, message.get_content().replace("\r\n", "\n")
        self.messages.append(message)
        return "250 OK"


@contextmanager
def mail_server():
    server = MailServer()
    controller = Controller(server, "127.0.0.1", server.port, server_hostname="localhost", ready_timeout=30)
    controller.start()
    try:
        yield server
    finally:
        controller.stop()
