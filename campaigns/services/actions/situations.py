"""Saving presets of weather and places, and beginning or ending one for a whole party."""

from typing import Any

from django.db import transaction

from campaigns.models import Membership
from campaigns.services.actions.acting import enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.services.locking import lock
from campaigns.sheets.clock.situations import situation_presets
from rules.common.situations import EndSituation, Situations
from rules.refusal import Impossible
from rules.step import Step

MOST_PRESETS = 50


@transaction.atomic
def save_preset(member: Membership, name: str, step: Step, lore: dict[str, Any] | None) -> str:
    """Save a preset, in place of any with the same name, and return its key."""
    campaign = lock(member).campaign
    saved = list(campaign.presets.all())
    namesakes = (
        each
        for each in saved
        if (each.ruleset, each.name.casefold()) == (campaign.ruleset, name.casefold())
    )
    preset = next(namesakes, None)
    if preset is None:
        if len(saved) >= MOST_PRESETS:
            raise Refusal(f"A campaign can have {MOST_PRESETS} presets. Delete one first.", "name")
        preset = campaign.presets.model(campaign=campaign, ruleset=campaign.ruleset)
    preset.name, preset.lore = name, lore
    preset.step = {field: value for field, value in step.stored().items() if field != "who"}
    preset.save()
    return preset.key


@transaction.atomic
def delete_preset(member: Membership, preset: str) -> None:
    lock(member).campaign.presets.filter(key=preset).delete()


def begin_preset(member: Membership, preset: str, party: str | None, key: str) -> None:
    """Put the whole party in it now, foes and hidden NPCs left out."""
    with once(member, key), open_campaign(member) as locked:
        chosen = situation_presets(locked.campaign).get(preset)
        if chosen is None:
            raise Refusal("That preset has been deleted. Choose another.")
        concerned = locked.party(party)
        steps = [
            locked.campaign.read_step(chosen.step | {"who": body.id})
            for body in locked.party_state(concerned).living
            if body.scores.of_the_party
        ]
        if not steps:
            raise Refusal("Add a character first.")
        enter(locked, concerned, ActionDraft(steps, key, chosen.name, lore=chosen.lore))


def end_situation(member: Membership, situation: str, party: str | None, key: str) -> None:
    """End it now for everyone of this party who is in it."""
    with once(member, key), open_campaign(member) as locked:
        concerned = locked.party(party)
        stays = Situations.of(locked.party_state(concerned)).stays
        steps = [
            EndSituation(who=s.who, situation=situation) for s in stays if s.cause == situation
        ]
        if not steps:
            raise Impossible("situation_over")
        enter(locked, concerned, ActionDraft(steps, key))
