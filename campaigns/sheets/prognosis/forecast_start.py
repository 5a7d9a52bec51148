from campaigns.sheets.visibility import Visibility
from rules.party import PartyState
from rules.storage import copy_of


def forecast_start(visibility: Visibility, party_state: PartyState) -> PartyState:
    """What every forecast starts from: the viewer's knowledge, at the time on their clock.

    When the party was last settled depends on secrets, so that second must play no part.
    """
    present = copy_of(party_state)
    present.now = visibility.game_time(party_state)
    return visibility.as_known(present)
