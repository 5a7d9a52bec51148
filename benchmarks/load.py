"""A real `serve` on loopback: 50 treks, whose GMs each act every 30 s while 300 pages watch."""

import gzip
import json
import re
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPMessage
from math import inf
from random import Random
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import get_user_model
from django.test import Client

from benchmarks import Figures, set_up
from benchmarks.checkouts import HERE
from benchmarks.serving import ServedSite, serving
from benchmarks.trek import Trek

VIEWERS_PER_TREK = 6
POLL_EVERY, ACT_EVERY = 4, 30
RELOAD_EVERY = 60  # each viewer loads the whole page this often, the first time included
GOAL_MS = 200

_TOKEN = re.compile(r'name="token" value="(\w+)"')
_OPEN_CARD = re.compile(r'data-card="(\w+)" open')


class OpenPage:
    """Asks for what a browser would: the board, its polls, and its forecasts as they deepen."""

    def __init__(self, trek: Trek, cookie: str) -> None:
        self.waits_ms: list[tuple[str, float]] = []
        self._board, self._connection = trek.board, trek.site.connect()
        self._headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}
        self._token = self._mark = ""
        self._open_cards: list[str] = []
        self._deepen_at = inf

    def watch(self, begins: float, ends: float) -> None:
        poll_at = reload_at = begins
        with closing(self._connection):
            while (moment := min(poll_at, reload_at, self._deepen_at)) < ends:
                time.sleep(max(0, moment - time.monotonic()))
                if moment == reload_at:
                    self._load()
                    poll_at, reload_at = time.monotonic() + POLL_EVERY, moment + RELOAD_EVERY
                elif moment == poll_at:
                    self._poll()
                    poll_at = time.monotonic() + POLL_EVERY
                else:
                    self._ask_for_forecasts(deepen=self._mark or "1")

    def _load(self) -> None:
        page, _ = self._get("board", "")
        self._token, self._open_cards = _TOKEN.findall(page)[0], _OPEN_CARD.findall(page)
        self._ask_for_forecasts()

    def _poll(self) -> None:
        if changes := self._get("poll", "poll/", token=self._token)[0]:
            self._token = _TOKEN.findall(changes)[0]
            self._ask_for_forecasts()

    def _ask_for_forecasts(self, **query: str) -> None:
        _, headers = self._get("forecast", "dangers/", patient=self._open_cards, **query)
        deeper = json.loads(headers.get("Woundclock-Deepen", "{}"))
        self._deepen_at = time.monotonic() + deeper.get("wait", inf)
        self._mark = deeper.get("mark", "")

    def _get(self, kind: str, path: str, **query: Any) -> tuple[str, HTTPMessage]:
        address, sent = f"{self._board}{path}?{urlencode(query, doseq=True)}", time.monotonic()
        self._connection.request("GET", address, headers=self._headers)
        response = self._connection.getresponse()
        body = response.read()
        self.waits_ms.append((kind, (time.monotonic() - sent) * 1000))
        if response.status not in (HTTPStatus.OK, HTTPStatus.NO_CONTENT):
            raise AssertionError(f"{address} answered {response.status}")
        if response.headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        return body.decode(), response.headers


def run_the_game(trek: Trek, begins: float, ends: float) -> list[tuple[str, float]]:
    waits_ms = []
    for offset in range(0, int(ends - begins), ACT_EVERY):
        time.sleep(max(0, begins + offset - time.monotonic()))
        sent = time.monotonic()
        trek.knock(f"Knock {offset}")
        waits_ms.append(("action", (time.monotonic() - sent) * 1000))
    return waits_ms


def measure(site: ServedSite, treks: list[Trek], seconds: int) -> Figures:
    pages = [page for trek in treks for page in _pages_of(trek)]
    chance, at_rest, cpu_before = Random(1), site.megabytes(), site.cpu_ms()
    begins = time.monotonic()
    ends = begins + seconds
    with ThreadPoolExecutor(len(pages) + len(treks)) as people:
        # They arrive over the first half minute.
        watches = [
            people.submit(page.watch, begins + chance.uniform(0, ACT_EVERY), ends) for page in pages
        ]
        games = [
            people.submit(run_the_game, trek, begins + chance.uniform(0, ACT_EVERY), ends)
            for trek in treks
        ]
    for watch in watches:
        watch.result()  # raises whatever went wrong in it
    waits = [wait for game in games for wait in game.result()]
    waits += [wait for page in pages for wait in page.waits_ms]
    figures = {
        "server_cores": (site.cpu_ms() - cpu_before) / 1000 / (time.monotonic() - begins),
        "at_rest_mb": at_rest,
        "under_load_mb": site.megabytes(),
    }
    for kind in ("board", "poll", "forecast", "action"):
        figures |= _spread(kind, [ms for each, ms in waits if each == kind])
    figures |= _spread("page", [ms for kind, ms in waits if kind in ("board", "poll")])
    return figures | _spread("any", [ms for _, ms in waits])


def _spread(kind: str, waits_ms: list[float]) -> Figures:
    return {
        f"{kind}_count": len(waits_ms),
        f"{kind}_median_ms": median(waits_ms),
        f"{kind}_p99_ms": quantiles(waits_ms, n=100, method="inclusive")[98],
    }


def _pages_of(trek: Trek) -> list[OpenPage]:
    """The GM's, and the players' on one or two devices each."""
    accounts = [trek.gm, *trek.players, *trek.players][:VIEWERS_PER_TREK]
    return [OpenPage(trek, _session_cookie(account["username"])) for account in accounts]


def _session_cookie(username: str) -> str:
    client = Client()
    client.force_login(get_user_model().objects.get(username=username))
    return "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--treks", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120, help="90 or more")
    options, data = parser.parse_args(), set_up()
    from campaigns.management.commands.demo import set_up_demo

    # Nobody signs in by password, and hashing 200 of them properly would take a minute.
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    demos = [set_up_demo() for _ in range(options.treks)]
    with serving(HERE, data) as site:
        treks = [Trek(site, demo, seed) for seed, demo in enumerate(demos)]
        figures = measure(site, treks, options.seconds)
    verdict = "met" if figures["page_p99_ms"] <= GOAL_MS else "MISSED"
    print(f"A page's 99th percentile: {figures['page_p99_ms']:,.0f} ms. Goal {GOAL_MS}: {verdict}")
    print(json.dumps({key: round(value, 2) for key, value in figures.items()}))


if __name__ == "__main__":
    main()
