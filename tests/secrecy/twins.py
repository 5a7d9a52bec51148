"""One campaign played twice from the same moment, seed and keys: without its secrets, and with."""

from datetime import timedelta
from difflib import unified_diff

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from campaigns.config.celery import GATHER_EVERY
from tests.alerts.helpers import work
from tests.secrecy.plots import KEYS
from tests.secrecy.visitor import as_text


class Twin:
    """What a story is handed. Glance after each secret: that also brings the ids back in step."""

    def __init__(self, secret, visitor, wall, chance):
        self.secret, self.seen = secret, {}
        self._visitor, self._wall, self._chance, self._moment = visitor, wall, chance, 0
        self._chatter = visitor.chatter

    def wait(self, **span):
        """Let real time pass, with the worker up."""
        seconds = timedelta(**span).total_seconds()
        first = min(seconds, GATHER_EVERY.total_seconds())  # a worker that is up misses no round
        work(self._wall, seconds=first)
        work(self._wall, seconds=seconds - first)
        self.glance()

    def wait_unattended(self, **span):
        """Let real time pass, with the worker away."""
        self._wall.shift(timedelta(**span))

    def glance(self):
        """What reaches a player unasked: the poll's answer, emails and channel posts."""
        work()
        self._keep(lambda: {"poll": as_text(self._visitor.poll()), **self._visitor.messages()})

    def look(self):
        self.glance()
        self._keep(lambda: _as_texts(self._visitor.read_campaign()) | self._chatter.read())

    def search(self):
        self.glance()
        self._keep(lambda: _as_texts(self._visitor.read_everything()) | self._chatter.everything())

    def pry(self):
        self.glance()
        self._keep(lambda: _as_texts(self._visitor.pry(KEYS)))

    def _keep(self, fetch):
        self._moment += 1
        self._chance.seed(f"fetch {self._moment}")
        self.seen |= {f"moment {self._moment}, {what}": text for what, text in fetch().items()}
        self._chance.seed(f"play {self._moment}")


class Twins:
    def __init__(self, gm, visitor, wall, chance):
        self.gm, self.visitor, self.wall, self.chance = gm, visitor, wall, chance
        self.seen = {}

    def differences(self, story):
        """By moment and address, how what the player got differs between the two."""
        assert self.visitor.doors
        plain, self.seen = self._play(story, secret=False), self._play(story, secret=True)
        assert plain.keys() == self.seen.keys()
        return {
            what: "\n".join(unified_diff(text.splitlines(), self.seen[what].splitlines(), n=0))
            for what, text in plain.items()
            if text != self.seen[what]
        }

    def assert_alike(self, story):
        found = self.differences(story)
        assert not found, "\n\n".join(f"{what}\n{diff[:1500]}" for what, diff in found.items())

    def _play(self, story, secret):
        start, twin = timezone.now(), Twin(secret, self.visitor, self.wall, self.chance)
        with transaction.atomic():
            twin.glance()
            story(twin)
            transaction.set_rollback(True)
        self.wall.move_to(start, tick=False)
        self.gm.campaign.refresh_from_db()
        self.visitor.poll_token = ""
        cache.clear()
        return twin.seen


def _as_texts(answers):
    return {what: as_text(response) for what, response in answers.items()}
