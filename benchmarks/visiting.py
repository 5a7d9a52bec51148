"""Requests to the site in this process, each timed and then rolled back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.test import Client

from benchmarks.measuring import cpu_ms
from campaigns.models import User


class Timing(NamedTuple):
    ms: float
    outcome: str = ""  # why it was refused, if it was
    url_name: str = ""


Timings = dict[str, Timing]


def trial_ms(work: Callable[[], object]) -> float:
    """Time work with nothing cached, and leave no trace of it.

    The better of two, since the very first call also loads code and templates.
    """
    times = []
    for _ in range(2):
        cache.clear()
        with transaction.atomic():
            times.append(cpu_ms(work))
            transaction.set_rollback(True)
    cache.clear()
    return min(times)


class Visitor:
    def __init__(self, user: User | None, **headers: str) -> None:
        self._client = Client(headers={"host": "localhost", **headers})
        if user:
            self._client.force_login(user)

    def time(self, method: str, address: str, data: Any, **options: Any) -> tuple[Timing, str]:
        """Give the timing of a request, and the HTML of its answer."""
        answers, cookies = [], self._client.cookies.output(header="", attrs=[], sep=";")

        def ask() -> None:
            self._client.cookies.load(cookies)  # signing out takes the session's away
            response = getattr(self._client, method.lower())(address, data, **options)
            answers.append((response, response.getvalue()))

        spent, (response, body) = trial_ms(ask), answers[-1]
        self._client.cookies.load(cookies)
        refusal = str(response.status_code) if response.status_code >= 400 else ""
        html = body.decode() if "html" in response.get("Content-Type", "") else ""
        return Timing(spent, refusal, response.resolver_match.view_name), html

    def post_for_good(self, address: str, body: dict[str, Any]) -> Any:
        """Post JSON that is meant to stay, and give the answer."""
        response = self._client.post(address, body, content_type="application/json")
        if response.status_code >= 300:
            raise AssertionError(f"{address} answered {response.status_code}: {response.text}")
        return response.json()
