"""Adding a group's characters together."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from campaigns.models import Membership
from campaigns.models.keys import derived_key
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.characters.editing import add_characters


class Newcomer(NamedTuple):
    name: str
    scores: Mapping[str, Any]
    player: Membership | None


@transaction.atomic
def add_group(
    member: Membership, group: Sequence[Newcomer], party: str, key: str, *, players_claim: bool
) -> None:
    """All or none. Each arrival is an action of its own, so that it can be undone alone."""
    change_preferences(member, players_claim=players_claim)
    for number, (name, scores, player) in enumerate(group):
        own_key = derived_key(key, f"row {number}")
        add_characters(member, name, scores, player=player, party=party, key=own_key)
