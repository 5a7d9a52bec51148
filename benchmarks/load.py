"""A real `serve` on loopback for one minute: 10,000 running campaigns and 300 polling viewers."""

import json
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles

from benchmarks import set_up

CAMPAIGNS = 10_000
VIEWERS = 300
SECONDS = 60
POLL_EVERY = 4
# Each campaign has an event this often: six times what a bleeding wound gives in real time.
EVENT_EVERY = timedelta(minutes=10)


def view(port: int, cookie: str, campaign: str, begins: float, ends: float) -> list[float]:
    """Poll as a page does, and return each latency in milliseconds."""
    latencies, token = [], ""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for moment in range(int((ends - begins) // POLL_EVERY)):
            time.sleep(max(0, begins + moment * POLL_EVERY - time.monotonic()))
            sent = time.monotonic()
            connection.request(
                "GET", f"/c/{campaign}/poll/?token={token}", headers={"Cookie": cookie}
            )
            response = connection.getresponse()
            body = response.read().decode()
            latencies.append((time.monotonic() - sent) * 1000)
            if response.status == 200:
                token = re.findall(r'name="token" value="(\w+)"', body)[0]
            elif response.status != 204:
                raise AssertionError(f"a poll was answered with {response.status}")
    return latencies


def megabytes(pid: int) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) // 1024


def run(server: subprocess.Popen[str], port: int, cookie: str, ids: list[str]) -> dict[str, float]:
    from django.db import transaction
    from django.db.models import Min
    from django.utils import timezone

    from campaigns.models import Campaign, JournalEntry, Party

    time.sleep(5)
    at_rest, first = megabytes(server.pid), timezone.now() + timedelta(seconds=15)
    with transaction.atomic():
        for number, campaign in enumerate(ids):
            due = first + EVENT_EVERY * number / len(ids)
            Party.objects.filter(campaign=campaign).update(anchor_real=due - EVENT_EVERY)
            Campaign.objects.filter(pk=campaign).update(due_at=due)
    time.sleep(max(0, (first - timezone.now()).total_seconds()))
    begins, latest = time.monotonic(), 0.0
    with ThreadPoolExecutor(VIEWERS) as viewers:
        polls = [
            viewers.submit(
                view, port, cookie, campaign, begins + POLL_EVERY * n / VIEWERS, begins + SECONDS
            )
            for n, campaign in enumerate(ids[:: len(ids) // VIEWERS][:VIEWERS])
        ]
        while time.monotonic() < begins + SECONDS:
            oldest = Campaign.objects.aggregate(due=Min("due_at"))["due"]
            latest = max(latest, (timezone.now() - oldest).total_seconds())
            time.sleep(0.1)
    latencies = [latency for poll in polls for latency in poll.result()]
    return {
        "polls": len(latencies),
        "poll_median_ms": round(median(latencies), 1),
        "poll_p99_ms": round(quantiles(latencies, n=100)[98], 1),
        "events": JournalEntry.objects.filter(kind="worsened").count(),
        "latest_event_s": round(latest, 2),
        "at_rest_mb": at_rest,
        "under_load_mb": megabytes(server.pid),
    }


def main() -> None:
    set_up()
    from django.test import Client

    from benchmarks.tables import bleeding_table, copies_of
    from campaigns.services.clock import controls
    from rules.durations import HOUR

    table = bleeding_table(rate=HOUR * HOUR // int(EVENT_EVERY.total_seconds()))
    ids, client = copies_of(table, CAMPAIGNS), Client()
    controls.pause(table.gm)
    client.force_login(table.gm.user)
    cookie = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [
        sys.executable,
        str(Path(__file__).parents[1] / "manage.py"),
        "serve",
        f"--port={port}",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            server.stdout.readline()  # it speaks once it is listening
            print(json.dumps(run(server, port, cookie, ids)))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
