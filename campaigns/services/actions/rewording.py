"""Taking back words. No rule reads them, so nothing is replayed."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from campaigns.models import Action, JournalEntry, Membership
from campaigns.services.alerts import raising
from campaigns.services.locking import lock, touch
from rules.events import Audience


@transaction.atomic
def reword(
    member: Membership, key: str, words: Mapping[str, Any], reasons: Mapping[int, str]
) -> None:
    """Change an action's name, note or reasons.

    `words` are the action's own, by column, and `reasons` its corrections', by id.
    """
    campaign = lock(member).campaign
    action = campaign.actions.get(key=key)
    campaign.actions.filter(pk=action.pk).update(**words)
    for correction in action.corrections.filter(pk__in=reasons):
        struck = campaign.journal.filter(action=key, struck=correction.caption)
        correction.reason = reasons[correction.pk]
        correction.save(update_fields=["reason"])
        struck.update(struck=correction.caption)
    touch(campaign)


@transaction.atomic
def hide_struck(member: Membership, key: str) -> None:
    campaign = lock(member).campaign
    keep_from_players(campaign.actions.get(key=key))
    touch(campaign)


def keep_from_players(action: Action, *made_impossible: Action) -> None:
    """Leave to the GMs the lines of these actions that are struck through."""
    keys = [each.key for each in (action, *made_impossible)]
    told = JournalEntry.objects.filter(campaign=action.campaign_id, action__in=keys)
    told.exclude(struck="").update(audience=Audience.GM)
    raising.retract([action, *made_impossible])
