"""What the rules page is filled from: the engine's own constants, so the two cannot drift apart."""

from importlib import import_module
from typing import Any

from campaigns.models import Campaign
from campaigns.sheets.campaign.house_rules import options, rules_in_force
from campaigns.sheets.members.membership import campaign_sheet
from rules.facts import fact
from rules.wording import say


def rulebook(campaign: Campaign) -> dict[str, Any]:
    """Gather what the rules page shows.

    `constants("pain.scale")` gives a template that module of the rules.
    """
    house = rules_in_force(campaign)
    return {
        "constants": lambda module: import_module(f"rules.{module}"),
        "say": lambda code, **figures: say(fact(code, **figures), campaign.words),
        "campaign": campaign_sheet(campaign),
        "ruleset_name": campaign.get_ruleset_display(),
        "average": campaign.rules.scores(),
        "house": house,
        "options": options(campaign, house),
    }
