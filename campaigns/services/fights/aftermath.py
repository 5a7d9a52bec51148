"""Tending everyone after a fight, as one action."""

from campaigns.models import Membership
from campaigns.services.actions.acting import enter, once
from campaigns.services.actions.drafts import ActionDraft
from campaigns.services.clock.running import run_on_after_fight
from campaigns.services.clock.settling import open_campaign
from campaigns.services.errors import Refusal
from campaigns.sheets.fights.aftermath import aftermath_of
from campaigns.sheets.visibility import Viewer, Visibility
from rules.common.roster import MOST_CHARACTERS
from rules.steps import read_step


def tend_all(
    member: Membership, key: str, party: str | None = None, stamp: str | None = None
) -> None:
    """Enter the care that the account after a fight lists. `stamp` says which the GM was shown."""
    with once(member, key), open_campaign(member) as locked:
        tended, campaign = locked.party(party), locked.campaign
        visibility = Visibility(Viewer(campaign, is_gm=True))
        aftermath = aftermath_of(visibility, locked.party_state(tended))
        if not aftermath.steps:
            raise Refusal("Nothing more can be done for anyone just now.")
        if stamp not in (None, aftermath.stamp):
            raise Refusal("Their needs have changed since you looked. Read them again.")
        if len(aftermath.steps) > MOST_CHARACTERS:
            raise Refusal(
                "That is too much for one action. Give a healer a standing order instead."
            )
        steps = [read_step(campaign.ruleset, fields) for fields in aftermath.steps]
        enter(locked, tended, ActionDraft(steps, key))
        run_on_after_fight(locked, tended)
