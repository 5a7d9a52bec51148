"""What Discord requires of the address that it calls."""

import json
import re
from threading import Event

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from nacl.signing import SigningKey

from campaigns.config.settings.environment import read_discord_app
from campaigns.discord.commands import dispatch, follow_ups, responding
from campaigns.discord.commands.replies import Reply
from campaigns.discord.commands.signatures import FRESH_SECONDS
from tests.support.discord import error
from tests.support.slash_commands import APPLICATION, EPHEMERAL, Chatter, deliver, signed
from tests.support.table import act, add, body

PING = b'{"type": 1}'


def post(client, content, headers):
    return client.post("/discord/interactions", content, "application/json", headers=headers)


def test_a_ping_is_answered_with_a_pong(discord):
    assert deliver({"type": 1}).json() == {"type": 1}


@pytest.mark.parametrize(
    "headers",
    [
        dict,
        lambda: signed(PING, key=SigningKey(bytes(32))),
        lambda: signed(b'{"type": 2}'),
        lambda: signed(PING, age=FRESH_SECONDS + 60),
        lambda: signed(PING, age=-FRESH_SECONDS - 60),
        lambda: signed(PING) | {"X-Signature-Timestamp": "1"},
        lambda: signed(PING) | {"X-Signature-Ed25519": "not hex"},
        lambda: signed(PING) | {"X-Signature-Ed25519": "abcd"},
    ],
)
def test_a_wrong_or_stale_signature_gets_401(discord, client, headers):
    assert post(client, PING, headers()).status_code == 401


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"type": 99}', b'{"type": 2}', b'{"id": "\xff"}']
)
def test_a_signed_body_that_is_no_interaction_gets_400(discord, client, content):
    assert post(client, content, signed(content)).status_code == 400


def test_without_the_settings_there_is_no_endpoint_and_no_page_speaks_of_it(client_for, player):
    client = client_for(player)
    assert post(client, PING, signed(PING)).status_code == 404
    assert client.get("/discord/account/").status_code == 404
    assert client.get("/discord/link/anything/").status_code == 404
    assert "discord" not in client.get(reverse("account")).text.lower()


@pytest.mark.parametrize(
    ("application", "key", "blamed"),
    [("12", "", "PUBLIC_KEY"), ("", "a" * 64, "APPLICATION_ID"), ("12", "z" * 64, "PUBLIC_KEY")],
)
def test_half_or_wrong_settings_are_refused_by_name(monkeypatch, application, key, blamed):
    monkeypatch.setenv("WOUNDCLOCK_DISCORD_APPLICATION_ID", application)
    monkeypatch.setenv("WOUNDCLOCK_DISCORD_PUBLIC_KEY", key)
    with pytest.raises(ImproperlyConfigured, match=f"WOUNDCLOCK_DISCORD_{blamed} must be"):
        read_discord_app()


def test_a_long_answer_comes_in_private_parts_with_no_line_cut(gm, gwen):
    names = [f"Walker number {n} of the very long column" for n in range(40)]
    for name in names:
        act(gm, "effect", who=add(gm, name), name="A blessing with a long name", lasts="1h")
    answer = gwen.send("status")
    assert len(answer.messages) > 1
    assert not answer.public
    assert all(re.search(rf"^- \*\*{name}\*\*: .*long name$", answer.text, re.M) for name in names)


@pytest.fixture
def sent(monkeypatch):
    """An event that is set once follow-ups have gone out."""
    done, send = Event(), follow_ups.send
    monkeypatch.setattr(follow_ups, "send", lambda *a, **k: (send(*a, **k), done.set()))
    return done


@pytest.fixture
def stalled(monkeypatch):
    """Commands wait for this event, and so outlast the patience."""
    go_on, answer = Event(), dispatch.answer
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(dispatch, "answer", lambda each: go_on.wait(60) and answer(each))
    yield go_on
    go_on.set()


def test_slow_work_is_deferred_and_its_answer_filled_in(
    transactional_db, discord, gm, ada, stalled, sent
):
    command = Chatter.linked(discord, gm).command("harm", amount="1", more="pain: 2", what="Axe")
    assert deliver(command).json() == {"type": 5, "data": {"flags": EPHEMERAL}}
    stalled.set()
    assert sent.wait(60)
    assert discord.paths == [
        f"/api/v10/webhooks/{APPLICATION}/{command['token']}/messages/@original"
    ]
    assert "Axe" in discord.edits[0]["content"]
    assert body(gm, ada).penalty() < 0


def test_a_late_public_answer_follows_the_private_one(transactional_db, discord, monkeypatch, sent):
    go_on = Event()
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(dispatch, "answer", lambda _: go_on.wait(60) and Reply(["Hi"], public=True))
    assert deliver(Chatter(discord, "pia").command("party")).json()["type"] == 5
    go_on.set()
    assert sent.wait(60)
    assert [(each["content"], each["flags"] & EPHEMERAL) for each in discord.posts] == [("Hi", 0)]
    assert len(discord.edits) == 1


def test_a_failure_is_answered_in_private_and_logged(discord, monkeypatch, caplog):
    monkeypatch.setattr(responding, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(dispatch, "answer", lambda interaction: 1 / 0)
    answer = Chatter(discord, "pia").send("status")
    assert "Something went wrong" in answer
    assert not answer.public
    assert "ZeroDivisionError" in caplog.text


def test_a_follow_up_waits_for_discord_to_know_the_token_and_for_its_limit(discord, monkeypatch):
    waits = []
    monkeypatch.setattr(follow_ups.time, "sleep", waits.append)
    discord.answers.append(error(404, 10015, "Unknown Webhook"))
    discord.will_answer(429, json.dumps({"retry_after": 6.5}), **{"Retry-After": "7"})
    follow_ups.send("token", [{"content": "one"}, {"content": "two"}])
    assert discord.channel() == ["one", "two"]
    assert waits == [follow_ups.WAITS[0], 7]


def test_a_refused_follow_up_is_logged_without_its_token(discord, caplog):
    discord.answers.append(error(401, 50027, "Invalid Webhook Token"))
    follow_ups.send("s3cret", [{"content": "one"}, {"content": "two"}])
    assert len(discord.posts) == 1
    assert "error 401" in caplog.text
    assert "s3cret" not in caplog.text
