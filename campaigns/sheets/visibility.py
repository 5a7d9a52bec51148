"""Who sees what. Every sheet is drawn through a Visibility, which decides that in one place."""

from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from functools import cached_property
from typing import Any, Self

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce

from campaigns.models import Action, Campaign, Membership
from campaigns.models.membership import username_of
from campaigns.sheets.characters.namesakes import told_apart
from campaigns.sheets.records import CampaignRecords, CastMember
from rules.body import Body
from rules.common.plans import Planned, Plans
from rules.description import Description
from rules.events import Audience, Event
from rules.facts import Fact
from rules.forecast import as_known_to
from rules.party import PartyState
from rules.timers import NEVER
from rules.wording import Vocabulary, say

_TO_THE_END = (NEVER, 0)


@dataclass(frozen=True)
class Viewer:
    """Whom a page or a message is for.

    With only a campaign, it is the public: what every player there may know.
    """

    campaign: Campaign
    is_gm: bool = False
    member: str | None = None  # the membership whose characters are their own
    character: str | None = None  # or else, just this one
    zone: tzinfo = UTC
    party: str | None = None  # the one that they are with, if no character says so

    @classmethod
    def of(cls, member: Membership) -> Self:
        return cls(member.campaign, member.is_gm, member.pk, zone=member.user.zone)

    def as_player(self, member: str) -> Self:
        return replace(self, is_gm=False, member=member)


