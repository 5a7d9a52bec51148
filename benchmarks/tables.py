"""Campaigns to measure, built through the services as a GM would build them."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from django.db import transaction

from campaigns.models import Campaign, Character, Membership, Party, Subscription, User, Wound
from campaigns.models.keys import new_key
from campaigns.services.actions.acting import act
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.alerts.early_warnings import warn_early
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from campaigns.services.clock.settling import settle
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import DAY
from rules.steps import read_step


@dataclass
class PlayedCampaign:
    gm: Membership
    player: Membership
    characters: list[str]

    @property
    def url(self) -> str:
        return f"/c/{self.gm.campaign_id}/"

    def draft(
        self, do: str, who: list[str] | None = None, name: str = "", **fields: Any
    ) -> ActionDraft:
        ruleset = self.gm.campaign.ruleset
        steps = [{"who": each} for each in who] if who else [{}]
        return ActionDraft(
            [read_step(ruleset, {"do": do, **fields, **s}) for s in steps], name=name
        )

    def act(self, do: str, who: list[str] | None = None, **fields: Any) -> str:
        draft = self.draft(do, who, **fields)
        act(self.gm, draft)
        return draft.key

    def skip(self, seconds: int) -> None:
        controls.skip(self.gm, controls.by(seconds))
        self.finish_skip()

    def finish_skip(self) -> None:
        """As the worker would."""
        while self.gm.campaign.parties.filter(skip_to__isnull=False, held=False).exists():
            settle(self.gm.campaign_id)


def new_table(size: int, ruleset: str = "totte", **scores: Any) -> PlayedCampaign:
    gm, player = (User.objects.create(username=new_key()) for _ in range(2))
    member = found_campaign(gm, Campaign(name="The Long Pass", ruleset=ruleset, safety_stop=True))
    player_member = member.campaign.memberships.create(user=player)
    characters = [
        add_characters(member, f"Character {n}", scores, player=None if n else player_member)[0]
        for n in range(size)
    ]
    return PlayedCampaign(member, player_member, characters)


@transaction.atomic
def played_table(size: int, actions: int, seed: int) -> PlayedCampaign:
    """A random game at three actions a game day, in which NPCs come and go.

    Its last month is a march with cold nights.
    """
    chance, table = Random(seed), new_table(size, healing=12)
    controls.change_settings(table.gm, safety_stop=False)
    night = {"length": "10h", "exertion": "sleep", "exposure": "hypothermia", "strength": 3}
    day = [{"length": "6h", "exertion": "moderate"}, {"length": "8h", "exertion": "rest"}]
    for left in reversed(range(actions)):
        if left == min(actions - 1, 100):
            table.act("routine", blocks=[*day, night])
        if left % 20 == 0:
            passing = add_characters(table.gm, f"Stranger {left}", {"npc": True})
            table.act("retire", passing)
        who = [chance.choice(table.characters)]
        match chance.randrange(6):
            case 0:
                table.skip(chance.randrange(1, 4 * DAY))
            case 1:
                table.act("wound", who, name="Bruise", kind="closed", strength=chance.randint(2, 5))
            case 2:
                table.act("disease", who, name="Fever", strength=4, delay="1d4 days", healing="2d")
            case 3:
                table.act("fall", who, metres=chance.randint(1, 4))
            case _:
                table.act("note", who)
    return table


def bleeding_table(rate: int) -> PlayedCampaign:
    """Four bruised characters on a running clock, one with a cut that worsens each game hour."""
    table = new_table(4)
    table.act("wound", table.characters[:1], kind="open", pain=0)
    table.act("wound", table.characters, kind="closed", pain=2)
    controls.set_pace(table.gm, RealTime(rate), start=True)
    warn_early(table.gm.campaign_id)  # the look that starting a clock sets off
    return table


@transaction.atomic
def copies_of(table: PlayedCampaign, count: int) -> list[str]:
    """Rows copied in bulk, since founding each through the services would take minutes."""
    original = Campaign.objects.filter(pk=table.gm.campaign_id).values().get()
    copies = Campaign.objects.bulk_create(
        Campaign(**original | {"id": new_key()}) for _ in range(count)
    )
    # A copy's rows point at its own memberships. Any other id is left to the database.
    keys = {
        (copy.pk, member): new_key() for copy in copies for member in (table.gm.pk, table.player.pk)
    }

    def row_for(copy: Campaign, row: Mapping[str, Any]) -> dict[str, Any]:
        own = {
            column: keys.get((copy.pk, row[column]))
            for column in row.keys() & {"id", "player_id", "member_id"}
        }
        return {**row, **own} | ({"campaign_id": copy.pk} if "campaign_id" in row else {})

    paths: dict[Any, str] = dict.fromkeys([Membership, Party, Character, Wound], "campaign")
    for model, path in (paths | {Subscription: "member__campaign"}).items():
        rows = list(model.objects.filter(**{path: original["id"]}).values())
        model.objects.bulk_create(model(**row_for(copy, row)) for copy in copies for row in rows)
    return [copy.pk for copy in copies]
