import json
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import call_command
from django.urls import reverse

from campaigns.models import Campaign, Character, Disease
from campaigns.profiles import profile_of
from campaigns.services.campaign.samples import found_sample
from campaigns.services.history.verifying import verify
from campaigns.services.members.first_account import first_account_path
from campaigns.services.members.tokens import use_token
from rules.quantities.durations import DAY
from rules.rulesets import RULESETS
from tests.support.table import board, now, skip


def demo(*arguments):
    out = StringIO()
    call_command("demo", *arguments, stdout=out)
    return out.getvalue()


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("face", [min, max])
def test_a_sample_is_lively_and_safe_with_the_best_and_worst_dice(
    outsider, monkeypatch, ruleset, face
):
    monkeypatch.setattr(
        "rules.quantities.dice.Dice.roll", lambda dice, die, *name: face(1, die.sides)
    )
    gm = found_sample(outsider, ruleset)

    sheet = board(gm, lines=100)
    assert sheet.clock.status == "manual"
    assert [each.state for each in sheet.characters] == ["up"] * 7
    assert sum(each.word != "fit" for each in sheet.characters) >= 3
    assert not any(each.worsening for each in sheet.characters)
    illness, _ = profile_of(ruleset).sample.illness
    assert any(line.secret and illness in line.text for line in sheet.journal)
    assert verify(gm.campaign_id) == []

    start = now(gm)
    skip(gm, "30d")
    assert now(gm) == start + 30 * DAY


def test_a_sample_does_without_an_illness_that_has_left_the_library(outsider):
    Disease.objects.all().delete()
    assert not found_sample(outsider, "totte").campaign.wounds.filter(what="disease").exists()


def test_one_click_on_the_home_page_opens_a_sample(outsider, client_for):
    client, path = client_for(outsider), reverse("new_sample", args=["cairn-hill"])
    assert path in client.get("/").text

    response = client.post(path)

    member = outsider.memberships.get()
    assert (member.is_the_gm, member.campaign.ruleset) == (True, "cairn-hill")
    assert response.url == reverse("board", args=[member.campaign_id])
    assert client.post(reverse("new_sample", args=["chess"])).status_code == 404


def test_demo_prints_sign_ins_that_work(db):
    printed = json.loads(demo("--json"))

    for account in (printed["gm"], *printed["players"]):
        user = authenticate(username=account["username"], password=account["password"])
        assert use_token(account["token"]).user == user
        assert user.memberships.get().campaign_id == printed["campaign"]
    for account in printed["players"]:
        character = Character.objects.get(key=account["character"])
        assert character.player.user.username == account["username"]


def test_demo_can_be_repeated_and_leaves_the_first_account_link_alone(db):
    link = first_account_path()

    assert demo() != demo()
    assert Campaign.objects.count() == 2
    assert first_account_path() == link
