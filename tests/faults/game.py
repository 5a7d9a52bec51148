"""A campaign in a real install: played through the API, and watched in the database."""

import json
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime

import requests

from campaigns.timekeeping.pace import FASTEST_RATE
from rules import storage
from rules.quantities.durations import HOUR
from tests.support.processes import wait_until

PATIENCE = 300  # seconds; only a broken product uses them up


class ServedGame:
    SPEED = FASTEST_RATE / HOUR  # game seconds to a real one

    def __init__(self, install, demo):
        self.install, self.demo, self.id = install, demo, demo["campaign"]
        self.site = None
        self.acknowledged = {}  # the id that each blow was answered with, by its name
        self.statuses = Counter()

    def call(self, method, path="", body=None, key=None):
        headers = {"Authorization": f"Bearer {self.demo['gm']['token']}", "Idempotency-Key": key}
        path = f"/api/v1/campaigns/{self.id}{path}"
        response = self.site.request(method, path, json=body, headers=headers)
        self.statuses[response.status_code] += 1
        return response

    def post(self, path, body=None, key=None):
        """As a careful bot does: the same request again, until it is answered for good."""

        def an_answer():
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                response = self.call("POST", path, body, key)
                return response.status_code not in (409, 503) and [response]

        (response,) = wait_until(an_answer, PATIENCE)
        assert response.status_code == 200, response.text
        return response.json()

    def blow(self, name):
        """A scratch that the clock soon heals, so that both write to the same character."""
        scratch = {"do": "condition", "who": self.demo["target"], "pain": 0, "healing": "5m"}
        return scratch | {"name": f"blow {name}"}

    def strike(self, name):
        answer = self.post("/actions", self.blow(name), key=str(name))["id"]
        assert self.acknowledged.setdefault(f"blow {name}", answer) == answer

    def strike_until(self, done, client):
        for number in range(100_000):
            if done.is_set():
                return
            self.strike(f"{client}.{number}")
            time.sleep(0.1)

    def clock(self):
        return self.call("GET").json()["clocks"][0]

    def sql(self, statement):
        return self.install.sql(statement.replace("OURS", f"'{self.id}'"))

    def stored_time(self):
        ((state,),) = self.sql("SELECT state FROM campaigns_campaign WHERE id = OURS")
        return storage.load(state).live[0].now

    def time_by_the_wall_clock(self):
        anchors = "SELECT anchor_real, anchor_game FROM campaigns_party WHERE campaign_id = OURS"
        ((real, game),) = self.sql(anchors)
        if isinstance(real, str):
            real = datetime.fromisoformat(real).replace(tzinfo=UTC)
        return game + (datetime.now(UTC) - real).total_seconds() * self.SPEED

    def wait_for_the_worker(self, past=None):
        """Until the clock has moved on with no request to push it."""
        past = self.stored_time() if past is None else past
        wait_until(lambda: self.stored_time() > past, PATIENCE)

    def losses(self):
        """Any blow or event that was lost or doubled."""
        logged = self.sql(
            "SELECT name, key FROM campaigns_action WHERE campaign_id = OURS"
            " AND SUBSTR(name, 1, 5) = 'blow '"
        )
        doubled = self.sql(
            "SELECT event FROM campaigns_journalentry WHERE campaign_id = OURS AND event != ''"
            " GROUP BY event, at, entry HAVING COUNT(*) > 1"
        )
        found = [f"told twice: {event}" for (event,) in doubled]
        if sorted(logged) != sorted(self.acknowledged.items()):
            found.append(f"{len(self.acknowledged)} blows acknowledged, and {len(logged)} logged")
        return found

    def faults(self):
        verified = self.install.run("verify", check=False)
        return self.losses() + ([verified.stderr] if verified.returncode else [])

    def check(self, blows):
        assert (self.faults(), len(self.acknowledged), self.statuses[500]) == ([], blows, 0)


def staged(install, count=1):
    code = "from django.core.management import call_command; call_command('migrate', verbosity=0)\n"
    code += f"from tests.faults.staging import stage; stage({count})"
    return [ServedGame(install, demo) for demo in json.loads(install.python(code))]
