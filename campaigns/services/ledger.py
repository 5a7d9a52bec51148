"""A campaign, open under its lock: change it through the rules, then `save` it whole."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from campaigns.models import Action, Campaign, JournalEntry, Party, RollBatch, User
from campaigns.services import alerts, outcome
from campaigns.services.deeds import Deed
from campaigns.services.due import next_due, next_lookout
from campaigns.services.errors import Refusal
from campaigns.sheets.alerts.news import News, topic_of
from campaigns.sheets.sight import parties_of
from rules import storage
from rules.dice import Dice
from rules.events import Event
from rules.scene import Scene
from rules.stops import Stop
from rules.world import World


class Ledger:
    def __init__(self, campaign: Campaign, author: User | None = None, by_gm: bool = False) -> None:
        self.campaign = campaign
        self.author = author
        self.by_gm = by_gm
        self.now: datetime = timezone.now()
        self.saga = storage.load(campaign.state)
        self.parties = parties_of(campaign)
        self.dice = Dice(campaign.seed)
        self.events: list[Event] = []
        self.new_stops: list[Stop] = []
        self.new_pauses: dict[str, str] = {}
        self._action_keys: dict[int, str] = {}
        self._wounds = outcome.wound_rows(self.saga)
        self._parties_as_read = {key: _columns(party) for key, party in self.parties.items()}
        if self.saga.version > storage.RULES_VERSION:
            raise Refusal("This campaign was last played on a newer Woundclock. Upgrade this one.")

    @property
    def live_parties(self) -> list[Party]:
        return [self.parties[world.id] for world in self.saga.live]

    def party(self, key: str | None = None, who: str | None = None) -> Party:
        """The party that a character is with, else the one named, else the first."""
        for world in self.saga.live:
            if who in world.bodies or who in world.retired:
                return self.parties[world.id]
        for party in self.live_parties:
            if not key or key == party.key:
                return party
        raise Refusal("That party is no longer apart. Reload the page.", "party")

    def world(self, party: Party) -> World:
        return self.saga.parties[party.key]

    def scene(self, party: Party) -> Scene:
        scene = Scene(self.world(party), self.dice, self.saga.parties)
        scene.events = self.events
        return scene

    def record(
        self, party: Party, deed: Deed, author: User | None = None, *, scheduled: bool = False
    ) -> Action:
        """Perform a deed now, and log it. A scheduled step has no author."""
        scene = self.scene(party)
        scene.dice = self.dice.fork()
        signer = None if scheduled else author or self.author
        action = deed.row(self.campaign, party.key, scene.now, signer)
        scene.world.last_entry = self.campaign.log_version = action.entry
        for step in deed.keyed_steps():
            scene.perform(step, action.entry)
        action.rolls, action.scheduled = scene.dice.made, scheduled
        action.save(force_insert=True)
        self._action_keys[action.entry] = action.key
        self.campaign.work_since_checkpoint += outcome.WORK_PER_ACTION
        return action

    def save(self) -> None:
        campaign = self.campaign
        rows = outcome.journal_rows(campaign, self.events, self._action_keys)
        JournalEntry.objects.bulk_create(rows)
        outcome.store_wounds(campaign, self._wounds, self.saga)
        if rolls := self.dice.take_made():
            RollBatch.objects.create(
                campaign=campaign, after_checkpoint=campaign.last_checkpoint, results=rolls
            )
        if campaign.work_since_checkpoint >= outcome.WORK_PER_CHECKPOINT:
            self._checkpoint()
        for key, party in self.parties.items():
            if _columns(party) != self._parties_as_read.get(key):
                party.save()
        campaign.state = storage.dump(self.saga)
        campaign.due_at = next_due(campaign, self.parties, self.saga, self.now)
        self._alert()
        campaign.revision += 1
        Campaign.objects.filter(pk=campaign.pk).update(
            **{name: getattr(campaign, name) for name in _LEDGER_FIELDS}
        )

    def _alert(self) -> None:
        campaign = self.campaign
        news = News(self.new_stops, self.new_pauses, list(filter(topic_of, self.events)))
        behind = campaign.due_at is not None and campaign.due_at <= self.now
        alerts.report(campaign, news, more_to_come=behind)
        campaign.lookout_at = next_lookout(campaign, self.now, at_once=self.author is not None)

    def _checkpoint(self) -> None:
        campaign = self.campaign
        campaign.last_checkpoint, campaign.work_since_checkpoint = campaign.last_checkpoint + 1, 0
        outcome.checkpoint_of(campaign, self.saga, campaign.last_checkpoint).save()


_LEDGER_FIELDS = (
    "state",
    "due_at",
    "untold",
    "lookout_at",
    "revision",
    "log_version",
    "last_checkpoint",
    "work_since_checkpoint",
)
_PARTY_COLUMNS = [field.attname for field in Party._meta.concrete_fields]


def _columns(party: Party) -> list[Any]:
    return [getattr(party, name) for name in _PARTY_COLUMNS]
