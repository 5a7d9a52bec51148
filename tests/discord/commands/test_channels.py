"""Which campaign a command means, and when its answer is public."""

import pytest

from campaigns.models import BoundChannel, Campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters import parties
from tests.alerts.helpers import infect
from tests.support.table import act, add, campaign_state, now

MANAGE_CHANNELS = 1 << 4


@pytest.fixture
def bound(gwen):
    assert "bound to **The Long Pass**" in gwen.send("bind")


def test_the_partys_status_is_public_only_in_its_own_channel(gwen, pia):
    assert not pia.send("party").public
    assert "with /bind" in pia.send("news", share=True)
    gwen.send("bind")
    assert pia.send("party").public
    assert pia.send("news", share=True).public
    assert not any(pia.send(command).public for command in ("status", "news", "requests", "rest"))

    for pia.channel, pia.parent in ((None, None), ("701", None), ("702", gwen.channel)):
        answer = pia.send("party")
        assert "**Ada**" in answer
        assert not answer.public


def test_what_a_gm_shows_the_channel_has_no_secret(bound, gm, gwen, pia, ada):
    add(gm, "Lurker", npc=True, hidden=True)
    infect(gm, ada)
    assert "Marsh fever" in gwen.send("status")
    assert not gwen.send("status").public
    assert gwen.send("party").text == pia.send("party").text
    assert "Marsh" not in gwen.send("news", share=True)


def test_an_action_is_answered_in_private_and_told_to_the_party_by_button(bound, gwen, ada):
    answer = gwen.send("harm", amount="5", what="Spear")
    told = gwen.press(answer, "Tell the party")
    assert (answer.public, told.public, told.type) == (False, True, 4)
    assert "Spear" in told
    assert "strength 5" in answer
    assert "strength 5" not in told
    assert "Tell the party" not in gwen.send("do", action="disease", what="Cholera").buttons

    gwen.send("unbind")
    assert not gwen.press(answer, "Tell the party").public


def test_an_outsider_learns_nothing_from_a_bound_channel(gwen, chatter_for, outsider, ada):
    una = chatter_for(outsider)
    before = una.everything()
    gwen.send("bind")
    assert una.everything() == before
    assert "in no campaign" in una.send("party")
    assert "not in that campaign" in una.press(gwen.send("harm", amount="5"), "Tell the party")


def test_a_gm_of_another_campaign_gets_their_own_in_private(bound, chatter_for, outsider):
    una = chatter_for(found_campaign(outsider, Campaign(name="Elsewhere")))
    assert "Elsewhere" in una.send("status")
    assert not una.send("party").public


def test_someone_who_has_left_can_read_no_more(bound, pia, player):
    player.delete()
    assert "in no campaign" in pia.send("status")


def test_only_its_gms_or_the_channels_managers_change_a_binding(bound, pia, chatter_for, outsider):
    una = chatter_for(found_campaign(outsider, Campaign(name="Elsewhere")))
    for chatter in (pia, una):
        assert "Only a GM" in chatter.send("bind")
        assert "Only a GM" in chatter.send("unbind")
    assert BoundChannel.objects.get().campaign.name == "The Long Pass"
    una.permissions = MANAGE_CHANNELS
    assert "bound to **Elsewhere**" in una.send("bind")


def test_a_direct_message_cannot_be_bound(gwen):
    gwen.channel = None
    assert "server’s channel" in gwen.send("bind")
    assert not BoundChannel.objects.exists()


def test_someone_in_several_campaigns_chooses_unless_the_channel_does(gm, gwen):
    found_campaign(gm.user, Campaign(name="Second Sea"))
    assert "several campaigns" in gwen.send("status")
    gwen.send("campaign", name="second")
    assert "Second Sea" in gwen.send("status")
    assert "Choose one of" in gwen.send("bind")
    gwen.send("bind", campaign="long")
    assert "The Long Pass" in gwen.send("status")
    gwen.channel, gwen.parent = "702", gwen.channel
    assert "The Long Pass" in gwen.send("status")


def test_after_a_split_each_party_is_public_only_in_its_own_channel(bound, gm, gwen, pia, otto, bo):
    first, scouts = campaign_state(gm).live[0].id, parties.split(gm, [bo], "Scouts")
    act(gm, "wound", who=bo, name="Ambush", kind="closed", pain=1)
    assert "Ambush" in otto.send("party")
    assert not otto.send("party").public
    assert not gwen.send("party", party="Scouts").public
    assert "not on the list" in pia.send("party", party=scouts)

    gwen.channel = pia.channel = otto.channel = "701"
    assert "whose clock" in gwen.send("skip", span="10m")
    gwen.send("bind", party="Scouts")
    gwen.send("skip", span="10m")
    assert (now(gm, first), now(gm, scouts)) == (0, 600)
    assert otto.send("party").public
    assert not pia.send("party").public
    assert "Ambush" not in pia.send("party")

    parties.join(gm, first, scouts)
    assert not otto.send("party").public


def test_a_split_makes_the_old_channel_private_until_it_is_bound_again(gm, gwen, pia, bo):
    gwen.send("bind")
    first, scouts = campaign_state(gm).live[0].id, parties.split(gm, [bo], "Scouts")
    assert not pia.send("party").public
    parties.join(gm, first, scouts)
    assert pia.send("party").public
    parties.split(gm, [bo], "Rearguard")
    gwen.send("bind", party=first)
    assert pia.send("party").public
