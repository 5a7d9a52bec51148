from django.db import transaction

from campaigns.models import Membership
from campaigns.services.campaign.founding import change_ruleset
from campaigns.services.locking import lock, touch


@transaction.atomic
def change_preferences(member: Membership, ruleset: str | None = None, **values: object) -> None:
    """Change settings that live beside the log, and leave every other column as it stands."""
    if ruleset:
        change_ruleset(member, ruleset)
    campaign = lock(member).campaign
    for name, value in values.items():
        setattr(campaign, name, value)
    campaign.save(update_fields=values)
    touch(campaign)
