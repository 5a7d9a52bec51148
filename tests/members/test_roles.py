from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Invitation, Role
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.errors import NotAllowed, Refusal
from campaigns.services.members import roles
from campaigns.services.members.invitations import invite, revoke_invitation


def roles_in(campaign):
    return dict(campaign.memberships.values_list("user__username", "role"))


def test_a_player_can_be_made_co_gm(client_for, campaign, gm, player):
    client_for(gm).post(reverse("change_role", args=[campaign.id, player.id]), {"role": "co-gm"})
    assert roles_in(campaign) == {"gwen": "gm", "pia": "co-gm"}


def test_handing_over_leaves_the_old_gm_a_co_gm(client_for, campaign, gm, player):
    client_for(gm).post(reverse("hand_over", args=[campaign.id, player.id]))
    assert roles_in(campaign) == {"gwen": "co-gm", "pia": "gm"}


def test_a_page_left_open_gives_a_former_gm_no_power(gm, player, other_player):
    roles.hand_over(gm, player.id)
    with pytest.raises(NotAllowed):
        roles.remove_member(gm, other_player.id)


@pytest.mark.parametrize(
    "step",
    [
        lambda gm, player: roles.leave(gm),
        lambda gm, player: roles.remove_member(gm, gm.id),
        lambda gm, player: roles.change_role(gm, gm.id, Role.PLAYER),
        lambda gm, player: roles.change_role(gm, player.id, Role.GM),
    ],
)
def test_a_campaign_always_has_exactly_one_gm(campaign, gm, player, step):
    with pytest.raises(Refusal):
        step(gm, player)
    assert roles_in(campaign) == {"gwen": "gm", "pia": "player"}


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_a_player_who_goes_loses_the_campaign_and_leaves_their_character(
    client_for, campaign, gm, player, how
):
    campaign.characters.create(name="Ada", player=player)
    if how == "leaves":
        client_for(player).post(reverse("leave", args=[campaign.id]))
    else:
        client_for(gm).post(reverse("remove_member", args=[campaign.id, player.id]))
    assert client_for(player).get(reverse("board", args=[campaign.id])).status_code == 404
    assert campaign.characters.get().player is None


def test_a_gm_has_no_reach_into_another_campaign(gm, player, outsider):
    stranger = found_campaign(outsider, Campaign(name="Elsewhere"))
    link = invite(gm, timedelta(days=1))
    revoke_invitation(stranger, link.id)
    with pytest.raises(Refusal):
        roles.remove_member(stranger, player.id)
    assert Invitation.objects.get() == link


def test_the_list_of_people_shows_no_email_address(client_for, gm, player):
    page = client_for(gm).get(reverse("people", args=[gm.campaign_id])).text
    assert "pia" in page
    assert player.user.email not in page
