from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns.models import Invitation, Role, User
from campaigns.services.campaign import archiving
from campaigns.services.errors import Refusal
from campaigns.services.members.invitations import MOST_INVITATIONS, invite, revoke_invitation
from campaigns.services.members.roles import remove_member
from tests.members.helpers import sign_up


def test_a_newcomer_signs_up_by_the_link_and_lands_in_the_campaign(client, campaign, invitation):
    page = sign_up(client, invitation.get_absolute_url())
    assert "The Long Pass" in page.text
    assert campaign.memberships.get(user__username="nell").role == Role.PLAYER


def test_someone_with_an_account_joins_only_by_saying_so(client_for, outsider, invitation):
    client = client_for(outsider)
    client.get(invitation.get_absolute_url())
    assert not outsider.memberships.exists()
    client.post(invitation.get_absolute_url())
    assert outsider.memberships.get().campaign == invitation.campaign


def test_a_gm_who_opens_their_own_link_stays_gm(client_for, gm, invitation):
    client_for(gm).post(invitation.get_absolute_url())
    assert gm.user.memberships.get().role == Role.GM


@pytest.mark.parametrize("end", ["expired", "revoked", "archived", "deleted", "someone removed"])
def test_a_link_that_has_ended_admits_nobody(client, gm, player, invitation, time_machine, end):
    {
        "expired": lambda: time_machine.move_to(invitation.expires_at),
        "revoked": lambda: revoke_invitation(gm, invitation.id),
        "archived": lambda: archiving.archive_campaign(gm),
        "deleted": lambda: archiving.delete_campaign(gm),
        "someone removed": lambda: remove_member(gm, player.id),
    }[end]()
    page = sign_up(client, invitation.get_absolute_url())
    assert page.status_code == 404
    assert "The Long Pass" not in page.text
    assert not User.objects.filter(username="nell").exists()


def test_a_link_revoked_during_a_sign_up_leaves_no_account(client, gm, invitation, monkeypatch):
    monkeypatch.setattr(User, "set_password", lambda *_: revoke_invitation(gm, invitation.id))
    assert sign_up(client, invitation.get_absolute_url()).status_code == 404
    assert list(User.objects.all()) == [gm.user]


def test_only_gms_see_the_links(client_for, co_gm, player, invitation):
    path = reverse("people", args=[player.campaign_id])
    assert invitation.token in client_for(co_gm).get(path).text
    assert invitation.token not in client_for(player).get(path).text


def test_a_link_lasts_as_long_as_the_gm_chose(client_for, gm, time_machine):
    time_machine.move_to("2030-03-01 12:00Z", tick=False)
    User.objects.update(time_zone="Asia/Tokyo")
    path = reverse("invite", args=[gm.campaign_id])
    assert "2 March, 21:00" in client_for(gm).post(path, {"lifetime": 1}, follow=True).text


def test_only_live_links_count_toward_the_limit(gm, time_machine):
    links = [invite(gm, timedelta(days=1)) for _ in range(MOST_INVITATIONS)]
    with pytest.raises(Refusal, match="Revoke one"):
        invite(gm, timedelta(days=1))
    time_machine.move_to(links[-1].expires_at)
    fresh = invite(gm, timedelta(days=1))
    assert list(Invitation.objects.all()) == [fresh]
