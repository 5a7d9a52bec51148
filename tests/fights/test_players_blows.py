import pytest
from django.urls import reverse

from campaigns.services.actions.submitting import submit
from campaigns.services.campaign.preferences import change_preferences
from campaigns.services.errors import Refusal
from campaigns.services.fights.foes import add_foes
from tests.fights.helpers import arm, strike
from tests.support.table import body, draft, pains
from tests.transfer.conftest import moved


@pytest.fixture
def goblin(gm):
    return add_foes(gm, "Goblin", {}, begin=True)[0]


def test_blows_wait_until_the_gm_approves_the_round(gm, player, ada, goblin, client_for):
    sword = arm(gm, ada)
    keys = [strike(player, ada, sword, goblin) for _ in range(2)]
    assert pains(gm, goblin) == []
    assert moved(gm).campaign.requests.count() == 2
    client = client_for(gm)
    inbox = client.get(reverse("board", args=[gm.campaign_id])).text
    assert "Ada hits Goblin with Sword." in inbox
    assert "Approve all 2 blows" in inbox
    client.post(reverse("approve_blows", args=[gm.campaign_id]), {"blow": keys})
    assert pains(gm, goblin) == [2, 2]


def test_a_blow_on_a_foe_who_has_just_died_goes_on_waiting(gm, player, ada, goblin, client_for):
    axe = arm(gm, ada, kind="open", pain=6)
    keys = [strike(player, ada, axe, goblin) for _ in range(2)]
    answer = client_for(gm).post(reverse("approve_blows", args=[gm.campaign_id]), {"blow": keys})
    assert "1 of them cannot be struck" in answer.text
    assert not body(gm, goblin).alive
    assert gm.campaign.requests.get(status="waiting").key == keys[1]


def test_a_campaign_can_let_blows_apply_at_once(gm, player, ada, goblin):
    change_preferences(gm, applied_at_once=["blow"])
    strike(player, ada, arm(gm, ada), goblin)
    assert pains(gm, goblin) == [2]


def test_a_hidden_foe_is_refused_like_a_friend_or_like_nobody(gm, player, ada, bo):
    sword, (lurker,) = arm(gm, ada), add_foes(gm, "Lurker", {}, hidden=True)
    for who in (lurker, bo, "nobody"):
        with pytest.raises(Refusal, match="Choose a foe whom you can see"):
            strike(player, ada, sword, who)


def test_a_player_has_only_their_own_attacks_and_no_dice(gm, player, ada, bo, goblin):
    with pytest.raises(Refusal, match="of your own"):
        strike(player, bo, arm(gm, bo), goblin)
    with pytest.raises(Refusal, match="Only a GM"):
        strike(player, ada, arm(gm, ada), goblin, rolled="8")
    with pytest.raises(Refusal, match="saved attacks"):
        submit(player, draft(gm, "wound", who=goblin, by=ada, kind="open", pain=6))
