"""Most limits are lowered here, so that reaching them takes no time."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign, User
from campaigns.services.campaign import founding
from campaigns.services.campaign.archiving import delete_campaign
from campaigns.services.campaign.founding import found_campaign
from campaigns.services.characters import editing, parties
from campaigns.services.errors import Refusal
from campaigns.services.history.verifying import verify
from campaigns.services.members import invitations
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from rules.common import marks, roster
from rules.pain import conditions
from rules.rulesets.damage_points import injuries, steps
from tests.conftest import PASSWORD
from tests.support.table import act, add, skip

pytestmark = pytest.mark.both_databases

WOUNDS = (injuries, "MOST_WOUNDS")


@pytest.mark.parametrize(
    ("ruleset", "limit", "step"),
    [
        ("totte", (conditions, "MOST_CONDITIONS"), {"do": "wound", "kind": "closed", "pain": 0}),
        ("cairn-hill", (conditions, "MOST_CONDITIONS"), {"do": "condition", "pain": 0}),
        ("totte", (marks, "MOST_MARKS"), {"do": "mark"}),
        ("damage-points", WOUNDS, {"do": "wound", "points": 1}),
        ("damage-points", WOUNDS, {"do": "fall", "metres": 1, "pain": 1}),
        ("damage-points", (steps, "MOST_SPELLS"), {"do": "magic", "points": 1, "over": 60}),
    ],
)
def test_a_character_takes_only_so_many(outsider, monkeypatch, ruleset, limit, step):
    monkeypatch.setattr(*limit, 2)
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset=ruleset))
    who = add(gm, "Ada")
    for _ in range(2):
        act(gm, who=who, **step)
    with pytest.raises(Refusal, match=r"A character can .* 2 "):
        act(gm, who=who, **step)
    assert (gm.campaign.actions.count(), verify(gm.campaign_id)) == (3, [])


def test_a_scar_keeps_its_wounds_place_until_it_is_removed(outsider, monkeypatch):
    monkeypatch.setattr(*WOUNDS, 1)
    gm = found_campaign(outsider, Campaign(name="Thaw", ruleset="damage-points", seed="fixed"))
    who = add(gm, "Ada", key="ada")
    cut = act(gm, "wound", who=who, points=1, key="cut")
    skip(gm, "5d")
    with pytest.raises(Refusal, match="wounds and scars"):
        act(gm, "set_points", who=who, points=5)
    act(gm, "remove", who=who, target=cut)
    act(gm, "set_points", who=who, points=5)


@pytest.mark.parametrize("limit", [(roster, "MOST_CHARACTERS"), (editing, "MOST_IN_A_CAMPAIGN")])
def test_there_is_room_for_only_so_many_characters(gm, ada, monkeypatch, limit):
    monkeypatch.setattr(*limit, 1)
    with pytest.raises(Refusal, match="can have 1 characters"):
        add(gm, "Bo")
    assert gm.campaign.characters.count() == 1


def test_there_is_room_for_only_so_many_parties(gm, ada, bo, monkeypatch):
    monkeypatch.setattr(parties, "MOST_PARTIES", 1)
    with pytest.raises(Refusal, match="can have 1 parties"):
        parties.split(gm, [ada], "Scouts")


def test_more_targets_than_a_party_holds_are_refused_and_not_cut_short(gm, ada, client_for):
    form = {"key": "k" * 12, "who": [ada, *range(roster.MOST_CHARACTERS)]}
    page = client_for(gm).post(reverse("action", args=[gm.campaign_id, "mark"]), form)
    assert "Choose 200 characters at most" in page.text


def test_no_way_of_starting_a_campaign_gets_past_the_limit(gm, client_for, monkeypatch):
    monkeypatch.setattr(founding, "MOST_CAMPAIGNS", 1)
    file = export_campaign(gm)
    for path in (reverse("new_campaign"), reverse("new_sample", args=["totte"])):
        page = client_for(gm).post(path, {"name": "Thaw", "ruleset": "totte"}, follow=True)
        assert "You can run 1 campaigns" in page.text
    with pytest.raises(Refusal, match="You can run 1 campaigns"):
        import_campaign(gm.user, file)

    delete_campaign(gm)
    assert import_campaign(gm.user, file).is_the_gm


def test_a_full_campaign_tells_a_newcomer_so_and_keeps_no_account(
    player, invitation, client, monkeypatch
):
    monkeypatch.setattr(invitations, "MOST_MEMBERS", 2)
    form = {"username": "nell", "password1": PASSWORD}
    page = client.post(reverse("invitation", args=[invitation.token]), form)
    assert "This campaign is full" in page.text
    assert not User.objects.filter(username="nell").exists()
    assert invitations.accept_invitation(player.user, invitation) == player
