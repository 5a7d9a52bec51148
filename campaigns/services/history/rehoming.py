"""Keeping actions with their characters, when a correction changes who was with which party."""

from collections.abc import Collection

from campaigns.models import Action
from rules.party import CampaignState

# Other actions that name nobody, such as a routine or a skip, hold for their own party alone.
_FOR_ANY_PARTY = ("note", "merge")


class Rehoming:
    """Follows a replay, and puts each action into the party that its characters are then with."""

    def __init__(self, campaign_state: CampaignState, untouched: Collection[str] = ()) -> None:
        self.moved: list[Action] = []
        self._campaign_state = campaign_state
        self._untouched = untouched  # the parties that are not being replayed
        self._stand_ins: dict[str, str] = {}  # for a party that is not apart: where its people are

    def place(self, action: Action) -> None:
        """Move an action to the party that its characters are with.

        Call it just before the action is performed.
        """
        own = action.entered_in or action.party
        party = self._party_for(action, own)
        if party != action.party:
            action.party, action.entered_in = party, "" if party == own else own
            self.moved.append(action)
        if action.do in Action.REGROUPINGS:
            other = action.steps[0]["party"]
            for gone in [other, *(key for key, host in self._stand_ins.items() if host == other)]:
                if action.do == "split" or not action.undone:
                    self._stand_ins[gone] = party

    def _party_for(self, action: Action, own: str) -> str:
        live = {
            party_state.id: party_state
            for party_state in self._campaign_state.live
            if party_state.position < action.position and party_state.id not in self._untouched
        }
        homes = [
            key
            for who in action.characters
            for key, party_state in live.items()
            if who in party_state.bodies or who in party_state.retired
        ]
        if homes:
            return own if own in homes else homes[0]
        if not (action.characters or action.do in _FOR_ANY_PARTY):
            return action.party
        choices = (own, self._stand_ins.get(own), action.party, self._stand_ins.get(action.party))
        return next((key for key in choices if key in live), action.party)
