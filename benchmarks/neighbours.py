"""How long another campaign waits, on a real `serve`, while a large one does each slow thing."""

import json
import re
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import requests

from benchmarks import set_up

if TYPE_CHECKING:
    from benchmarks.tables import PlayedCampaign

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
PATIENCE_SECONDS = 600
CSRF_SECRET = "x" * 32


class Browser(requests.Session):
    def __init__(self, site: str, cookies: dict[str, str]) -> None:
        super().__init__()
        self.site, self.trust_env = site, False
        self.cookies.update(cookies)

    def ask(self, path: str, **form: str | bytes) -> requests.Response:
        """Get a page, or post a form to it, and follow its job to the end."""
        if form:
            files = {name: value for name, value in form.items() if isinstance(value, bytes)}
            fields = {name: value for name, value in form.items() if name not in files}
            headers = {"X-CSRFToken": CSRF_SECRET}
            response = self.post(self.site + path, fields, files=files, headers=headers)
        else:
            response = self.get(self.site + path)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (refresh := response.headers.get("Refresh")) and time.monotonic() < deadline:
            time.sleep(1)
            following = refresh.partition("url=")[2]
            response = self.get(self.site + following if following else response.url)
        response.raise_for_status()
        return response


def beside(work: Callable[[], object], probes: dict[str, Callable[[], object]]) -> dict[str, int]:
    """Do the work, and time each probe again and again meanwhile. All are wall milliseconds."""
    times: dict[str, list[float]] = {name: [] for name in probes}
    began = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while True:
            for name, probe in probes.items():
                sent = time.monotonic()
                probe()
                times[name].append(time.monotonic() - sent)
            if working.done():
                break
            time.sleep(0.1)
        working.result()
    figures = {"took": time.monotonic() - began}
    for name, each in times.items():
        figures |= {f"{name}_median": median(each), f"{name}_worst": max(each)}
    return {name: round(1000 * seconds) for name, seconds in figures.items()}


def measure(site: str, large: "PlayedCampaign", small: "PlayedCampaign") -> None:
    from django.conf import settings
    from django.test import Client
    from django.urls import reverse
    from django.utils import timezone

    from campaigns.models import Campaign
    from campaigns.models.campaign import RESTORABLE_FOR
    from campaigns.services.campaign.purging import purge_deleted_campaigns
    from campaigns.services.members.tokens import make_token

    def browser_of(table: "PlayedCampaign") -> Browser:
        client = Client()
        client.force_login(table.gm.user)
        cookies = {name: each.value for name, each in client.cookies.items()}
        return Browser(site, cookies | {settings.CSRF_COOKIE_NAME: CSRF_SECRET})

    gm, neighbour, campaign = browser_of(large), browser_of(small), large.gm.campaign
    neighbour.headers["Authorization"] = f"Bearer {make_token(small.gm.user, 'Bot')}"
    writing = f"{site}/api/v1/campaigns/{small.gm.campaign_id}/actions"
    drink = {"do": "drink", "who": small.characters[0]}
    probes: dict[str, Callable[[], object]] = {
        "board": lambda: neighbour.ask(small.url),
        "write": lambda: neighbour.post(writing, json=drink).raise_for_status(),
    }
    undo = reverse(
        "undo", args=[campaign.pk, campaign.actions.filter(do="wound").earliest("entry").key]
    )
    found: dict[str, Any] = {}

    def preview() -> None:
        for _ in range(3):
            gm.get(site + undo)
        found["stamp"] = re.findall(r'name="reviewed" value="(\w+)"', gm.ask(undo).text)[0]

    def export() -> None:
        found["file"] = gm.ask(reverse("campaign_file", args=[campaign.pk])).content

    def import_() -> None:
        page = gm.ask(reverse("import_campaign"), file=found["file"]).text
        if "It is imported" not in page or "sealed" in page:
            raise AssertionError("the campaign did not come in whole")

    def purge() -> None:
        Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now() - RESTORABLE_FOR)
        purge_deleted_campaigns()

    cases: dict[str, Callable[[], object]] = {
        "nothing": lambda: time.sleep(3),
        "preview, reloaded": preview,
        "undo": lambda: gm.ask(undo, reviewed=found["stamp"]),
        "export": export,
        "import": import_,
        "verify": lambda: subprocess.run([*MANAGE, "verify"], check=True, capture_output=True),
        "purge": purge,
    }
    for name, work in cases.items():
        print(f"{name:18}", json.dumps(beside(work, probes)), flush=True)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.neighbours", description=__doc__)
    parser.add_argument("--actions", type=int, default=14_500)
    actions = parser.parse_args().actions
    set_up()
    from benchmarks.tables import new_table, played_table

    large, small = played_table(6, actions, seed=1), new_table(4)
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    command = [*MANAGE, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            server.stdout.readline()  # its greeting
            measure(f"http://127.0.0.1:{port}", large, small)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
