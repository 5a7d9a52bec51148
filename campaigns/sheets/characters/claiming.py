from campaigns.sheets.visibility import Visibility


def claimable(visibility: Visibility) -> dict[str, str]:
    """The names, by key, of the characters that this viewer may take as their own.

    Only a player with no living character may, so that nobody takes them all.
    """
    campaign = visibility.campaign
    is_player = visibility.viewer.member and not visibility.is_gm
    if not (is_player and campaign.players_claim) or campaign.archived_at:
        return {}
    living = [body for party_state in visibility.party_states for body in party_state.living]
    if any(body.id in visibility.own for body in living):
        return {}
    return {
        body.id: visibility.name(body.id)
        for body in living
        if not (body.scores.npc or visibility.cast[body.id].player)
    }