class Visibility:
    def __init__(self, viewer: Viewer, records: CampaignRecords | None = None) -> None:
        """Given another's `records`, it sees the campaign at the same moment, and reads no more."""
        self.viewer = viewer
        self.records = records = records or CampaignRecords(viewer.campaign)
        self.campaign = campaign = viewer.campaign
        self.is_gm = viewer.is_gm
        self.dates = campaign.dates
        self.real_now = records.real_now
        self.campaign_state = records.campaign_state
        self.parties = records.parties
        self.due_at = campaign.due_at
        # Those who are shown as to their own players, and whether with undiagnosed ailments too.
        self.disclosed: dict[str, bool] = {}

    def disclosing(self, *, everything: bool = False) -> Self:
        """Give the same point of view, with the figures that the campaign makes public in posts.

        `everything` is for a GM's copy: all that each character's own player knows.
        """
        if not (everything or (self.campaign.open_figures and self.campaign.open_party)):
            return self
        others = [
            body.id
            for party_state in self.party_states
            for body in party_state.bodies.values()
            if body.scores.of_the_party and not self.knows_fully(body.id)
        ]
        wider = copy(self)
        wider.disclosed = dict.fromkeys(others, everything) | self.disclosed
        return wider

    @property
    def overdue(self) -> bool:
        return self.due_at is not None and self.due_at <= self.real_now

    @property
    def cast(self) -> dict[str, CastMember]:
        return self.records.cast

    @cached_property
    def own(self) -> set[str]:
        member, character = self.viewer.member, self.viewer.character
        theirs = {key for key, each in self.cast.items() if member and each.player == member}
        return (theirs | {character} if character else theirs) - self.hidden

    @cached_property
    def hidden(self) -> set[str]:
        """The characters that do not exist for this viewer."""
        return set() if self.is_gm else self.campaign_state.hidden

    @cached_property
    def party_states(self) -> list[PartyState]:
        """The parties that they may look at. Someone with no character is with the first."""
        live = self.campaign_state.live
        if self.is_gm or len(live) == 1:
            return live
        theirs = (w for w in live if self.own & w.bodies.keys() or w.id == self.viewer.party)
        return list(theirs) or live[:1]

    def party_state(self, party: str | None = None, who: str | None = None) -> PartyState:
        """A party that they may not look at is answered as one that does not exist: the first."""
        matches = (
            w for w in self.party_states if w.id == party or who in w.bodies or who in w.retired
        )
        return next(matches, self.party_states[0])

    def bodies(self, party_state: PartyState, *, retired: bool = False) -> list[Body]:
        """List the characters that they know of: their own, then player characters, then NPCs."""
        bodies = party_state.bodies | party_state.retired if retired else party_state.bodies
        known = [body for body in bodies.values() if body.id not in self.hidden]
        return sorted(known, key=lambda body: (body.id not in self.own, body.scores.npc))

    @property
    def party_names(self) -> list[tuple[str, str]]:
        """The key and name of each, once there is a second to look at."""
        names = [
            (party_state.id, self.party_name(party_state.id)) for party_state in self.party_states
        ]
        return names if len(names) > 1 else []

    def party_name(self, key: str) -> str:
        """Give a party's name, numbered if an older party that they may look at has the same."""
        party = self.parties[key]
        older = [self.parties[w.id] for w in self.party_states if self.parties[w.id].pk < party.pk]
        namesakes = sum(each.is_called(party.name) for each in older)
        return f"{party.name} ({namesakes + 1})" if namesakes else party.name

    def party_before_join(self, event: Event) -> str:
        """The name of an event's party, if a join since then has mingled two parties' stories."""
        if event.party in self._known_whole and (event.at, event.entry) <= self._last_join:
            return self.party_name(event.party)
        return ""

    @cached_property
    def words(self) -> Vocabulary:
        return self.campaign.words._replace(name=self.name)

    def say(self, fact: Fact | None) -> str:
        """Put a fact into words for this viewer."""
        return say(fact, self.words) if fact else ""

    def describe(self, party_state: PartyState, body: Body) -> Description:
        """What they may know of a character."""
        if self.is_gm:
            return party_state.describe(body, Audience.GM)
        in_full = body.id in self.own or body.id in self.disclosed
        described = party_state.describe(body, Audience.OWNER if in_full else Audience.PARTY)
        if self.disclosed.get(body.id) is False:
            described.ailments = [each for each in described.ailments if each.diagnosed]
            described.marks = [each for each in described.marks if each.diagnosed]
        return described

    def knows_fully(self, who: str) -> bool:
        return self.is_gm or who in self.own

    def name(self, who: str) -> str:
        if who not in self.cast or who in self.hidden:
            return "someone"
        return self._distinct_names.get(who, self.cast[who].name)

    @cached_property
    def _distinct_names(self) -> dict[str, str]:
        """Hidden namesakes are numbered last, so that no number gives one away."""
        present = {
            who
            for party_state in self.campaign_state.live
            for who in (*party_state.bodies, *party_state.retired)
        }
        known = [who for who in self.cast if who in present and who not in self.hidden]
        secret = self.campaign_state.hidden
        in_order = sorted(known, key=lambda who: who in secret)
        return told_apart({who: self.cast[who].name for who in in_order})

    def game_time(self, party_state: PartyState) -> int:
        """Where the clock stands now, which is past the last settling unless that is overdue."""
        reached = self.parties[party_state.id].game_time_at(self.real_now)
        return (
            party_state.now
            if reached is None or reached >= party_state.due
            else max(party_state.now, reached)
        )

    def as_known(self, party_state: PartyState) -> PartyState:
        """Give a party's state with only what they know of it, for a forecast."""
        if self.is_gm:
            return party_state
        return as_known_to(party_state, self.own, open_party=self.campaign.open_party)

    def plans(self, party_state: PartyState) -> list[Planned]:
        """List the plans that they know of."""
        plans = Plans.of(party_state).plans
        return [plan for plan in plans if self.is_gm or plan.is_public(party_state)]

    def next_planned_stop(self, party_state: PartyState) -> int:
        """The second at which, for all that they know, a plan is next bound to stop the clock."""
        sure = (plan.due for plan in self.plans(party_state) if plan.stops and not plan.chance)
        return min(sure, default=NEVER)

    def may_know(self, event: Event) -> bool:
        """Say whether they may know of an event. `journal_filter` asks the same of the database."""
        if self.is_gm:
            return True
        if event.who in self.own:
            return event.audience <= Audience.OWNER
        if event.who and (event.who in self.hidden or not self.campaign.open_party):
            return False
        heard = self._heard.get(event.party, (-1, 0))
        return event.audience is Audience.PARTY and (event.at, event.entry) <= heard

    def journal_filter(self) -> Q:
        if self.is_gm:
            return Q()
        heard = Q(party__in=[party for party, last in self._heard.items() if last == _TO_THE_END])
        for party, (at, entry) in self._heard.items():
            if (at, entry) != _TO_THE_END:
                heard |= Q(party=party) & (Q(at__lt=at) | Q(at=at, entry__lte=entry))
        shared = heard & Q(audience=Audience.PARTY)
        if not self.campaign.open_party:
            shared &= Q(who="")
        elif self.hidden:
            shared &= ~Q(who__in=self.hidden)
        if self.disclosed:
            shared |= heard & Q(who__in=list(self.disclosed), audience__lte=Audience.OWNER)
        if not self.own:
            return shared
        own = Q(who__in=self.own, audience__lte=Audience.OWNER)
        return shared | (own & ~Q(action__in=self._notes_for_others))

    @cached_property
    def _notes_for_others(self) -> QuerySet[Action, Any]:
        """The keys of private notes that were written for another player."""
        character = self.cast.get(self.viewer.character or "")
        member = character.player if character else self.viewer.member
        name = Coalesce(username_of(member), Value(""))
        private = self.campaign.actions.filter(do__in=("note", "plan")).exclude(addressee="")
        return private.exclude(addressee=name).values("key")

    @cached_property
    def _known_whole(self) -> dict[str, PartyState]:
        parties = self.campaign_state.parties
        if self.is_gm:
            return parties
        return {key: parties[key] for key, last in self._heard.items() if last == _TO_THE_END}

    @cached_property
    def _last_join(self) -> tuple[int, int]:
        joined = (
            party_state.position for party_state in self._known_whole.values() if party_state.merged
        )
        return max(joined, default=(-1, 0))

    @cached_property
    def _heard(self) -> dict[str, tuple[int, int]]:
        """How far they know each party's story: until they parted, or whole once it has joined."""
        heard = {party_state.id: _TO_THE_END for party_state in self.party_states}
        for party, position in (
            each for party_state in self.party_states for each in party_state.heard.items()
        ):
            other = self.campaign_state.parties[party]
            last = _TO_THE_END if other.merged and other.position == position else position
            heard[party] = max(last, heard.get(party, last))
        return heard
