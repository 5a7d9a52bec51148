import pytest

from campaigns.models import Role, ShareLink
from campaigns.services.characters.sharing import share
from campaigns.services.members import roles
from campaigns.services.members.accounts import delete_account

GOINGS = {
    "removed": lambda gm, member: roles.remove_member(gm, member.pk),
    "made a player": lambda gm, member: roles.change_role(gm, member.pk, Role.PLAYER),
    "leaves": lambda gm, member: roles.leave(member),
    "deletes their account": lambda gm, member: delete_account(member.user),
}


@pytest.mark.parametrize("going", GOINGS)
def test_share_links_end_when_a_co_gm_goes_but_not_a_player(gm, co_gm, other_player, ada, going):
    share(gm, ada)
    GOINGS[going](gm, other_player)
    assert ShareLink.objects.count() == 1
    GOINGS[going](gm, co_gm)
    assert ShareLink.objects.count() == 0
