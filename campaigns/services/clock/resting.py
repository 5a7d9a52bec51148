"""A rest for the whole party in one click."""

from campaigns.models import Membership
from campaigns.models.keys import derived_key
from campaigns.profiles import Rest
from campaigns.services.actions.acting import enter
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.controls import skip_party
from campaigns.services.clock.settling import open_campaign
from rules.steps import read_step


def take_rest(member: Membership, rest: Rest, key: str, party: str | None = None) -> None:
    """Begin it and skip to its end, which the safety stop or a plan may cut short."""
    with open_campaign(member) as locked:
        if locked.campaign.has_logged(key):
            return
        resting = locked.party(party)
        party_state = locked.party_state(resting)
        steps, seconds = rest.plan(party_state)
        draft = ActionDraft([read_step(locked.campaign.ruleset, step) for step in steps], key)
        enter(locked, resting, draft)
        skip_party(locked, resting, party_state.now + seconds, derived_key(key, "skip"))
