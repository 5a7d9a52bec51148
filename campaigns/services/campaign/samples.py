"""A campaign a day and a half under way, to look around in. It is played by the real services.

Whatever the dice give, nothing in it is getting worse by itself at the end but one mild fever.
"""

from typing import Any

from django.db import transaction

from campaigns.models import Campaign, Disease, Membership, User
from campaigns.profiles import profile_of
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from rules.quantities.durations import read_duration
from rules.step import StepFields

_HEROES = ("Maren", "Tobin", "Sister Ilse", "Wick")


@transaction.atomic
def found_sample(gm: User, ruleset: str) -> Membership:
    """Make a sample campaign.

    Its characters have no players yet. The heroes come first, the least hurt at their head.
    """
    sample = profile_of(ruleset).sample
    table = _Table(found_campaign(gm, Campaign(name=sample.name, ruleset=ruleset)))
    maren, tobin, ilse, wick = map(table.add, _HEROES)
    guide = table.add("Old Perrin", npc=True)
    table.enter("supply", mode="count", food=120)
    table.enter("note", note="You leave Saltby by the causeway. Water, at least, is everywhere.")
    table.skip("9h")

    table.enter("fall", "Through the rotten footbridge", who=wick, metres=3)
    table.enter("note", note="Camp on a hummock, in a cloud of gnats.")
    table.skip("15h")

    table.infect(wick, *sample.illness)
    table.skip("8h")

    wrecker = table.add("Captive wrecker", npc=True)
    table.enter("note", note="Wreckers rise from the reeds at the ferry. One is taken alive.")
    table.enter("wound", "Cudgel to the shoulder", who=maren, **sample.cudgel)
    table.enter("wound", "Cracked ribs", who=wrecker, **sample.ribs)
    table.enter("wound", "Cudgel to the shoulder", who=guide, **sample.cudgel)
    gash = table.enter("wound", "Boathook in the thigh", who=tobin, **sample.boathook)
    for step in sample.aftercare(ilse, tobin, gash):
        table.enter(**step)
    table.skip("2h")

    table.add("The ferryman", npc=True, hidden=True)
    table.enter("note", note="The ferryman has followed them since the fight.", audience="gm")
    return table.gm


class _Table:
    def __init__(self, gm: Membership) -> None:
        self.gm, self.ruleset = gm, gm.campaign.ruleset

    def add(self, name: str, **standing: bool) -> str:
        scores = profile_of(self.ruleset).sample.scores.get(name, {})
        return add_characters(self.gm, name, {**scores, **standing})[0]

    def enter(
        self,
        do: str,
        name: str = "",
        note: str = "",
        lore: dict[str, Any] | None = None,
        **given: Any,
    ) -> str:
        step = self.gm.campaign.read_step({"do": do, **given})
        draft = ActionDraft([step], name=name, note=note, lore=lore)
        acting.act(self.gm, draft)
        return draft.key

    def infect(self, who: str, name: str, step: StepFields) -> None:
        """Give someone a disease.

        A disease comes from the library, out of which the site's owner may have taken it.
        """
        if step["do"] != "disease":
            self.enter(name=name, who=who, **step)
        elif disease := Disease.objects.filter(campaign=None, name=name).first():
            self.enter(name=name, lore=disease.lore(), who=who, **step, **disease.step_fields())

    def skip(self, span: str) -> None:
        controls.skip(self.gm, controls.by(read_duration(span)))
