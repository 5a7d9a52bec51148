"""An account goes in one transaction, and its campaigns in slices that stall no other."""

import pytest

from campaigns.models import Campaign, JournalEntry, User
from campaigns.services.campaign.purging import purge_deleted_campaigns
from campaigns.services.members.accounts import delete_account
from campaigns.services.site import slices
from tests.support.table import act, add


def test_what_a_kill_leaves_of_their_campaigns_goes_with_the_next_purge(gm):
    act(gm, "wound", who=add(gm, "Goblin"), kind="open", pain=2)

    def kill():
        raise SystemExit

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(slices, "giving_way", kill)
        with pytest.raises(SystemExit):
            delete_account(gm.user)
    assert (User.objects.count(), JournalEntry.objects.exists()) == (0, True)
    purge_deleted_campaigns()
    assert not Campaign.objects.exists()
