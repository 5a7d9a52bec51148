"""A command, and one call of it: who sent it, which campaign they mean, and who else can read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaigns.discord.commands.choices import Choices, choose, matching
from campaigns.discord.commands.interactions import Interaction
from campaigns.discord.commands.replies import Button, ButtonStyle, Reply
from campaigns.models import BoundChannel, DiscordAccount, Membership
from campaigns.services.alerts.digests import played_parties
from campaigns.services.clock.settling import look, note_visit
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.sheets.visibility import Viewer, Visibility
from rules.party import PartyState


@dataclass
class Invocation:
    interaction: Interaction
    account: DiscordAccount
    key: str  # for its action; the same if Discord repeats it
    options: Mapping[str, str] = field(default_factory=dict)
    campaign_id: str | None = None  # a button names its own
    confirmed: str = ""  # the stamp of a warning that they have accepted
    typing: bool = False  # it is not sent yet, and only wants suggestions

    def __getitem__(self, option: str) -> str:
        return self.options.get(option, "")

    @cached_property
    def memberships(self) -> dict[str, Membership]:
        members = self.account.user.memberships.filter(campaign__deleted_at=None)
        return {m.campaign_id: m for m in members.select_related("campaign").order_by("joined_at")}

    @cached_property
    def binding(self) -> BoundChannel | None:
        """The channel's own or, for a thread, its parent's. For an outsider there is none."""
        channel = self.interaction.channel
        places = [self.interaction.place, channel.parent_id if channel else None]
        theirs = BoundChannel.objects.filter(campaign__in=list(self.memberships))
        bound = theirs.in_bulk(list(filter(None, places)))
        return next((bound[place] for place in places if place in bound), None)

    @cached_property
    def member(self) -> Membership:
        """Their place in the campaign of the button, else of the channel, else of their choice."""
        members = self.memberships
        meant = self.campaign_id or (self.binding.campaign_id if self.binding else None)
        if meant and meant not in members:
            raise NotAllowed("You are not in that campaign.")
        if chosen := members.get(meant or self.account.campaign_id or ""):
            return chosen
        if not members:
            raise NotAllowed("You are in no campaign yet. Ask a GM for an invitation.")
        in_play = [each for each in members.values() if not each.campaign.archived_at]
        only, *others = in_play or members.values()
        if others:
            raise Refusal("You are in several campaigns. Choose one with /campaign.")
        return only

    @property
    def gm(self) -> Membership:
        if not self.member.is_gm:
            raise NotAllowed("Only a GM can do this.")
        return self.member

    @cached_property
    def visibility(self) -> Visibility:
        """What they may know. Asking counts as a visit. Typing does not, and waits for no lock."""
        if self.typing:
            return Visibility(Viewer.of(self.member))
        visibility = look(Viewer.of(self.member))
        note_visit(self.member.campaign)
        return visibility

    def look_again(self) -> None:
        """Forget what was read before a change."""
        self.member.campaign.refresh_from_db()
        self.__dict__.pop("visibility", None)

    @property
    def party_state(self) -> PartyState:
        """The party that they named, else the channel's if they may look at it, else their own."""
        if self["party"]:
            return self.visibility.party_state(choose(parties(self), self["party"], "party"))
        return self.visibility.party_state(self.binding.party if self.binding else None)

    @property
    def is_in_partys_channel(self) -> bool:
        """Whether a GM has said that what this party knows may be told to all who read here.

        That lapses while players who have left the party since are away, for they read here too.
        """
        binding = self.binding
        here = (self.interaction.place, self.member.campaign_id, self.party_state.id)
        if binding is None or (binding.id, binding.campaign_id, binding.party) != here:
            return False
        others = (
            w for w in played_parties(self.visibility.campaign_state) if w.id != binding.party
        )
        return all(each.heard.get(binding.party, (0, 0))[1] <= binding.entry for each in others)

    def party_visibility(self) -> Visibility:
        """What the whole of their party knows."""
        party = self.party_state.id
        return Visibility(Viewer(self.member.campaign, party=party))

    def button(
        self, label: str, verb: str, *arguments: str, style: ButtonStyle = ButtonStyle.PLAIN
    ) -> Button:
        """Make a button that calls the handler named `verb`, as whoever presses it."""
        return Button(label, ":".join([verb, self.member.campaign_id, *arguments]), style)


Suggest = Callable[[Invocation, str], Choices]


class CommandOption(NamedTuple):
    name: str
    description: str
    suggest: Suggest | None = None  # given what has been typed so far
    required: bool = False
    yes_or_no: bool = False


class SlashCommand(NamedTuple):
    name: str
    description: str
    run: Callable[[Invocation], Reply]
    options: tuple[CommandOption, ...] = ()


def from_list(choices: Callable[[Invocation], Choices]) -> Suggest:
    return lambda call, typed: matching(choices(call), typed)


def parties(call: Invocation) -> Choices:
    visibility = call.visibility
    return {each.id: visibility.party_name(each.id) for each in visibility.party_states}


PARTY = CommandOption("party", "Which party, if they have split up.", from_list(parties))
