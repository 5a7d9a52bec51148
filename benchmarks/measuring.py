import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection
from django.test import Client, RequestFactory

from campaigns.config.wsgi import application
from campaigns.models import User

Work = Callable[[], object]

_CSRF_TOKEN = "b" * 32
_STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


class UnexpectedAnswerError(Exception):
    pass


def cpu_ms(work: Work) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def first_and_best_ms(work: Work) -> tuple[float, float]:
    """The first call finds nothing cached."""
    times = [cpu_ms(work) for _ in range(4)]
    return times[0], min(times)


def medians(works: Mapping[str, Work], rounds: int) -> dict[str, float]:
    """They take turns, so that a busy spell on the machine weighs on all alike."""
    samples = [{name: cpu_ms(work) for name, work in works.items()} for _ in range(rounds + 1)]
    return {name: median(sample[name] for sample in samples[1:]) for name in works}


@contextmanager
def queries() -> Iterator[list[str]]:
    """Statements, without those that begin and end transactions, as the peer counts them."""
    seen: list[str] = []

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith(_STATEMENTS):
            seen.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield seen


class TimedVisitor:
    """Calls the WSGI application itself: the test client's own work would pad the floor."""

    def __init__(self, user: User, **headers: str) -> None:
        client = Client()
        client.force_login(user)
        self._requests = RequestFactory(
            headers={"host": "localhost", "x-csrftoken": _CSRF_TOKEN, **headers}
        )
        self._requests.cookies = client.cookies
        self._requests.cookies[settings.CSRF_COOKIE_NAME] = _CSRF_TOKEN

    def get(self, path: str, expect: int = 200, **headers: str) -> bytes:
        return _call(self._requests.get(path, headers=headers).environ, expect)

    def post(self, path: str, data: Any, expect: int = 200, **options: Any) -> bytes:
        request = self._requests.post(path, data, headers={"hx-request": "true"}, **options)
        return _call(request.environ, expect)

    def getter(self, path: str, expect: int = 200) -> Callable[[], bytes]:
        """With the request made up beforehand, off the clock."""
        environ = self._requests.get(path).environ
        return lambda: _call(dict(environ), expect)


def _call(environ: dict[str, Any], expect: int) -> bytes:
    response = application(environ, lambda *start: lambda _: None)
    body = b"".join(response)
    response.close()
    if response.status_code != expect:
        raise UnexpectedAnswerError(
            f"{environ['PATH_INFO']} answered {response.status_code}: {body[:300]!r}"
        )
    return body
