"""Twin campaigns, alike but for secrets, send players the same messages at the same moments."""

from django.db import transaction
from django.utils import timezone

from campaigns.services.clock import controls, running
from campaigns.services.history import changes, corrections
from campaigns.sheets.alerts.inbox import alert_sheets
from campaigns.timekeeping.pace import RealTime
from rules.quantities.durations import HOUR
from tests.alerts.helpers import alerts, confirm_email, cut, infect, work
from tests.support.table import act, add, skip


def plant_secrets(gm, ada):
    lurker = add(gm, "Zanzibar", npc=True, hidden=True)
    cut(gm, lurker)
    infect(gm, lurker, name="Zanzibar pox", delay="5h")
    infect(gm, ada, name="Zanzibar rot", delay="90d", pain=3, progression="1h")
    corrections.commit(gm, changes.undoing(infect(gm, ada, name="Zanzibar flu"), "Zanzibar"))


def play(gm, ada, wall, secrets):
    if secrets:
        plant_secrets(gm, ada)
    act(gm, "supply", food=1)
    infect(gm, ada, name="Zanzibar" if secrets else "Cold", healing="9d" if secrets else "8d")
    skip(gm, "2d")
    key = cut(gm, ada)
    controls.set_pace(gm, RealTime(HOUR // 10), start=True)
    for hour in range(22):
        if secrets and hour % 5 == 1:
            infect(gm, ada, name="Zanzibar ague", delay="90d")
        work(wall, hours=1)
    corrections.commit(gm, changes.undoing(key))
    work()


def test_secrets_change_no_message_and_no_moment(
    gm, player, other_player, ada, wall, discord, mailbox, monkeypatch
):
    monkeypatch.setattr(running, "SLICE", 20)
    confirm_email(player)
    start, heard = timezone.now(), []
    for secrets in (False, True):
        with transaction.atomic():
            play(gm, ada, wall, secrets)
            members = (player, other_player)
            in_app = [alert_sheets(member.alerts.order_by("pk")) for member in members]
            assert [len(each) for each in in_app] == [member.alerts.count() for member in members]
            emails = [(each["Subject"], each.get_content()) for each in mailbox.emails]
            heard.append((in_app, emails, discord.contents))
            assert ("Zanzibar" in str(alerts(gm))) == secrets
            transaction.set_rollback(True)
        wall.move_to(start, tick=False)
        mailbox.emails.clear()
        discord.posts.clear()
    assert heard[0] == heard[1]
    assert all(len(each) >= 3 for each in (*heard[0][0], *heard[0][1:]))
    assert "Zanzibar" not in str(heard)
