"""Thinning out old checkpoints, so that ten times the play keeps only some more of them."""

from collections.abc import Mapping

from campaigns.models import Campaign
from rules.party import CampaignState

Positions = Mapping[str, tuple[int, int]]  # how far through the log each party is

# The newest eight are all kept. Before them the gaps double after every four, so a correction
# replays at most half as much again as has happened since the change.
_UNTHINNED = 8
_LAST_OF_EACH_PARTY = 4


def thin_out(campaign: Campaign, campaign_state: CampaignState) -> None:
    """Delete the checkpoints that are no longer worth keeping. A seal always stays."""
    stored = dict(campaign.checkpoints.values_list("number", "positions"))
    if spare := stored.keys() - worth_keeping(stored, campaign_state):
        campaign.checkpoints.filter(number__in=spare, sealed=False).delete()


def worth_keeping(checkpoints: Mapping[int, Positions], campaign_state: CampaignState) -> set[int]:
    """The numbers to keep: fewer with age, and those before each party's own latest moves."""
    newest = max(checkpoints)
    kept = {number for number in checkpoints if number % _gap_at(newest - number) == 0}
    for party_state in campaign_state.live:
        last_at = {tuple(checkpoints[n].get(party_state.id, ())): n for n in sorted(checkpoints)}
        kept.update(list(last_at.values())[-_LAST_OF_EACH_PARTY:])
    return kept


def _gap_at(age: int) -> int:
    return 1 << (age // _UNTHINNED).bit_length()
