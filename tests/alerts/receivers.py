"""A webhook and a mail server on loopback."""

import json
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from aiosmtpd.controller import Controller

from tests.support.processes import free_port

TOKEN = "s3cret-token"


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.paths.append(self.path)
        server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.awake.wait(60)
        status, body, headers = server.answers.pop(0) if server.answers else (200, "{}", {})
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class WebhookServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Hook)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        self.paths, self.posts, self.answers, self.awake = [], [], [], Event()
        self.awake.set()

    def will_answer(self, status, body="", **headers):
        self.answers.append((status, body, headers))

    @property
    def contents(self):
        return [post["content"] for post in self.posts]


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
def running_webhook():
    with WebhookServer() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.awake.set()
            server.shutdown()


@contextmanager
def running_mailbox():
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost")
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
