"""A stand-in for Discord on loopback, built from its documentation (discord/discord-api-docs).

It follows the webhook resource, "Threads", "Rate Limits" and the JSON error codes.
"""

import json
import re
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "s3cret-token"
LONGEST_CONTENT = 2000

_WEBHOOK = r"/api(?:/v\d+)?/webhooks/\d+/[\w-]+"


def error(status, code, message):
    return status, json.dumps({"code": code, "message": message}), {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        status, text, headers = self.server.answer(self.command, self.path, body)
        self.send_response(status)
        for name, value in {"Content-Length": len(text.encode()), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    do_PATCH = do_GET = do_DELETE = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


class Discord(ThreadingHTTPServer):
    """`posts` and `edits` hold every try, and `messages` what a reader of the channel sees."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{TOKEN}"
        self.paths, self.posts, self.edits, self.answers, self.messages = [], [], [], [], {}
        self.archived = set()  # of threads
        self.limit = None  # so many requests in so many seconds
        self.limited = 0  # how many were answered with 429 for it
        self.routes = [
            ("POST", _WEBHOOK, self._execute),
            ("PATCH", _WEBHOOK + r"/messages/(\d+)", self._edit),
            ("GET", _WEBHOOK + r"/messages/(\d+)", self._get),
            ("DELETE", _WEBHOOK + r"/messages/(\d+)", self._delete),
        ]
        self.awake = Event()
        self.awake.set()
        self._ids, self._resets_at, self._used = count(1000), 0, 0

    def will_answer(self, status, body="", **headers):
        self.answers.append((status, body, headers))

    @property
    def contents(self):
        return [post["content"] for post in self.posts]

    def channel(self, thread=None):
        """The text of each message in the channel or one of its threads, oldest first."""
        return [each["content"] for each in self.messages.values() if each["thread"] == thread]

    def answer(self, method, path, body):
        self.paths.append(path)
        if body is not None:
            (self.posts if method == "POST" else self.edits).append(body)
        self.awake.wait(60)
        if self.answers:
            return self.answers.pop(0)
        allowed, limits = self._count_request()
        if not allowed:
            wait = float(limits["X-RateLimit-Reset-After"])
            refusal = {"message": "You are being rate limited.", "retry_after": wait}
            return 429, json.dumps(refusal | {"global": False}), limits
        status, text, headers = self._route(method, urlsplit(path), body)
        return status, text, headers | limits

    def _count_request(self):
        if not self.limit:
            return True, {}
        (most, seconds), now = self.limit, time.time()
        if now >= self._resets_at:
            self._resets_at, self._used = now + seconds, 0
        self._used += 1
        self.limited += self._used > most
        return self._used <= most, {
            "X-RateLimit-Limit": most,
            "X-RateLimit-Remaining": max(0, most - self._used),
            "X-RateLimit-Reset-After": f"{self._resets_at - now:.3f}",
        }

    def _route(self, method, address, body):
        for wanted, pattern, act in self.routes:
            if method == wanted and (match := re.fullmatch(pattern, address.path)):
                return act(dict(parse_qsl(address.query)), body, *match.groups())
        return error(404, 0, "404: Not Found")

    def _execute(self, query, body):
        self.archived.discard(query.get("thread_id"))
        answer = self._store(str(next(self._ids)), query, body)
        return answer if answer[0] != 200 or query.get("wait") == "true" else (204, "", {})

    def _get(self, query, body, message_id):
        message = self.messages.get(message_id)
        if not message or message["thread"] != query.get("thread_id"):
            return error(404, 10008, "Unknown Message")
        return 200, json.dumps({"id": message_id, "content": message["content"]}), {}

    def _edit(self, query, body, message_id):
        if (found := self._get(query, body, message_id))[0] != 200:
            return found
        if query.get("thread_id") in self.archived:
            return error(400, 50083, "Thread is archived")
        return self._store(message_id, query, body)

    def _delete(self, query, body, message_id):
        if (found := self._get(query, body, message_id))[0] != 200:
            return found
        del self.messages[message_id]
        return 204, "", {}

    def _store(self, message_id, query, body):
        if not body.get("content"):
            return error(400, 50006, "Cannot send an empty message")
        if len(body["content"]) > LONGEST_CONTENT:
            return error(400, 50035, "Invalid Form Body")
        self.messages[message_id] = body | {"thread": query.get("thread_id")}
        return 200, json.dumps({"id": message_id, "content": body["content"]}), {}


@contextmanager
def running_discord():
    with Discord() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.awake.set()
            server.shutdown()
