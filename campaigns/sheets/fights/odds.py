"""What a saved attack is likely to do to each fighter."""

from campaigns.sheets.actions.odds import OddsSheet, odds_of
from campaigns.sheets.fights.attacks import aimed, attacks_of
from campaigns.sheets.visibility import Visibility
from rules.party import PartyState


def odds_on_each(
    visibility: Visibility, party_state: PartyState, by: str, key: str
) -> dict[str, OddsSheet]:
    """Work out an attack's odds.

    By the target's key, and only for a GM: odds would tell a player a foe's scores.
    """
    campaign = visibility.campaign
    attacks = (
        attacks_of(campaign, [by])[by] if visibility.is_gm and by in party_state.bodies else []
    )
    return {
        body.id: sheet
        for attack in attacks
        if attack.key == key
        for body in party_state.living
        for sheet in odds_of(visibility, party_state, [aimed(campaign.ruleset, attack, body.id)])
    }
