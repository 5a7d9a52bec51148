import pytest
from django.test import Client

from campaigns.models import Campaign, Dispatch, Topic
from campaigns.services.alerts import subscriptions
from campaigns.services.alerts.outbox import tell_gms
from campaigns.sheets.alerts.facts import Text
from tests.alerts.helpers import alerts, confirm_email, work
from tests.requests import helpers


@pytest.fixture
def ask(gm, player, ada, mailbox):
    confirm_email(gm)
    heights = iter([3, 4, 5])
    return lambda: helpers.ask(player, "fall", who=ada, metres=next(heights))


def test_an_alert_is_emailed_to_confirmed_addresses_only(ask, co_gm, mailbox):
    ask()
    assert mailbox.emails == []
    work()
    (email,) = mailbox.emails
    assert email["To"] == "gwen@example.com"
    assert (
        email["Subject"]
        == "[Woundclock] The Long Pass: A request waits: Ada is harmed: fall (3 m)."
    )
    assert email.get_content().startswith("A request waits: Ada is harmed: fall (3 m).")


def test_without_a_mail_server_nothing_is_queued(ask, settings):
    settings.SENDS_EMAIL = False
    ask()
    assert not Dispatch.objects.exists()


def test_email_and_the_app_are_chosen_apart(gm, ask, mailbox):
    subscriptions.choose(gm, [Topic.REQUEST], [])
    ask()
    work()
    assert (len(mailbox.emails), alerts(gm)) == (1, [])
    subscriptions.choose(gm, [], [Topic.REQUEST])
    ask()
    work()
    assert (len(mailbox.emails), len(alerts(gm))) == (1, 1)


@pytest.mark.parametrize("name", ["Ü\r\nBcc: x@example.com", "=?utf-8?q?a=0ABcc=3A_x?="])
def test_a_name_adds_no_header(ask, mailbox, name):
    Campaign.objects.update(name=name)
    ask()
    work()
    (email,) = mailbox.emails
    assert email["Bcc"] is None
    assert "Bcc" in email["Subject"]
    assert "\n" not in email["Subject"]


def test_one_click_stops_the_emails_and_opening_the_link_does_not(gm, ask, mailbox):
    ask()
    work()
    (email,) = mailbox.emails
    link = email["List-Unsubscribe"].strip("<> ")
    assert link in email.get_content()
    assert email["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop these emails?" in stranger.get(link).text
    assert stranger.post(f"{link[:-1]}x/").status_code == 404
    ask()
    assert Dispatch.objects.exists()
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    ask()
    tell_gms(gm.campaign, Text("Posts to Discord have stopped."))
    work()
    assert (len(mailbox.emails), len(alerts(gm))) == (1, 4)


@pytest.mark.parametrize("stage", ["refusals", "data_refusals"])
@pytest.mark.parametrize(("refusal", "arrived"), [("451 Later", 1), ("550 Never", 0)])
def test_only_a_passing_refusal_is_tried_again(ask, mailbox, wall, stage, refusal, arrived):
    getattr(mailbox, stage).append(refusal)
    ask()
    work()
    assert mailbox.emails == []
    work(wall, minutes=1)
    assert (len(mailbox.emails), Dispatch.objects.count()) == (arrived, 0)
