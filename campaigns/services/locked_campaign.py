"""A campaign, open under its lock: change it through the rules, then `save` it whole."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from campaigns.models import Action, Campaign, JournalEntry, Party, RollBatch, User
from campaigns.services import storing
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.alerts import raising
from campaigns.services.campaign import size
from campaigns.services.clock.due import next_due, next_early_warning
from campaigns.services.errors import Refusal
from campaigns.services.history.thinning import thin_out
from campaigns.sheets.alerts.news import News, topic_of
from campaigns.sheets.records import parties_of
from rules import storage
from rules.events import Event
from rules.party import PartyState
from rules.quantities.dice import Dice
from rules.simulation import Simulation
from rules.stops import Stop


class LockedCampaign:
    def __init__(
        self,
        campaign: Campaign,
        author: User | None = None,
        by_gm: bool = False,
        parties: dict[str, Party] | None = None,
    ) -> None:
        self.campaign = campaign
        self.author = author
        self.by_gm = by_gm
        self.now: datetime = timezone.now()
        self.campaign_state = storage.load(campaign.state)
        self.parties = parties or parties_of(campaign)
        self.dice = Dice(campaign.seed)
        self.events: list[Event] = []
        self.new_stops: list[Stop] = []
        self.new_pauses: dict[str, str] = {}
        self._dice_of: dict[str, Dice] = defaultdict(self.dice.fork)  # by party
        self._action_keys: dict[int, str] = {}
        self._wounds = storing.wound_rows(self.campaign_state)
        self._parties_as_read = {key: _columns(party) for key, party in self.parties.items()}
        self._campaign_as_read = _saved_columns(campaign)
        if self.campaign_state.version > storage.RULES_VERSION:
            raise Refusal("This campaign was last played on a newer Woundclock. Upgrade this one.")

    @property
    def live_parties(self) -> list[Party]:
        return [self.parties[party_state.id] for party_state in self.campaign_state.live]

    @property
    def news(self) -> News:
        return News(self.new_stops, self.new_pauses, list(filter(topic_of, self.events)))

    def party(self, key: str | None = None, who: str | None = None) -> Party:
        """The party that a character is with, else the one named, else the first."""
        for party_state in self.campaign_state.live:
            if who in party_state.bodies or who in party_state.retired:
                return self.parties[party_state.id]
        for party in self.live_parties:
            if not key or key == party.key:
                return party
        raise Refusal("That party is no longer apart. Reload the page.", "party")

    def party_state(self, party: Party) -> PartyState:
        return self.campaign_state.parties[party.key]

    def sim(self, party: Party) -> Simulation:
        sim = Simulation(
            self.party_state(party), self._dice_of[party.key], self.campaign_state.parties
        )
        sim.events = self.events
        return sim

    def record(
        self,
        party: Party,
        draft: ActionDraft,
        author: User | None = None,
        *,
        scheduled: bool = False,
    ) -> Action:
        """Perform an action now, and log it. A scheduled step has no author."""
        sim = self.sim(party)
        sim.dice = self.dice.fork()
        signer = None if scheduled else author or self.author
        action = draft.row(self.campaign, party.key, sim.now, signer)
        if action.do != "skip":  # time that has passed must be logged
            size.check_room(self.campaign)
        sim.party.last_entry = self.campaign.log_version = action.entry
        for step in draft.keyed_steps():
            sim.perform(step, action.entry)
        action.rolls, action.scheduled = sim.dice.made, scheduled
        action.save(force_insert=True)
        self.campaign.size += size.size_of_actions([action])
        self._action_keys[action.entry] = action.key
        self.campaign.work_since_checkpoint += storing.WORK_PER_ACTION
        return action

    def save(self) -> None:
        save_together([self])

    def _new_lines(self) -> list[JournalEntry]:
        rows = list(storing.journal_rows(self.campaign, self.events, self._action_keys))
        self.campaign.size += size.size_of_entries(rows)
        return rows

    def _new_rolls(self) -> list[RollBatch]:
        made = ((party, dice.take_made()) for party, dice in self._dice_of.items())
        return [storing.recorded(self.campaign, party, rolls) for party, rolls in made if rolls]

    def _save_own_rows(self) -> None:
        campaign = self.campaign
        silent = self.author is None and all(event.untold for event in self.events)
        enough = storing.SILENT_WORK_PER_CHECKPOINT if silent else storing.WORK_PER_CHECKPOINT
        if campaign.work_since_checkpoint >= enough:
            self._checkpoint()
        for key, party in self.parties.items():
            if _columns(party) != self._parties_as_read.get(key):
                party.save()
        campaign.state = storage.dump(self.campaign_state)
        campaign.due_at = next_due(campaign, self.parties, self.campaign_state, self.now)
        self._alert()
        campaign.revision += 1
        as_read, columns = self._campaign_as_read, _saved_columns(campaign)
        changed = {name: value for name, value in columns.items() if value != as_read[name]}
        Campaign.objects.filter(pk=campaign.pk).update(**changed)
        self._campaign_as_read = columns

    def _alert(self) -> None:
        campaign = self.campaign
        behind = campaign.due_at is not None and campaign.due_at <= self.now
        raising.report(campaign, self.news, more_to_come=behind)
        campaign.early_warning_at = next_early_warning(
            campaign, self.now, at_once=self.author is not None
        )

    def _checkpoint(self) -> None:
        campaign = self.campaign
        campaign.last_checkpoint, campaign.work_since_checkpoint = campaign.last_checkpoint + 1, 0
        storing.checkpoint_of(campaign, self.campaign_state, campaign.last_checkpoint).save()
        thin_out(campaign, self.campaign_state)


def save_together(opened: Sequence[LockedCampaign]) -> None:
    """Save some campaigns, with one statement for the new rows that they all have in a table."""
    JournalEntry.all_editions.bulk_create(row for each in opened for row in each._new_lines())
    RollBatch.all_editions.bulk_create(row for each in opened for row in each._new_rolls())
    storing.store_wounds((each.campaign, each._wounds, each.campaign_state) for each in opened)
    for each in opened:
        each._save_own_rows()


_SAVED_FIELDS = (
    "state",
    "due_at",
    "untold",
    "early_warning_at",
    "revision",
    "log_version",
    "last_checkpoint",
    "work_since_checkpoint",
    "size",
    "rolls_recorded",
    "lines_struck",
)
_PARTY_COLUMNS = [field.attname for field in Party._meta.concrete_fields]


def _saved_columns(campaign: Campaign) -> dict[str, Any]:
    return {name: getattr(campaign, name) for name in _SAVED_FIELDS}


def _columns(party: Party) -> list[Any]:
    return [getattr(party, name) for name in _PARTY_COLUMNS]
