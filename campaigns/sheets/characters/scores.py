"""A character's scores as a campaign names and shows them."""

from typing import Any

from campaigns.models import Campaign
from rules.facts import fact
from rules.quantities.durations import spell_duration
from rules.quantities.units import as_pounds
from rules.settings import Scores
from rules.wording import say


def score_labels(campaign: Campaign) -> dict[str, str]:
    scores = campaign.rules.scores
    return {
        name: say(fact(f"label.{name}"), campaign.words) for name in (*scores.main, *scores.minor)
    }


def help_for(campaign: Campaign, name: str) -> str:
    """A line of help for a score or a house rule, if it has one."""
    return (
        say(fact(f"help.{name}"), campaign.words)
        if f"help.{name}" in campaign.rules.phrases
        else ""
    )


def pool_labels(campaign: Campaign) -> dict[str, str]:
    pools = campaign.rules.new_body("", campaign.rules.scores()).limits
    return {pool: say(fact(f"pool.{pool}"), campaign.words) for pool in pools}


def shown_scores(campaign: Campaign, scores: Scores) -> dict[str, Any]:
    """Give each score as it would be typed, in the campaign's units."""
    shown = {name: getattr(scores, name) for name in (*scores.main, *scores.minor)}
    for name in shown.keys() & scores.durations:
        shown[name] = spell_duration(shown[name])
    for name in shown.keys() & scores.masses if campaign.imperial else ():
        shown[name] = as_pounds(shown[name])
    return shown
