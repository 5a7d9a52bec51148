"""A campaign a day and a half under way, to look around in. It is played by the real services.

Whatever the dice give, nothing in it is getting worse by itself at the end but one mild fever.
"""

from typing import Any, NamedTuple

from django.db import transaction

from campaigns.models import Campaign, Disease, Membership, User
from campaigns.services.actions import acting
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters.editing import add_characters
from campaigns.services.clock import controls
from rules.durations import read_duration
from rules.steps import read_step


class _Sample(NamedTuple):
    """What differs by ruleset: the name, and how each blow is measured."""

    name: str
    cudgel: dict[str, Any]
    boathook: dict[str, Any]
    ribs: dict[str, Any]
    bleeds: bool = False


_SAMPLES = {
    "totte": _Sample(
        "The Drowned Road",
        cudgel={"kind": "closed", "pain": 1},
        boathook={"kind": "open", "pain": 3},
        ribs={"kind": "closed", "strength": 5},
        bleeds=True,
    ),
    "cairn-hill": _Sample(
        "The Reed King’s Toll",
        cudgel={"kind": "standard", "points": 6},
        boathook={"kind": "critical", "points": "1d4+6"},
        ribs={"kind": "critical", "points": 4},
    ),
    "damage-points": _Sample(
        "Lanterns on the Fen",
        cudgel={"kind": "closed", "points": "1d4+3"},
        boathook={"kind": "closed", "points": "2d4+12"},
        ribs={"kind": "closed", "points": "1d6+4"},
    ),
}
_HEROES: dict[str, dict[str, Any]] = {
    "Maren": {"health": 4, "dexterity": 4, "armour": 1, "healing": 4, "max_hp": 18, "max_dp": 28},
    "Tobin": {"health": 3, "dexterity": 2, "armour": 2, "max_hp": 20, "max_dp": 32},
    "Sister Ilse": {"health": 3, "healing": 14, "max_hp": 14, "max_dp": 20},
    "Wick": {"health": 2, "dexterity": 5, "max_hp": 13, "max_dp": 18},
}
_SECRET_ILLNESS = "Malaria"


@transaction.atomic
def found_sample(gm: User, ruleset: str) -> Membership:
    """Its characters have no players yet. The heroes come first, the least hurt at their head."""
    sample = _SAMPLES[ruleset]
    table = _Table(found_campaign(gm, Campaign(name=sample.name, ruleset=ruleset)))
    maren, tobin, ilse, wick = (table.add(name, scores) for name, scores in _HEROES.items())
    guide = table.add("Old Perrin", {"npc": True})
    table.enter("supply", mode="count", food=120)
    table.enter("note", note="You leave Saltby by the causeway. Water, at least, is everywhere.")
    table.skip("9h")

    table.enter("fall", "Through the rotten footbridge", who=wick, metres=3)
    table.enter("note", note="Camp on a hummock, in a cloud of gnats.")
    table.skip("15h")

    table.infect(wick, _SECRET_ILLNESS)
    table.skip("8h")

    wrecker = table.add("Captive wrecker", {"npc": True})
    table.enter("note", note="Wreckers rise from the reeds at the ferry. One is taken alive.")
    table.enter("wound", "Cudgel to the shoulder", who=maren, **sample.cudgel)
    table.enter("wound", "Cracked ribs", who=wrecker, **sample.ribs)
    table.enter("wound", "Cudgel to the shoulder", who=guide, **sample.cudgel)
    gash = table.enter("wound", "Boathook in the thigh", who=tobin, **sample.boathook)
    if sample.bleeds:
        table.enter("treat", who=tobin, target=gash, healer=ilse, success=True)
    table.enter("order", who=ilse, tends="bleeding")
    table.skip("2h")

    table.add("The ferryman", {"health": 5, "armour": 1, "npc": True, "hidden": True})
    table.enter("note", note="The ferryman has followed them since the fight.", audience="gm")
    return table.gm


class _Table:
    def __init__(self, gm: Membership) -> None:
        self.gm, self.ruleset = gm, gm.campaign.ruleset

    def add(self, name: str, scores: dict[str, Any]) -> str:
        return add_characters(self.gm, name, scores)[0]

    def enter(
        self,
        do: str,
        name: str = "",
        note: str = "",
        lore: dict[str, Any] | None = None,
        **figures: Any,
    ) -> str:
        step = read_step(self.ruleset, {"do": do, **figures})
        draft = ActionDraft([step], name=name, note=note, lore=lore)
        acting.act(self.gm, draft)
        return draft.key

    def infect(self, who: str, name: str) -> None:
        """The site's owner may have taken it out of the library."""
        if disease := Disease.objects.filter(campaign=None, name=name).first():
            self.enter("disease", name, lore=disease.lore(), who=who, pain=2, **disease.figures())

    def skip(self, span: str) -> None:
        controls.skip(self.gm, controls.by(read_duration(span)))
