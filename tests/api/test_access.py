import re

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from campaigns.api.access import FAILURES_PER_MINUTE
from campaigns.models import Token
from campaigns.services.campaign import archiving
from campaigns.services.members.tokens import MOST_TOKENS, make_token
from tests.api.conftest import Bot, refusal
from tests.support.table import act

FOR_MEMBERS = {"": None, "/journal": None, "/characters": {"name": "Cy"}}
FOR_GMS = {
    "/export": None,
    "/actions": {"do": "supply", "food": 3},
    "/actions/known/undo": {},
    "/clock/advance": {"by": "1h"},
    "/clock/carry-on": {"stamp": "any"},
    "/clock/pause": {},
    "/clock/run": {},
}


@pytest.mark.parametrize("path", FOR_MEMBERS | FOR_GMS)
@pytest.mark.parametrize("role", ["gm", "co_gm", "player", "outsider"])
def test_a_token_gets_as_far_as_its_user(cast, gm, path, role):
    act(gm, "note", key="known")
    who = getattr(cast, role)
    bot = Bot(getattr(who, "user", who), gm.campaign_id)
    body = (FOR_MEMBERS | FOR_GMS)[path]

    response = bot.get(path) if body is None else bot.post(path, body)

    if role == "outsider":
        assert response.status_code == 404
    elif role == "player" and path in FOR_GMS:
        assert response.status_code == 403
    else:
        assert response.status_code == (422 if path == "/clock/run" else 200)


def test_a_deleted_campaign_is_gone_and_an_archived_one_is_read_only(gm, bot):
    archiving.archive_campaign(gm)
    assert bot.client.get("/api/v1/campaigns").json() == [
        {
            "id": gm.campaign_id,
            "name": "The Long Pass",
            "ruleset": "totte",
            "role": "gm",
            "archived": True,
        }
    ]
    assert bot.get().status_code == 200
    assert bot.post("/actions", {"do": "note"}).status_code == 422

    archiving.delete_campaign(gm)
    assert bot.get().status_code == 404
    assert bot.client.get("/api/v1/campaigns").json() == []


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(gm, bot, client_for):
    Token.objects.all().delete()
    browser = client_for(gm)
    page = browser.post(reverse("tokens"), {"name": "Discord bot"})
    bot.token = re.search(r"woundclock_[\w-]+", page.text)[0]

    assert "no-store" in page["Cache-Control"]
    assert bot.token not in browser.get(reverse("tokens")).text
    assert bot.token not in str(Token.objects.values().get())
    assert bot.get().status_code == 200

    browser.post(reverse("revoke_token", args=[Token.objects.get().id]))
    assert refusal(bot.get()) == (401, "Authorization")


def test_nobody_else_can_revoke_a_token(bot, player, client_for):
    client_for(player).post(reverse("revoke_token", args=[Token.objects.get().id]))
    assert bot.get().status_code == 200


def test_a_disabled_accounts_token_is_refused(gm, bot):
    gm.user.is_active = False
    gm.user.save()
    assert bot.get().status_code == 401


def test_there_is_a_limit_to_tokens(gm, client_for):
    for _ in range(MOST_TOKENS):
        make_token(gm.user, "Bot")
    assert "Revoke one first" in client_for(gm).post(reverse("tokens"), {"name": "More"}).text


def test_each_token_has_a_rate_of_its_own(bot, players_bot, settings):
    settings.API_RATE = 2
    with time_machine.travel("2030-01-01 12:00:45Z", tick=False) as clock:
        assert [bot.get().status_code for _ in range(3)] == [200, 200, 429]
        assert bot.get()["Retry-After"] == "15"
        assert players_bot.get().status_code == 200
        clock.shift(15)
        assert bot.get().status_code == 200


@time_machine.travel("2030-01-01 12:00:00Z", tick=False)
def test_guessing_is_limited_and_holds_up_no_good_token(bot):
    guesser = Client(headers={"Authorization": "Bearer guess"})
    statuses = [guesser.get(bot.root).status_code for _ in range(FAILURES_PER_MINUTE + 1)]

    assert statuses == [401] * FAILURES_PER_MINUTE + [429]
    assert bot.get().status_code == 200
